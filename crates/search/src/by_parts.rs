//! Sums without Grundy values, decided part by part where that is cheaper than searching them whole.
//!
//! Partizan parts have canonical forms, and impartial parts with cycles have Smith's values. Neither tells how long play
//! lasts. So a question for everything gets them only if the whole sum could never be searched.

use grundy_budget::Metered;
use grundy_model::{Answer, Budget, Convention, ErrorKind, Goal, Need, Result, Start};
use hashbrown::HashMap;

use crate::Rules;
use crate::canonical::PARTIZAN_NORMAL_PLAY;
use crate::prune::Proof;
use crate::solver::{Solver, attempt, keys_of};
use crate::walk::Obstacle;

/// No position of a search costs less.
const BYTES_A_POSITION: f64 = 16.0;
/// With more ways than this to choose among its parts, a partizan sum is beyond any search.
const MOST_CHOICES: f64 = 1e12;
/// Values and search take turns, each for this many times as long as before.
const GROWTH: u64 = 4;
/// A lone part must be valued whole, so the search gets this many times the steps.
const ODDS_FOR_A_LONE_PART: u64 = 4;

type Found = Option<(Answer, Option<Proof>)>;

impl Solver {
    /// By the exhaustive methods, unless values of the parts will do in their place.
    pub(crate) fn answer_unpruned(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        (goal, needs_plies): (Goal, bool),
        budget: &Budget,
    ) -> Result<(Answer, Option<Proof>)> {
        let found = match start.parts.len() {
            ..=1 => None,
            _ if rules.convention() == Convention::default() => {
                self.by_smith_values(rules, start, (goal, needs_plies), budget)?
            }
            _ if self.may_add_values(rules, start) && self.is_beyond_search(rules, start, budget)? => {
                match attempt(
                    self.pruners.tuning.unnoticed_steps / 8 / self.cost_of_a_step(rules, start),
                    budget,
                    |share| self.answer_exhaustively(rules, start, goal, share),
                )? {
                    Some(answer) => Some((answer, None)),
                    None => self.by_values(rules, start, (goal.needs_move(), u64::MAX), budget)?,
                }
            }
            _ => None,
        };
        if let Some(found) = found {
            return Ok(found);
        }
        let searched = self.answer_exhaustively(rules, start, goal, budget);
        let has_cycles = rules.convention() == Convention::default() && self.facts.cycles && start.parts.len() > 1;
        let has_values = self.may_add_values(rules, start) || has_cycles && !self.facts.lacks_values;
        match searched {
            // A search that has only used up its share of steps keeps what it has learnt.
            Err(limit) if limit.kind() == ErrorKind::Limit && has_values && budget.steps_left().is_none() => {
                if budget.check().is_err() {
                    return Err(limit.with_note("with a need of `move` or less, adding the parts' values may be quick"));
                }
                self.renew(rules, budget)?;
                let found = match rules.convention().partizan {
                    true => self.by_values(rules, start, (goal.needs_move(), u64::MAX), budget)?,
                    false => self.by_smith_values(rules, start, (goal, false), budget)?,
                };
                found.ok_or(limit)
            }
            searched => Ok((searched?, None)),
        }
    }

    /// Without any search first, if values have decided an earlier sum.
    pub(crate) fn by_values_again(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        need: Need,
        budget: &Budget,
    ) -> Result<Found> {
        match () {
            () if !self.facts.values_pay || start.parts.len() < 2 => Ok(None),
            () if self.may_add_values(rules, start) => self.race_values(rules, start, need, budget),
            () if self.facts.lacks_values => Ok(None),
            () => self.by_smith_values(rules, start, (Goal::Answer(need), false), budget),
        }
    }

    fn by_smith_values(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        (goal, needs_plies): (Goal, bool),
        budget: &Budget,
    ) -> Result<Found> {
        let parts = keys_of(rules, start, budget)?;
        let obstacle = self.grundy_sum(rules, &parts, budget)?.err();
        self.facts.cycles |= obstacle == Some(Obstacle::Cycle);
        if obstacle.is_none() || !self.facts.cycles || self.facts.lacks_values {
            return Ok(None);
        }
        let Some(nodes) = self.smith.nodes_of(rules, start, budget)? else {
            self.facts.lacks_values = true;
            return Ok(None);
        };
        if needs_plies && !self.smith.has_more_sums_than(&nodes, budget.max_memory() as f64 / BYTES_A_POSITION) {
            return Ok(None);
        }
        self.facts.values_pay = true;
        Ok(Some((self.smith.answer(rules, start, (&nodes, goal.needs_move()), budget)?, Some(Proof::Smith))))
    }

    pub(crate) fn may_add_values(&self, rules: &impl Rules, start: &Start) -> bool {
        rules.convention() == PARTIZAN_NORMAL_PLAY
            && !self.facts.lacks_values
            && (start.parts.len() > 1 || self.sums.has_any())
    }

    /// Each move of a search copies the whole sum. So the longer that is, the sooner values get their turn.
    pub(crate) fn cost_of_a_step(&self, rules: &impl Rules, start: &Start) -> u64 {
        1 + if self.may_add_values(rules, start) { start.parts.len() as u64 / 8 } else { 0 }
    }

    fn is_beyond_search(&mut self, rules: &mut impl Rules, start: &Start, budget: &Budget) -> Result<bool> {
        let mut copies = HashMap::<u64, u32>::new();
        for part in keys_of(rules, start, budget)? {
            *copies.entry(part).or_default() += u32::from(self.sums.is_alive(rules, part, budget)?);
        }
        // Each copy may be untouched, or have had a move of either side.
        Ok(copies.values().map(|&count| f64::from(count + 1) * f64::from(count + 2) / 2.0).product::<f64>()
            > MOST_CHOICES)
    }

    /// `None` if the steps run out, or the game has no values.
    fn by_values(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        (needs_move, steps): (bool, u64),
        budget: &Budget,
    ) -> Result<Found> {
        let free = budget.memory_left();
        let found = attempt(steps, budget, |share| self.answer_by_values(rules, start, needs_move, share));
        match found {
            Ok(Some(answer)) => {
                self.facts.values_pay = true;
                return Ok(Some((answer, Some(Proof::Values))));
            }
            // What the rules refuse when a side moves twice may never come up in play.
            Err(error) if error.kind() != ErrorKind::Invalid => return Err(error),
            Ok(None) if steps < u64::MAX && budget.memory_left() > free / 2 => return Ok(None),
            _ => self.facts.lacks_values = true,
        }
        self.renew(rules, budget).map(|()| None)
    }

    /// Values against the pruned search, whichever ends first. `None` once either turns out not to suit the game.
    pub(crate) fn race_values(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        need: Need,
        budget: &Budget,
    ) -> Result<Found> {
        let (mut steps, mut can_prune) = (self.pruners.tuning.first_value_steps, true);
        while self.may_add_values(rules, start) && steps > 0 {
            if let found @ Some(_) = self.by_values(rules, start, (need == Need::Move, steps), budget)? {
                return Ok(found);
            }
            let odds = if start.parts.len() > 1 { 1 } else { ODDS_FOR_A_LONE_PART };
            if can_prune && !self.facts.lacks_values {
                match attempt(steps.saturating_mul(odds), budget, |share| self.prune(rules, start, need, share))? {
                    Some(found @ Some(_)) => return Ok(found),
                    Some(None) => can_prune = false,
                    None => {}
                }
            }
            budget.spend(1)?;
            steps = steps.saturating_mul(GROWTH);
        }
        Ok(None)
    }
}
