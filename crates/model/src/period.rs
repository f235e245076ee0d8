//! What is known about the period of a heap game's Grundy values.

use serde::Serialize;
use ts_rs::TS;

use crate::Nimber;

/// The result of a search for a period. A period that is only observed is never reported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Period {
    pub proved: bool,
    /// The first heap from which the period holds, counting from heap 0.
    #[ts(type = "number | null")]
    pub preperiod: Option<u64>,
    /// The least period.
    #[ts(type = "number | null")]
    pub period: Option<u64>,
    /// How many heaps, from heap 0 on, the proof rests on; without a proof, how many were searched.
    #[ts(type = "number")]
    pub computed: u64,
    /// Heap `n` has the value `periodic_part[n % period]`, unless it is one of the exceptions.
    /// `None` for a period above [`Self::MOST_LISTED`].
    pub periodic_part: Option<Vec<Nimber>>,
    /// The heaps that break the period, in order, with their values.
    /// `None` if there are more than [`Self::MOST_LISTED`].
    #[ts(type = "[number, Nimber][] | null")]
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
