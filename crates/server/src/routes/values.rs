//! Routes that look at many positions of a game.

use grundy_engine::explore::Plot;
use grundy_engine::{Budget, Error, Guess, GuessOptions, Period, Point, Result, Row};
use serde::Serialize;

use crate::request::Keys;
use crate::shelf::{Purpose, Shelf};

const MOST_ROWS: u64 = 100_000;
const DEFAULT_COLUMNS: u64 = 1000;

#[derive(Serialize)]
struct PlacedRow {
    at: Point,
    #[serde(flatten)]
    row: Row,
}

#[derive(Serialize)]
pub(super) struct Table {
    from: Point,
    to: Point,
    rows: Vec<PlacedRow>,
}

pub(super) fn table(mut keys: Keys, shelf: &Shelf, budget: &Budget) -> Result<Table> {
    let (label, span, player) = (keys.game(Purpose::Values)?, keys.span()?, keys.player()?);
    keys.finish()?;
    if span.count() > MOST_ROWS {
        let message = format!("the range has {} positions, and a table may have at most {MOST_ROWS}", span.count());
        return Err(Error::limit(message));
    }
    let (mut rows, mut points) = (Vec::new(), span.points());
    shelf.lend(label, budget, |game| {
        game.table(&span, player, budget, |batch| {
            rows.extend(batch.iter().zip(&mut points).map(|(row, at)| PlacedRow { at, row }));
            Ok(())
        })
    })?;
    Ok(Table { from: span.from(), to: span.to(), rows })
}

pub(super) fn plot(mut keys: Keys, shelf: &Shelf, budget: &Budget) -> Result<Plot> {
    let (label, span, player) = (keys.game(Purpose::Values)?, keys.span()?, keys.player()?);
    let columns = keys.optional("columns")?.unwrap_or(DEFAULT_COLUMNS);
    keys.finish()?;
    shelf.lend(label, budget, |game| Plot::new(game, &span, player, columns, budget))
}

pub(super) fn period(mut keys: Keys, shelf: &Shelf, budget: &Budget) -> Result<Period> {
    let (label, to) = (keys.game(Purpose::Values)?, keys.optional::<u64>("to")?);
    keys.finish()?;
    shelf.lend(label, budget, |game| game.period(to.map(|to| to.min(i64::MAX as u64)), budget))
}

pub(super) fn guess(mut keys: Keys, shelf: &Shelf, budget: &Budget) -> Result<Guess> {
    let (label, mut options) = (keys.game(Purpose::Values)?, GuessOptions::default());
    (options.from, options.to, options.player) = (keys.point("from")?, keys.point("to")?, keys.player()?);
    options.seed = keys.optional("seed")?.unwrap_or(options.seed);
    keys.finish()?;
    shelf.lend(label, budget, |game| game.guess(&options, budget))
}
