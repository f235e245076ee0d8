//! Short games in canonical form, after Siegel, "Combinatorial Game Theory" (2013), chapter II.
//!
//! [`Forms`] holds each value once, and works on them by their indices. A [`Value`] is one taken out, to be kept or
//! handed on. Nothing here recurses on the depth of a value, and all of it runs under a budget.
//!
//! This crate is internal. Programs use `grundy-engine`, which re-exports the stable types.

mod dyadic;
mod forms;
mod notation;
mod order;
mod simplify;
mod sums;
mod thermograph;
mod value;

pub use dyadic::Dyadic;
pub use forms::{Form, Forms, Side};
pub use order::Outcome;
pub use simplify::Fate;
pub use sums::Sum;
pub use thermograph::Thermograph;
pub use value::{Evaluation, Value};
