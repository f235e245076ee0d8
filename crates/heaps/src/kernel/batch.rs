//! The values of a few heaps at a time, with or without a sparse space.
//!
//! A *far* split leaves two heaps from before the batch. Those splits are nearly all of the work, and threads share
//! it. Each heap then adds its few *near* moves in turn, which seldom reach the value that the far ones left out.

use std::sync::atomic::{Ordering, compiler_fence};

use rayon::prelude::*;

use super::Known;
use super::mex::{FarSplits, Reached};
use super::scan::{rests, within_half};
use super::sieve::Sieve;
use super::space::Space;
use super::vectors::lanes;
use crate::rules::Family;
use crate::store::Stored;

/// Consecutive heaps whose splits are marked together.
const GROUP: usize = 8;
/// The sizes of the smaller heap that are marked at a time.
const STRETCH: usize = 64;

pub(super) struct Batch {
    groups: Vec<Group>,
    heaps: std::ops::Range<usize>,
    /// As they were at the first heap.
    space: Option<Space>,
    bound: usize,
    sifted_a_place: usize,
}

#[derive(Default)]
struct Group {
    reached: [Reached; GROUP],
    /// By value, then by heap. Spare entries, which are never touched, save narrow values a test of their range.
    marks: Vec<[bool; GROUP]>,
    /// How many stretches of splits are marked, besides the splits with a rare heap.
    stretches: usize,
}

impl Batch {
    pub fn new(sifted_a_place: usize) -> Self {
        Self { groups: Vec::new(), heaps: 0..0, space: None, bound: 0, sifted_a_place }
    }

    /// The value of the heap after the known ones. A new batch is shared among `threads` threads of the current pool.
    pub fn next_value<T: Stored>(&mut self, known: Known<T>, threads: usize) -> usize {
        let (rules, cells, heap) = (known.rules, known.cells, known.cells.len());
        if !self.heaps.contains(&heap) {
            self.start(known, threads);
        }
        let (index, lane) = ((heap - self.heaps.start) / GROUP, (heap - self.heaps.start) % GROUP);
        let before = Known { cells: &cells[..self.heaps.start], space: self.space, bound: self.bound, ..known };
        let (far, group) = (far_splits(before, index, lane), &mut self.groups[index]);
        let reached = group.reached[lane].widened(known.bound);
        rules.moves(heap as u64, 0).for_each(|played| reached[cells[played.larger as usize].get()] = true);
        for rest in rests(rules, heap) {
            within_half(rules, rest, 1..far.least)
                .for_each(|size| reached[(cells[size] ^ cells[rest - size]).get()] = true);
        }
        group.reached[lane].least_missing(&far)
    }

    fn start<T: Stored>(&mut self, known: Known<T>, threads: usize) {
        let count = if threads > 1 { 2 * threads } else { 1 };
        let first = known.cells.len();
        (self.heaps, self.space, self.bound) = (first..first + count * GROUP, known.space, known.bound);
        self.groups.resize_with(count.max(self.groups.len()), Group::default);
        match &mut self.groups[..count] {
            [only] => only.start(known, 0, self.sifted_a_place),
            groups => groups.par_iter_mut().enumerate().for_each(|(index, group)| {
                group.start(known, index, self.sifted_a_place);
                for (lane, reached) in group.reached.iter_mut().enumerate() {
                    reached.least_missing(&far_splits(known, index, lane));
                }
            }),
        }
    }
}

fn far_splits<T>(known: Known<T>, group: usize, lane: usize) -> FarSplits<T> {
    FarSplits { heap: known.cells.len() + group * GROUP + lane, least: (group + 1) * GROUP, known }
}

impl Group {
    /// Marks the far splits that leave a rare heap, and a sample of the others: while many values are missing, marking
    /// is faster than sifting.
    fn start<T: Stored>(&mut self, known: Known<T>, index: usize, sifted_a_place: usize) {
        let far @ FarSplits { heap, least, .. } = far_splits(known, index, 0);
        let most_sifted = sifted_a_place * Sieve::<T>::new(known.bound, known.simd).places() as usize;
        self.stretches = match self.reached.iter().map(|reached| reached.sifted).sum::<usize>() > GROUP * most_sifted {
            true => (self.stretches + self.stretches / 16 + 1).min(far.lap(STRETCH)),
            false => self.stretches - self.stretches.div_ceil(16),
        };
        if self.marks.len() < known.bound.max(1 << 16) {
            self.marks = vec![[false; GROUP]; known.bound.max(1 << 16)];
        }
        let marks = &mut self.marks[..];
        marks[..known.bound].fill([false; GROUP]);
        let below = |size: usize| known.rare.partition_point(|&rare| rare < size);
        for rest in rests(known.rules, heap) {
            mark(known.cells, rest, known.rare[below(least.min(rest))..below(rest)].iter().copied(), marks);
            for sizes in std::iter::repeat_with(far.stretches(STRETCH)).take(self.stretches) {
                mark(known.cells, rest, within_half(known.rules, rest, sizes), marks);
            }
        }
        for (lane, reached) in self.reached.iter_mut().enumerate() {
            // A rare heap of half the stones has marked 0, by a split that Grundy's game forbids. The sieve decides.
            marks[0][lane] &= known.rules.family != Family::Grundy || (heap + lane) % 2 == 1;
            reached.reset(marks[..known.bound].iter().map(|marks| marks[lane]));
        }
    }
}

/// Marks the splits of `rest` stones and of the next few numbers that leave these heaps.
#[inline(never)]
fn mark<T: Stored>(cells: &[T], rest: usize, sizes: impl Iterator<Item = usize>, marks: &mut [[bool; GROUP]]) {
    let marks = if T::LARGEST < 1 << 16 { &mut marks[..=T::LARGEST] } else { marks };
    for size in sizes {
        let (value, others) = (cells[size].get(), lanes::<T, GROUP>(cells, rest - size));
        for lane in 0..GROUP {
            marks[value ^ others[lane].get()][lane] = true;
            // This keeps the loop scalar: taking the values out of a vector again is slower.
            compiler_fence(Ordering::SeqCst);
        }
    }
}
