//! Makes up a judge's inputs for any game, runs a solution on them, and shrinks one on which it fails.
//!
//! This crate is internal. Programs use `grundy-engine`. `docs/checking.md` describes the behaviour.

mod command;
mod compare;
mod generate;
mod hunt;
mod inputs;
mod options;
mod report;
mod shrink;

pub use command::{End, Run, describe_exit, run_once, while_checks_pause};
pub use generate::{Generated, Test, generate, generate_set};
pub use hunt::{check, check_as_read};
pub use inputs::largest_choices;
pub use options::{CheckOptions, GenOptions, MAX_INPUTS, require_timeout};
pub use report::{CheckReport, Counterexample, Coverage, Shrinking, Verdict};
