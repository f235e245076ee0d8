//! The scalar path: tick off each cut's result, then look for the first gap.
//!
//! Its cost does not grow with the values, so it also serves cells wider than a byte.

use std::array;
use std::mem::MaybeUninit;

use crate::row::{Cuts, Element, Path, Row, Scratch};

/// Neighbouring pieces handled together, to share the cuts' offsets and cache lines.
const GROUP: usize = 16;
const BLOCK: usize = 32;

pub(crate) fn path<T: Element>() -> Path<T> {
    Path { solve_row, stage: None }
}

/// # Safety
/// See [`Path`].
unsafe fn solve_row<T: Element>(row: &Row<T>, scratch: Scratch) -> Option<usize> {
    // The mex of `cuts` results is at most `cuts`, so only the slots up to there need clearing.
    let cuts = row.row_cuts.len() + row.column_cuts.len();
    let slots = (cuts + 1).next_power_of_two();
    scratch.marks.resize(slots * GROUP, 0);
    let (marks, _) = scratch.marks.as_chunks_mut::<GROUP>();
    for at in (0..row.len).step_by(GROUP) {
        // SAFETY: the row's pointers are good for a whole group, and these three are distinct.
        let (live, last_column, peaks) = unsafe {
            (
                &mut *row.live.add(at).cast::<[u8; GROUP]>(),
                &*row.last_column.add(at).cast::<[u8; GROUP]>(),
                &mut *row.peaks.add(at).cast::<[T; GROUP]>(),
            )
        };
        *live = array::from_fn(|lane| live[lane] | last_column[lane]);
        let live = array::from_fn(|lane| u8::from(live[lane] != 0 && at + lane < row.len));
        let mut values = [T::default(); GROUP];
        if live != [0; GROUP] {
            marks[..=cuts].fill([0; GROUP]);
            for cuts in [&row.row_cuts, &row.column_cuts] {
                // SAFETY: as above.
                unsafe { mark(marks, cuts, at) };
            }
            values = first_gaps(marks, live).map(T::saturating_from);
        }
        if values.contains(&T::FULL) {
            return None;
        }
        *peaks = array::from_fn(|lane| peaks[lane].max(values[lane]));
        // SAFETY: as above.
        unsafe { row.values.add(at).cast::<[T; GROUP]>().write(values) };
    }
    Some(1)
}

/// The first unmarked slot of each lane in which `searching` is 1, and 0 for the others.
fn first_gaps(marks: &[[u8; GROUP]], searching: [u8; GROUP]) -> [usize; GROUP] {
    let (mut searching, mut gaps) = (u128::from_le_bytes(searching), [0; GROUP]);
    for (slot, &marks) in marks.iter().enumerate() {
        let mut found = searching & !u128::from_le_bytes(marks);
        searching ^= found;
        while found != 0 {
            gaps[found.trailing_zeros() as usize / 8] = slot;
            found &= found - 1;
        }
        if searching == 0 {
            break;
        }
    }
    gaps
}

/// # Safety
/// The parts of `cuts` must be readable for `at + GROUP` cells.
unsafe fn mark<T: Element>(marks: &mut [[u8; GROUP]], cuts: &Cuts<T>, at: usize) {
    // A part of a piece has fewer cuts than the piece, so the XOR of two parts' values is below
    // the number of slots. The mask is for the lanes past the end of the row.
    let Some(mask) = marks.len().checked_sub(1) else { return };
    let marks = marks.as_flattened_mut();
    // Loading a block of cuts before marking any lets the cache misses overlap.
    let mut places = [MaybeUninit::<[u32; GROUP]>::uninit(); BLOCK];
    for (firsts, seconds) in cuts.first_offsets.chunks(BLOCK).zip(cuts.second_offsets.chunks(BLOCK)) {
        for ((&first, &second), places) in firsts.iter().zip(seconds).zip(&mut places) {
            // SAFETY: the caller's promise.
            let (first, second) = unsafe {
                (
                    cuts.first.wrapping_add(first + at).cast::<[T; GROUP]>().read(),
                    cuts.second.wrapping_add(second + at).cast::<[T; GROUP]>().read(),
                )
            };
            let slot = |lane: usize| (first[lane].into() ^ second[lane].into()) & mask as u32;
            places.write(array::from_fn(|lane| slot(lane) * GROUP as u32));
        }
        for places in &places[..firsts.len().min(seconds.len())] {
            // SAFETY: written just above.
            for (lane, &place) in unsafe { places.assume_init_ref() }.iter().enumerate() {
                // SAFETY: its slot is at most `mask`, and its lane below `GROUP`.
                unsafe { *marks.get_unchecked_mut(place as usize + lane) = 1 };
            }
        }
    }
}
