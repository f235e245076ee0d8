//! Proposes for each heap the least common value that it cannot reach, a block of heaps at a time.
//!
//! Common values are kept by their codes, one bit each, in planes of eight codes and one byte a heap. Splitting off
//! one rare heap from a whole block of heaps is then a plain OR of consecutive bytes, for each plane in use.

use std::ops::BitOr;

use grundy_budget::{Metered, Reservation, Simd};
use grundy_model::Budget;

use super::space::Space;
use super::vectors::{lanes, with_vectors};
use crate::rules::HeapRules;
use crate::store::Stored;

const BLOCK: usize = 128;
/// With more values, marking one heap at a time is as fast.
const MOST_VALUES: usize = 1024;
const MOST_BYTES: usize = 32 << 20;
/// The least number of heaps between two moves of the planes' contents to their start.
const LEAST_ROOM: usize = 8192;

/// The planes hold every value of at least this many of the latest heaps.
const LATELY: usize = 1 << 15;
/// Heaps whose words are updated together.
const CHUNK: usize = 32;

type Bytes = [u8; BLOCK];
/// By distance, after [`CHUNK`] empty words that let an update start at a whole chunk.
type ReachMask = [u32; CHUNK + BLOCK];

/// The moves that split off a rare heap of one code.
struct Group {
    code: usize,
    /// How much smaller than the heap played in the other heap is.
    distances: Vec<u32>,
}

pub(super) struct Proposer {
    groups: Vec<Group>,
    /// For each code and each word of codes, those that a heap of that code lets the heaps after it reach.
    masks: Vec<ReachMask>,
    /// For each word of codes, those that each heap of the block reaches.
    reached: Vec<[u32; BLOCK]>,
    /// The common value of each code that may be proposed, for even and for odd heaps.
    values: [Vec<usize>; 2],
    planes: Planes,
    /// For each plane and each XOR of the bits' places that is still to be applied, the codes that the block reaches.
    unsorted: Vec<[Bytes; 8]>,
    /// The largest value before the first proposal.
    largest: usize,
    /// The heap to propose next.
    heap: usize,
    _memory: Reservation,
}

/// The codes of the latest heaps. Rare heaps, and those still to come, have no bit.
struct Planes {
    bytes: Vec<u8>,
    /// The length of one plane.
    stride: usize,
    /// The longest distance.
    span: usize,
    /// The next heap's place in each plane; at least `span`.
    place: usize,
    /// For each plane, the heap from which no move reaches any of its bits.
    idle_from: Vec<usize>,
}

impl Planes {
    #[inline(always)]
    fn set(&mut self, place: usize, heap: usize, code: usize) {
        self.bytes[code / 8 * self.stride + place] = 1 << (code % 8);
        self.idle_from[code / 8] = heap + self.span + 1;
    }

    fn make_room(&mut self) {
        if self.place + BLOCK > self.stride {
            for plane in self.bytes.chunks_exact_mut(self.stride) {
                plane.copy_within(self.place - self.span..self.place, 0);
                plane[self.span..].fill(0);
            }
            self.place = self.span;
        }
    }
}

impl Proposer {
    /// Starts at the heap after `cells`, which must be more than one move's stones above the last rare heap.
    /// `None` where the planes would be too many or too long.
    pub fn new<T: Stored>(
        rules: &HeapRules,
        cells: &[T],
        space: Space,
        rare: &[usize],
        largest: usize,
        budget: &Budget,
    ) -> Option<Self> {
        let span = rare.last().unwrap_or(&0) + rules.most_taken() as usize;
        let lately = cells[cells.len().saturating_sub(span.max(LATELY))..].iter().copied().fold(T::new(0), T::max);
        let plane_count = (0..=lately.get()).map(|value| space.code(value) / 8 + 1).max()?;
        // An odd number of cache lines, so that planes do not compete for the same ones.
        let stride = (span + (span / 2).max(LEAST_ROOM)).next_multiple_of(128) + 64;
        let move_bytes = rare.len() * rules.splits.len() * 32;
        let words = plane_count.div_ceil(4);
        let bytes = plane_count * (stride + 8 * words * size_of::<ReachMask>()) + move_bytes;
        if largest.max(16 * plane_count) > MOST_VALUES || bytes > MOST_BYTES || bytes as u64 > budget.memory_left() / 2
        {
            return None;
        }
        let memory = budget.reserve(bytes as u64, "the planes of common values").ok()?;

        let splits = rules.splits.iter().flat_map(|&taken| {
            rare.iter().map(move |&rare| (space.code(cells[rare].get()), (rare + taken as usize) as u32))
        });
        // Taking an odd number where the sense alternates turns a common value into a rare one.
        let shrinks = rules.shrinks.iter().filter(|&taken| taken % 2 == 0 || !space.alternates());
        let mut moves: Vec<_> = splits.chain(shrinks.map(|&taken| (0, taken as u32))).collect();
        moves.sort_unstable();
        moves.dedup();
        let groups = moves
            .chunk_by(|one, other| one.0 == other.0)
            .map(|group| Group { code: group[0].0, distances: group.iter().map(|&(_, distance)| distance).collect() });
        let mut masks = vec![[0; CHUNK + BLOCK]; 8 * plane_count * words];
        for &(split_off, distance) in moves.iter().filter(|&&(_, distance)| distance < BLOCK as u32) {
            for (code, masks) in masks.chunks_exact_mut(words).enumerate() {
                if let Some(mask) = masks.get_mut((code ^ split_off) / 32) {
                    mask[CHUNK + distance as usize] |= 1 << ((code ^ split_off) % 32);
                }
            }
        }

        let bytes = vec![0; plane_count * stride];
        let mut planes = Planes { bytes, stride, span, place: span, idle_from: vec![0; plane_count] };
        let code_of = |value, heap| space.is_common(value, heap).then(|| space.code(value));
        let codes: Vec<_> = (0..=lately.get()).map(|value| [0, 1].map(|heap| code_of(value, heap))).collect();
        for (heap, value) in cells.iter().enumerate().skip(cells.len().saturating_sub(span).max(1)) {
            if let Some(code) = codes[value.get()][heap % 2] {
                planes.set(span + heap - cells.len(), heap, code);
            }
        }
        Some(Self {
            groups: groups.collect(),
            masks,
            reached: vec![[0; BLOCK]; words],
            values: [0, 1].map(|heap| (0..8 * plane_count).map(|code| space.common_value(code, heap)).collect()),
            planes,
            unsorted: vec![[[0; BLOCK]; 8]; plane_count],
            largest,
            heap: cells.len(),
            _memory: memory,
        })
    }

    /// Fills `out` with the next proposals, each on the assumption that those before it are right. Returns their
    /// number, which falls short at a value beyond the planes or beyond `T`; the proposer is then spent.
    pub fn propose<T: Stored>(&mut self, out: &mut [T], simd: Simd) -> usize {
        let (mut proposed, mut values) = (0, [0; BLOCK]);
        for block in out.chunks_mut(BLOCK) {
            let count = self.propose_block(&mut values[..block.len()], T::LARGEST, simd);
            block.iter_mut().zip(&values[..count]).for_each(|(cell, &value)| *cell = T::new(value.into()));
            proposed += count;
            if count < block.len() {
                break;
            }
        }
        proposed
    }

    fn propose_block(&mut self, out: &mut [u16], largest: usize, simd: Simd) -> usize {
        self.planes.make_room();
        with_vectors(
            simd,
            #[inline(always)]
            || {
                self.gather_earlier_blocks();
                self.sort_by_heap();
                self.finish_block(out, largest)
            },
        )
    }

    #[inline(always)]
    fn gather_earlier_blocks(&mut self) {
        let Planes { bytes, stride, place, idle_from, .. } = &self.planes;
        for (index, plane) in bytes.chunks_exact(*stride).enumerate() {
            if idle_from[index] <= self.heap {
                continue;
            }
            for Group { code, distances } in &self.groups {
                let Some(target) = self.unsorted.get_mut(index ^ (code / 8)) else { continue };
                let mut gathered = target[code % 8];
                for &distance in distances {
                    let bits: &Bytes = lanes(plane, place - distance as usize);
                    for lane in 0..BLOCK {
                        gathered[lane] |= bits[lane];
                    }
                }
                target[code % 8] = gathered;
            }
        }
    }

    /// Turns `unsorted` into `reached`, and leaves it clear.
    #[inline(always)]
    fn sort_by_heap(&mut self) {
        self.reached.fill([0; BLOCK]);
        for (plane, by_xor) in self.unsorted.iter_mut().enumerate() {
            let mut sorted = [0; BLOCK];
            for lane in 0..BLOCK {
                let pair = |xor: usize| by_xor[xor][lane] | swap_bits(by_xor[xor + 1][lane], 1, 0x55);
                let four = |xor: usize| pair(xor) | swap_bits(pair(xor + 2), 2, 0x33);
                sorted[lane] = four(0) | swap_bits(four(4), 4, 0x0f);
            }
            *by_xor = [[0; BLOCK]; 8];
            for (word, byte) in self.reached[plane / 4].iter_mut().zip(&sorted) {
                *word |= u32::from(*byte) << (plane % 4 * 8);
            }
        }
    }

    /// Adds the moves that stay within the block, heap by heap.
    #[inline(always)]
    fn finish_block(&mut self, out: &mut [u16], largest: usize) -> usize {
        let (reached, masks, words) = (&mut self.reached[..], &self.masks[..], self.unsorted.len().div_ceil(4));
        let mut codes = [0; BLOCK];
        for (lane, cell) in out.iter_mut().enumerate().take(BLOCK) {
            let mut code = 0;
            for (index, word) in reached.iter().enumerate() {
                code += if code == 32 * index { word[lane].trailing_ones() as usize } else { 0 };
            }
            match self.values[(self.heap + lane) % 2].get(code) {
                Some(&value) if value <= largest => *cell = value as u16,
                _ => return lane,
            }
            codes[lane] = code;
            for (word, mask) in reached.iter_mut().zip(&masks[code * words..]) {
                let skipped = (lane + 1) / CHUNK * CHUNK;
                let mask = mask[CHUNK + skipped - lane..].as_chunks::<CHUNK>().0;
                for (chunk, mask) in word[skipped..].as_chunks_mut::<CHUNK>().0.iter_mut().zip(mask) {
                    or_into(chunk, mask);
                }
            }
        }
        for (lane, &code) in codes[..out.len()].iter().enumerate() {
            self.planes.set(self.planes.place + lane, self.heap + lane, code);
        }
        self.planes.place += out.len();
        self.heap += out.len();
        out.len()
    }

    /// A number above every value that it proposes, or that came before.
    pub fn value_bound(&self) -> usize {
        self.values.iter().flatten().fold(self.largest, |largest, &value| largest.max(value)) + 1
    }
}

#[inline(always)]
fn or_into<T: Copy + BitOr<Output = T>, const N: usize>(target: &mut [T; N], bits: &[T; N]) {
    let mut merged = *target;
    for lane in 0..N {
        merged[lane] = merged[lane] | bits[lane];
    }
    *target = merged;
}

/// Exchanges the bits in `low` with those `distance` places above them.
#[inline(always)]
fn swap_bits(byte: u8, distance: u32, low: u8) -> u8 {
    (byte & low) << distance | (byte >> distance) & low
}
