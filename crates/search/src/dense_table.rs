//! An array for packed keys that differ in few bits, as pairs and triples of small numbers do.

use grundy_budget::{Metered, Reservation, cache};
use grundy_model::Budget;

use crate::memo::Entry;

/// Fewer keys than this are as fast in a hash table.
const FEWEST_KEYS: u64 = 1 << 10;
/// The array is used once at least one entry in this many is in use.
const SPARSEST: u64 = 8;
/// The same for arrays of up to this many entries, which cost little beside the time that they save.
const SMALL: (u64, u64) = (32, 1 << 25);
/// Each run of bits costs a step in every look-up.
const MOST_RUNS: u32 = 8;

pub(crate) struct DenseTable<C> {
    entries: Vec<C>,
    /// The bits that index the array, and what the others are in its keys.
    free: u64,
    fixed: u64,
    /// For each run of free bits, how far it is shifted down, and where it then lies.
    runs: Vec<(u32, u64)>,
    /// Of all the keys met, in the array or not.
    first_key: u64,
    varying: u64,
    keys: u64,
}

impl<C> Default for DenseTable<C> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            free: u64::MAX,
            fixed: u64::MAX,
            runs: Vec::new(),
            first_key: 0,
            varying: 0,
            keys: 0,
        }
    }
}

impl<C: Entry> DenseTable<C> {
    #[inline(always)]
    fn index(&self, word: u64) -> Option<usize> {
        let gather = || self.runs.iter().fold(0, |index, &(shift, bits)| index | word >> shift & bits) as usize;
        (word & !self.free == self.fixed).then(gather)
    }

    #[inline(always)]
    pub fn get(&self, word: u64) -> Option<&C> {
        self.entries.get(self.index(word)?)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, word: u64) -> Option<&mut C> {
        self.index(word).and_then(|index| self.entries.get_mut(index))
    }

    /// Counts a new key. Returns whether the array has grown, in which case it covers every key so far.
    #[inline]
    pub fn meet(&mut self, word: u64, memory: &mut Reservation, budget: &Budget) -> bool {
        if self.keys == 0 {
            self.first_key = word;
        }
        self.keys += 1;
        self.varying |= word ^ self.first_key;
        let entries = 1 << self.varying.count_ones();
        let is_dense = entries <= (SPARSEST * self.keys).max((SMALL.0 * self.keys).min(SMALL.1));
        is_dense
            && self.varying != self.free
            && self.keys >= FEWEST_KEYS
            && (self.varying & !(self.varying << 1)).count_ones() <= MOST_RUNS
            && self.widen(entries as usize, memory, budget)
    }

    /// The hash table can do without the array, so this takes only memory that is plentiful.
    #[cold]
    fn widen(&mut self, count: usize, memory: &mut Reservation, budget: &Budget) -> bool {
        let (bytes, mut entries) = (count * size_of::<C>(), Vec::new());
        if bytes as u64 > budget.memory_left() / 4
            || entries.try_reserve_exact(count).is_err()
            || memory.grow(bytes, budget).is_err()
        {
            return false;
        }
        cache::fill_table(&mut entries, count, C::UNKNOWN);
        let (free, runs) = (self.varying, runs_of(self.varying));
        let old = std::mem::replace(self, Self { entries, free, fixed: self.first_key & !free, runs, ..*self });
        let mut bits = 0;
        for &entry in &old.entries {
            self.get_mut(old.fixed | bits).into_iter().for_each(|slot| *slot = entry);
            // The next larger number that has only free bits.
            bits = bits.wrapping_sub(old.free) & old.free;
        }
        memory.shrink(size_of_val(&old.entries[..]));
        true
    }
}

fn runs_of(mut bits: u64) -> Vec<(u32, u64)> {
    let (mut runs, mut taken) = (Vec::new(), 0);
    while bits != 0 {
        let start = bits.trailing_zeros();
        let length = (bits >> start).trailing_ones();
        let ones = (1 << length) - 1;
        runs.push((start - taken, ones << taken));
        (bits, taken) = (bits ^ ones << start, taken + length);
    }
    runs
}
