//! Guessing the formula behind a game.

use grundy_guess::{Guess, GuessOptions, LoadClaim};
use grundy_model::{Budget, Result};
use grundy_rules::ClaimFile;

use crate::Game;

pub(crate) const LOAD_CLAIM: LoadClaim = |source, budget| Ok(Box::new(ClaimFile::new(source, budget)?));

impl Game {
    /// The simplest rules for who wins and for the Grundy values, or clues if none fits. It takes a few seconds.
    ///
    /// ```
    /// use grundy_engine::{Budget, Game, GuessOptions, Options, Point, RuleStatus};
    ///
    /// let mut options = GuessOptions::default();
    /// (options.to, options.solve_time) = (Some(Point::Single(99)), Some(std::time::Duration::from_secs(60)));
    /// let mut game = Game::builtin("subtraction:1,3,4", &Options::default())?;
    /// let guess = game.guess(&options, &Budget::default())?;
    /// assert!(guess.rules[0].text.ends_with("the player to move loses exactly when n mod 7 is 0 or 2."));
    /// assert_eq!(guess.rules[0].status, RuleStatus::Proved);
    /// # Ok::<(), grundy_engine::Error>(())
    /// ```
    ///
    /// Without a range, a faster machine solves more positions and may find another rule. A limit in steps prevents
    /// that:
    ///
    /// ```
    /// use grundy_engine::{Budget, Game, GuessOptions, Options, Source};
    ///
    /// let rules = Source::new("take.py", "def moves(n):\n    return range(max(n - 3, 0), n)");
    /// let budget = Budget::default();
    /// let mut options = GuessOptions::default();
    /// options.solve_steps = Some(100_000);
    /// let guess = || Game::from_rules(rules.clone(), &Options::default(), &budget)?.guess(&options, &budget);
    /// assert_eq!(guess()?.rules[0].python, "def second_wins(n):\n    return n % 4 == 0\n");
    /// assert_eq!(guess()?, guess()?);
    /// # Ok::<(), grundy_engine::Error>(())
    /// ```
    ///
    /// To find no rule is not an error. The guess then holds clues:
    ///
    /// ```
    /// use grundy_engine::{Budget, Game, GuessOptions, Options, Point};
    ///
    /// let mut options = GuessOptions::default();
    /// (options.to, options.solve_steps) = (Some(Point::Single(10)), Some(100_000));
    /// let guess = Game::builtin("grundys-game", &Options::default())?.guess(&options, &Budget::default())?;
    /// assert_eq!(guess.clues.unwrap().oeis, "0,1,2,4,7,10");
    /// assert_eq!(guess.notes, ["A guess needs at least 14 positions."]);
    /// # Ok::<(), grundy_engine::Error>(())
    /// ```
    pub fn guess(&mut self, options: &GuessOptions, budget: &Budget) -> Result<Guess> {
        grundy_guess::guess(self.inner.as_mut(), options, LOAD_CLAIM, budget)
    }
}
