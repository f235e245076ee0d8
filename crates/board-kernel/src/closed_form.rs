//! Boards that need no table.

use crate::{Board, Values};

/// The values of a board with at most one non-prime cell.
///
/// With none there is no move. With one, a cut shortens exactly one of that cell's distances to
/// the four edges and leaves a dead piece, which is Nim on those distances.
pub(crate) fn values(board: &Board) -> Option<Values> {
    match board.non_prime_count {
        0 => Some(Values::default()),
        1 => nim(board),
        _ => None,
    }
}

fn nim(board: &Board) -> Option<Values> {
    let cell = board.non_prime.iter().position(|&cell| cell)?;
    let (row, column) = (cell / board.width, cell % board.width);
    let [up, down, left, right] =
        [row, board.height - 1 - row, column, board.width - 1 - column].map(|distance| u32::try_from(distance).ok());
    let (up, down, left, right) = (up?, down?, left?, right?);
    Some(Values {
        whole: up ^ down ^ left ^ right,
        largest: largest_xor([up, down, left, right]),
        row_cuts: cuts(up, down, left ^ right),
        column_cuts: cuts(left, right, up ^ down),
    })
}

/// The cuts along one axis, with `before` lines before the cell and `after` lines after it.
fn cuts(before: u32, after: u32, other_axis: u32) -> Vec<(u32, u32)> {
    let early = (0..before).rev().map(|kept| (0, kept ^ after ^ other_axis));
    let late = (0..after).map(|kept| (before ^ kept ^ other_axis, 0));
    early.chain(late).collect()
}

/// The largest XOR of four numbers, each at most its bound.
fn largest_xor(bounds: [u32; 4]) -> u32 {
    let mut largest = 0;
    for bit in (0..u32::BITS).rev().map(|shift| 1 << shift) {
        match bounds.iter().filter(|&&bound| bound & bit != 0).count() {
            0 => {}
            1 => largest |= bit,
            // One number takes this bit and another every lower one.
            _ => return largest | bit | (bit - 1),
        }
    }
    largest
}
