//! Boards that need no table.

use crate::Board;
use crate::values::ValuesMut;

/// Writes the values of a board with at most one non-prime cell. Gives `None` for any other.
///
/// With none there is no move. With one, a cut shortens exactly one of that cell's distances to
/// the four edges and leaves a dead piece, which is Nim on those distances.
pub(crate) fn solve(board: &Board, values: ValuesMut) -> Option<()> {
    match board.non_prime_count {
        0 => Some(()),
        1 => nim(board, values),
        _ => None,
    }
}

fn nim(board: &Board, values: ValuesMut) -> Option<()> {
    let cell = board.non_prime.iter().position(|&cell| cell)?;
    let (row, column) = (cell / board.width, cell % board.width);
    let [up, down, left, right] =
        [row, board.height - 1 - row, column, board.width - 1 - column].map(|distance| u32::try_from(distance).ok());
    let (up, down, left, right) = (up?, down?, left?, right?);
    *values.whole = up ^ down ^ left ^ right;
    *values.largest = largest_xor([up, down, left, right]);
    write_cuts(values.row_cuts, up, down, left ^ right);
    write_cuts(values.column_cuts, left, right, up ^ down);
    Some(())
}

/// The cuts along one axis, with `before` lines before the cell and `after` lines after it.
fn write_cuts(cuts: &mut [(u32, u32)], before: u32, after: u32, other_axis: u32) {
    let early = (0..before).rev().map(|kept| (0, kept ^ after ^ other_axis));
    let late = (0..after).map(|kept| (before ^ kept ^ other_axis, 0));
    cuts.iter_mut().zip(early.chain(late)).for_each(|(cut, values)| *cut = values);
}

/// The largest XOR of four numbers, each at most its bound.
fn largest_xor(bounds: [u32; 4]) -> u32 {
    let [a, b, c, d] = bounds;
    // At the highest bit that two bounds have, one number takes that bit and another every lower one.
    let shared = (a | b) & (c | d) | a & b | c & d;
    a | b | c | d | shared.checked_ilog2().map_or(0, |bit| (1 << bit) - 1)
}
