//! Expressions: their tree, their values, and the bounds on those values.

mod bounds;
mod helper;
mod list;
mod op;
mod range;
mod recurrence;
mod tree;
mod value;

pub use bounds::Ranges;
pub use helper::Helper;
pub use list::{Fold, List};
pub use op::{Op, gcd};
pub use range::{LARGEST_INPUT, Range};
pub use recurrence::Recurrence;
pub use tree::{Expr, Node, Var};
