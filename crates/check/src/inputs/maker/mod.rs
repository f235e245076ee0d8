//! Draws cases until each outcome has its share, and puts them into inputs.
//!
//! Random starts of most games are nearly all wins, on which a solution that always says so would pass. So a case is drawn
//! again until it has the outcome that is wanted, with fewer tries for an outcome that has proved hard to find.

mod aimed;

use std::collections::HashSet;

use grundy_budget::Metered;
use grundy_model::{Aim, Answer, Budget, Error, ErrorKind, Game, JudgeLimits, Lean, Result, Rng, Start, Winner};

use super::allowance::{Allowance, CaseBudget};
use super::spec::{InputKind, InputSpec, size_at};
use super::{CAPABLE, test_case};
use super::{Case, Input, fingerprint, fingerprint_of, shapes, sizes};
use crate::options::CheckOptions;
use crate::report::{Coverage, Entry};

/// The most cases in one input of a game that states no limit.
const DEFAULT_CASES: usize = 5;
/// How many small starts are drawn at first, to learn which outcomes the game has.
const SURVEY: u64 = 96;
const SURVEYED_SIZES: u64 = 6;
/// The draws spent on finding an outcome: at most, and after it has proved hard to find.
const MOST_DRAWS: u32 = 512;
const FEWEST_DRAWS: u32 = 16;
/// The search for a new start ends after this many old ones with the outcome.
const MOST_REPEATS: u32 = 16;
/// A game is given up when this many starts in a row are too costly at size 1. The clock's count sevenfold.
const MOST_SKIPS_IN_A_ROW: u32 = 20;

/// For games whose samples know nothing of testing. Half the samples are uniform.
const LEANS: [Lean; 4] = [
    Lean { smallest: 0, largest: 12, repeated: 0 },
    Lean { smallest: 8, largest: 0, repeated: 0 },
    Lean { smallest: 4, largest: 4, repeated: 0 },
    Lean { smallest: 1, largest: 1, repeated: 8 },
];

/// What is known of one outcome.
#[derive(Clone, Copy, Default)]
struct Share {
    /// 0 until the outcome has been seen.
    draws_allowed: u32,
    used: u64,
}

/// What a case should be.
#[derive(Clone, Copy)]
struct CaseSpec {
    size: u64,
    aim: Aim,
    is_shaped: bool,
    outcome: Option<usize>,
    new: bool,
}

impl CaseSpec {
    fn new(size: u64, aim: Aim) -> Self {
        Self { size, aim, is_shaped: false, outcome: None, new: false }
    }
}

pub struct Maker<'a> {
    game: &'a mut dyn Game,
    rng: Rng,
    judge: Option<JudgeLimits>,
    largest_size: u64,
    /// The sizes below this seem to have no new start left.
    least_size: u64,
    most_cases: usize,
    allowance: Allowance,
    /// For wins, losses and draws.
    shares: [Share; 3],
    used: HashSet<u64>,
    /// Whether a rare outcome may keep its share by using a start again.
    repeats: bool,
    entries: Vec<Entry>,
    /// See [`sizes::length_choices`]. It is found when it is first needed.
    length_choices: Option<u64>,
    deciding_draws: u32,
    overruns: u32,
}

impl<'a> Maker<'a> {
    pub fn new(game: &'a mut dyn Game, seed: u64, size: Option<u64>, budget: &Budget) -> Result<Self> {
        let judge = game.as_cases().map(|cases| cases.limits());
        let holds_several = game.as_writer().map(|writer| writer.holds_several());
        let lacking = match (game.as_sampler().is_some(), holds_several.is_some()) {
            (true, true) => None,
            (true, false) => Some("`write`"),
            (false, true) => Some("`sample`"),
            (false, false) => Some("`sample` and no `write`"),
        };
        if let Some(lacking) = lacking {
            return Err(Error::invalid(format!("this game cannot make up a judge's inputs: it has no {lacking}"))
                .with_hint("a rule file needs `sample(size)` for a random start, and `write(start)` for its input"));
        }
        let largest_size = match (size, judge) {
            (Some(0), _) => return Err(Error::invalid("the size must be at least 1")),
            (_, Some(judge)) => size.unwrap_or(judge.size).min(judge.size),
            (Some(size), None) => size,
            (None, None) => sizes::largest_size(game.as_sampler().expect(CAPABLE), budget)?,
        };
        let mut maker = Self {
            game,
            rng: Rng::seeded(seed),
            judge,
            largest_size,
            least_size: 1,
            most_cases: judge.map_or(if holds_several == Some(true) { DEFAULT_CASES } else { 1 }, |judge| judge.cases),
            allowance: Allowance::new(size.is_some()),
            shares: Default::default(),
            used: HashSet::new(),
            repeats: true,
            entries: Vec::new(),
            length_choices: judge.map(|_| 0),
            deciding_draws: aimed::MOST_DECIDING_DRAWS,
            overruns: 0,
        };
        maker.survey(budget)?;
        Ok(maker)
    }

    /// Prefers a new start to a fair share of a rare outcome.
    pub fn without_repeats(self) -> Self {
        Self { repeats: false, ..self }
    }

    pub fn largest_size(&self) -> u64 {
        self.largest_size
    }

    /// A size as likely as in a ramp.
    pub fn any_size(&mut self) -> u64 {
        self.size_up_to(self.largest_size)
    }

    /// What the first `count` inputs held.
    pub fn coverage(&self, count: u64) -> Coverage {
        Coverage::of(&self.entries[..count as usize], self.judge.map(|judge| judge.size))
    }

    pub fn input(&mut self, InputSpec { size, kind }: InputSpec, budget: &Budget) -> Result<Input> {
        let size = size.max(self.least_size);
        let count = match kind {
            InputKind::Crowded => self.most_cases,
            InputKind::Any if self.most_cases > 1 && self.rng.one_in(2) => {
                let most = if self.rng.one_in(4) { self.most_cases } else { self.most_cases.min(3) };
                2 + self.rng.below(most - 1)
            }
            _ => 1,
        };
        let mut cases = Vec::new();
        for index in 0..count {
            // Cases of equal size catch a table that is cleared only when the size changes.
            let is_full_size = index == 0 || kind == InputKind::Crowded || self.rng.one_in(2 * count);
            let size = if is_full_size { size } else { self.size_up_to(size) };
            let spec = match kind {
                InputKind::Largest => CaseSpec::new(size, Aim::Largest),
                InputKind::DecidedBy(_) => CaseSpec::new(size, Aim::Longest),
                InputKind::Joined => CaseSpec { is_shaped: true, ..CaseSpec::new(size, Aim::Longest) },
                InputKind::Shaped => {
                    let aim = self.rng.pick(&[Aim::Any, Aim::Longest]);
                    CaseSpec { is_shaped: true, outcome: self.next_outcome(), new: true, ..CaseSpec::new(size, aim) }
                }
                _ => CaseSpec { outcome: self.next_outcome(), new: index == 0, ..CaseSpec::new(size, Aim::Any) },
            };
            let case = self.case(spec, kind, budget)?;
            self.shares[outcome_of(&case.answer)].used += 1;
            if index == 0 {
                self.used.insert(fingerprint_of(&case.start));
            }
            cases.push(case);
        }
        self.rng.shuffle(&mut cases);
        let input = Input::new(self.game, cases, budget)?;
        let count_of = |outcome| input.cases.iter().filter(|case| outcome_of(&case.answer) == outcome).count() as u8;
        self.entries.push(Entry {
            fingerprint: fingerprint(&input.text),
            size: input.size(),
            outcomes: [0, 1, 2].map(count_of),
            skipped: [self.allowance.skipped, self.allowance.skipped_by_clock],
        });
        Ok(input)
    }

    /// An input with the answers that the options ask for. One for which those cost too much is skipped.
    pub fn input_as_judged(&mut self, spec: InputSpec, options: &CheckOptions, budget: &Budget) -> Result<Input> {
        loop {
            let input = self.input(spec, budget)?;
            let (size, allotted) = (input.size(), self.allowance.allot_most(budget)?);
            match input.judged_by(self.game, options, &allotted.budget) {
                Err(error) if error.kind() != ErrorKind::Invalid => {
                    budget.check()?;
                    if size == 1 {
                        return Err(giving_up(&error, &allotted));
                    }
                    self.entries.pop();
                    self.allowance.skip(&allotted, size);
                }
                made => return made,
            }
        }
    }

    fn size_up_to(&mut self, largest: u64) -> u64 {
        const STEPS: u64 = 1 << 16;
        size_at(self.rng.up_to(STEPS - 1), STEPS, largest)
    }

    fn survey(&mut self, budget: &Budget) -> Result<()> {
        let allotted = self.allowance.allot(1, budget)?;
        for draw in (0..SURVEY).take_while(|_| allotted.has_plenty()) {
            let size = 1 + draw * self.largest_size.min(SURVEYED_SIZES) / SURVEY;
            match self.draw(CaseSpec::new(size, Aim::Any), &allotted.budget) {
                Err(error) if error.kind() != ErrorKind::Invalid => {
                    self.allowance.skip(&allotted, size);
                    break;
                }
                drawn => drop(drawn?),
            }
        }
        budget.check()
    }

    /// Half the time the outcome that is furthest behind; otherwise any, so that their order has no pattern.
    fn next_outcome(&mut self) -> Option<usize> {
        let mut known: Vec<usize> = (0..3).filter(|&outcome| self.shares[outcome].draws_allowed > 0).collect();
        self.rng.shuffle(&mut known);
        match self.rng.one_in(2) {
            true => known.into_iter().min_by_key(|&outcome| self.shares[outcome].used),
            false => known.pop(),
        }
    }

    /// A case as near to `spec` as can be afforded.
    fn case(&mut self, spec: CaseSpec, kind: InputKind, budget: &Budget) -> Result<Case> {
        let mut skips_in_a_row = 0;
        loop {
            let size = self.allowance.affordable(spec.size);
            let allotted = self.allowance.allot(size, budget)?;
            let mut best = None;
            let spec = CaseSpec { size, ..spec };
            let searched = match kind {
                InputKind::DecidedBy(item) => self.search_deciding(spec, item, &allotted, &mut best),
                InputKind::Joined => self.search_joined(spec, &allotted, &mut best),
                _ => self.search(spec, &allotted, &mut best),
            };
            budget.check()?;
            self.allowance.charge(&allotted, size);
            if let Err(error) = searched {
                if error.kind() == ErrorKind::Invalid {
                    return Err(error);
                }
                self.allowance.skip(&allotted, size);
                skips_in_a_row += u32::from(size == 1) * if allotted.is_stopped_by_clock() { 7 } else { 1 };
                if skips_in_a_row >= MOST_SKIPS_IN_A_ROW {
                    return Err(giving_up(&error, &allotted));
                }
            }
            if let Some((_, case)) = best {
                return Ok(case);
            }
        }
    }

    /// Draws cases, keeping in `best` the one that meets `spec` best, with its merit.
    fn search(&mut self, spec: CaseSpec, allotted: &CaseBudget, best: &mut Option<(u8, Case)>) -> Result<()> {
        let allowed = spec.outcome.map_or(1, |outcome| self.shares[outcome].draws_allowed);
        let allowed = if spec.is_shaped { allowed.min(FEWEST_DRAWS) } else { allowed };
        let total: u64 = self.shares.iter().map(|share| share.used).sum();
        let is_short = self.repeats && spec.outcome.is_some_and(|outcome| 4 * self.shares[outcome].used <= total);
        let (mut hits, mut saw_new) = (0, false);
        for draw in 0..allowed {
            // A rare outcome is less rare among small starts.
            let size = if draw <= allowed / 2 { spec.size } else { 1 + self.rng.up_to(spec.size - 1) };
            let case = self.draw(CaseSpec { size, ..spec }, &allotted.budget)?;
            let is_hit = spec.outcome.is_none_or(|outcome| outcome == outcome_of(&case.answer));
            let is_new = !spec.new || !self.used.contains(&fingerprint_of(&case.start));
            let merit = u8::from(is_hit) * if is_short { 3 } else { 1 } + 2 * u8::from(is_new);
            if best.as_ref().is_none_or(|(old, _)| merit > *old) {
                *best = Some((merit, case));
            }
            hits += u32::from(is_hit);
            saw_new |= is_new;
            if is_hit && is_new || hits == MOST_REPEATS || !allotted.has_plenty() {
                break;
            }
        }
        // Shapes are few, so they say nothing of a size or of an outcome.
        if spec.is_shaped {
            return Ok(());
        }
        if !saw_new && allotted.has_plenty() {
            self.least_size = self.least_size.max(spec.size.saturating_add(1)).min(self.largest_size);
        }
        if let Some(outcome) = spec.outcome {
            self.shares[outcome].draws_allowed = if hits > 0 { MOST_DRAWS } else { (allowed / 2).max(FEWEST_DRAWS) };
        }
        Ok(())
    }

    fn length_choices(&mut self, budget: &Budget) -> Result<u64> {
        if self.length_choices.is_none() {
            // If that is too costly, it is not tried again.
            self.length_choices = Some(0);
            let sampler = self.game.as_sampler().expect(CAPABLE);
            self.length_choices = Some(sizes::length_choices(sampler, self.largest_size, budget)?);
        }
        Ok(self.length_choices.unwrap_or(0))
    }

    fn sample(&mut self, CaseSpec { size, aim, .. }: CaseSpec, rng: Rng, budget: &Budget) -> Result<(Start, Rng)> {
        let mut rng = rng.recording();
        let start = test_case(self.game, size, aim, &mut rng, budget);
        let start = start.map_err(|error| error.with_note(format!("this was a sample of size {size}")))?;
        budget.spend(rng.choices().len() as u64).map(|()| (start, rng))
    }

    fn draw(&mut self, spec @ CaseSpec { size, aim, is_shaped, .. }: CaseSpec, budget: &Budget) -> Result<Case> {
        let lengths = if is_shaped || aim == Aim::Longest { self.length_choices(budget)? } else { 0 };
        let seeded = Rng::seeded(self.rng.up_to(u64::MAX)).largest_at(if aim == Aim::Longest { lengths } else { 0 });
        let rng = match (self.judge, aim) {
            (None, Aim::Largest) => sizes::largest_choices(),
            (None, _) if self.rng.one_in(2) && !is_shaped => seeded.leaning(self.rng.pick(&LEANS)),
            _ => seeded,
        };
        let (mut start, mut rng) = self.sample(spec, rng, budget)?;
        if is_shaped {
            let script = shapes::reshaped(&rng, lengths, &mut self.rng);
            (start, rng) = self.sample(spec, Rng::replay(script), budget)?;
        }
        self.solved(start, size, &rng, budget)
    }

    fn solved(&mut self, start: Start, size: u64, rng: &Rng, budget: &Budget) -> Result<Case> {
        let answer = self.game.solve_as_judged(&start, budget)?;
        let share = &mut self.shares[outcome_of(&answer)];
        if share.draws_allowed == 0 {
            share.draws_allowed = MOST_DRAWS;
        }
        Ok(Case { start, answer, size, choices: rng.choices().to_vec() })
    }
}

/// The index among wins, losses and draws.
fn outcome_of(answer: &Answer) -> usize {
    match answer.winner {
        Winner::First => 0,
        Winner::Second => 1,
        Winner::Draw => 2,
    }
}

fn giving_up(cause: &Error, allotted: &CaseBudget) -> Error {
    let cause = if allotted.is_stopped_by_clock() { "the rules run for too long" } else { cause.message() };
    Error::limit(format!("even the starts of size 1 are too costly to solve: {cause}"))
        .with_hint("let `sample(1)` give small starts, and see that its loops and those of `moves` end")
}
