//! Runs the form on all positions at once, with numbers that are functions of the position.
//!
//! A branch parts the positions between two paths, and paths that meet again are merged. What does not depend on the
//! position runs on the machine itself. Whatever cannot be followed exactly is an error with its place, never a guess.

mod arithmetic;
mod calls;
mod control;
mod loops;
mod merging;
mod operations;
mod outputs;
mod runner;
mod sequences;
mod symbol;

pub(crate) use outputs::{graph, relation};
