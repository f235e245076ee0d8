//! A rectangle of digits, and the literal rules for cutting it.

use std::fmt;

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

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BelowRow(row) => write!(f, "cut below row {row}"),
            Self::RightOfColumn(column) => write!(f, "cut right of column {column}"),
        }
    }
}

pub fn is_non_prime(digit: u8) -> bool {
    !matches!(digit, b'2' | b'3' | b'5' | b'7')
}

impl Piece {
    pub fn of(part: &Position) -> Result<Self> {
        if let Some(piece) = Self::of_clean_rows(part) {
            return Ok(piece);
        }
        let mut cells = Vec::new();
        let width = read_rows(part, EXAMPLE, |row, width| read_row(row, width, &mut cells))?;
        Ok(Self { width, cells })
    }

    /// Takes rows as [`Self::position`] writes them, without the cost of the forgiving reader.
    fn of_clean_rows(part: &Position) -> Option<Self> {
        let Position::Tuple(rows) = part else { return None };
        let Position::Text(first) = rows.first()? else { return None };
        let mut piece = Self { width: first.len(), cells: Vec::new() };
        for row in rows {
            match row {
                Position::Text(digits) if digits.len() == piece.width => {
                    piece.cells.extend_from_slice(digits.as_bytes())
                }
                _ => return None,
            }
        }
        (piece.width > 0 && piece.cells.iter().all(|digit| (b'1'..=b'9').contains(digit))).then_some(piece)
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.width)
    }

    pub fn position(&self) -> Position {
        position_of(self.rows())
    }

    /// The legal cuts: between rows from the top, then between columns from the left.
    pub fn cuts(&self) -> impl Iterator<Item = Cut> + use<> {
        let (height, width) =
            if self.cells.iter().copied().any(is_non_prime) { (self.height(), self.width) } else { (0, 0) };
        (1..height).map(Cut::BelowRow).chain((1..width).map(Cut::RightOfColumn))
    }

    /// The top and bottom pieces, or the left and right ones.
    pub fn halves(&self, cut: Cut) -> Vec<Position> {
        match cut {
            Cut::BelowRow(row) => vec![position_of(self.rows().take(row)), position_of(self.rows().skip(row))],
            Cut::RightOfColumn(column) => {
                vec![
                    position_of(self.rows().map(|row| &row[..column])),
                    position_of(self.rows().map(|row| &row[column..])),
                ]
            }
        }
    }
}

fn position_of<'a>(rows: impl Iterator<Item = &'a [u8]>) -> Position {
    Position::tuple(rows.map(|row| String::from_utf8_lossy(row).into_owned()))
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
        let _ = piece.cuts().try_for_each(|cut| visit(piece.halves(cut), &|| cut.to_string()));
        Ok(())
    }
}
