//! Draws a table: values against position for numbers, a map for pairs.
//!
//! Rows are folded into a grid of fixed size as they come, so memory and the picture's size do not grow with them.

mod axes;
mod bands;
mod column;
mod map;
mod raster;
mod scatter;
mod scene;
mod svg;
#[cfg(test)]
mod tests;
mod thermograph;

use grundy_model::{Error, Point, Result, Rows, Span};

pub use crate::bands::{Bands, Quantity, bands};
use crate::map::Map;
use crate::scatter::Scatter;
use crate::scene::Scene;

/// Takes the rows of a table, in order.
pub struct Plotter(Kind);

enum Kind {
    Scatter(Scatter),
    Map(Map),
}

impl Plotter {
    pub fn new(span: &Span) -> Self {
        Self(match (span.from(), span.to()) {
            (Point::Pair(top, left), _) => Kind::Map(Map::new(top, left, span)),
            (Point::Single(first), _) => Kind::Scatter(Scatter::new(first, span.count())),
        })
    }

    pub fn add(&mut self, rows: Rows<'_>) {
        match &mut self.0 {
            Kind::Scatter(scatter) => rows.iter().for_each(|row| scatter.add(row)),
            Kind::Map(map) => rows.iter().for_each(|row| map.add(row)),
        }
    }

    /// Draws the next column of a plot of numbers. `rows` is told how many positions it has, and may leave out those
    /// that repeat a value. Returns that number.
    pub fn add_column(&mut self, rows: impl FnOnce(u64, &mut Self) -> Result<()>) -> Result<u64> {
        let Kind::Scatter(scatter) = &mut self.0 else { return Err(Error::invalid("a map has no columns")) };
        let count = scatter.rest_of_column();
        rows(count, self)?;
        if let Kind::Scatter(scatter) = &mut self.0 {
            scatter.close_column();
        }
        Ok(count)
    }

    pub fn finish(self, title: &str) -> Plot {
        Plot(match self.0 {
            Kind::Scatter(scatter) => scatter.draw(title),
            Kind::Map(map) => map.draw(title),
        })
    }
}

/// A picture of a table or a thermograph. Either format is under 2 MB, however long the table.
#[derive(Clone, Debug)]
pub struct Plot(Scene);

impl Plot {
    /// As is the custom, stops grow to the left, and the tax upwards.
    pub fn of_thermograph(thermograph: &grundy_values::Thermograph, title: &str) -> Self {
        Self(thermograph::draw(thermograph, title))
    }

    /// A whole SVG document, with no scripts or links.
    pub fn svg(&self) -> String {
        svg::write(&self.0)
    }

    /// A whole PNG file.
    pub fn png(&self) -> Vec<u8> {
        raster::png(&self.0)
    }
}
