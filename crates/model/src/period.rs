//! What is known about the period of a heap game's Grundy values.

use std::ops::Range;
use std::path::Path;

use serde::Serialize;

use crate::{Budget, Nimber, Result, Span, Summary};

/// The result of a search for a period. A period that is only observed is never reported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Period {
    pub proved: bool,
    /// The first heap from which the period holds, counting from heap 0.
    pub preperiod: Option<u64>,
    /// The least period.
    pub period: Option<u64>,
    /// How many heaps, from heap 0 on, the proof rests on; without a proof, how many were searched.
    pub computed: u64,
    /// Heap `n` has the value `periodic_part[n % period]`, unless it is one of the exceptions.
    /// `None` for a period above [`Self::MOST_LISTED`].
    pub periodic_part: Option<Vec<Nimber>>,
    /// The heaps that break the period, in order, with their values.
    /// `None` if there are more than [`Self::MOST_LISTED`].
    pub exceptions: Option<Vec<(u64, Nimber)>>,
}

impl Period {
    /// The longest periodic part, and the most exceptions, that are listed.
    pub const MOST_LISTED: usize = 4096;

    /// No period follows from the first `computed` heaps.
    pub fn unproved(computed: u64) -> Self {
        Self { computed, ..Self::default() }
    }
}

/// The Grundy values of a game on one heap, computed from heap 0 upward.
pub trait HeapSequence {
    /// Searches the heaps up to `to`, or without end, for a period that can be proved.
    fn period(&mut self, to: Option<u64>, budget: &Budget) -> Result<Period>;

    /// The summary of a table, in time that does not grow with the span once the period is proved.
    fn summary(&mut self, span: &Span, budget: &Budget) -> Result<Summary>;

    /// Computes as far as `heap` needs. Gives the first round of the period, if values are read off one.
    fn first_round(&mut self, heap: u64, budget: &Budget) -> Result<Option<Range<u64>>>;

    /// How many heaps have been computed.
    fn computed(&self) -> u64;

    /// Takes the values that a file holds, if it exists, and from now on saves to it.
    fn use_checkpoint(&mut self, path: &Path, budget: &Budget) -> Result<()>;

    /// Whether values may be read off a proved period, as they are at first.
    fn use_period(&mut self, allowed: bool);
}
