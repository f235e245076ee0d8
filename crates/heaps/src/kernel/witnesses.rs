//! The moves that have reached each rare value, and the search for new ones.
//!
//! They only save time: a heap that none of them serves has all its moves searched.

use grundy_core::Simd;

use super::scan::{find_among, find_split};
use crate::rules::{Family, HeapRules};
use crate::store::Cell;

/// The longest distance of a near witness.
pub(super) const NEAR: usize = 1 << 13;
const MOST_NEAR: usize = 2048;
const MOST_FAR: usize = 256;
/// The latest heaps that tell which values are frequent.
const SAMPLE: usize = 4096;
/// A new witness is the best of up to this many moves.
const CHOICE: usize = 8;
/// A far witness is tried on one heap at a time, so its partner must be this much more frequent than a near one's.
const FAR_HANDICAP: u16 = 16;
/// Values drift, so all is forgotten when the heaps have grown by this factor.
const LIFE: usize = 8;

/// A move reaches its value from every heap that is `distance` above a heap of the value `partner`.
#[derive(Clone, Copy)]
pub(super) struct Witness<Size> {
    pub distance: Size,
    pub partner: u16,
}

pub(super) type Near = Witness<u16>;

/// The moves to one value. They hold under any space.
#[derive(Clone, Default)]
struct Moves {
    near: Vec<Near>,
    far: Vec<Witness<usize>>,
}

#[derive(Default)]
pub(super) struct Witnesses {
    to_value: Vec<Moves>,
    /// How often each value came in the sample.
    frequency: Vec<u16>,
    expiry: usize,
}

impl Witnesses {
    /// Gets ready for the heaps after `cells`, with values below `values`. Returns a number above every partner too.
    pub fn prepare<T: Cell>(&mut self, cells: &[T], values: usize) -> usize {
        if cells.len() >= self.expiry {
            let mut frequency = vec![0; values];
            cells.iter().rev().take(SAMPLE).for_each(|value| frequency[value.get()] += 1);
            *self = Self { to_value: Vec::new(), frequency, expiry: cells.len().saturating_mul(LIFE) };
        }
        let values = values.max(self.to_value.len());
        self.to_value.resize(values, Moves::default());
        self.frequency.resize(values, 0);
        values
    }

    pub fn near(&self, value: usize) -> &[Near] {
        &self.to_value[value].near
    }

    /// Whether the heap after `cells` has a move to this value. What is learnt is legal from heap `from` on,
    /// below which no later call asks.
    pub fn find<T: Cell>(&mut self, rules: &HeapRules, cells: &[T], value: usize, from: usize, simd: Simd) -> bool {
        let serves = |distance: usize, partner: usize| cells[cells.len() - distance].get() == partner;
        if self.to_value[value].far.iter().any(|far| serves(far.distance, far.partner.into())) {
            return true;
        }
        let shrink = || rules.shrinks.iter().map(|&taken| taken as usize).find(|&taken| serves(taken, value));
        let Some(distance) = shrink().or_else(|| self.best_split(rules, cells, T::new(value), simd)) else {
            return false;
        };
        // In Grundy's game the partner must also stay the larger heap.
        if distance << usize::from(rules.family == Family::Grundy) < from {
            self.to_value[value].keep(distance, cells[cells.len() - distance].get() as u16);
        }
        true
    }

    /// The distance of a split with this value, whose partner is as frequent as can quickly be found.
    fn best_split<T: Cell>(&self, rules: &HeapRules, cells: &[T], value: T, simd: Simd) -> Option<usize> {
        let merit = |heap: usize| self.frequency[cells[heap].get()];
        let (rest, about) = find_split(rules, cells, value, 1, simd)?;
        let exact = |about: usize| (about..).find(|&smaller| cells[smaller] ^ cells[rest - smaller] == value);
        let next = |&last: &usize| find_among(rules, cells, rest, value, last + 1..NEAR / 2, simd).and_then(exact);
        let splits = std::iter::successors(exact(about), next).take(CHOICE);
        let smaller = splits.max_by_key(|&smaller| merit(rest - smaller))?;
        // Either heap may be the one that keeps its size.
        let partner = if merit(smaller) / FAR_HANDICAP > merit(rest - smaller) { smaller } else { rest - smaller };
        Some(cells.len() - partner)
    }
}

impl Moves {
    fn keep(&mut self, distance: usize, partner: u16) {
        if distance <= NEAR && self.near.len() < MOST_NEAR {
            return self.near.push(Near { distance: distance as u16, partner });
        }
        if self.far.len() == MOST_FAR {
            self.far.truncate(MOST_FAR / 2);
        }
        self.far.push(Witness { distance, partner });
    }
}
