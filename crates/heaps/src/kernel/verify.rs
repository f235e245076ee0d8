//! Proves proposed values, by finding for each heap a move to every rare value below its proposal.
//!
//! A move that reached a value from one heap is tried on whole blocks of later heaps, with the same stones taken and
//! split off: it serves those for which the other heap again has the same value, which one bitmap shows for all.
//! Only a heap that none of these witnesses serves is searched, and what it finds joins them.

use grundy_core::Simd;

use super::space::Space;
use super::vectors::{lanes, with_vectors};
use super::witnesses::{NEAR, Near, Witnesses};
use crate::rules::HeapRules;
use crate::store::Cell;

const WORDS: usize = 16;
const BLOCK: usize = 64 * WORDS;
/// Witnesses tried between two looks at whether any heap still needs one.
const BURST: usize = 4;
/// The bits of the even heaps in a word that starts at one.
const EVEN: u64 = u64::MAX / 3;

/// One bit for each heap of a block.
type Bits = [u64; WORDS];

/// A heap whose proposal is wrong, because it cannot reach a smaller, rare value.
pub(super) struct Refutation {
    pub heap: usize,
    pub value: usize,
}

#[derive(Default)]
pub(super) struct Verifier {
    witnesses: Witnesses,
    bitmaps: Bitmaps,
}

/// For each value, the heaps that have it: from [`NEAR`] heaps before the first proposal to the last.
#[derive(Default)]
struct Bitmaps {
    words: Vec<u64>,
    /// Words for one value.
    stride: usize,
}

impl Bitmaps {
    /// Heap 0 has no bit, since no move leaves it as a heap.
    fn draw<T: Cell>(&mut self, cells: &[T], first: usize, values: usize) {
        self.stride = (NEAR + (cells.len() - first).next_multiple_of(BLOCK)) / 64 + 1;
        self.words.clear();
        self.words.resize(values * self.stride, 0);
        let oldest = first.saturating_sub(NEAR).max(1);
        let (stride, words) = (self.stride, &mut self.words[..]);
        for (place, value) in (oldest + NEAR - first..).zip(&cells[oldest..]) {
            words[value.get() * stride + place / 64] |= 1 << (place % 64);
        }
    }

    /// Clears the bit of each heap that has this value, in the block whose first heap is at `place`.
    #[inline(always)]
    fn remove(&self, bits: &mut Bits, value: usize, place: usize) {
        let words = lanes::<u64, { WORDS + 1 }>(&self.words, value * self.stride + place / 64);
        let shift = place % 64;
        for word in 0..WORDS {
            bits[word] &= !(words[word] >> shift | words[word + 1] << 1 << (63 - shift));
        }
    }

    /// The heaps of `open` that no witness serves.
    fn unserved(&self, open: Bits, place: usize, witnesses: &[Near], simd: Simd) -> Bits {
        with_vectors(
            simd,
            #[inline(always)]
            || {
                let mut open = open;
                for burst in witnesses.chunks(BURST) {
                    if is_empty(&open) {
                        break;
                    }
                    for witness in burst {
                        self.remove(&mut open, witness.partner.into(), place - usize::from(witness.distance));
                    }
                }
                open
            },
        )
    }
}

#[inline(always)]
fn is_empty(bits: &Bits) -> bool {
    bits.iter().fold(0, |any, word| any | word) == 0
}

impl Verifier {
    /// Checks the proposals from heap `first`, which is above any move's stones, to the end of `cells`.
    /// No value so far is as large as `values`.
    pub fn verify<T: Cell>(
        &mut self,
        rules: &HeapRules,
        space: Space,
        cells: &[T],
        first: usize,
        values: usize,
        simd: Simd,
    ) -> Option<Refutation> {
        let values = self.witnesses.prepare(&cells[..first], values);
        self.bitmaps.draw(cells, first, values);
        for start in (first..cells.len()).step_by(BLOCK) {
            let refutation = self.verify_block(rules, space, cells, start, NEAR + start - first, simd);
            if refutation.is_some() {
                return refutation;
            }
        }
        None
    }

    fn verify_block<T: Cell>(
        &mut self,
        rules: &HeapRules,
        space: Space,
        cells: &[T],
        start: usize,
        place: usize,
        simd: Simd,
    ) -> Option<Refutation> {
        let mut refutation = None;
        // The heaps whose proposals are above the value at hand.
        let mut above = first_bits(cells.len() - start);
        for value in 0.. {
            self.bitmaps.remove(&mut above, value, place);
            if is_empty(&above) {
                break;
            }
            let rare_for = |lane: usize| if space.is_common(value, start + lane) { 0 } else { EVEN << lane };
            let concerned = rare_for(0) | rare_for(1);
            if concerned == 0 {
                continue;
            }
            let mut open =
                self.bitmaps.unserved(above.map(|word| word & concerned), place, self.witnesses.near(value), simd);
            while let Some(word) = open.iter().position(|&word| word != 0) {
                let lane = 64 * word + open[word].trailing_zeros() as usize;
                open[word] &= open[word] - 1;
                let known = self.witnesses.near(value).len();
                if !self.witnesses.find(rules, &cells[..start + lane], value, start, simd) {
                    // Past this heap the proposals mean nothing, but an earlier one may still fail.
                    refutation = Some(Refutation { heap: start + lane, value });
                    above.iter_mut().zip(first_bits(lane)).for_each(|(word, earlier)| *word &= earlier);
                    break;
                }
                open = self.bitmaps.unserved(open, place, &self.witnesses.near(value)[known..], simd);
            }
        }
        refutation
    }
}

fn first_bits(count: usize) -> Bits {
    std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word).min(64) as u32))
}
