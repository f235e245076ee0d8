//! Rule files: games written in a subset of Python, checked, and run as machine code.
//!
//! [`syntax`] checks the text, [`lower`] turns each function into the [`form`], the [`interpreter`]
//! runs that until it is hot, and [`jit`] compiles it. Both work on the values of [`heap`] through
//! [`runtime`]. [`RuleFile`] puts the core's solvers on top.

mod form;
mod game;
mod heap;
mod hooks;
mod instance;
mod interpreter;
mod jit;
mod lower;
mod problem;
mod program;
mod runtime;
mod syntax;

pub use game::{RuleFile, read_file};

/// How a rule file's code is run. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Interpret each function until it has run for about as long as compiling it takes.
    #[default]
    Adaptive,
    Interpreter,
    /// Compile each function before it first runs.
    Compiler,
    /// Change over after a few steps, also in the middle of a call.
    Hasty,
}
