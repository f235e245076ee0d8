//! A program written against release 0.1.0. It names every documented item, and must compile and pass unchanged.
//!
//! It pins no wording of the engine's errors and notes. `tests/compat/README.md` describes the rest of the suite.

// Signatures are spelled out, since they are what is pinned.
#![allow(clippy::type_complexity)]

mod checking;
mod enums;
mod errors;
mod guessing;
mod limits;
mod playing;
mod positions;
mod solving;
mod support;
mod tables;
mod traits;
