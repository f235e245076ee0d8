//! What the caller may choose.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use grundy_model::{Error, Player, Result};

/// The most inputs in one check or test set.
pub const MAX_INPUTS: u64 = 1_000_000;

/// Which inputs to make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenOptions {
    /// By default, a new one each time. The result tells it.
    pub seed: Option<u64>,
    /// The largest size, from 1. By default the judge's, which is never passed.
    pub size: Option<u64>,
}

/// How to check a command.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckOptions {
    pub inputs: GenOptions,
    /// How many inputs to try; 1,000 by default.
    pub cases: u64,
    /// How long one run may take; 10 s by default.
    pub timeout: Duration,
    /// Compares words without regard to case.
    pub ignore_case: bool,
    /// Accepts what the judge's words would be for any best move.
    pub any_best_move: bool,
    /// How long to shrink. By default 5 s, and more for a slow command, up to 30 s.
    pub shrink_time: Option<Duration>,
    /// Who moves first, if each input is read again for its answers.
    pub(crate) reading_for: Option<Player>,
}

impl Default for CheckOptions {
    fn default() -> Self {
        let (inputs, timeout) = (GenOptions::default(), Duration::from_secs(10));
        Self {
            inputs,
            cases: 1000,
            timeout,
            ignore_case: false,
            any_best_move: false,
            shrink_time: None,
            reading_for: None,
        }
    }
}

impl GenOptions {
    /// A new seed is short enough to type.
    pub(crate) fn seed_or_new(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

pub(crate) fn require_count(count: u64) -> Result<()> {
    if (1..=MAX_INPUTS).contains(&count) {
        return Ok(());
    }
    Err(Error::invalid(format!("the number of inputs must be from 1 to {MAX_INPUTS}, not {count}")))
}

pub fn require_timeout(timeout: Duration) -> Result<()> {
    if timeout.is_zero() {
        return Err(Error::invalid("the timeout must be above 0"));
    }
    Ok(())
}
