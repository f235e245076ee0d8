//! Pictures of tables.

use grundy_model::{Budget, Player, Point, Result, Span};
use grundy_plot::{Plot, Plotter};

use crate::Game;

impl Game {
    /// The table over `span` as a picture: values against position for numbers, a map for pairs.
    pub fn plot(&mut self, span: &Span, player: Player, budget: &Budget) -> Result<Plot> {
        let mut plotter = Plotter::new(span);
        let round = match (self.inner.as_heap_sequence(), span.from(), span.to()) {
            (Some(sequence), Point::Single(first @ 0..), Point::Single(last)) => sequence
                .first_round(last.unsigned_abs(), budget)?
                .map(|round| (round, first.unsigned_abs(), last.unsigned_abs())),
            _ => None,
        };
        match round {
            None => self.add_rows(span, player, &mut plotter, budget)?,
            // One round of the period holds every value of a column, however wide.
            Some((round, mut next, last)) => {
                while next <= last {
                    next += plotter.add_column(|count, plotter| {
                        let end = (next + count).min(next.max(round.start) + (round.end - round.start));
                        let [from, to] = [next, end - 1].map(|heap| Point::Single(heap.cast_signed()));
                        self.add_rows(&Span::new(Some(from), to)?, player, plotter, budget)
                    })?;
                }
            }
        }
        Ok(plotter.finish(&format!("{}{}", self.name(), if self.is_misere() { ", misère" } else { "" })))
    }

    fn add_rows(&mut self, span: &Span, player: Player, plotter: &mut Plotter, budget: &Budget) -> Result<()> {
        self.table(span, player, budget, |rows| {
            plotter.add(rows);
            Ok(())
        })
    }
}
