//! The time, memory and threads that a piece of work may use, and the switch that stops it.
//!
//! Whoever asks a question makes a [`Budget`]. Whoever does the work charges it, through [`Metered`] and
//! [`Reservation`]. Nothing here starts a thread: time is up when the work next looks at the clock.
//!
//! This crate is internal. Programs use `grundy-engine`, which re-exports the stable types.

mod budget;
pub mod cache;
pub mod clock;
mod deadline;
mod machine;
mod metered;
pub mod pages;
mod progress;
mod reservation;
mod simd;

pub use budget::{Budget, Limits};
pub use metered::{Metered, refused};
pub use progress::{FirstMoves, Progress, ProgressReport};
pub use reservation::Reservation;
pub use simd::Simd;
