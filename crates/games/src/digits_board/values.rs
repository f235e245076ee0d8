//! Grundy values from the kernel, and the answers that follow from them.

use grundy_board_kernel::{AllValues, Board, Values};
use grundy_model::{Answer, Budget, Move, Nimber, Result, Start};

use super::piece::{Cut, Piece, append_cells, is_non_prime};

/// Solves every part of every start in one call, so that the kernel can spread them over lanes and threads.
pub fn solve_parts(starts: &[Start], budget: &Budget) -> Result<AllValues> {
    let (mut digits, mut shapes) = (Vec::new(), Vec::with_capacity(starts.len()));
    for part in starts.iter().flat_map(|start| &start.parts) {
        shapes.push(append_cells(part, &mut digits)?);
    }
    let cells: Vec<bool> = digits.into_iter().map(is_non_prime).collect();
    let mut rest = &cells[..];
    let board = |(height, width)| Board::new(height, width, rest.split_off(..height * width).unwrap_or_default());
    grundy_board_kernel::solve_all(&shapes.into_iter().map(board).collect::<Vec<_>>(), budget)
}

pub fn value_of(part: &Values) -> Nimber {
    Nimber(part.whole.into())
}

pub fn total(parts: &[Values]) -> Nimber {
    Nimber::total(parts.iter().map(value_of))
}

/// Each legal cut with the values of its two pieces.
pub fn cuts_of(part: &Values) -> impl Iterator<Item = (Cut, [Nimber; 2])> {
    let (rows, columns) = ((1..).map(Cut::BelowRow), (1..).map(Cut::RightOfColumn));
    let cuts = rows.zip(part.row_cuts).chain(columns.zip(part.column_cuts));
    cuts.map(|(cut, &(first, second))| (cut, [Nimber(first.into()), Nimber(second.into())]))
}

/// The first cut that brings the XOR of all values to 0: its part, and its pieces' values.
pub fn winning_cut(parts: &[Values]) -> Option<(usize, Cut, [Nimber; 2])> {
    let total = Some(total(parts)).filter(|total| total.0 != 0)?;
    parts.iter().enumerate().find_map(|(index, part)| {
        let (cut, values) = cuts_of(part).find(|(_, [first, second])| *first ^ *second == value_of(part) ^ total)?;
        Some((index, cut, values))
    })
}

/// The answer, with a best move, for a start whose parts have these values.
pub fn answer(start: &Start, parts: &[Values]) -> Result<Answer> {
    let answer = Answer::of_value(total(parts));
    let Some((part, cut, _)) = winning_cut(parts) else { return Ok(answer) };
    let halves = Piece::of(&start.parts[part])?.halves(cut);
    Ok(answer.with_move(Some(Move::in_part(start, part, halves, cut.text()))))
}
