//! The unit of work that the schedules hand to a path: a run of neighbouring pieces.

use crate::layout::RowCuts;

/// The most bit planes, of eight values each, that a first pass over the cuts fills.
pub(crate) const MAX_PLANES: usize = 10;

/// A stored Grundy value. The largest number stands for "this or more".
pub(crate) trait Element: Copy + Default + Ord + Into<u32> + Send + Sync + 'static {
    const FULL: Self;
    fn saturating_from(value: usize) -> Self;
}

macro_rules! cell {
    ($($integer:ty),*) => {$(
        impl Element for $integer {
            const FULL: Self = Self::MAX;
            fn saturating_from(value: usize) -> Self {
                Self::try_from(value).unwrap_or(Self::MAX)
            }
        }
    )*};
}
cell!(u8, u16, u32);

/// Cuts of a run of pieces. Cut `k` of piece `i` leaves the values at
/// `first + first_offsets[k] + i` and `second + second_offsets[k] + i`.
#[derive(Clone, Copy)]
pub(crate) struct Cuts<'a, T> {
    pub(crate) first: *const T,
    pub(crate) first_offsets: &'a [usize],
    pub(crate) second: *const T,
    pub(crate) second_offsets: &'a [usize],
}

impl<'a, T> Cuts<'a, T> {
    /// Row cuts of the pieces whose place in the table's first slab is `start`.
    pub(crate) fn across(start: *const T, cuts: &'a RowCuts) -> Self {
        Self { first: start, first_offsets: &cuts.tops, second: start, second_offsets: &cuts.bottoms }
    }

    pub(crate) fn len(&self) -> usize {
        self.first_offsets.len()
    }
}

/// Row cuts whose results were already gathered into bit planes.
#[derive(Clone, Copy)]
pub(crate) struct Staged<'a, T> {
    /// Needed again only by pieces whose value lies beyond the staged planes.
    pub(crate) cuts: Cuts<'a, T>,
    pub(crate) planes: *const u8,
    pub(crate) plane_stride: usize,
}

/// A run of pieces of one size, with everything needed to value them.
///
/// Every pointer is good for `len` cells rounded up to the path's lanes.
pub(crate) struct Row<'a, T> {
    pub(crate) len: usize,
    pub(crate) values: *mut T,
    pub(crate) row_cuts: Cuts<'a, T>,
    pub(crate) column_cuts: Cuts<'a, T>,
    pub(crate) staged: Option<Staged<'a, T>>,
    /// 255 for a piece with a non-prime cell, else 0. The path ORs `last_column` into it first,
    /// so it may describe the pieces that are one column narrower.
    pub(crate) live: *mut u8,
    pub(crate) last_column: *const u8,
    /// The largest value so far in each lane, which the path raises.
    pub(crate) peaks: *mut T,
    /// The planes to fill on the first pass, from 1 to `MAX_PLANES`. It affects only speed.
    pub(crate) planes: usize,
}

/// Entry `p` counts the lanes of the vectors that needed `p + 1` planes; the last, those that needed more.
pub(crate) type PlaneHistogram = [u32; MAX_PLANES + 1];

/// What a path writes besides the values.
pub(crate) struct Scratch<'a> {
    pub(crate) needs: &'a mut PlaneHistogram,
    /// The scalar path's ticks, kept from row to row to save allocating them.
    pub(crate) marks: &'a mut Vec<u8>,
}

/// Row cuts to gather into `planes` bit planes, for one cache line of pieces.
pub(crate) struct Stage<'a, T> {
    pub(crate) cuts: Cuts<'a, T>,
    pub(crate) planes: usize,
    pub(crate) into: *mut u8,
    pub(crate) plane_stride: usize,
}

/// The code for one kind of processor.
///
/// Its functions need the pointers that they are given to be valid as documented, and the cells
/// that they write to be used by no other thread.
#[derive(Clone, Copy)]
pub(crate) struct Path<T> {
    /// Values a row. Returns about the planes that it needed, or `None` if a value did not fit.
    pub(crate) solve_row: unsafe fn(&Row<T>, Scratch) -> Option<usize>,
    pub(crate) stage: Option<unsafe fn(&Stage<T>)>,
}
