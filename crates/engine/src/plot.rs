//! Pictures of tables.

use grundy_core::{Budget, Player, Result, Span};
use grundy_plot::{Plot, Plotter};

use crate::Game;

impl Game {
    /// The table over `span` as a picture: values against position for numbers, a map for pairs.
    pub fn plot(&mut self, span: &Span, player: Player, budget: &Budget) -> Result<Plot> {
        let mut plotter = Plotter::new(span);
        self.table(span, player, budget, |rows| {
            plotter.add(rows);
            Ok(())
        })?;
        Ok(plotter.finish(&format!("{}{}", self.name(), if self.is_misere() { ", misère" } else { "" })))
    }
}
