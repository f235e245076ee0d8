//! Rule files: games written in a subset of Python, checked, and run as machine code.
//!
//! A module imports only from the layers above it in this list, and a test holds it to that.
//!
//! | layer | modules | job |
//! |---|---|---|
//! | intermediate form | `heap`, `form` | Values, and register code on them |
//! | front end | `problem`, `syntax`, `lower`, `program` | Checks the text, and turns each function into the form |
//! | machine | `machine` | One game's state, every operation on values, and the interpreter |
//! | code generator | `jit` | Compiles hot functions. It is behind the default feature `jit` |
//! | readers of the form | `symbolic`, `landmarks` | Run it on all positions at once, and list its numbers |
//!
//! `instance`, `hooks` and `game` put these together as a [`RuleFile`], with the general solvers on top. `claim` does so
//! for a [`ClaimFile`].
#![cfg_attr(not(feature = "jit"), allow(dead_code, unused_imports, reason = "only `jit` uses some of what is offered"))]

mod claim;
mod form;
mod game;
mod heap;
mod hooks;
mod instance;
#[cfg(feature = "jit")]
mod jit;
mod landmarks;
mod lower;
mod machine;
mod problem;
mod program;
mod symbolic;
mod syntax;

pub use claim::ClaimFile;
pub use game::{RuleFile, read_file};
pub use machine::Engine;
