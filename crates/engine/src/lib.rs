//! Solves two-player games of perfect information: who wins, with which move, and why.
//!
//! ```
//! use grundy_engine::{Budget, Game, Options, Start, Winner};
//!
//! let budget = Budget::default();
//! let mut nim = Game::load("nim", &Options::default(), &budget)?;
//! let answer = nim.solve(&Start::sum([3, 5]), &budget)?;
//! assert_eq!(answer.winner, Winner::First);
//! assert_eq!(answer.best_move.unwrap().text, "take 2");
//! # Ok::<(), grundy_engine::Error>(())
//! ```
//!
//! Everything documented here stays compatible from release to release. The other `grundy-*` crates are internal.

mod catalogue;
mod check;
#[doc(hidden)]
pub mod explore;
mod game;
mod guess;
mod period;
mod play;
mod plot;

pub use catalogue::{GameInfo, games};
pub use game::Game;
pub use grundy_budget::{Limits, ProgressReport, Simd};
pub use grundy_check::{
    CheckOptions, CheckReport, Counterexample, Coverage, GenOptions, Generated, MAX_INPUTS, Shrinking, Test, Verdict,
};
pub use grundy_guess::{About, Clues, Guess, GuessOptions, Rule, RuleStatus};
pub use grundy_model::{
    Answer, Block, Budget, Ending, Error, ErrorKind, Explanation, Move, Nimber, Options, Period, Player, Point,
    Position, Result, Row, Rows, Settings, Source, Span, Start, Summary, Winner,
};
pub use grundy_plot::Plot;
pub use grundy_text::{Place, Remedy, Wording};
pub use play::Match;
