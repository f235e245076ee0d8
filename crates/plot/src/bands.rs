//! A plot of numbers as data, for a page that draws it itself: for each column of pixels, the values that occur.
//!
//! Its bands start at the least value, so it must keep the whole table. A picture's start at 0, and it keeps nothing.

use grundy_budget::Metered;
use grundy_model::{Budget, Error, Point, Result, RowSink, Span, Winner};
use serde::Serialize;
use ts_rs::TS;

use crate::column::Column;

const MOST_POSITIONS: u64 = 20_000_000;
const MOST_COLUMNS: u64 = 4096;
const MOST_BANDS: u64 = 512;

/// What is plotted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Quantity {
    Grundy,
    Score,
    /// -1, 0 and 1 for a loss, a draw and a win of the player to move.
    Winner,
}

/// A plot as data. Column `c` stands for the positions from `from + c * per_column` on, and band `b` for the values from
/// `least + b * per_band` on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Bands {
    pub about: Quantity,
    pub from: i64,
    pub to: i64,
    pub least: i64,
    pub largest: i64,
    #[ts(type = "number")]
    pub second_wins: u64,
    #[ts(type = "number")]
    pub per_column: u64,
    pub per_band: u64,
    /// For each column, the first and last band of each run of bands that hold a value.
    pub columns: Vec<Vec<[u16; 2]>>,
}

/// Plots a range of numbers in at most `columns` columns. `table` gives the rows.
pub fn bands(
    span: &Span,
    columns: u64,
    budget: &Budget,
    table: impl FnOnce(&mut RowSink<'_>) -> Result<()>,
) -> Result<Bands> {
    let (Point::Single(from), Point::Single(to)) = (span.from(), span.to()) else {
        return Err(Error::invalid("a plot is of numbers, not of pairs"));
    };
    if !(1..=MOST_COLUMNS).contains(&columns) {
        return Err(Error::invalid(format!("a plot has 1 to {MOST_COLUMNS} columns")));
    }
    if span.count() > MOST_POSITIONS {
        return Err(Error::limit(format!("a plot may have at most {MOST_POSITIONS} positions")));
    }
    let _memory = budget.reserve(span.count() * 9, "the plot")?;
    let mut winners = Vec::with_capacity(span.count() as usize);
    let mut values = Vec::with_capacity(span.count() as usize);
    let mut has_scores = false;
    table(&mut |rows| {
        for row in rows.iter() {
            has_scores |= row.score.is_some();
            winners.push(row.winner);
            values.extend(row.value().and_then(|value| i64::try_from(value).ok()));
        }
        budget.check()
    })?;
    let about = if values.len() < winners.len() {
        values.clear();
        values.extend(winners.iter().map(|winner| match winner {
            Winner::First => 1,
            Winner::Draw => 0,
            Winner::Second => -1,
        }));
        Quantity::Winner
    } else if has_scores {
        Quantity::Score
    } else {
        Quantity::Grundy
    };

    let (least, largest) =
        values.iter().fold((i64::MAX, i64::MIN), |(least, largest), &value| (least.min(value), largest.max(value)));
    let (per_column, per_band) = (span.count().div_ceil(columns), largest.abs_diff(least) / MOST_BANDS + 1);
    let band_of = |value: &i64| (value.abs_diff(least) / per_band) as usize;
    let columns =
        values.chunks(per_column as usize).map(|values| Column::from_iter(values.iter().map(band_of)).runs()).collect();
    let second_wins = winners.iter().filter(|&&winner| winner == Winner::Second).count() as u64;
    Ok(Bands { about, from, to, least, largest, second_wins, per_column, per_band, columns })
}
