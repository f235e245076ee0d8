//! Sets of rows.

use std::ops::{BitAnd, Not};

const WORDS: usize = 8;
/// The search works on this many rows at a time.
pub const ROWS: usize = 64 * WORDS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits([u64; WORDS]);

impl Bits {
    /// The rows where `test` holds of the two columns' values.
    #[inline]
    pub fn of_pairs(a: &[i64], b: &[i64], test: impl Fn(i64, i64) -> bool) -> Self {
        let mut bits = Self::default();
        for (word, (a, b)) in bits.0.iter_mut().zip(a.chunks(64).zip(b.chunks(64))) {
            *word = a.iter().zip(b).rev().fold(0, |word, (&a, &b)| word << 1 | u64::from(test(a, b)));
        }
        bits
    }

    #[inline]
    pub fn of(values: &[i64], test: impl Fn(i64) -> bool) -> Self {
        Self::of_pairs(values, values, |value, _| test(value))
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_empty(self) -> bool {
        self.0 == [0; WORDS]
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    pub fn rows(self) -> impl Iterator<Item = usize> {
        (0..ROWS).filter(move |row| self.0[row / 64] >> (row % 64) & 1 == 1)
    }

    /// For each row, which of up to 64 sets hold it.
    pub fn transposed(sets: impl Iterator<Item = Self>) -> [u64; ROWS] {
        let mut rows = [0; ROWS];
        for (index, set) in sets.enumerate() {
            (0..WORDS).for_each(|word| rows[64 * word + index] = set.0[word]);
        }
        for square in rows.chunks_exact_mut(64) {
            let mut mask = u64::MAX;
            for width in [32, 16, 8, 4, 2, 1] {
                mask ^= mask << width;
                for low in (0..64).filter(|low| low & width == 0) {
                    let swapped = (square[low] >> width ^ square[low + width]) & mask;
                    square[low] ^= swapped << width;
                    square[low + width] ^= swapped;
                }
            }
        }
        rows
    }
}

impl BitAnd for Bits {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

/// Also sets the bits past the last row, so it must meet a set of real rows before it is counted.
impl Not for Bits {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transposing_swaps_rows_and_sets() {
        let values: Vec<i64> = (0..ROWS as i64).collect();
        let rows = Bits::transposed((1..=60).map(|divisor| Bits::of(&values, |value| value % divisor == 0)));
        for (row, set) in itertools::iproduct!(0..ROWS, 0..64) {
            assert_eq!(rows[row] >> set & 1 == 1, set < 60 && row % (set + 1) == 0);
        }
    }
}
