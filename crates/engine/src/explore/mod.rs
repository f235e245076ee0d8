//! Games as data for pictures. It serves `grundy serve`, and is no part of the library's promise.

mod line;
mod plot;
mod random;
mod rating;
#[cfg(test)]
mod tests;

pub use grundy_games::{Formation, Step, non_prime_digits};
pub use line::{Line, Played, Situation};
pub use plot::Plot;
pub use random::random_grid;
