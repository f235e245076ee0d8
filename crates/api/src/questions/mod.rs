//! Every question, with its answer. A field that is `None` takes its default.

mod canonical;
mod check;
mod export;
mod fit;
mod guess;
mod play;
mod positions;
mod prove;
mod values;

use std::time::Duration;

pub use canonical::{Calc, FindValue, Valued};
pub use check::CheckSolution;
pub use export::ExportProgram;
pub use fit::{Fit, Fitting};
use grundy_engine::{Point, Result};
pub use guess::{FindRule, Guessed, WordedClues};
pub use play::{Battle, Play, Soldiers};
pub use positions::{Case, Cases, Random, Read, Solve, Solved};
pub use prove::ProveClaim;
use serde::Deserialize;
pub use values::{FindPeriod, PlacedRow, Plot, Table, Tabulate};

use crate::Given;

/// A time, which JSON gives in seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "f64")]
pub struct Seconds(pub Duration);

impl From<f64> for Seconds {
    fn from(seconds: f64) -> Self {
        Self(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))
    }
}

fn optional_point(point: Option<Given<Point>>, key: &str) -> Result<Option<Point>> {
    point.map(|point| point.of_key(key)).transpose()
}
