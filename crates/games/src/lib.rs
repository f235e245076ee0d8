//! The built-in games. Each has its literal rules and a fast path, which tests hold to the general solvers.

mod cases;
mod digits_board;
mod moore;
mod moore_nim;
mod nim;
mod picks;
mod rows;
mod settings;
mod soldiers;
mod solutions;
#[cfg(test)]
mod tests;

use digits_board::DIGITS_BOARD;
pub use digits_board::non_prime_digits;
use grundy_model::Builtin;

use moore_nim::MOORE_NIM;
use nim::NIM;
use soldiers::SOLDIERS;
pub use soldiers::{Destination, Formation, FormationRow, Step};

/// Every front end finds the games here, in this order.
pub const CATALOGUE: &[Builtin] = &[DIGITS_BOARD, SOLDIERS, NIM, MOORE_NIM];
