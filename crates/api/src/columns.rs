//! A table as two flat arrays, which NumPy takes over without a copy.

use grundy_budget::Metered;
use grundy_engine::{Budget, Error, Game, Nimber, Player, Plot, Result, Row, Rows, Span, Winner};
use grundy_plot::Plotter;

const WHAT: &str = "the table";

/// What a row's value is. From `OUTCOME` on there is none, and the kind gives the winner, by [`WINNERS`].
const GRUNDY: u8 = 0;
const SCORE: u8 = 1;
const OUTCOME: u8 = 2;
const WINNERS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

pub struct Columns {
    pub values: Vec<i64>,
    /// It ends at the last row that has no Grundy value.
    pub kinds: Vec<u8>,
}

impl Columns {
    pub fn of(game: &mut Game, span: &Span, player: Player, budget: &Budget) -> Result<Self> {
        let bytes = u128::from(span.count()) * size_of::<i64>() as u128;
        let _counted = budget.reserve(bytes.try_into().map_err(|_| budget.too_large(bytes, WHAT))?, WHAT)?;
        let mut columns = Self { values: Vec::new(), kinds: Vec::new() };
        let count = span.count().try_into().unwrap_or(usize::MAX);
        columns.values.try_reserve_exact(count).map_err(|_| Error::limit("the system has no memory for the table"))?;
        game.table(span, player, budget, |rows| columns.add(rows))?;
        Ok(columns)
    }

    /// Draws a table from the bytes of its arrays, which may have been stored.
    pub fn plot(title: &str, span: &Span, values: &[u8], kinds: &[u8]) -> Plot {
        let mut plotter = Plotter::new(span);
        for (index, &value) in values.as_chunks().0.iter().enumerate() {
            plotter.add(Rows::Mixed(&[row(i64::from_ne_bytes(value), kinds.get(index).copied().unwrap_or(GRUNDY))]));
        }
        plotter.finish(title)
    }

    fn add(&mut self, rows: Rows<'_>) -> Result<()> {
        match rows {
            Rows::Values8(values) => self.values.extend(values.iter().copied().map(i64::from)),
            Rows::Values16(values) => self.values.extend(values.iter().copied().map(i64::from)),
            Rows::Values32(values) => self.values.extend(values.iter().copied().map(i64::from)),
            _ => rows.iter().try_for_each(|row| self.add_row(&row))?,
        }
        Ok(())
    }

    fn add_row(&mut self, row: &Row) -> Result<()> {
        if row.grundy.is_none() {
            self.kinds.resize(self.values.len(), GRUNDY);
            self.kinds.push(if row.score.is_some() {
                SCORE
            } else {
                OUTCOME + WINNERS.iter().take_while(|&&winner| winner != row.winner).count() as u8
            });
        }
        let value = row.value().unwrap_or(0).try_into();
        self.values.push(value.map_err(|_| Error::limit("a Grundy value does not fit in a signed 64-bit number"))?);
        Ok(())
    }
}

fn row(value: i64, kind: u8) -> Row {
    let mut row = Row::from(Nimber(value.unsigned_abs()));
    (row.winner, row.grundy, row.score) = match kind {
        GRUNDY => return row,
        SCORE => (Winner::of_score(value), None, Some(value)),
        _ => (WINNERS[usize::from(kind - OUTCOME)], None, None),
    };
    row
}
