//! A rectangle of digits, and the literal rules for cutting it.

use std::ops::Range;

use grundy_model::{Convention, Player, Position, Result};
use grundy_search::{LiteralRules, MoveVisitor};

use super::read::read_row;
use crate::rows::read_rows;

pub const EXAMPLE: &str = r#"["43","12"]"#;

/// At least one cell, each an ASCII digit from 1 to 9.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub width: usize,
    pub cells: Vec<u8>,
}

/// A grid line, by how many rows or columns lie before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    BelowRow(usize),
    RightOfColumn(usize),
}

impl Cut {
    /// The name of the move.
    pub fn text(self) -> String {
        let (words, lines) = match self {
            Self::BelowRow(row) => ("cut below row ", row),
            Self::RightOfColumn(column) => ("cut right of column ", column),
        };
        [words, itoa::Buffer::new().format(lines)].concat()
    }
}

pub fn is_non_prime(digit: u8) -> bool {
    !matches!(digit, b'2' | b'3' | b'5' | b'7')
}

/// Appends the digits of a part, row by row, and returns its height and width.
pub fn append_cells(part: &Position, cells: &mut Vec<u8>) -> Result<(usize, usize)> {
    let before = cells.len();
    if let Some(shape) = append_clean_rows(part, cells) {
        return Ok(shape);
    }
    cells.truncate(before);
    let width = read_rows(part, EXAMPLE, |row, width| read_row(row, width, cells))?;
    Ok(((cells.len() - before) / width, width))
}

/// Takes rows as they are printed, without the cost of the forgiving reader.
fn append_clean_rows(part: &Position, cells: &mut Vec<u8>) -> Option<(usize, usize)> {
    let Position::Tuple(rows) = part else { return None };
    let Position::Text(first) = rows.first()? else { return None };
    let (before, width) = (cells.len(), first.len());
    // The rows are not yet known to be that wide.
    cells.reserve(rows.len().saturating_mul(width).min(1 << 12));
    for row in rows {
        match row {
            Position::Text(digits) if digits.len() == width => cells.extend_from_slice(digits.as_bytes()),
            _ => return None,
        }
    }
    let are_digits = cells[before..].iter().fold(true, |so_far, digit| so_far & (b'1'..=b'9').contains(digit));
    (width > 0 && are_digits).then_some((rows.len(), width))
}

impl Piece {
    pub fn of(part: &Position) -> Result<Self> {
        let mut cells = Vec::new();
        let (_, width) = append_cells(part, &mut cells)?;
        Ok(Self { width, cells })
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.width)
    }

    /// The legal cuts: between rows from the top, then between columns from the left.
    pub fn cuts(&self) -> impl Iterator<Item = Cut> + use<> {
        let (height, width) =
            if self.cells.iter().copied().any(is_non_prime) { (self.height(), self.width) } else { (0, 0) };
        (1..height).map(Cut::BelowRow).chain((1..width).map(Cut::RightOfColumn))
    }

    /// The top and bottom pieces, or the left and right ones.
    pub fn halves(&self, cut: Cut) -> Vec<Position> {
        let (height, width) = (self.height(), self.width);
        let part = |rows, columns| position_of(&self.cells, width, rows, columns);
        match cut {
            Cut::BelowRow(row) => vec![part(0..row, 0..width), part(row..height, 0..width)],
            Cut::RightOfColumn(column) => vec![part(0..height, 0..column), part(0..height, column..width)],
        }
    }
}

/// A rectangle of `cells`, which has `width` digits a row.
pub fn position_of(cells: &[u8], width: usize, rows: Range<usize>, columns: Range<usize>) -> Position {
    let digits = str::from_utf8(cells).expect("digits are ASCII");
    Position::tuple(rows.map(|row| &digits[row * width + columns.start..row * width + columns.end]))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardRules {
    pub misere: bool,
}

impl LiteralRules for BoardRules {
    fn convention(&self) -> Convention {
        Convention { misere: self.misere, ..Convention::default() }
    }

    fn visit_moves(&self, part: &Position, _player: Player, visit: &mut MoveVisitor<'_>) -> Result<()> {
        let piece = Piece::of(part)?;
        let _ = piece.cuts().try_for_each(|cut| visit(piece.halves(cut), &|| cut.text()));
        Ok(())
    }
}
