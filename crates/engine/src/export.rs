//! A game as a program for its judge.

use grundy_export::{Export, ExportOptions};
use grundy_model::{Budget, Error, Result};

use crate::Game;
use crate::guess::LOAD_CLAIM;

impl Game {
    /// One source file that reads the judge's input and prints the judge's output. It takes some seconds.
    ///
    /// It builds and runs the program, if the machine has a compiler or an interpreter. One that disagrees with the
    /// solver is an error, which shows the input.
    ///
    /// ```
    /// use grundy_engine::{Basis, Budget, ExportOptions, Game, Language, Options};
    ///
    /// let mut options = ExportOptions::new(Language::Python);
    /// options.checks = 0;
    /// let export = Game::builtin("nim", &Options::default())?.export(&options, &Budget::default())?;
    /// assert!(export.source.contains("Bouton's theorem"));
    /// assert_eq!((export.basis, export.checked), (Basis::Exact, 0));
    /// # Ok::<(), grundy_engine::Error>(())
    /// ```
    pub fn export(&mut self, options: &ExportOptions, budget: &Budget) -> Result<Export> {
        let hint = "a program reads its judge's input with `read(words)`, which yields each case";
        self.require_reader().map_err(|error: Error| error.with_hint(hint))?;
        let name = self.name().to_owned();
        grundy_export::export(self.inner.as_mut(), &name, options, LOAD_CLAIM, budget)
    }
}
