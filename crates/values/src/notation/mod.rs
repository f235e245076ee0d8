//! Values as text. `docs/values.md` describes the notation.

mod reading;
mod tokens;
mod writing;

pub(crate) use reading::read;
pub(crate) use writing::{length, written};
