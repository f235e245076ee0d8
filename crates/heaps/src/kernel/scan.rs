//! Searches one heap's splits for a value.

use std::ops::Range;

use grundy_budget::Simd;

use super::vectors::{lanes, with_vectors};
use crate::rules::HeapRules;
use crate::store::Stored;

/// Splits compared with a value in one go.
const LANES: usize = 64;
/// With several amounts to take, each is searched this far before the next gets its turn.
const FIRST_STRETCH: usize = 512;

/// How many stones are left to split after each amount that may be taken.
pub(super) fn rests(rules: &HeapRules, heap: usize) -> impl Iterator<Item = usize> {
    rules.splits.iter().map_while(move |&taken| heap.checked_sub(taken as usize).filter(|&rest| rest >= 2))
}

/// Those of these sizes, which start at 1 or more, that the smaller heap of a split may have.
pub(super) fn within_half(rules: &HeapRules, rest: usize, sizes: Range<usize>) -> Range<usize> {
    let end = sizes.end.min(rules.most_split_off(rest as u64) as usize + 1);
    sizes.start.min(end)..end
}

/// A split of the heap after `cells` that has this value:
/// how many it leaves in all, and a size for the smaller heap that is less than [`LANES`] below the true one.
pub(super) fn find_split<T: Stored>(rules: &HeapRules, cells: &[T], value: T, simd: Simd) -> Option<(usize, usize)> {
    let mut sizes = 1..1 + FIRST_STRETCH;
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
pub(super) fn find_among<T: Stored>(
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
fn skip_others<T: Stored>(cells: &[T], rest: usize, value: T, Range { mut start, end }: Range<usize>) -> usize {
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
