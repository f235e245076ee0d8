//! Writes an expression out: as a sentence, as Python and as C++.

mod code;
mod fragment;
mod library;
mod source;
#[cfg(test)]
mod tests;
mod words;

pub use library::Language;
pub use source::source;
pub use words::sentence;
