//! Runs the built program as a user would.

mod check;
mod export;
mod guess;
#[cfg(target_os = "linux")]
mod hardship;
mod heaps;
mod manual;
mod many_cases;
mod play;
mod program;
mod prove;
mod pruning;
mod solve;
mod table;
mod twins;
mod values;
mod wording;
