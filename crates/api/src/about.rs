//! What a front end says of itself, whatever the game.

use grundy_engine::{GameInfo, pictures};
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
