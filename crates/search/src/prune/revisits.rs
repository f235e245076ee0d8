//! Notices that a search for a score keeps coming back to the same positions, each time with another target.
//!
//! One pass over them all is then cheaper. The table cannot tell, since it forgets, so a sample of labels is kept.

use hashbrown::HashSet;

use crate::memo::mix;

const ONE_IN: u64 = 64;
/// A game with more positions than this many samples stand for is worth pruning anyway.
const MOST_SAMPLES: usize = 1 << 15;
const MOST_VISITS_EACH: usize = 2;
const LEAST_EVIDENCE: usize = 32;

#[derive(Default)]
pub(crate) struct Revisits {
    sampled: HashSet<u64>,
    visits: usize,
}

impl Revisits {
    #[inline]
    pub fn note(&mut self, label: u64) {
        if mix(label).is_multiple_of(ONE_IN) && self.sampled.len() < MOST_SAMPLES {
            self.sampled.insert(label);
            self.visits += 1;
        }
    }

    pub fn are_many(&self) -> bool {
        self.visits > MOST_VISITS_EACH * self.sampled.len() + LEAST_EVIDENCE
    }
}
