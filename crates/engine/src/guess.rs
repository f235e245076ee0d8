//! Guessing the formula behind a game.

use grundy_guess::{Guess, GuessOptions};
use grundy_model::{Budget, Result};

use crate::Game;

impl Game {
    /// The simplest rules for who wins and for the Grundy values, or clues if none fits. It takes a few seconds.
    ///
    /// ```
    /// use grundy_engine::{Budget, Game, GuessOptions, Options, RuleStatus};
    ///
    /// let mut game = Game::builtin("subtraction:1,3,4", &Options::default())?;
    /// let guess = game.guess(&GuessOptions::default(), &Budget::default())?;
    /// assert_eq!(guess.rules[0].text, "The player to move loses exactly when n mod 7 is 0 or 2.");
    /// assert_eq!(guess.rules[0].status, RuleStatus::Proved);
    /// # Ok::<(), grundy_engine::Error>(())
    /// ```
    pub fn guess(&mut self, options: &GuessOptions, budget: &Budget) -> Result<Guess> {
        grundy_guess::guess(self.inner.as_mut(), options, budget)
    }
}
