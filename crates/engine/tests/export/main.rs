//! Exported programs and answers by formula, held to the solver.

mod by_formula;
mod searches;
mod support;
mod texts;
