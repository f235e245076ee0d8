//! A grid of soldiers, kept as the places of the soldiers alone.

use grundy_input::{Text, is_separator};
use grundy_model::{Player, Position, Result};
use grundy_text::{counted, joined, quote};
use serde::Deserialize;
use ts_rs::TS;

use crate::rows::read_rows;

pub const EXAMPLE: &str = r#"["R-G","RG-"]"#;

pub fn colour(side: Player) -> &'static str {
    ["Green", "Red"][side.index()]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soldier {
    pub column: usize,
    pub side: Player,
}

/// A row's soldiers from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row([Option<Soldier>; 2]);

/// One soldier's share of a move. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub row: usize,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: usize,
    pub rows: Vec<Row>,
}

impl Row {
    /// Reads a row, and how many cells it has.
    pub fn read(line: Text<'_>, width: Option<u64>) -> Result<(Self, usize)> {
        line.refuse_empty_fields()?;
        let (mut row, mut column) = (Self::default(), 0);
        for (offset, cell) in line.text.char_indices().filter(|&(_, cell)| !is_separator(cell)) {
            let fault = || line.character(offset);
            let Some(occupant) = occupant(cell) else {
                return Err(fault().error(format!("a cell must be G, R or -, not {}", quote(cell))));
            };
            if width == Some(column as u64) {
                return Err(line
                    .from(offset)
                    .error(format!("the row is too long: it should have {}", counted(column, "cell"))));
            }
            if let Some(side) = occupant {
                let place = row.0.iter_mut().find(|place| place.is_none());
                *place.ok_or_else(|| fault().error("a row may hold at most two soldiers, and this is a third"))? =
                    Some(Soldier { column, side });
            }
            column += 1;
        }
        let Some(width) = width.filter(|&width| (column as u64) < width) else { return Ok((row, column)) };
        let error = line
            .end()
            .error(format!("the row is too short: it has {}, and should have {width}", counted(column, "cell")));
        Err(match line.text.contains(['\u{2013}', '\u{2014}']) {
            true => error.with_hint("a long dash counts as one cell; an editor may have made it from `--`"),
            false => error,
        })
    }

    pub fn soldiers(self) -> impl Iterator<Item = Soldier> {
        self.0.into_iter().flatten()
    }

    /// The columns of `side`'s soldier and of its enemy, in a row that has both.
    pub fn duel(self, side: Player) -> Option<(usize, usize)> {
        let column_of = |side| self.soldiers().find(|soldier| soldier.side == side).map(|soldier| soldier.column);
        column_of(side).zip(column_of(side.other()))
    }

    pub fn text(self, width: usize) -> String {
        let mut text = "-".repeat(width);
        for Soldier { column, side } in self.soldiers() {
            text.replace_range(column..=column, &colour(side)[..1]);
        }
        text
    }
}

/// Who stands on a cell, or `None` for a character that is no cell.
pub fn occupant(cell: char) -> Option<Option<Player>> {
    match cell {
        'G' | 'g' => Some(Some(Player::Zero)),
        'R' | 'r' => Some(Some(Player::One)),
        '-' | '.' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}' => Some(None),
        _ => None,
    }
}

impl Grid {
    pub fn of(part: &Position) -> Result<Self> {
        let mut rows = Vec::new();
        let width = read_rows(part, EXAMPLE, |line, width| {
            let (row, width) = Row::read(line, width)?;
            rows.push(row);
            Ok(width)
        })?;
        Ok(Self { width, rows })
    }

    pub fn position(&self) -> Position {
        Position::tuple(self.rows.iter().map(|row| row.text(self.width)))
    }

    /// The rows that hold only `side`'s soldiers and an empty cell.
    pub fn free_rows(&self, side: Player) -> impl Iterator<Item = usize> {
        let is_free = move |row: &Row| {
            (1..self.width).contains(&row.soldiers().count()) && row.soldiers().all(|soldier| soldier.side == side)
        };
        self.rows.iter().enumerate().filter(move |(_, row)| is_free(row)).map(|(index, _)| index)
    }

    /// Each row that has both colours, with the number of cells between them.
    pub fn gaps(&self) -> impl Iterator<Item = (usize, u64)> {
        let gap = |row: &Row| row.duel(Player::Zero).map(|(green, red)| green.abs_diff(red) as u64 - 1);
        self.rows.iter().enumerate().filter_map(move |(index, row)| Some((index, gap(row)?)))
    }

    /// The grid after `steps`, unless one of them takes a soldier onto or past another.
    pub fn after(&self, steps: &[Step]) -> Option<Self> {
        let mut after = self.clone();
        for step in steps {
            let place = self.rows[step.row].soldiers().position(|soldier| soldier.column == step.from)?;
            after.rows[step.row].0[place].as_mut()?.column = step.to;
        }
        let in_order =
            |step: &Step| after.rows[step.row].soldiers().is_sorted_by(|left, right| left.column < right.column);
        steps.iter().all(in_order).then_some(after)
    }
}

/// `row 1: 3 -> 2, row 4: 1 -> 5`, with columns counted from 1.
pub fn move_text(steps: &[Step]) -> String {
    joined(steps.iter().map(|step| format!("row {}: {} -> {}", step.row + 1, step.from + 1, step.to + 1)), ", ")
}
