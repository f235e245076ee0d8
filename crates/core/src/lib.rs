//! What every game of `grundy` shares: positions, answers, errors, limits and the general solvers.
//!
//! This crate is internal. Programs use `grundy-engine`, which re-exports the stable types.

mod answer;
mod budget;
mod builtin;
mod error;
mod explanation;
mod game;
pub mod input;
mod literal;
mod memory;
mod period;
mod position;
mod progress;
mod rng;
pub mod search;
mod simd;
mod source;
mod start;
mod table;
pub mod text;

pub use answer::{Answer, Ending, Move, Nimber, Winner};
pub use budget::{Budget, Limits};
pub use builtin::{Builtin, Loader};
pub use error::{Error, ErrorKind, Place, Result};
pub use explanation::{Block, Explanation};
pub use game::{Aim, Convention, Game, JudgeLimits, PartValues, Sampling, Starts, rows_one_by_one};
pub use memory::Reservation;
pub use period::{HeapSequence, Period};
pub use position::Position;
pub use progress::{Progress, ProgressReport};
pub use rng::{Lean, Rng};
pub use simd::Simd;
pub use source::Source;
pub use start::{Options, Player, Settings, Start};
pub use table::{Point, Row, RowSink, Rows, Span, Summary};
