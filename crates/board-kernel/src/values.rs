//! The kernel's answer.
//!
//! The cuts of all boards share one list, since an allocation costs more than solving a tiny board.

use crate::Board;

/// The Grundy values of a board and of the pieces that its moves leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Values<'a> {
    /// The value of the board.
    pub whole: u32,
    /// The largest value of any of its sub-rectangles.
    pub largest: u32,
    /// Entry `i` is the (top, bottom) of the cut below `i + 1` rows. Empty if there is no move.
    pub row_cuts: &'a [(u32, u32)],
    /// Entry `j` is the (left, right) of the cut after `j + 1` columns. Empty if there is no move.
    pub column_cuts: &'a [(u32, u32)],
}

/// Where one board's [`Values`] are written. They start as zeros.
pub(crate) struct ValuesMut<'a> {
    pub(crate) whole: &'a mut u32,
    pub(crate) largest: &'a mut u32,
    pub(crate) row_cuts: &'a mut [(u32, u32)],
    pub(crate) column_cuts: &'a mut [(u32, u32)],
}

/// The [`Values`] of each board of a list.
#[derive(Debug, PartialEq, Eq)]
pub struct AllValues {
    boards: Vec<Entry>,
    cuts: Vec<(u32, u32)>,
}

#[derive(Debug, PartialEq, Eq)]
struct Entry {
    whole: u32,
    largest: u32,
    /// Where its row cuts start in the list, where its column cuts do, and where those end.
    bounds: [usize; 3],
}

impl AllValues {
    pub(crate) fn zeroed(boards: &[Board]) -> Self {
        let mut end = 0;
        let entry = |board: &Board| {
            let (start, (row_cuts, column_cuts)) = (end, board.cuts());
            end += row_cuts + column_cuts;
            Entry { whole: 0, largest: 0, bounds: [start, start + row_cuts, end] }
        };
        Self { boards: boards.iter().map(entry).collect(), cuts: vec![(0, 0); end] }
    }

    /// In the order of the boards.
    pub fn iter(&self) -> impl Iterator<Item = Values<'_>> {
        self.boards.iter().map(|&Entry { whole, largest, bounds: [start, middle, end] }| Values {
            whole,
            largest,
            row_cuts: &self.cuts[start..middle],
            column_cuts: &self.cuts[middle..end],
        })
    }

    pub(crate) fn of_board(&mut self, place: usize) -> ValuesMut<'_> {
        let Entry { whole, largest, bounds: [start, middle, end] } = &mut self.boards[place];
        let (row_cuts, column_cuts) = self.cuts[*start..*end].split_at_mut(*middle - *start);
        ValuesMut { whole, largest, row_cuts, column_cuts }
    }
}
