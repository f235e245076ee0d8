//! Searches for cases on a knife's edge, where a small mistake changes the answer.

use grundy_model::{Result, Rng};

use super::{CaseSpec, Maker};
use crate::inputs::Case;
use crate::inputs::allowance::CaseBudget;
use crate::inputs::deciding::{Item, decides};

/// The draws spent on a start that one item decides: at most, and after that has proved hard to find.
pub(super) const MOST_DECIDING_DRAWS: u32 = 128;
const FEWEST_DECIDING_DRAWS: u32 = 4;
/// A changed start may break what the rules rely on, and never end. After this many in a row, none is tried.
const MOST_OVERRUNS: u32 = 3;
/// How many shaped cases are drawn to find two to join.
const CASES_TO_JOIN: usize = 6;

impl Maker<'_> {
    /// Draws cases until one hangs on the item. The last is left in `best`.
    pub(super) fn search_deciding(
        &mut self,
        spec: CaseSpec,
        item: Item,
        allotted: &CaseBudget,
        best: &mut Option<(u8, Case)>,
    ) -> Result<()> {
        for _ in 0..self.deciding_draws {
            let is_shaped = self.rng.one_in(2);
            let (_, case) = best.insert((0, self.draw(CaseSpec { is_shaped, ..spec }, &allotted.budget)?));
            if self.overruns >= MOST_OVERRUNS {
                return Ok(());
            }
            match allotted.attempt(|budget| decides(self.game, case, item, budget))? {
                Ok(Some(true)) => (self.deciding_draws, self.overruns) = (MOST_DECIDING_DRAWS, 0),
                Ok(Some(false)) if allotted.has_plenty() => continue,
                Ok(_) => {}
                Err(overrun) => self.overruns += if overrun.by_clock { MOST_OVERRUNS } else { 1 },
            }
            return Ok(());
        }
        self.deciding_draws = (self.deciding_draws * 3 / 4).max(FEWEST_DECIDING_DRAWS);
        Ok(())
    }

    /// Joins the start of one shaped case to the end of another with another winner, just where the winner changes.
    /// In a game of scores, large gains and losses then cancel.
    pub(super) fn search_joined(
        &mut self,
        spec: CaseSpec,
        allotted: &CaseBudget,
        best: &mut Option<(u8, Case)>,
    ) -> Result<()> {
        let (budget, mut drawn) = (&allotted.budget, Vec::new());
        while drawn.is_empty() || drawn.len() < CASES_TO_JOIN && allotted.has_plenty() {
            drawn.push(self.draw(spec, budget)?);
        }
        drawn.sort_by_key(|case| case.answer.score.map(i64::unsigned_abs));
        let (_, head) = best.insert((0, drawn.pop().expect("one was drawn"))).clone();
        let lengths = (u64::BITS - self.length_choices(budget)?.leading_zeros()) as usize;
        let joined = |this: &mut Self, tail: &[u64], at: usize| {
            let script = head.choices.iter().take(at).chain(tail.iter().skip(at)).copied().collect();
            let (start, rng) = this.sample(spec, Rng::replay(script), budget)?;
            this.solved(start, spec.size, &rng, budget)
        };
        // The same pattern out of step often favours the other side as much.
        let out_of_step =
            [2, 1].map(|by| head.choices.iter().cycle().skip(by).take(head.choices.len()).copied().collect());
        for tail in out_of_step.into_iter().chain(drawn.into_iter().map(|case| case.choices)) {
            if !allotted.has_plenty() || joined(self, &tail, lengths)?.answer.winner == head.answer.winner {
                continue;
            }
            let (mut unlike, mut like) = (lengths, head.choices.len());
            while unlike + 1 < like && allotted.has_plenty() {
                let middle = unlike.midpoint(like);
                let (_, case) = best.insert((0, joined(self, &tail, middle)?));
                *(if case.answer.winner == head.answer.winner { &mut like } else { &mut unlike }) = middle;
            }
            break;
        }
        Ok(())
    }
}
