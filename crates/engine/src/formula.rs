//! Answers that may rest on a guessed rule.

use grundy_guess::Rule;
use grundy_model::{Answer, Basis, Budget, Explanation, MoveResult, Need, Result, Start};

use crate::Game;
use crate::guess::LOAD_CLAIM;

/// A game that searches small starts, and answers large ones by the rule that [`Game::guess`] finds.
///
/// Each answer's `basis` says what it rests on. A rule gives no `plies`. Where [`Need::All`] is asked, a best move is
/// left out if it is not among the first 131,072 of a part.
pub struct ByFormula<'a>(grundy_guess::ByFormula<'a>);

impl Game {
    /// A view of the game for answering `starts`, at which its rules are also tested. The game itself stays exact.
    ///
    /// ```
    /// use grundy_engine::{Basis, Budget, Game, Need, Options, Source, Start, Winner};
    ///
    /// let rules = Source::new("take.py", "def moves(n):\n    return range(max(n - 3, 0), n)");
    /// let (starts, budget) = ([Start::at(5), Start::at(1_000_000_000_000)], Budget::default());
    /// let mut game = Game::from_rules(rules, &Options::default(), &budget)?;
    /// let mut by_formula = game.by_formula(&starts)?;
    /// assert_eq!(by_formula.solve_for(&starts[0], Need::Winner, &budget)?.basis, Basis::Exact);
    /// let answer = by_formula.solve_for(&starts[1], Need::Winner, &budget)?;
    /// assert_eq!((answer.winner, answer.basis), (Winner::Second, Basis::Proved));
    /// # Ok::<(), grundy_engine::Error>(())
    /// ```
    pub fn by_formula<'a>(&'a mut self, starts: &'a [Start]) -> Result<ByFormula<'a>> {
        Ok(ByFormula(grundy_guess::ByFormula::new(self.for_starts(starts)?, starts, LOAD_CLAIM)))
    }
}

impl ByFormula<'_> {
    fn game(&mut self) -> &mut dyn grundy_model::Game {
        &mut self.0
    }

    /// As [`Game::solve_for`].
    pub fn solve_for(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Answer> {
        self.game().solve_for(start, need, budget)
    }

    /// As [`Game::explain_for`].
    pub fn explain_for(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        self.game().explain_for(start, need, budget)
    }

    /// As [`Game::all_moves`].
    pub fn all_moves(&mut self, start: &Start, budget: &Budget) -> Result<Vec<MoveResult>> {
        self.game().all_moves(start, budget)
    }

    /// From now on every answer holds all that the judge's words read, or is an error.
    #[must_use]
    pub fn for_the_judge(mut self) -> Self {
        self.0.is_judged = true;
        self
    }

    /// As [`Game::judge`], or with a `need` [`Game::judge_for`].
    pub fn judge(&mut self, starts: &[Start], need: Option<Need>, budget: &Budget) -> Result<Vec<String>> {
        self.0.is_judged = true;
        self.game().judge(starts, need, budget)
    }

    /// As [`Game::verdict`].
    pub fn verdict(&mut self, start: &Start, answer: &Answer, index: usize, budget: &Budget) -> Result<String> {
        self.game().verdict(start, answer, index, budget)
    }

    /// The rules that some answer so far rests on.
    pub fn rules(&self) -> Vec<Rule> {
        self.0.rules_used().cloned().collect()
    }

    /// The least sure basis of any answer so far.
    pub fn basis(&self) -> Basis {
        self.0.rules_used().map(Rule::basis).max().unwrap_or_default()
    }
}
