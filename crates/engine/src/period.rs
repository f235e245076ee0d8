//! Periods and long runs of the built-in heap games.

use std::path::Path;

use grundy_model::{Budget, Error, HeapSequence, Period, Result};

use crate::Game;

impl Game {
    /// Searches the heaps up to `to`, or without end, for the least period of the Grundy values, and proves it.
    ///
    /// Only subtraction games, octal games and Grundy's game have one, in normal play. Finding none within `to` is
    /// no error. After a limit, [`Self::heaps_computed`] says how far the search came, and a new call goes on there.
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
    pub fn use_checkpoint(&mut self, path: impl AsRef<Path>, budget: &Budget) -> Result<()> {
        self.sequence("a checkpoint")?.use_checkpoint(&|| grundy_heaps::checkpoint_file(path.as_ref()), budget)
    }

    /// Makes a heap game compute every value, where it would read them off a proved period.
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
