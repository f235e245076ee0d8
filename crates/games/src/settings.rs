//! The one setting of the built-in games: K, how many heaps or soldiers a move may touch.

use grundy_input::number_of;
use grundy_model::{Result, Settings};

pub const K: &str = "K";

/// K as `settings` give it, or else `fallback`.
pub fn k_from(settings: &Settings, fallback: u64) -> Result<u64> {
    settings.get(K).map_or(Ok(fallback), |k| number_of(k, 1, K))
}
