//! Reduces a long table to what a picture of it can show: for each column of pixels, the values that occur.

use grundy_budget::Metered;
use grundy_model::{Budget, Error, Player, Point, Result, Span, Winner};
use serde::Serialize;

use crate::Game;

const MOST_POSITIONS: u64 = 20_000_000;
const MOST_COLUMNS: u64 = 4096;
const MOST_BANDS: u64 = 512;

/// Column `c` stands for the positions from `from + c * per_column` on, and band `b` for the values from
/// `least + b * per_band` on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Plot {
    /// `grundy` or `score`; or `winner`, whose values are -1, 0 and 1 for a loss, a draw and a win of the mover.
    pub about: &'static str,
    pub from: i64,
    pub to: i64,
    pub least: i64,
    pub largest: i64,
    pub second_wins: u64,
    pub per_column: u64,
    pub per_band: u64,
    /// For each column, the first and last band of each run of bands that hold a value.
    pub columns: Vec<Vec<[u16; 2]>>,
}

impl Plot {
    /// Plots a range of numbers in at most `columns` columns.
    pub fn new(game: &mut Game, span: &Span, player: Player, columns: u64, budget: &Budget) -> Result<Self> {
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
        game.table(span, player, budget, |rows| {
            for row in rows.iter() {
                winners.push(row.winner);
                values.extend(row.value().and_then(|value| i64::try_from(value).ok()));
            }
            budget.check()
        })?;
        let about = if values.len() < winners.len() {
            values.clear();
            values.extend(winners.iter().map(|&winner| [1, -1, 0][winner as usize]));
            "winner"
        } else if game.is_scoring() {
            "score"
        } else {
            "grundy"
        };

        let (least, largest) =
            values.iter().fold((i64::MAX, i64::MIN), |(least, largest), &value| (least.min(value), largest.max(value)));
        let (per_column, per_band) = (span.count().div_ceil(columns), largest.abs_diff(least) / MOST_BANDS + 1);
        let columns = values.chunks(per_column as usize).map(|column| runs_of_bands(column, least, per_band)).collect();
        let second_wins = winners.iter().filter(|&&winner| winner == Winner::Second).count() as u64;
        Ok(Self { about, from, to, least, largest, second_wins, per_column, per_band, columns })
    }
}

fn runs_of_bands(values: &[i64], least: i64, per_band: u64) -> Vec<[u16; 2]> {
    let mut held = [false; MOST_BANDS as usize];
    values.iter().for_each(|value| held[(value.abs_diff(least) / per_band) as usize] = true);
    let mut runs: Vec<[u16; 2]> = Vec::new();
    for band in (0..MOST_BANDS as u16).filter(|&band| held[usize::from(band)]) {
        match runs.last_mut() {
            Some([_, last]) if *last + 1 == band => *last = band,
            _ => runs.push([band, band]),
        }
    }
    runs
}
