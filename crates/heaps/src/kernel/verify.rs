//! Proves proposed values, by finding for each heap a move to every rare value below its proposal.
//!
//! A move that reached a value from one heap is tried on whole blocks of later heaps, with the same stones taken and
//! split off: it serves those for which the other heap again has the same value, which one bitmap shows for all.
//! Only a heap that none of these witnesses serves is searched, and what it finds joins them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use grundy_budget::Simd;
use rayon::prelude::*;

use super::Known;
use super::space::Space;
use super::vectors::{lanes, with_vectors};
use super::witnesses::{Moves, NEAR, Near, Search, Witnesses};
use crate::store::Stored;

const WORDS: usize = 16;
const BLOCK: usize = 64 * WORDS;
/// Witnesses tried between two looks at whether any heap still needs one.
const BURST: usize = 4;
/// Some values cost far more than others, so each thread gets several shares.
const SHARES_A_THREAD: usize = 4;
/// The bits of the even heaps in a word that starts at one.
const EVEN: u64 = u64::MAX / 3;

/// One bit for each heap of a block.
type Bits = [u64; WORDS];

/// A heap whose proposal is wrong, because it cannot reach a smaller, rare value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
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
    fn draw<T: Stored>(&mut self, cells: &[T], first: usize, values: usize) {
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
    /// The most bytes that it holds for runs of this many heaps, with values below `values`.
    pub fn most_bytes(heaps: usize, values: usize) -> usize {
        values * ((NEAR + heaps + BLOCK) / 8 + Moves::MOST_BYTES)
    }

    /// Checks the proposals from heap `first`, which is above any move's stones, to the last of `known`.
    /// The values are shared among `threads` threads of the current pool.
    pub fn verify<T: Stored>(
        &mut self,
        known: Known<T>,
        space: Space,
        first: usize,
        threads: usize,
    ) -> Option<Refutation> {
        let Known { rules, cells, simd, .. } = known;
        let values = self.witnesses.prepare(&cells[..first], known.bound);
        self.bitmaps.draw(cells, first, values);
        let (to_value, frequency) = self.witnesses.parts();
        let search = Search { rules, frequency, proved: first, simd };
        let run = Run { cells, space, search, bitmaps: &self.bitmaps, end: AtomicUsize::new(cells.len()) };
        if threads == 1 {
            return run.verify(0, to_value);
        }
        let share = values.div_ceil(SHARES_A_THREAD * threads);
        let shares = to_value.par_chunks_mut(share).with_max_len(1).enumerate();
        shares.filter_map(|(index, to_value)| run.verify(index * share, to_value)).min()
    }
}

/// Proposals that are being checked.
struct Run<'a, T> {
    cells: &'a [T],
    space: Space,
    search: Search<'a>,
    bitmaps: &'a Bitmaps,
    /// Proposals mean nothing from this heap on, since one before it has failed.
    end: AtomicUsize,
}

impl<T: Stored> Run<'_, T> {
    /// The first heap that misses one of the values from `least` on that `to_value` has the moves to.
    fn verify(&self, least: usize, to_value: &mut [Moves]) -> Option<Refutation> {
        let starts = (self.search.proved..).step_by(BLOCK);
        starts
            .take_while(|&start| start < self.end.load(Relaxed))
            .find_map(|start| self.verify_block(start, least, to_value))
    }

    fn verify_block(&self, start: usize, least: usize, to_value: &mut [Moves]) -> Option<Refutation> {
        let (place, simd, mut refutation) = (NEAR + start - self.search.proved, self.search.simd, None);
        // The heaps whose proposals are above the value at hand.
        let mut above = first_bits(self.end.load(Relaxed).saturating_sub(start));
        (0..least).for_each(|value| self.bitmaps.remove(&mut above, value, place));
        for (value, moves) in (least..).zip(to_value) {
            self.bitmaps.remove(&mut above, value, place);
            if is_empty(&above) {
                break;
            }
            let rare_for = |lane: usize| if self.space.is_common(value, start + lane) { 0 } else { EVEN << lane };
            let concerned = rare_for(0) | rare_for(1);
            if concerned == 0 {
                continue;
            }
            let mut open = self.bitmaps.unserved(above.map(|word| word & concerned), place, moves.near(), simd);
            while let Some(word) = open.iter().position(|&word| word != 0) {
                let lane = 64 * word + open[word].trailing_zeros() as usize;
                open[word] &= open[word] - 1;
                let tried = moves.near().len();
                if !moves.find(&self.search, &self.cells[..start + lane], value) {
                    // An earlier heap may still fail, and another thread may find a smaller value for this one.
                    refutation = Some(Refutation { heap: start + lane, value });
                    self.end.fetch_min(start + lane + 1, Relaxed);
                    above.iter_mut().zip(first_bits(lane)).for_each(|(word, earlier)| *word &= earlier);
                    break;
                }
                open = self.bitmaps.unserved(open, place, &moves.near()[tried..], simd);
            }
        }
        refutation
    }
}

fn first_bits(count: usize) -> Bits {
    std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word).min(64) as u32))
}
