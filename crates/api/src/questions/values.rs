//! Looking at many positions of a game.

use grundy_engine::{Bands, Budget, Error, Period, Player, Point, Result, Row, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::optional_point;
use crate::{Given, Question, Session};

const MOST_ROWS: u64 = 100_000;
const DEFAULT_COLUMNS: u64 = 1000;

fn span(from: Option<Given<Point>>, to: Given<Point>) -> Result<Span> {
    Span::new(optional_point(from, "from")?, to.of_key("to")?)
}

/// A row for every position of a range.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Tabulate {
    #[ts(type = "Point | string", optional)]
    pub from: Option<Given<Point>>,
    #[ts(type = "Point | string")]
    pub to: Given<Point>,
    pub player: Option<Player>,
}

#[derive(Serialize, TS)]
pub struct Table {
    pub from: Point,
    pub to: Point,
    pub rows: Vec<PlacedRow>,
}

#[derive(Serialize, TS)]
pub struct PlacedRow {
    pub at: Point,
    #[serde(flatten)]
    pub row: Row,
}

impl Question for Tabulate {
    type Answer = Table;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let span = span(self.from, self.to)?;
        if span.count() > MOST_ROWS {
            let message = format!("the range has {} positions, and a table may have at most {MOST_ROWS}", span.count());
            return Err(Error::limit(message));
        }
        let (mut rows, mut points) = (Vec::new(), span.points());
        session.game(budget)?.table(&span, self.player.unwrap_or_default(), budget, |batch| {
            rows.extend(batch.iter().zip(&mut points).map(|(row, at)| PlacedRow { at, row }));
            Ok(())
        })?;
        Ok(Table { from: span.from(), to: span.to(), rows })
    }
}

/// The values over a range of numbers, as much of them as a picture can show.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Plot {
    #[ts(type = "Point | string", optional)]
    pub from: Option<Given<Point>>,
    #[ts(type = "Point | string")]
    pub to: Given<Point>,
    pub player: Option<Player>,
    pub columns: Option<u64>,
}

impl Question for Plot {
    type Answer = Bands;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let (span, columns) = (span(self.from, self.to)?, self.columns.unwrap_or(DEFAULT_COLUMNS));
        session.game(budget)?.bands(&span, self.player.unwrap_or_default(), columns, budget)
    }
}

/// The period of a heap game's values, with its proof.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct FindPeriod {
    /// The last heap to compute.
    pub to: Option<u64>,
}

impl Question for FindPeriod {
    type Answer = Period;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        session.game(budget)?.period(self.to.map(|to| to.min(i64::MAX as u64)), budget)
    }
}
