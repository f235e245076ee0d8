//! What a front end says of itself and of its work, whatever the game.

use grundy_engine::{GameInfo, ProgressReport, pictures};
use serde::Serialize;
use ts_rs::TS;

use crate::examples::{EXAMPLES, Example};

#[derive(Serialize, TS)]
pub struct About {
    version: &'static str,
    games: Vec<GameInfo>,
    #[ts(as = "Vec<Example>")]
    examples: &'static [Example],
    non_prime_digits: String,
}

impl Default for About {
    fn default() -> Self {
        let (games, non_prime_digits) = (grundy_engine::games().collect(), pictures::non_prime_digits());
        Self { version: env!("CARGO_PKG_VERSION"), games, examples: EXAMPLES, non_prime_digits }
    }
}

#[derive(Serialize)]
pub struct Status {
    /// How many computations.
    pub running: usize,
    /// Seconds.
    pub max_time: Option<f64>,
    /// Bytes.
    pub max_memory: Option<u64>,
}

#[derive(Serialize, TS)]
pub struct Progress {
    label: &'static str,
    #[ts(type = "number")]
    done: u64,
    #[ts(type = "number | null")]
    total: Option<u64>,
}

impl From<ProgressReport> for Progress {
    fn from(ProgressReport { label, done, total, .. }: ProgressReport) -> Self {
        Self { label, done, total }
    }
}
