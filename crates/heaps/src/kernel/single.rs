//! One heap's value, with or without a sparse space.

use bytemuck::{cast_slice, cast_slice_mut};
use grundy_core::Simd;

use super::scan::{find_split, rests, within_half};
use super::space::{Rare, Space};
use super::vectors::with_vectors;
use crate::rules::HeapRules;
use crate::store::Cell;

/// Listed values compared with one value in one go.
const LANES: usize = 128;
/// Searching this many splits for one value takes as long as marking the value of one.
const SEARCH_SPEED: usize = 32;
/// Splits marked in the time that it takes to start and end a search.
const SEARCH_OVERHEAD: usize = 48;
/// The sizes of the smaller heap that are listed at a time.
const STRETCH: usize = 1024;

pub(super) struct Single {
    /// By value. It has an entry for every 16-bit one, which spares narrow values a test of their range.
    reached: Vec<bool>,
    list: List,
}

/// The values of a heap's splits, the most lopsided first, listed only as far as a search has needed.
struct List {
    /// Room for cells of any width.
    words: Vec<u32>,
    len: usize,
    most: usize,
    /// The smaller heap of the first splits that are not listed.
    next_size: usize,
}

impl Single {
    pub fn new(listed_splits: usize) -> Self {
        Self { reached: Vec::new(), list: List { words: Vec::new(), len: 0, most: listed_splits, next_size: 1 } }
    }

    /// The least value that no move from the heap after `cells` reaches. `bound` is a power of two above all of them.
    ///
    /// With a space, the rare heaps settle every common value. Any other value is searched for, with vectors. Each
    /// search that succeeds buys as much time for plain marking, which wins while many values are still missing.
    pub fn next_value<T: Cell>(
        &mut self,
        rules: &HeapRules,
        cells: &[T],
        sparse: Option<(Space, &[Rare])>,
        bound: usize,
        simd: Simd,
    ) -> usize {
        let Self { reached, list } = self;
        let heap = cells.len();
        reached.resize(bound.max(1 << 16), false);
        reached[..bound].fill(false);
        rules.moves(heap as u64, 0).for_each(|played| reached[cells[played.larger as usize].get()] = true);
        if let Some((_, rare)) = sparse {
            rests(rules, heap).for_each(|rest| mark_rare(&cells[..rest], rare, reached));
        }
        (list.len, list.next_size) = (0, 1);
        let (mut value, mut marked) = (0, 0);
        loop {
            value += reached[value..bound].iter().take_while(|&&is_reached| is_reached).count();
            if value == bound || sparse.is_some_and(|(space, _)| space.is_common(value, heap)) {
                return value;
            }
            let Some(searched) = list.search(rules, cells, T::new(value), marked, simd) else { return value };
            reached[value] = true;
            let end = list.len.min(marked + SEARCH_OVERHEAD + searched / SEARCH_SPEED);
            mark(&cast_slice::<_, T>(&list.words)[marked..end], reached, |value| value);
            marked = end;
        }
    }
}

impl List {
    /// About how many splits after the first `skipped` come before one with this value.
    fn search<T: Cell>(
        &mut self,
        rules: &HeapRules,
        cells: &[T],
        value: T,
        skipped: usize,
        simd: Simd,
    ) -> Option<usize> {
        let mut from = skipped;
        loop {
            let listed = &cast_slice(&self.words)[from..self.len];
            let found = with_vectors(
                simd,
                #[inline(always)]
                || rough_position(listed, value),
            );
            if let Some(found) = found {
                return Some(from + found - skipped);
            }
            if self.len >= self.most || 2 * self.next_size > cells.len() {
                return find_split(rules, cells, value, self.next_size, simd).map(|_| self.len - skipped);
            }
            from = self.len;
            self.extend(rules, cells, simd);
        }
    }

    fn extend<T: Cell>(&mut self, rules: &HeapRules, cells: &[T], simd: Simd) {
        for rest in rests(rules, cells.len()) {
            let sizes = within_half(rules, rest, self.next_size..self.next_size + STRETCH);
            let words = ((self.len + STRETCH) * size_of::<T>()).div_ceil(size_of::<u32>());
            self.words.resize(self.words.len().max(words), 0);
            let out = &mut cast_slice_mut(&mut self.words)[self.len..self.len + sizes.len()];
            self.len += sizes.len();
            let (larger, smaller) = (&cells[rest + 1 - sizes.end..rest + 1 - sizes.start], &cells[sizes]);
            with_vectors(
                simd,
                #[inline(always)]
                || {
                    for ((out, &one), &other) in out.iter_mut().zip(smaller).zip(larger.iter().rev()) {
                        *out = one ^ other;
                    }
                },
            );
        }
        self.next_size += STRETCH;
    }
}

/// Less than [`LANES`] before the first place of the value.
#[inline(always)]
fn rough_position<T: Cell>(values: &[T], value: T) -> Option<usize> {
    let (groups, last) = values.as_chunks::<LANES>();
    for (index, group) in groups.iter().enumerate() {
        let mut found = false;
        for &other in group {
            found |= other == value;
        }
        if found {
            return Some(index * LANES);
        }
    }
    let mut found = false;
    for &other in last {
        found |= other == value;
    }
    found.then_some(values.len() - last.len())
}

#[inline(always)]
fn mark<Item: Copy, T: Cell>(items: &[Item], reached: &mut [bool], value_of: impl Fn(Item) -> T) {
    let reached = if T::LARGEST < 1 << 16 { &mut reached[..=T::LARGEST] } else { reached };
    let (groups, last) = items.as_chunks::<8>();
    for group in groups {
        for &item in group {
            reached[value_of(item).get()] = true;
        }
    }
    last.iter().for_each(|&item| reached[value_of(item).get()] = true);
}

/// Marks the splits of as many stones as there are `cells` that leave a rare heap.
fn mark_rare<T: Cell>(cells: &[T], rare: &[Rare], reached: &mut [bool]) {
    let rest = cells.len();
    let fitting = &rare[..rare.partition_point(|rare| rare.heap < rest)];
    // A split into equal heaps may be illegal, and is never needed here: its value is rare.
    let (below, above) = fitting.split_at(fitting.partition_point(|rare| 2 * rare.heap < rest));
    let above = &above[usize::from(above.first().is_some_and(|rare| 2 * rare.heap == rest))..];
    for rare in [below, above] {
        mark(rare, reached, |rare| T::new(rare.value) ^ cells[rest - rare.heap]);
    }
}
