//! Runs the built program as a user would.

mod program;
mod solve;
