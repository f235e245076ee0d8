//! Finds out, while the search runs, which ordering suits the game.
//!
//! The best one differs by game and is worth orders of magnitude, and running several side by side would cost as many
//! times as much. So now and then the search pauses, and a small position is solved afresh by the ordering in use and by
//! its rivals. The samples grow with the work done, and stay a small share of it. Costs are counted in steps, so a run
//! on one thread is the same on every machine.
//!
//! A sample lies beside the line of play, not on it. The search is most often found where its own ordering has gone
//! astray, and there any rival would look better.

use grundy_model::Convention;

use super::alpha_beta::AlphaBeta;
use super::context::{Context, Tally};
use super::crew::{Busy, Search};
use super::ordering::{Look, Ordering};
use super::table::TranspositionTable;
use super::{Halting, Tuning};

/// A sample's table has a bucket for this many of the steps that it may take.
const STEPS_A_BUCKET: u64 = 200;
/// A sample may cost one part in this many of the work so far.
const SAMPLE_SHARE: u64 = 100;
/// A rival is stopped at this many times the cost of the ordering in use.
const PATIENCE: u64 = 3;
/// Opening fewer positions pays more in a large search than a small sample shows, so it counts once more, to this power.
const FORESIGHT: f64 = 0.6;
/// An order that keeps changing meets fewer positions twice, which also costs more than a small sample shows.
const HISTORY_HANDICAP: f64 = 0.5;
const PROOF_NUMBER_HANDICAP: f64 = 0.8;
/// No one race says more than this, since a sample may hold a trick that one ordering sees at once.
const MOST_MARGIN: f64 = 1.2;
/// The weight of the latest race in a rival's standing.
const RECENCY: f64 = 0.2;
/// Rivals within this standing run in every race. The others take turns.
const CONTENTION: f64 = 0.25;
/// While one is clearly ahead, races follow closely, and only rivals at this standing run.
const LEAD: f64 = -0.15;
/// A rival takes over after this many races in a row at this standing, since a change loses some of the work in hand.
const CLEAR_LEAD: (u32, f64) = (3, -0.3);
/// Against a new leader, no rival starts further back.
const WORST_START: f64 = 0.5;

struct Rival {
    ordering: Ordering,
    /// The logarithm of its cost over that of the ordering in use, averaged over the races.
    standing: f64,
}

pub(crate) struct Races {
    rivals: Vec<Rival>,
    held: usize,
    /// For how many races in a row some rival has been clearly ahead.
    challenges: u32,
    /// The search's steps at the next race.
    pub due: u64,
}

struct Cost {
    ordering: Ordering,
    tally: Tally,
    is_settled: bool,
}

impl Cost {
    fn logarithm(&self) -> f64 {
        (self.tally.steps as f64).ln()
            + FORESIGHT * (self.tally.visits as f64).ln()
            + HISTORY_HANDICAP * f64::from(self.ordering.history)
            + PROOF_NUMBER_HANDICAP * f64::from(self.ordering.proof_numbers)
            + f64::from(!self.is_settled)
    }
}

impl Races {
    pub fn new(convention: Convention, tuning: &Tuning) -> Self {
        let applies = |ordering: &Ordering| {
            (convention.partizan || ordering.look != Look::BothSides) && !(convention.scoring && ordering.proof_numbers)
        };
        let mut orderings: Vec<Ordering> = tuning.orderings.iter().copied().filter(applies).collect();
        if orderings.is_empty() {
            orderings.push(Ordering::AS_LISTED);
        }
        let due = if orderings.len() > 1 { tuning.first_race } else { u64::MAX };
        let rivals = orderings.into_iter().map(|ordering| Rival { ordering, standing: 0.0 }).collect();
        Self { rivals, held: 0, challenges: 0, due }
    }

    pub fn first_ordering(&self) -> Ordering {
        self.rivals[0].ordering
    }

    /// Holds a race on a position of the paused search, and gives another ordering if that is clearly better.
    pub fn hold(
        &mut self,
        search: &AlphaBeta,
        context: &mut Context<'_>,
        tuning: &Tuning,
    ) -> Halting<Option<Ordering>> {
        let steps = context.tally.steps;
        self.due = steps + steps / 4 + 1;
        let mut cost_of = |ordering, test, most_steps: u64| -> Halting<Cost> {
            let (buckets, width) = ((most_steps / STEPS_A_BUCKET) as usize, context.table.width());
            let table = TranspositionTable::new(buckets, tuning.most_buckets, width, context.budget)?;
            let mut own = Context::new((context.rules, context.sums), &table, Tally::default(), context.budget);
            let mut trial = search.helper();
            (trial.ordering, trial.halts_at_sums) = (ordering, false);
            let is_settled = trial.run(&mut own, &Busy::default(), test, most_steps)?.is_some();
            own.report()?;
            Ok(Cost { ordering, tally: own.tally, is_settled })
        };
        let (most_steps, mut samples) = (steps / SAMPLE_SHARE, Vec::new());
        for test in search.next_tests().rev() {
            match cost_of(search.ordering, test, most_steps)? {
                cost if cost.is_settled => samples.push((test, cost)),
                _ => break,
            }
        }
        let Some((test, own)) = samples.into_iter().max_by_key(|(_, cost)| cost.tally.steps) else { return Ok(None) };
        // A sample far below the size that was allowed says little.
        let weight = RECENCY * (4.0 * own.tally.steps as f64 / most_steps.max(1) as f64).min(1.0).sqrt();
        self.held += 1;
        let turn = self.held % self.rivals.len();
        for (index, rival) in self.rivals.iter_mut().enumerate() {
            let runs = match self.challenges {
                0 => rival.standing < CONTENTION || index == turn,
                _ => rival.standing < LEAD,
            };
            if runs && rival.ordering != search.ordering {
                let margin = cost_of(rival.ordering, test, PATIENCE * own.tally.steps)?.logarithm() - own.logarithm();
                rival.standing += weight * (margin.clamp(-MOST_MARGIN, MOST_MARGIN) - rival.standing);
            }
        }
        Ok(self.judge(steps))
    }

    fn judge(&mut self, steps: u64) -> Option<Ordering> {
        let &Rival { ordering, standing } = self.rivals.iter().min_by(|a, b| a.standing.total_cmp(&b.standing))?;
        self.challenges = if standing < CLEAR_LEAD.1 { self.challenges + 1 } else { 0 };
        if self.challenges == CLEAR_LEAD.0 {
            self.challenges = 0;
            self.rivals.iter_mut().for_each(|rival| rival.standing = (rival.standing - standing).min(WORST_START));
            return Some(ordering);
        }
        if self.challenges > 0 {
            self.due = steps + steps / 32 + 1;
        }
        None
    }
}
