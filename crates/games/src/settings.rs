//! The one setting of the built-in games: K, how many heaps or soldiers a move may touch.

use grundy_model::{Error, Position, Result, Settings};
use grundy_text::quote;

pub const K: &str = "K";

/// K as `settings` give it, or else `fallback`.
pub fn k_from(settings: &Settings, fallback: u64) -> Result<u64> {
    match settings.get(K) {
        None => Ok(fallback),
        Some(&Position::Int(k)) if k >= 1 => Ok(k.unsigned_abs()),
        Some(other) => Err(Error::invalid(format!("K must be a whole number of at least 1, not {}", quote(other)))),
    }
}
