//! Ranges of positions, and the rows that a game gives for them.

use std::fmt;
use std::str::FromStr;

use grundy_text::quote;
use serde::Serialize;
use ts_rs::TS;

use crate::{Answer, Error, Nimber, Position, Result, Winner};

/// A position in a table: a number, or a pair of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(untagged)]
pub enum Point {
    Single(i64),
    Pair(i64, i64),
}

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        match point {
            Point::Single(number) => Self::Int(number),
            Point::Pair(first, second) => Self::tuple([first, second]),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Single(number) => write!(f, "{number}"),
            Self::Pair(first, second) => write!(f, "{first},{second}"),
        }
    }
}

impl FromStr for Point {
    type Err = Error;

    /// `A` or `A,B`.
    fn from_str(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(Position::Int(number)) => return Ok(Self::Single(number)),
            Ok(Position::Tuple(items)) => {
                if let [Position::Int(first), Position::Int(second)] = items[..] {
                    return Ok(Self::Pair(first, second));
                }
            }
            _ => {}
        }
        Err(Error::invalid(format!("{} is not a 64-bit whole number, or a pair such as 10,20", quote(text))))
    }
}

/// The numbers or pairs from one point to another, both included. Pairs run with the second number fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    from: Point,
    to: Point,
    count: u64,
    columns: u64,
}

impl Span {
    /// `from` defaults to zero. Fails on an empty range, a mix of number and pair, or 2^64 points or more.
    pub fn new(from: Option<Point>, to: Point) -> Result<Self> {
        let from = from.unwrap_or(match to {
            Point::Single(_) => Point::Single(0),
            Point::Pair(..) => Point::Pair(0, 0),
        });
        let too_long = || Error::limit(format!("the range from {from} to {to} has too many positions"));
        let length = |low: i64, high: i64| match low <= high {
            true => high.abs_diff(low).checked_add(1).ok_or_else(too_long),
            false => Err(Error::invalid(format!("the range from {from} to {to} is empty"))),
        };
        let (rows, columns) = match (from, to) {
            (Point::Single(low), Point::Single(high)) => (length(low, high)?, 1),
            (Point::Pair(top, left), Point::Pair(bottom, right)) => (length(top, bottom)?, length(left, right)?),
            _ => return Err(Error::invalid(format!("the ends {from} and {to} must be both numbers or both pairs"))),
        };
        Ok(Self { from, to, count: rows.checked_mul(columns).ok_or_else(too_long)?, columns })
    }

    pub fn from(&self) -> Point {
        self.from
    }

    pub fn to(&self) -> Point {
        self.to
    }

    /// How many points it has; at least 1.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many values the second number of a pair takes; 1 for a range of numbers.
    pub fn columns(&self) -> u64 {
        self.columns
    }

    /// The point at `index`, which must be below [`Self::count`].
    pub fn point(&self, index: u64) -> Point {
        match self.from {
            Point::Single(low) => Point::Single(low.wrapping_add_unsigned(index)),
            Point::Pair(top, left) => Point::Pair(
                top.wrapping_add_unsigned(index / self.columns),
                left.wrapping_add_unsigned(index % self.columns),
            ),
        }
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.count).map(move |index| self.point(index))
    }
}

/// What a table says of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Row {
    pub winner: Winner,
    pub grundy: Option<Nimber>,
    pub score: Option<i64>,
}

impl Row {
    /// The Grundy value or the score, whichever there is.
    pub fn value(&self) -> Option<i128> {
        self.grundy.map(|value| value.0.into()).or(self.score.map(Into::into))
    }
}

impl From<Nimber> for Row {
    fn from(value: Nimber) -> Self {
        Self { winner: value.winner(), grundy: Some(value), score: None }
    }
}

impl From<&Answer> for Row {
    fn from(answer: &Answer) -> Self {
        Self { winner: answer.winner, grundy: answer.grundy, score: answer.score }
    }
}

/// Consecutive rows of a table. Kernels hand over their Grundy values as they store them, without a copy.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Rows<'a> {
    Values8(&'a [u8]),
    Values16(&'a [u16]),
    Values32(&'a [u32]),
    Mixed(&'a [Row]),
}

impl<'a> Rows<'a> {
    pub fn count(self) -> usize {
        match self {
            Self::Values8(values) => values.len(),
            Self::Values16(values) => values.len(),
            Self::Values32(values) => values.len(),
            Self::Mixed(rows) => rows.len(),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Row> + 'a {
        (0..self.count()).map(move |index| match self {
            Self::Values8(values) => Nimber(values[index].into()).into(),
            Self::Values16(values) => Nimber(values[index].into()).into(),
            Self::Values32(values) => Nimber(values[index].into()).into(),
            Self::Mixed(rows) => rows[index],
        })
    }
}

/// Receives a table's rows in the order of its span. An error ends the table.
pub type RowSink<'a> = dyn FnMut(Rows<'_>) -> Result<()> + 'a;

/// A table in a few numbers. The values are Grundy values or scores; rows without either are only counted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub count: u64,
    pub largest: Option<i128>,
    /// The first place of the largest value.
    pub largest_at: Option<Point>,
    pub sum: Option<i128>,
    /// How many positions the player to move loses.
    pub second_wins: u64,
    pub draws: u64,
}

impl Summary {
    /// Takes in the next rows of a table over `span`.
    pub fn add(&mut self, span: &Span, rows: Rows<'_>) {
        match rows {
            Rows::Values8(values) => self.add_values(span, values),
            Rows::Values16(values) => self.add_values(span, values),
            Rows::Values32(values) => self.add_values(span, values),
            Rows::Mixed(rows) => rows.iter().for_each(|row| self.add_row(span, row)),
        }
    }

    fn add_row(&mut self, span: &Span, row: &Row) {
        if let Some(value) = row.value() {
            *self.sum.get_or_insert(0) += value;
            if Some(value) > self.largest {
                (self.largest, self.largest_at) = (Some(value), Some(span.point(self.count)));
            }
        }
        self.second_wins += u64::from(row.winner == Winner::Second);
        self.draws += u64::from(row.winner == Winner::Draw);
        self.count += 1;
    }

    /// Separate simple passes over cache-sized chunks, which the compiler vectorises.
    fn add_values<T: Copy + Ord + Default + Into<u64>>(&mut self, span: &Span, values: &[T]) {
        for chunk in values.chunks(1 << 12) {
            let largest = chunk.iter().copied().fold(T::default(), T::max);
            if Some(largest.into().into()) > self.largest {
                let offset = chunk.iter().take_while(|&&value| value != largest).count();
                self.largest = Some(largest.into().into());
                self.largest_at = Some(span.point(self.count + offset as u64));
            }
            *self.sum.get_or_insert(0) += i128::from(chunk.iter().map(|&value| value.into()).sum::<u64>());
            self.second_wins += u64::from(chunk.iter().map(|&value| u16::from(value == T::default())).sum::<u16>());
            self.count += chunk.len() as u64;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn pairs_run_with_the_second_number_fastest() {
        let span = Span::new(Some(Point::Pair(-1, 2)), "0,3".parse().unwrap()).unwrap();
        assert_eq!(grundy_text::joined(span.points(), " "), "-1,2 -1,3 0,2 0,3");
    }

    #[test]
    fn bad_ranges_are_refused() {
        let kind = |from, to| Span::new(Some(from), to).unwrap_err().kind();
        assert_eq!(kind(Point::Single(2), Point::Single(1)), ErrorKind::Invalid);
        assert_eq!(kind(Point::Single(0), Point::Pair(1, 1)), ErrorKind::Invalid);
        assert_eq!(kind(Point::Single(i64::MIN), Point::Single(i64::MAX)), ErrorKind::Limit);
        assert_eq!(kind(Point::Pair(0, 0), Point::Pair(1 << 40, 1 << 40)), ErrorKind::Limit);
    }

    #[test]
    fn packed_values_summarise_like_rows() {
        let values: Vec<u16> = (0..10_000_u32).map(|heap| (heap * 7 % 6007) as u16).collect();
        let span = Span::new(Some(Point::Single(5)), Point::Single(10_004)).unwrap();
        let (mut packed, mut plain) = (Summary::default(), Summary::default());
        packed.add(&span, Rows::Values16(&values));
        plain.add(&span, Rows::Mixed(&Rows::Values16(&values).iter().collect::<Vec<_>>()));
        assert_eq!(packed, plain);
        assert_eq!((packed.largest, packed.second_wins), (Some(6006), 2));
    }
}
