//! Expressions over a position, evaluated and written as a sentence, as Python and as C++.
//!
//! All four come from one tree, so what is tested is what is printed. This crate is internal.

mod case;
mod conditions;
mod emit;
mod expr;
mod formula;
mod schema;
mod trees;

pub use case::{Case, MOST_NUMBERS};
pub use conditions::{Conditions, Sequences};
pub use emit::{Language, guarded_source, sentence, source};
pub use expr::{Expr, Fold, Helper, LARGEST_INPUT, List, Node, Op, Range, Ranges, Recurrence, Var, gcd};
pub use formula::{About, Formula};
pub use schema::{Field, Schema};
pub use trees::{TreeConstant, TreeStart, sorted_tree};
