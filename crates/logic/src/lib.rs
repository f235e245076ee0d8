//! Decides statements about a few whole numbers, for all their values at once.
//!
//! A number is a [`Track`] of digits. A [`Set`] of values of the tracks is a decision diagram over their digits, highest
//! first and interleaved, in which sums, comparisons and bit operations are small. A [`Number`] is a function of the
//! tracks. This crate is internal.

mod diagrams;
mod functions;
mod number;
mod sets;
pub mod track;

pub use diagrams::Set;
pub use functions::BitOperation;
pub use number::Number;
pub use sets::{Logic, Numeration};
pub use track::Track;
