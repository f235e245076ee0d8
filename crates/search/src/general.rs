//! The general solvers on a built-in game's literal rules: the answer where no theorem applies.

use grundy_model::{Answer, Budget, Explanation, Goal, Move, Need, Result, Start, Value, Winner};

use crate::{LiteralRules, Numbered, Solver};

pub struct General<L> {
    rules: Numbered<L>,
    solver: Solver,
}

impl<L: LiteralRules> General<L> {
    pub fn new(rules: L) -> Self {
        Self { rules: Numbered::new(rules), solver: Solver::default() }
    }

    pub fn rules(&self) -> &L {
        self.rules.literal()
    }

    /// Switches to `rules`, keeping the memo if they are the same.
    pub fn under(&mut self, rules: L) -> &mut Self
    where
        L: PartialEq,
    {
        if *self.rules() != rules {
            *self = Self::new(rules);
        }
        self
    }

    /// In a lost game it gives no move, so that a built-in game replies with its first however it is solved.
    pub fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        let answer = self.solver.answer(&mut self.rules, start, goal, budget)?;
        Ok(if answer.winner == Winner::Second { answer.with_move(None) } else { answer })
    }

    pub fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        self.solver.explain(&mut self.rules, start, need, budget)
    }

    pub fn value(&mut self, start: &Start, budget: &Budget) -> Result<Value> {
        self.solver.canonical_form(&mut self.rules, start, budget)
    }

    /// The first `limit` legal moves.
    pub fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        Solver::moves(&mut self.rules, start, limit, budget)
    }
}
