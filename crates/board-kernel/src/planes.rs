//! The vector path: one piece a lane, and its set of cut results as bit planes.
//!
//! Bit `b` of plane `p` says that some cut gives `8p + b`. A byte shuffle turns a vector of results
//! into one plane's bits. The planes that a row needs are guessed; a vector in which some piece
//! has seen every value so far goes over its cuts again for the next planes.

use crate::lanes::{Lanes, Pair};
use crate::layout::LINE;
use crate::row::{Cuts, MAX_PLANES, Path, PlaneHistogram, Row, Scratch, Stage};

/// The planes filled by each pass after the first.
pub(crate) const MORE_PLANES: usize = 4;

/// Row cuts read more slabs side by side than the processor can follow, so it is told what is next.
const PREFETCH_DISTANCE: usize = 2 * LINE;

const LOW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const HIGH_BITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];
/// The first clear bit of a byte, judged by its low or its high half alone.
const LOW_GAP: [u8; 16] = [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0, 8];
const HIGH_GAP: [u8; 16] = [4, 5, 4, 6, 4, 5, 4, 7, 4, 5, 4, 6, 4, 5, 4, 8];
/// Loading from `MOST_LANES - n` bytes in gives a mask of the first `n` lanes.
static FIRST_LANES: [[u8; MOST_LANES]; 2] = [[255; MOST_LANES], [0; MOST_LANES]];
const MOST_LANES: usize = 2 * LINE;

/// # Safety
/// The processor must have the instructions of `V`.
pub(crate) unsafe fn path<V: Lanes>() -> Path<u8> {
    Path { solve_row: solve_row::<V>, stage: Some(stage::<V>) }
}

/// Calls `function::<V, planes>`, compiled on its own with the instructions of `V`.
macro_rules! with_planes {
    ($planes:expr, $function:ident $arguments:tt) => {
        with_planes!($planes, $function $arguments, 1 2 3 4 5 6 7 8 9)
    };
    ($planes:expr, $function:ident $arguments:tt, $($count:literal)*) => {
        match $planes {
            $($count => V::enable(#[inline(always)] || $function::<V, $count> $arguments),)*
            _ => V::enable(#[inline(always)] || $function::<V, MAX_PLANES> $arguments),
        }
    };
}

unsafe fn solve_row<V: Lanes>(row: &Row<u8>, scratch: Scratch) -> Option<usize> {
    // SAFETY: the contracts of `path` and `Path`.
    unsafe { with_planes!(row.planes, solve_row_with(row, scratch.needs)) }
}

unsafe fn stage<V: Lanes>(stage: &Stage<u8>) {
    // SAFETY: the contracts of `path` and `Path`.
    unsafe { with_planes!(stage.planes, stage_with(stage)) }
}

/// Whether two vectors' planes fit in registers, beside the constants and the results.
const fn pairs_fit<V: Lanes>(planes: usize) -> bool {
    2 * planes + 8 <= V::REGISTERS
}

#[inline(always)]
unsafe fn stage_with<V: Lanes, const PLANES: usize>(stage: &Stage<u8>) {
    // SAFETY: the contracts of `path` and `Path`.
    unsafe {
        if pairs_fit::<V>(PLANES) && V::COUNT < LINE {
            stage_line::<Pair<V>, PLANES>(stage);
        } else {
            stage_line::<V, PLANES>(stage);
        }
    }
}

#[inline(always)]
unsafe fn stage_line<V: Lanes, const PLANES: usize>(stage: &Stage<u8>) {
    for at in (0..LINE / V::COUNT).map(|index| index * V::COUNT) {
        // SAFETY: a stage's pointers are good for one line.
        unsafe {
            let mut seen = [V::splat(0); PLANES];
            gather::<V, _, true>(&mut seen, &stage.cuts, at, 0);
            for (plane, bits) in seen.into_iter().enumerate() {
                bits.store(stage.into.add(plane * stage.plane_stride + at));
            }
        }
    }
}

/// The lanes of a row's live vectors, by the planes that each vector needed.
#[derive(Default)]
struct Tally {
    all: u32,
    /// Those that needed the first pass's last plane, or more.
    reaching: u32,
    /// Those that needed more, and their largest value.
    passing: u32,
    largest: u8,
}

#[inline(always)]
unsafe fn solve_row_with<V: Lanes, const PLANES: usize>(row: &Row<u8>, needs: &mut PlaneHistogram) -> Option<usize> {
    let (mut at, mut tally) = (0, Tally::default());
    // SAFETY: each vector starts inside the row, on a multiple of its lanes.
    unsafe {
        while pairs_fit::<V>(PLANES) && at + V::COUNT < row.len {
            solve_vector::<Pair<V>, PLANES>(row, at, &mut tally, needs);
            at += 2 * V::COUNT;
        }
        while at < row.len {
            solve_vector::<V, PLANES>(row, at, &mut tally, needs);
            at += V::COUNT;
        }
    }
    // Finding how far short the rest fell would cost more than it saves.
    needs[PLANES.saturating_sub(2)] += tally.all - tally.reaching;
    needs[PLANES - 1] += tally.reaching - tally.passing;
    let needed = (PLANES - usize::from(tally.reaching == 0)).max(planes_for(tally.largest));
    (tally.largest < u8::MAX).then_some(needed.min(MAX_PLANES))
}

fn planes_for(value: u8) -> usize {
    usize::from(value) / 8 + 1
}

#[inline(always)]
unsafe fn solve_vector<V: Lanes, const PLANES: usize>(
    row: &Row<u8>,
    at: usize,
    tally: &mut Tally,
    needs: &mut PlaneHistogram,
) {
    // SAFETY: `Row` promises a whole vector at `at`, and the mask lies within `FIRST_LANES`.
    unsafe {
        let live = V::load(row.live.add(at)).or(V::load(row.last_column.add(at)));
        live.store(row.live.add(at));
        let in_row = FIRST_LANES.as_ptr().cast::<u8>().add(MOST_LANES.saturating_sub(row.len - at));
        let live = live.and(V::load(in_row));
        if !live.any() {
            return V::splat(0).store(row.values.add(at));
        }
        let mut values = first_pass::<V, PLANES>(row, at).and(live);
        let (weight, limit) = (V::COUNT as u32, 8 * PLANES as u8);
        tally.all += weight;
        tally.reaching += weight * u32::from(values.max(V::splat(limit - 8)).equals(values).any());
        if values.equals(V::splat(limit)).any() {
            values.store(row.values.add(at));
            let largest = V::enable(
                #[inline(always)]
                move || later_passes::<V>(row, at, limit),
            );
            values = V::load(row.values.add(at));
            needs[MAX_PLANES.min(planes_for(largest) - 1)] += weight;
            tally.passing += weight;
            tally.largest = tally.largest.max(largest);
        }
        values.store(row.values.add(at));
        values.max(V::load(row.peaks.add(at))).store(row.peaks.add(at));
    }
}

/// The mex of each piece of one vector, or `8 * PLANES` if it is at least that.
#[inline(always)]
unsafe fn first_pass<V: Lanes, const PLANES: usize>(row: &Row<u8>, at: usize) -> V {
    // SAFETY: as in `solve_vector`; a staged row has at least `row.planes` planes.
    unsafe {
        let mut seen = [V::splat(0); PLANES];
        if let Some(staged) = &row.staged {
            for (plane, bits) in seen.iter_mut().enumerate() {
                *bits = V::load(staged.planes.add(plane * staged.plane_stride + at));
            }
        }
        gather::<V, _, true>(&mut seen, &row.row_cuts, at, 0);
        gather::<V, _, false>(&mut seen, &row.column_cuts, at, 0);
        first_gap(&seen)
    }
}

/// Finishes the stored values that equal `floor`, which means "at least this". Returns the largest.
#[inline(always)]
unsafe fn later_passes<V: Lanes>(row: &Row<u8>, at: usize, mut floor: u8) -> u8 {
    // SAFETY: as in `solve_vector`.
    unsafe {
        let mut values = V::load(row.values.add(at));
        loop {
            let unfinished = values.equals(V::splat(floor));
            if floor == u8::MAX || !unfinished.any() {
                values.store(row.values.add(at));
                return values.largest();
            }
            let mut seen = [V::splat(0); MORE_PLANES];
            if let Some(staged) = &row.staged {
                gather::<V, _, false>(&mut seen, &staged.cuts, at, floor);
            }
            gather::<V, _, false>(&mut seen, &row.row_cuts, at, floor);
            gather::<V, _, false>(&mut seen, &row.column_cuts, at, floor);
            // Planes that reach past 255 wrap round to small results, but then the sum saturates.
            values = values.saturating_add(first_gap(&seen).and(unfinished));
            floor = floor.saturating_add(8 * MORE_PLANES as u8);
        }
    }
}

/// Adds the results of `cuts`, less `floor`, to `seen`. Nearly all the time goes here.
#[inline(always)]
unsafe fn gather<V: Lanes, const PLANES: usize, const PREFETCH: bool>(
    seen: &mut [V; PLANES],
    cuts: &Cuts<u8>,
    at: usize,
    floor: u8,
) {
    // SAFETY: the caller promises a whole vector at `at` in both parts of every cut.
    unsafe {
        let bits = [V::table(LOW_BITS), V::table(HIGH_BITS)];
        let (firsts, seconds) = (cuts.first.wrapping_add(at), cuts.second.wrapping_add(at));
        for (&first, &second) in cuts.first_offsets.iter().zip(cuts.second_offsets) {
            let (first, second) = (firsts.wrapping_add(first), seconds.wrapping_add(second));
            if PREFETCH {
                V::prefetch(first.wrapping_add(PREFETCH_DISTANCE));
                V::prefetch(second.wrapping_add(PREFETCH_DISTANCE));
            }
            let result = V::load(first).xor(V::load(second));
            for (plane, seen) in seen.iter_mut().enumerate() {
                // Two planes share an index, which the compiler computes once.
                let start = floor.wrapping_add(plane as u8 / 2 * 16);
                let index = result.wrapping_sub(V::splat(start)).index();
                *seen = seen.or(bits[plane % 2].look_up(index));
            }
        }
    }
}

/// The first clear bit of each lane, counted through the planes.
#[inline(always)]
unsafe fn first_gap<V: Lanes, const PLANES: usize>(seen: &[V; PLANES]) -> V {
    // SAFETY: the caller promises the instructions of `V`.
    unsafe {
        let (mut open, mut skipped) = (seen[PLANES - 1], V::splat(0));
        for &bits in seen[..PLANES - 1].iter().rev() {
            let full = bits.equals(V::splat(255));
            open = full.select(open, bits);
            skipped = skipped.saturating_add(V::splat(8)).and(full);
        }
        let low = V::table(LOW_GAP).look_up(open.and(V::splat(15)));
        let high = V::table(HIGH_GAP).look_up(open.high_half());
        skipped.saturating_add(low.min(high))
    }
}
