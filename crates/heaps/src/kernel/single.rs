//! One heap's value, with or without a sparse space.

use std::ops::Range;

use grundy_core::Simd;

use super::space::{Rare, Space};
use super::vectors::{lanes, with_vectors};
use crate::rules::HeapRules;
use crate::store::Cell;

/// Splits compared with a value in one go.
const LANES: usize = 64;
/// Splits marked in one go.
const MARKS: usize = 16;
/// Searching this many splits for one value takes as long as marking the value of one.
const SEARCH_SPEED: usize = 16;
/// Splits marked in the time that it takes to start and end a search.
const SEARCH_OVERHEAD: usize = 48;
/// With several amounts to take, each is searched this far before the next gets its turn.
const FIRST_STRETCH: usize = 512;

/// The least value that no move from the heap after `cells` reaches.
///
/// With a space, the rare heaps settle every common value. Any other value is searched for, with vectors. Each
/// search that succeeds buys as much time for plain marking, which wins while many values are still missing.
/// `reached` has one entry more than a power of two above every value.
pub(super) fn next_value<T: Cell>(
    rules: &HeapRules,
    cells: &[T],
    space: Option<Space>,
    rare: &[Rare],
    reached: &mut [bool],
    simd: Simd,
) -> usize {
    let heap = cells.len();
    reached.fill(false);
    rules.moves(heap as u64, 0).for_each(|played| reached[cells[played.larger as usize].get()] = true);
    for rest in rests(rules, heap) {
        let fitting = &rare[..rare.partition_point(|rare| rare.heap < rest)];
        // A split into equal heaps may be illegal, and is never needed here: its value is rare.
        let (below, above) = fitting.split_at(fitting.partition_point(|rare| 2 * rare.heap < rest));
        let above = &above[usize::from(above.first().is_some_and(|rare| 2 * rare.heap == rest))..];
        for rare in [below, above] {
            mark_rare(&cells[..rest], rare, reached);
        }
    }
    let (mut value, mut marked) = (0, 1);
    loop {
        value += reached[value..].iter().take_while(|&&is_reached| is_reached).count();
        if value + 1 == reached.len() || space.is_some_and(|space| space.is_common(value, heap)) {
            return value;
        }
        let Some((_, smaller)) = find_split(rules, cells, T::new(value), marked, simd) else { return value };
        reached[value] = true;
        let more = marked..marked + (SEARCH_OVERHEAD + (smaller - marked) / SEARCH_SPEED).next_multiple_of(MARKS);
        marked = more.end;
        for rest in rests(rules, heap) {
            mark_splits(cells, rest, within_half(rules, rest, more.clone()), reached);
        }
    }
}

/// Marks the values of the splits of `rest` stones whose smaller heaps have these sizes.
#[inline(always)]
fn mark_splits<T: Cell>(cells: &[T], rest: usize, sizes: Range<usize>, reached: &mut [bool]) {
    // The mask changes no value, but spares each a test of its range.
    let mask = reached.len() - 2;
    let reached = &mut reached[..=mask];
    let Range { mut start, end } = sizes;
    while start + MARKS <= end {
        let (smaller, larger) = (lanes::<T, MARKS>(cells, start), lanes::<T, MARKS>(cells, rest + 1 - start - MARKS));
        for lane in 0..MARKS {
            reached[(smaller[lane] ^ larger[MARKS - 1 - lane]).get() & mask] = true;
        }
        start += MARKS;
    }
    (start..end).for_each(|smaller| reached[(cells[smaller] ^ cells[rest - smaller]).get()] = true);
}

/// Marks the values of the splits of as many stones as there are `cells` that leave one of these heaps.
#[inline(always)]
fn mark_rare<T: Cell>(cells: &[T], rare: &[Rare], reached: &mut [bool]) {
    let mask = reached.len() - 2;
    let reached = &mut reached[..=mask];
    let (groups, last) = rare.as_chunks::<8>();
    let mut mark = |rare: &Rare| reached[(rare.value ^ cells[cells.len() - rare.heap].get()) & mask] = true;
    groups.iter().for_each(|group| group.iter().for_each(&mut mark));
    last.iter().for_each(mark);
}

/// How many stones are left to split after each amount that may be taken.
#[inline(always)]
fn rests(rules: &HeapRules, heap: usize) -> impl Iterator<Item = usize> {
    rules.splits.iter().map_while(move |&taken| heap.checked_sub(taken as usize).filter(|&rest| rest >= 2))
}

/// Those of these sizes, which start at 1 or more, that the smaller heap of a split may have.
#[inline(always)]
fn within_half(rules: &HeapRules, rest: usize, sizes: Range<usize>) -> Range<usize> {
    let end = sizes.end.min(rules.most_split_off(rest as u64) as usize + 1);
    sizes.start.min(end)..end
}

/// A split of the heap after `cells` that has this value and splits off at least `least` stones:
/// how many it leaves in all, and a size for the smaller heap that is less than [`LANES`] below the true one.
pub(super) fn find_split<T: Cell>(
    rules: &HeapRules,
    cells: &[T],
    value: T,
    least: usize,
    simd: Simd,
) -> Option<(usize, usize)> {
    let mut sizes = least..least + FIRST_STRETCH;
    while 2 * sizes.start <= cells.len() {
        for rest in rests(rules, cells.len()) {
            if let Some(smaller) = find_among(rules, cells, rest, value, sizes.clone(), simd) {
                return Some((rest, smaller));
            }
        }
        sizes = sizes.end..sizes.end + 2 * sizes.len();
    }
    None
}

/// As [`find_split`], for `rest` stones and these sizes of the smaller heap.
pub(super) fn find_among<T: Cell>(
    rules: &HeapRules,
    cells: &[T],
    rest: usize,
    value: T,
    sizes: Range<usize>,
    simd: Simd,
) -> Option<usize> {
    let Range { start, end } = within_half(rules, rest, sizes);
    let start = with_vectors(
        simd,
        #[inline(always)]
        || skip_others(cells, rest, value, start..end),
    );
    if start + LANES <= end {
        return Some(start);
    }
    (start..end).find(|&smaller| cells[smaller] ^ cells[rest - smaller] == value)
}

/// The start of the first group of [`LANES`] sizes that has the value, or else of those left over.
#[inline(always)]
fn skip_others<T: Cell>(cells: &[T], rest: usize, value: T, Range { mut start, end }: Range<usize>) -> usize {
    while start + LANES <= end {
        let (smaller, larger) = (lanes::<T, LANES>(cells, start), lanes::<T, LANES>(cells, rest + 1 - start - LANES));
        let mut found = false;
        for lane in 0..LANES {
            found |= smaller[lane] ^ larger[LANES - 1 - lane] == value;
        }
        if found {
            break;
        }
        start += LANES;
    }
    start
}
