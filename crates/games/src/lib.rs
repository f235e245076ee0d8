//! The built-in games. Each has its literal rules and a fast path, which tests hold to the general solvers.

mod cases;
mod digits_board;
mod general;
mod moore;
mod moore_nim;
mod nim;
mod rows;
mod settings;
mod soldiers;
#[cfg(test)]
mod tests;

pub use digits_board::{DIGITS_BOARD, non_prime_digits};
pub use moore_nim::MOORE_NIM;
pub use nim::NIM;
pub use soldiers::{Destination, Formation, FormationRow, SOLDIERS, Step};
