//! The sparse space: a division of values into rare and common ones, such that a split into two common heaps always
//! has a rare value (Berlekamp, Conway and Guy, Winning Ways, chapter 4).
//!
//! A common value can then be reached only by splitting off a rare heap, of which many games have very few.
//! The division is only ever a matter of speed: any one gives the right values.

use crate::rules::HeapRules;
use crate::store::Stored;

/// A value is common when an odd number of its bits are in the mask. Where all splits take an even number of stones,
/// or all an odd number, the sense may instead alternate from heap to heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Space {
    /// Not 0.
    mask: usize,
    /// Whether the sense is reversed for even heaps, and for odd ones.
    reversed: [bool; 2],
}

impl Space {
    #[inline(always)]
    pub fn is_common(self, value: usize, heap: usize) -> bool {
        ((value & self.mask).count_ones() % 2 == 1) != self.reversed[heap % 2]
    }

    pub fn alternates(self) -> bool {
        self.reversed[0] != self.reversed[1]
    }

    /// Numbers the common values 0, 1, 2, ... by dropping the mask's lowest bit, which the others decide.
    /// This keeps their order, and commutes with XOR.
    #[inline(always)]
    pub fn code(self, value: usize) -> usize {
        let below = self.lowest_bit() - 1;
        (value >> 1) & !below | value & below
    }

    /// The value with this code that is common for this heap.
    pub fn common_value(self, code: usize, heap: usize) -> usize {
        let below = self.lowest_bit() - 1;
        let value = (code & !below) << 1 | code & below;
        if self.is_common(value, heap) { value } else { value | self.lowest_bit() }
    }

    #[inline(always)]
    fn lowest_bit(self) -> usize {
        1 << self.mask.trailing_zeros()
    }
}

/// How often each value has come, at even heaps and at odd ones.
#[derive(Default)]
pub(super) struct Census {
    counts: Vec<[i64; 2]>,
    counted: usize,
}

impl Census {
    /// The space with the fewest rare heaps, and their number. `bound` is a power of two above every value.
    pub fn sparsest<T: Stored>(&mut self, rules: &HeapRules, cells: &[T], bound: usize) -> Option<(Space, usize)> {
        self.counts.resize(bound, [0; 2]);
        for (heap, value) in cells.iter().enumerate().skip(self.counted.max(1)) {
            self.counts[value.get()][heap % 2] += 1;
        }
        self.counted = cells.len();

        // The Walsh-Hadamard transform gives, for every mask at once, how far even parities outnumber odd ones.
        let mut excess = self.counts.clone();
        for half in (0..bound.ilog2()).map(|bit| 1 << bit) {
            for (low, high) in excess.chunks_exact_mut(2 * half).map(|pair| pair.split_at_mut(half)) {
                for (low, high) in low.as_flattened_mut().iter_mut().zip(high.as_flattened_mut()) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
        }
        let heaps = excess[0][0] + excess[0][1];
        let parity = rules.splits[0] % 2;
        let alternating = rules.splits.iter().all(|taken| taken % 2 == parity).then_some([parity == 1, parity == 0]);
        let spaces = std::iter::once([false; 2]).chain(alternating).flat_map(|reversed| {
            let signed = move |excess: [i64; 2], side: usize| if reversed[side] { -excess[side] } else { excess[side] };
            excess.iter().enumerate().skip(1).map(move |(mask, &excess)| {
                (Space { mask, reversed }, ((heaps + signed(excess, 0) + signed(excess, 1)) / 2) as usize)
            })
        });
        spaces.min_by_key(|&(_, rare)| rare)
    }
}
