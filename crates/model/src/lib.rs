//! What every game of `grundy` shares: positions, answers, and the traits behind which a game stands.
//!
//! This crate is internal. Programs use `grundy-engine`, which re-exports the stable types.

mod answer;
mod builtin;
mod explanation;
mod game;
mod literal;
mod need;
mod period;
mod position;
mod python;
mod rng;
mod shared;
mod start;
mod table;
mod view;

pub use answer::{Answer, Basis, Ending, Move, MoveResult, Nimber, Winner};
pub use builtin::{Builtin, Loader};
pub use explanation::{Block, Explanation};
pub use game::*;
pub use grundy_budget::Budget;
pub use grundy_text::{Error, ErrorKind, Result, Source};
pub use grundy_values::Value;
pub use need::Need;
pub use period::Period;
pub use position::{DICT_MARKER, Position};
pub use python::python_literal;
pub use rng::{Lean, Rng};
pub use shared::{Constant, Constants, constants_of, set_constants, unshare};
pub use start::{Options, Player, Settings, Start, count_memory, footprint_of, origin_of, set_origin};
pub use table::{Point, Row, RowSink, Rows, Span, Summary};
pub use view::{Folder, Items, MAX_NESTING, View, deeper};
