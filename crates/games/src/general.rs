//! The general solvers on a game's literal rules: the answer where no theorem applies.

use std::ops::ControlFlow;

use grundy_model::{Answer, Budget, Explanation, Move, Need, Result, Start};
use grundy_search::{LiteralRules, Numbered, Solver};
use itertools::Itertools;

pub struct General<L> {
    rules: Numbered<L>,
    solver: Solver,
}

impl<L: LiteralRules + PartialEq> General<L> {
    pub fn new(rules: L) -> Self {
        Self { rules: Numbered::new(rules), solver: Solver::default() }
    }

    /// Switches to `rules`, keeping the memo if they are the same.
    pub fn under(&mut self, rules: L) -> &mut Self {
        if *self.rules.literal() != rules {
            *self = Self::new(rules);
        }
        self
    }

    /// In a lost game it gives no move, so that a built-in game replies with its first however it is solved.
    pub fn answer(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Answer> {
        self.solver.answer(&mut self.rules, start, need.min(Need::All), budget)
    }

    pub fn explain(&mut self, start: &Start, budget: &Budget) -> Result<Explanation> {
        self.solver.explain(&mut self.rules, start, budget)
    }
}

/// The first `limit` legal moves.
pub fn legal_moves(rules: impl LiteralRules, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
    Solver::moves(&mut Numbered::new(rules), start, limit, budget)
}

/// Visits every way to pick 1 to `most` items and one option for each, as (item, option), fewest items first.
pub fn pick_up_to(
    most: u64,
    option_counts: &[u64],
    mut visit: impl FnMut(&[(usize, u64)]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let items: Vec<usize> = option_counts.iter().positions(|&count| count > 0).collect();
    for size in (1..=items.len()).take_while(|&size| size as u64 <= most) {
        for picked in items.iter().copied().combinations(size) {
            let options = picked.iter().map(|&item| (0..option_counts[item]).map(move |option| (item, option)));
            options.multi_cartesian_product().try_for_each(|choice| visit(&choice))?;
        }
    }
    ControlFlow::Continue(())
}
