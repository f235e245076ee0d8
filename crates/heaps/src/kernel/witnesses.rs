//! The moves that have reached each rare value, and the search for new ones.
//!
//! They only save time: a heap that none of them serves has all its moves searched.

use grundy_budget::Simd;

use super::scan::{find_among, find_split};
use crate::rules::{Family, HeapRules};
use crate::store::Stored;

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
pub(super) struct Moves {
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
    pub fn prepare<T: Stored>(&mut self, cells: &[T], values: usize) -> usize {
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

    /// The moves to each value, and what guides the search for more.
    pub fn parts(&mut self) -> (&mut [Moves], &[u16]) {
        (&mut self.to_value, &self.frequency)
    }
}

/// What the search for a move works from.
pub(super) struct Search<'a> {
    pub rules: &'a HeapRules,
    pub frequency: &'a [u16],
    /// The heaps below this one are proved, and no later search is for one of them.
    pub proved: usize,
    pub simd: Simd,
}

impl Search<'_> {
    /// The distance of a split with this value, whose partner is as frequent as can quickly be found.
    fn best_split<T: Stored>(&self, cells: &[T], value: T) -> Option<usize> {
        let &Self { rules, simd, .. } = self;
        let merit = |heap: usize| self.frequency[cells[heap].get()];
        let (rest, about) = find_split(rules, cells, value, simd)?;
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
    pub const MOST_BYTES: usize = MOST_NEAR * size_of::<Near>() + MOST_FAR * size_of::<Witness<usize>>();

    pub fn near(&self) -> &[Near] {
        &self.near
    }

    /// Whether the heap after `cells` has a move to `value`, which is the value of these moves.
    pub fn find<T: Stored>(&mut self, search: &Search, cells: &[T], value: usize) -> bool {
        let serves = |distance: usize, partner: usize| cells[cells.len() - distance].get() == partner;
        if self.far.iter().any(|far| serves(far.distance, far.partner.into())) {
            return true;
        }
        let shrink = search.rules.shrinks.iter().map(|&taken| taken as usize).find(|&taken| serves(taken, value));
        let Some(distance) = shrink.or_else(|| search.best_split(cells, T::new(value))) else { return false };
        // The heap that keeps its size must be a proved one, and in Grundy's game stay the smaller.
        if distance << usize::from(search.rules.family == Family::Grundy) < search.proved {
            self.keep(distance, cells[cells.len() - distance].get() as u16);
        }
        true
    }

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
