//! A value for each key: in arrays where keys are dense, and in a hash table where they are not.

use grundy_budget::Reservation;
use grundy_model::{Budget, Result};

use crate::Key;
use crate::buckets::Buckets;
use crate::dense_table::DenseTable;
use crate::move_list::marker_payload;

/// What a memo holds. The three smallest values are marks, not results.
pub(crate) trait Entry: Copy + Ord {
    const UNKNOWN: Self;
    /// The search is somewhere below this position, so meeting it again is a cycle.
    const OPEN: Self;
    /// The method gives this position no value.
    const FAILED: Self;

    #[inline(always)]
    fn is_value(self) -> bool {
        self > Self::FAILED
    }
}

impl Entry for u32 {
    const UNKNOWN: Self = 0;
    const OPEN: Self = 1;
    const FAILED: Self = 2;
}

/// Grundy values are their own entries, so that compiled code can use them as they are.
impl Entry for i32 {
    const UNKNOWN: Self = -3;
    const OPEN: Self = -2;
    const FAILED: Self = -1;
}

impl Entry for u64 {
    const UNKNOWN: Self = 0;
    const OPEN: Self = 1;
    const FAILED: Self = 2;
}

/// Numbers below this always go in the array.
const ALWAYS_DENSE: u64 = 1 << 12;
/// The array reaches a number once at least one in this many below it is in use.
const SPARSEST: u64 = 8;

/// A smaller hash table stays in the cache.
const CACHED_BYTES: usize = 1 << 19;

pub(crate) struct Memo<C> {
    numbers: Vec<C>,
    interned: Vec<C>,
    sums: Vec<C>,
    packed: DenseTable<C>,
    hashed: Buckets<C>,
    numbers_in_use: u64,
    memory: Reservation,
}

/// The high and low halves of a product, folded: both the bucket and the tag bits depend on the whole key.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

impl<C> Default for Memo<C> {
    fn default() -> Self {
        Self {
            numbers: Vec::new(),
            interned: Vec::new(),
            sums: Vec::new(),
            packed: DenseTable::default(),
            hashed: Buckets::default(),
            numbers_in_use: 0,
            memory: Reservation::new("the table of positions"),
        }
    }
}

impl<C: Entry> Memo<C> {
    #[inline(always)]
    pub fn get(&self, word: u64) -> C {
        // Rotating puts any other tag in the top bits, so one comparison checks both tag and range.
        if let Some(&entry) = usize::try_from(word.rotate_right(2)).ok().and_then(|number| self.numbers.get(number)) {
            return entry;
        }
        let found = match Key(word).tag() {
            Key::NUMBER_TAG | Key::PACKED_TAG => match self.packed.get(word) {
                None => self.hashed.get(word),
                found => found,
            },
            Key::INTERNED_TAG => self.interned.get(Key(word).payload() as usize),
            _ => self.sums.get(marker_payload(word)),
        };
        found.copied().unwrap_or(C::UNKNOWN)
    }

    /// Starts to fetch the entries of these moves, where they are likely to be out of the cache.
    #[inline(always)]
    pub fn prefetch(&self, words: &[u64]) {
        if self.hashed.bytes() >= CACHED_BYTES {
            words.iter().for_each(|&word| self.hashed.prefetch(word));
        }
    }

    /// The entries of the numbers from 0 up to some point.
    pub fn numbers(&self) -> &[C] {
        &self.numbers
    }

    /// Stores an entry, making room for a new key.
    pub fn insert(&mut self, word: u64, entry: C, budget: &Budget) -> Result<()> {
        let payload = Key(word).payload();
        match Key(word).tag() {
            Key::INTERNED_TAG => reach(&mut self.interned, payload as usize, &mut self.memory, budget)?,
            Key::NUMBER_TAG if self.make_dense(payload, budget)? => {}
            Key::PACKED_TAG if self.joins_dense_table(word, budget) => {}
            Key::NUMBER_TAG | Key::PACKED_TAG => return self.hashed.insert(word, entry, &mut self.memory, budget),
            _ => reach(&mut self.sums, marker_payload(word), &mut self.memory, budget)?,
        }
        self.update(word, entry);
        Ok(())
    }

    /// Changes the entry of a key that was inserted before.
    #[inline]
    pub fn update(&mut self, word: u64, entry: C) {
        let payload = Key(word).payload();
        let slot = match Key(word).tag() {
            Key::NUMBER_TAG if payload < self.numbers.len() as u64 => self.numbers.get_mut(payload as usize),
            Key::NUMBER_TAG | Key::PACKED_TAG => match self.packed.get_mut(word) {
                None => self.hashed.get_mut(word),
                found => found,
            },
            Key::INTERNED_TAG => self.interned.get_mut(payload as usize),
            _ => self.sums.get_mut(marker_payload(word)),
        };
        if let Some(slot) = slot {
            *slot = entry;
        }
    }

    /// Whether the array holds `number`, after growing it if enough numbers are in use.
    fn make_dense(&mut self, number: u64, budget: &Budget) -> Result<bool> {
        self.numbers_in_use += 1;
        if number < self.numbers.len() as u64 {
            return Ok(true);
        }
        if number >= ALWAYS_DENSE.max(self.numbers_in_use * SPARSEST) {
            return Ok(false);
        }
        // Growing by half keeps the passes over the hash table few.
        reach(&mut self.numbers, (number + number / 2) as usize, &mut self.memory, budget)?;
        self.hashed.move_out(&mut self.memory, budget, |word, entry| {
            let slot = usize::try_from(word.rotate_right(2)).ok().and_then(|number| self.numbers.get_mut(number));
            slot.map(|slot| *slot = entry).is_some()
        });
        Ok(true)
    }

    /// Whether the dense table holds `word`, after growing it if enough of it would be in use.
    #[inline]
    fn joins_dense_table(&mut self, word: u64, budget: &Budget) -> bool {
        if self.packed.meet(word, &mut self.memory, budget) {
            let home = |word, entry| self.packed.get_mut(word).map(|slot| *slot = entry).is_some();
            self.hashed.move_out(&mut self.memory, budget, home);
        }
        self.packed.get(word).is_some()
    }
}

#[inline]
fn reach<C: Entry>(entries: &mut Vec<C>, index: usize, memory: &mut Reservation, budget: &Budget) -> Result<()> {
    if index >= entries.len() {
        memory.make_room(entries, index + 1 - entries.len(), budget)?;
        entries.resize(entries.capacity(), C::UNKNOWN);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::move_list::sum_word;

    #[test]
    fn values_survive_the_move_from_table_to_array() {
        let budget = Budget::default();
        let mut memo = Memo::<u32>::default();
        let numbers = (0..50_000).rev().chain([1 << 61]).map(|number| Key::number(number).0);
        let others = (0..500).flat_map(|index| [Key::packed(index as u64).0, Key::interned(index).0, sum_word(index)]);
        let words: Vec<u64> = others.chain(numbers).collect();
        for (&word, entry) in words.iter().zip(3..) {
            assert_eq!(memo.get(word), u32::UNKNOWN);
            memo.insert(word, entry, &budget).unwrap();
        }
        assert!(words.iter().zip(3..).all(|(&word, entry)| memo.get(word) == entry));
        assert_eq!(memo.hashed.entries().count(), 501);
    }

    #[test]
    fn values_survive_each_growth_of_the_dense_table() {
        let (budget, mut memo) = (Budget::default(), Memo::<u32>::default());
        let triple = |n: u64| Key::packed(3 << 56 | (n / 600) << 36 | (n / 2 % 300 + 7) << 18 | (n % 2)).0;
        let strays = [Key::number(1 << 50).0, Key::packed((1 << 62) - 1).0];
        let words: Vec<u64> = (0..60_000).map(triple).chain(strays).chain((60_000..61_000).map(triple)).collect();
        for (&word, entry) in words.iter().zip(3..) {
            assert_eq!(memo.get(word), u32::UNKNOWN);
            memo.insert(word, u32::OPEN, &budget).unwrap();
            memo.update(word, entry);
        }
        assert!(words.iter().zip(3..).all(|(&word, entry)| memo.get(word) == entry));
        assert_eq!(memo.hashed.entries().count(), strays.len());
    }
}
