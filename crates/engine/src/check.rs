//! Making up a judge's inputs, and checking a solution on them.

use std::ffi::{OsStr, OsString};

use grundy_check::{CheckOptions, CheckReport, GenOptions, Generated, Test};
use grundy_model::{Budget, Result};

use crate::Game;

/// These need a game that can make up starts and write them in its judge's format.
///
/// A seed gives the same inputs on every machine. What a game has already solved costs it nothing, so where
/// starts are skipped as too costly, that holds only for a game that is newly loaded.
impl Game {
    /// Runs `command`, a program and its arguments, on the judge's inputs, and shrinks the first that it fails.
    ///
    /// It runs one copy for each of the budget's threads. Cancelling the budget kills them.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// # if cfg!(unix) {
    /// let report = game.check(["echo", "First"], &CheckOptions::default(), &budget)?;
    /// assert_eq!(report.verdict, Verdict::Wrong);
    /// assert_eq!(report.counterexample.unwrap().input, "1\n1\n0\n");
    /// # }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn check(
        &mut self,
        command: impl IntoIterator<Item = impl AsRef<OsStr>>,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<CheckReport> {
        let command: Vec<OsString> = command.into_iter().map(|word| word.as_ref().to_owned()).collect();
        grundy_check::check(self.inner.as_mut(), &command, options, budget)
    }

    /// One input with its answers, of the size asked for or else of one that the seed picks.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// let mut asked = GenOptions::default();
    /// asked.seed = Some(7);
    /// let (test, _) = game.generate(&asked, &budget)?;
    /// assert_eq!(test, game.generate(&asked, &budget)?.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn generate(&mut self, options: &GenOptions, budget: &Budget) -> Result<(Test, Generated)> {
        grundy_check::generate(self.inner.as_mut(), options, budget)
    }

    /// Gives `sink` a test set of `count` inputs, from the smallest size to the largest.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// let mut tests = Vec::new();
    /// game.generate_set(&GenOptions::default(), 3, &budget, |test| Ok(tests.push(test)))?;
    /// assert_eq!(tests.len(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn generate_set(
        &mut self,
        options: &GenOptions,
        count: u64,
        budget: &Budget,
        mut sink: impl FnMut(Test) -> Result<()>,
    ) -> Result<Generated> {
        grundy_check::generate_set(self.inner.as_mut(), options, count, budget, &mut sink)
    }
}
