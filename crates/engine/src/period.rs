//! Periods and long runs of the built-in heap games.

use std::path::Path;

use grundy_model::{Budget, Error, HeapSequence, Period, Result};

use crate::Game;

impl Game {
    /// Searches the heaps up to `to`, or without end, for the least period of the Grundy values, and proves it.
    ///
    /// Only subtraction games, octal games and Grundy's game have one, in normal play. Finding none within `to` is
    /// no error. After a limit, [`Self::heaps_computed`] says how far the search came, and a new call goes on there.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("octal:0.77", &options)?;
    /// let kayles = game.period(None, &budget)?;
    /// assert_eq!((kayles.preperiod, kayles.period), (Some(71), Some(12)));
    /// assert!(game.heaps_computed() >= kayles.computed);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn period(&mut self, to: Option<u64>, budget: &Budget) -> Result<Period> {
        self.sequence("proving a period")?.period(to, budget)
    }

    /// How many values of a heap game have been computed, from heap 0 on; 0 for any other game.
    pub fn heaps_computed(&mut self) -> u64 {
        self.inner.as_heap_sequence().map_or(0, |sequence| sequence.computed())
    }

    /// Takes a heap game's values from this file, if it exists, and saves to it during all later work.
    ///
    /// The file stays locked until the game is dropped. One that is damaged, in use or another game's is an error,
    /// and is left as it is.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let path = std::env::temp_dir().join(format!("officers-{}.ckpt", std::process::id()));
    /// let mut game = Game::builtin("octal:0.6", &options)?;
    /// game.use_checkpoint(&path, &budget)?;
    /// game.period(Some(999), &budget)?;
    /// drop(game);
    ///
    /// let mut resumed = Game::builtin("octal:0.6", &options)?;
    /// resumed.use_checkpoint(&path, &budget)?;
    /// assert_eq!(resumed.heaps_computed(), 1000);
    /// # drop(resumed);
    /// # std::fs::remove_file(path).unwrap();
    /// # Ok::<(), Error>(())
    /// ```
    pub fn use_checkpoint(&mut self, path: impl AsRef<Path>, budget: &Budget) -> Result<()> {
        self.sequence("a checkpoint")?.use_checkpoint(&|| grundy_heaps::checkpoint_file(path.as_ref()), budget)
    }

    /// Makes a heap game compute every value, where it would read them off a proved period.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("subtraction:1,2", &options)?;
    /// game.compute_every_value()?;
    /// game.solve(&Start::at(9999), &budget)?;
    /// assert_eq!(game.heaps_computed(), 10_000);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn compute_every_value(&mut self) -> Result<()> {
        self.sequence("computing every value")?.use_period(false);
        Ok(())
    }

    fn sequence(&mut self, what: &str) -> Result<&mut dyn HeapSequence> {
        self.inner.as_heap_sequence().ok_or_else(|| {
            Error::invalid(format!("{what} needs subtraction:SET, octal:CODE or grundys-game, in normal play"))
        })
    }
}
