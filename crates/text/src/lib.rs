//! Users' text: decoding it, pointing into it, quoting it safely, and the error type that does all three.
//!
//! This crate is internal. Programs use `grundy-engine`, which re-exports the stable types.

mod error;
mod phrases;
mod remedy;
mod source;

pub use error::{Error, ErrorKind, Place, Result};
pub use phrases::{byte_size, counted, escape_controls, escape_lines, joined, quote, shorten};
pub use remedy::{Note, Remedy, Wording};
pub use source::Source;
