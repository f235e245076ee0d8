//! Computes Grundy values from heap 0 upward.
//!
//! Games that never split a heap use `takes`. The others use `splits`, which chooses between a `batch` of a few
//! heaps, each with a `mex` that the `sieve` finds, and whole blocks, which `propose` guesses and `verify` proves.
//! `space` says which values are rare. `witnesses` remembers the moves that serve `verify`, and `scan` finds more.

mod batch;
mod mex;
mod propose;
mod scan;
mod sieve;
mod space;
mod splits;
mod takes;
mod vectors;
mod verify;
mod witnesses;

use grundy_budget::Simd;
use grundy_model::{Budget, Result};

use self::space::Space;
use self::splits::Splits;
use self::takes::Takes;
use crate::rules::HeapRules;
use crate::store::{Store, Stored};

/// When each method is used. Tests change it to force every path on small heaps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Sets of fewer moves than this, at most 64, find each value in one machine word.
    pub word_moves: usize,
    /// A sparse space is used when at most this many heaps in 100 are rare, for each byte of a value.
    pub rare_percent: usize,
    /// Blocks start after this many heaps in a row with common values; `None` weighs it against their set-up.
    pub calm: Option<usize>,
    /// More splits are marked for as long as each place of the sieve finds more than this many values a heap.
    pub sifted_a_place: usize,
    /// Threads share a batch once a heap takes this many moves, and any work once it takes 100 times as many in all.
    pub thread_work: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { word_moves: 64, rare_percent: 7, calm: None, sifted_a_place: 4, thread_work: 500 }
    }
}

/// What is known of the heaps so far.
#[derive(Clone, Copy)]
struct Known<'a, T> {
    rules: &'a HeapRules,
    cells: &'a [T],
    space: Option<Space>,
    /// Every rare heap, ascending, where there is a space.
    rare: &'a [usize],
    /// Above every value. A batch needs a power of two, which is also above every XOR of two.
    bound: usize,
    simd: Simd,
}

pub(crate) enum Kernel {
    Takes(Takes),
    Splits(Box<Splits>),
}

impl Kernel {
    /// It starts from whatever values the store has.
    pub fn new(rules: &HeapRules, tuning: Tuning) -> Self {
        match rules.splits.is_empty() {
            true => Self::Takes(Takes::new(rules, tuning)),
            false => Self::Splits(Box::new(Splits::new(tuning))),
        }
    }

    /// About how many moves are looked at for one heap of this size.
    pub fn moves_tried(&self, rules: &HeapRules, heap: usize) -> u64 {
        match self {
            Self::Takes(takes) => takes.moves_tried(rules) as u64,
            Self::Splits(splits) => splits.moves_tried(rules, heap) as u64,
        }
    }

    /// Computes until there are `target` values. After an error the store holds only right values.
    pub fn extend(&mut self, rules: &HeapRules, values: &mut Store, target: usize, budget: &Budget) -> Result<()> {
        while values.len() < target {
            values.make_room(target, budget)?;
            match values.width() {
                1 => self.fill::<u8>(rules, values, target, budget)?,
                2 => self.fill::<u16>(rules, values, target, budget)?,
                _ => self.fill::<u32>(rules, values, target, budget)?,
            }
            if values.len() < target {
                values.widen(budget)?;
            }
        }
        Ok(())
    }

    /// Stops early at a value that `T` cannot hold.
    fn fill<T: Stored>(&mut self, rules: &HeapRules, values: &mut Store, target: usize, budget: &Budget) -> Result<()> {
        let (cells, len) = values.fill::<T>();
        match self {
            Self::Takes(takes) => takes.fill(rules, &mut cells[..target], len, budget),
            Self::Splits(splits) => splits.fill(rules, &mut cells[..target], len, budget),
        }
    }
}
