//! Pictures of tables.

use grundy_model::{Budget, Player, Point, Result, Span};
use grundy_plot::{Bands, Plot, Plotter};

use crate::Game;

impl Game {
    /// The table over `span` as a picture: values against position for numbers, a map for pairs.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("octal:0.77", &options)?;
    /// let span = Span::new(None, Point::Single(99))?;
    /// assert!(game.plot(&span, Player::Zero, &budget)?.svg().contains("<svg"));
    /// # Ok::<(), Error>(())
    /// ```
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

    /// The table over at most 20 million numbers, reduced to what a picture of 1 to 4,096 `columns` can show.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("subtraction:1,2", &options)?;
    /// let span = Span::new(None, Point::Single(99))?;
    /// assert_eq!(game.bands(&span, Player::Zero, 1, &budget)?.columns, [[[0, 2]]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn bands(&mut self, span: &Span, player: Player, columns: u64, budget: &Budget) -> Result<Bands> {
        grundy_plot::bands(span, columns, budget, |sink| self.table(span, player, budget, sink))
    }

    fn add_rows(&mut self, span: &Span, player: Player, plotter: &mut Plotter, budget: &Budget) -> Result<()> {
        self.table(span, player, budget, |rows| {
            plotter.add(rows);
            Ok(())
        })
    }
}
