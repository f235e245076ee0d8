//! Runs the built program as a user would.

mod check;
mod manual;
mod play;
mod program;
mod solve;
mod table;
mod twins;
