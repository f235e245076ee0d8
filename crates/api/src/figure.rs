//! A position as something to draw: from the rules' own picture, or else from its shape.

use grundy_engine::{Position, View};
use serde::Serialize;
use ts_rs::TS;

const LONGEST_SIDE: usize = 100;
const MOST_CELLS: usize = 2500;
const MOST_HEAPS: usize = 30;
const EMPTY: &str = ".";
const MEMBER: &str = "#";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Figure {
    /// Rows may differ in length. One row is a strip. `caption` holds the lines of a picture that are words.
    Grid {
        rows: Vec<Vec<String>>,
        caption: Vec<String>,
    },
    Heaps {
        sizes: Vec<u64>,
    },
    Text {
        lines: Vec<String>,
    },
}

type Rows = Vec<Vec<String>>;

impl Figure {
    /// `is_spaced` says whether spaces separate the cells. Otherwise each character is one.
    pub fn of_picture(lines: Vec<String>, is_spaced: bool) -> Self {
        let (caption, cells): (Vec<_>, Vec<_>) = lines.iter().cloned().partition(|line| is_prose(line));
        let rows = cells.iter().map(|line| if is_spaced { words(line) } else { letters(line) }).collect();
        Self::grid(rows, caption).unwrap_or(Self::Text { lines })
    }

    /// `lines` are the position as text.
    pub fn of_shape(position: &Position, lines: Vec<String>) -> Self {
        let view = position.view();
        let heaps = heap_sizes(view.clone()).map(|sizes| Self::Heaps { sizes });
        heaps.or_else(|| Self::grid(rows_of(view)?, Vec::new())).unwrap_or(Self::Text { lines })
    }

    fn grid(rows: Rows, caption: Vec<String>) -> Option<Self> {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let fits = width.max(rows.len()) <= LONGEST_SIDE && width * rows.len() <= MOST_CELLS;
        fits.then_some(Self::Grid { rows, caption })
    }

    /// About how many bytes it takes in an answer.
    pub fn weight(&self) -> usize {
        let of_lines = |lines: &Vec<String>| lines.iter().map(|line| line.len() + 3).sum::<usize>();
        40 + match self {
            Self::Grid { rows, caption } => rows.iter().chain([caption]).map(of_lines).sum(),
            Self::Heaps { sizes } => 8 * sizes.len(),
            Self::Text { lines } => of_lines(lines),
        }
    }

    /// This grid with the changes that turn `before` into `after`, if it is like `before` in those cells.
    pub fn changed_like(&self, before: &Self, after: &Self) -> Option<Self> {
        let (Self::Grid { rows, caption }, Self::Grid { rows: before, .. }, Self::Grid { rows: after, .. }) =
            (self, before, after)
        else {
            return None;
        };
        let is_alike = |other: &Rows| rows.iter().map(Vec::len).eq(other.iter().map(Vec::len));
        if !is_alike(before) || !is_alike(after) || before == after {
            return None;
        }
        let mut rows = rows.clone();
        let changes = before.iter().flatten().zip(after.iter().flatten());
        for (cell, (old, new)) in rows.iter_mut().flatten().zip(changes).filter(|(_, (old, new))| old != new) {
            if cell != old {
                return None;
            }
            cell.clone_from(new);
        }
        Some(Self::Grid { rows, caption: caption.clone() })
    }
}

/// Several words, one of them in small letters that are not all the same.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| {
        word.as_bytes().windows(2).any(|pair| pair[0] != pair[1] && pair.iter().all(u8::is_ascii_lowercase))
    };
    line.split_whitespace().count() > 1 && line.split_whitespace().any(is_word)
}

fn letters(line: &str) -> Vec<String> {
    line.chars().map(String::from).collect()
}

fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(str::to_owned).collect()
}

/// Whether a picture puts spaces between its cells. One in which a space is an empty cell seldom has even columns.
pub(crate) fn is_spaced(lines: &[String]) -> bool {
    let lines: Vec<_> = lines.iter().filter(|line| !is_prose(line)).collect();
    let rows: Rows = lines.iter().map(|line| words(line)).collect();
    let width = rows.first().map_or(0, Vec::len);
    let is_single = |cell: &String| cell.chars().count() == 1;
    let is_even = match rows.iter().flatten().all(is_single) {
        true => rows.iter().zip(lines).all(|(row, line)| row.join(" ") == line.trim_end()),
        false => rows.iter().flatten().all(|cell| is_single(cell) || cell.parse::<i128>().is_ok()),
    };
    width > 1 && rows.iter().all(|row| row.len() == width) && is_even
}

fn size_of_heap(view: View<'_>) -> Option<u64> {
    if let View::Int(size) = view { size.try_into().ok() } else { None }
}

fn heap_sizes(view: View<'_>) -> Option<Vec<u64>> {
    match view {
        View::Tuple(items) if items.len() <= MOST_HEAPS => items.map(size_of_heap).collect(),
        single => size_of_heap(single).map(|size| vec![size]),
    }
}

fn cell_of(view: View<'_>) -> Option<String> {
    match view {
        View::None | View::Bool(false) => Some(EMPTY.to_owned()),
        View::Bool(true) => Some(MEMBER.to_owned()),
        View::Int(number) => Some(number.to_string()),
        View::Text(text) => Some(text.to_owned()),
        View::Tuple(_) | View::Set(_) => None,
    }
}

fn row_of(view: View<'_>) -> Option<Vec<String>> {
    match view {
        View::Text(text) if text.len() <= 4 * LONGEST_SIDE => Some(letters(text)),
        View::Tuple(items) | View::Set(items) if items.len() <= LONGEST_SIDE => items.map(cell_of).collect(),
        _ => None,
    }
}

fn rows_of(view: View<'_>) -> Option<Rows> {
    let several = match view.clone() {
        View::Text(text) if text.len() <= 4 * MOST_CELLS => Some(text.lines().map(letters).collect()),
        View::Tuple(items) if items.len() <= LONGEST_SIDE => items.map(row_of).collect::<Option<Rows>>(),
        View::Set(members) if members.len() <= MOST_CELLS => marked_cells(members),
        _ => None,
    };
    // A tuple of single letters is a strip, and not a column.
    let is_column = |rows: &Rows| matches!(view, View::Tuple(_)) && rows.iter().all(|row| row.len() == 1);
    several.clone().filter(|rows| !is_column(rows)).or_else(|| row_of(view).map(|row| vec![row])).or(several)
}

/// A set of (row, column), counted from 0.
fn marked_cells<'a>(members: impl Iterator<Item = View<'a>>) -> Option<Rows> {
    let place = |member| match (matches!(member, View::Tuple(_)), &heap_sizes(member)?[..]) {
        (true, &[row, column]) if row.max(column) < LONGEST_SIDE as u64 => Some((row as usize, column as usize)),
        _ => None,
    };
    let places: Vec<_> = members.map(place).collect::<Option<_>>()?;
    let (height, width) = (places.iter().map(|at| at.0).max()? + 1, places.iter().map(|at| at.1).max()? + 1);
    let mut rows = vec![vec![EMPTY.to_owned(); width]; height];
    places.into_iter().for_each(|(row, column)| rows[row][column] = MEMBER.to_owned());
    Some(rows)
}
