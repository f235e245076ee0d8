//! Writes an expression out: as a sentence, as Python and as C++.

mod code;
mod fragment;
mod guard;
mod library;
mod source;
#[cfg(test)]
mod tests;
mod words;

pub use guard::guarded_source;
pub use library::Language;
pub use source::source;
pub use words::sentence;
