//! The one protocol of `grundy`: what a front end may ask, what it gets, and the [`Session`] that answers.
//!
//! The command line builds a [`Question`] from its flags. The server and Python read one from JSON, and the page's
//! TypeScript is generated from the same types. Nothing here knows of a terminal, a socket or an interpreter.
//!
//! This crate is internal. Its JSON is promised, as `docs/routes.md` describes it; its Rust types are not.

mod about;
mod answer_json;
mod cache;
mod columns;
mod examples;
mod figure;
mod input;
mod keys;
mod line;
mod problem;
pub mod questions;
mod rating;
mod room;
mod routes;
mod scene;
mod session;
mod shapes;
mod typed_move;
#[cfg(test)]
mod typescript;

pub use about::{About, Status};
pub use cache::Sessions;
pub use columns::Columns;
pub use figure::Figure;
pub use grundy_files as files;
pub use grundy_rules::read_file as read_rule_file;
pub use input::read_input;
pub use keys::{Given, from_json};
pub use line::{Played, Side, Situation};
pub use problem::{Problem, ProblemKind};
pub use room::{HeldOutput, room_to_show};
pub use routes::{PROGRESS_INTERVAL, ROUTES, Route};
pub use scene::Scene;
pub use session::{Question, Rules, Session, Setup};

/// Pieces of wording for front ends.
pub mod text {
    pub use grundy_text::{counted, escape_controls, escape_lines, joined, quote, shorten};
}
