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
//! Positions are read as users type them, and an [`Error`] points at the mistake:
//!
//! ```
//! use grundy_engine::Position;
//!
//! assert_eq!("(3, 'ab')".parse(), Ok(Position::Tuple(vec![3.into(), "ab".into()])));
//! let error = "[3, 1.5]".parse::<Position>().unwrap_err();
//! assert_eq!(error.place().map(|place| place.column), Some(5));
//! ```
//!
//! Every call runs under a [`Budget`]. An error from a limit carries its [`Remedy`], for the caller to word:
//!
//! ```
//! use grundy_engine::{Budget, ErrorKind, Game, Limits, Options, Remedy, Start};
//!
//! let mut limits = Limits::default();
//! limits.max_memory = Some(1 << 20);
//! let mut game = Game::builtin("octal:0.77", &Options::default().misere(true))?;
//! let error = game.solve(&Start::at(1 << 40), &Budget::new(&limits)?).unwrap_err();
//! assert_eq!((error.kind(), error.remedy()), (ErrorKind::Limit, Some(Remedy::MoreMemory)));
//! let error = error.reworded(|remedy| (remedy == Remedy::MoreMemory).then(|| "move the slider".to_owned()));
//! assert_eq!(error.hint(), Some("move the slider"));
//! # Ok::<(), grundy_engine::Error>(())
//! ```
//!
//! Everything documented here stays compatible from release to release. The other `grundy-*` crates are internal.

mod catalogue;
mod check;
mod export;
mod formula;
mod game;
mod groups;
mod guess;
mod period;
mod play;
mod plot;
mod prove;
mod value;

pub use catalogue::{GameInfo, games};
pub use formula::ByFormula;
pub use game::Game;
pub use grundy_budget::{FirstMoves, Limits, ProgressReport, Simd};
pub use grundy_check::{
    CheckOptions, CheckReport, Counterexample, Coverage, GenOptions, Generated, MAX_INPUTS, Shrinking, Test, Verdict,
    while_checks_pause,
};
pub use grundy_export::{Export, ExportMethod, ExportOptions, Language};
pub use grundy_guess::{About, Clues, Guess, GuessOptions, Rule, RuleStatus};
pub use grundy_model::{
    Answer, Basis, Block, Budget, Ending, Error, ErrorKind, Explanation, Folder, Items, MAX_NESTING, Move, MoveResult,
    Need, Nimber, Options, PartValues, Period, Player, Point, Position, Result, Row, Rows, Settings, Source, Span,
    Start, Summary, View, Winner, deeper,
};
pub use grundy_plot::{Bands, Plot, Quantity};
pub use grundy_prove::{Proof, ProofVerdict, ProveOptions};
pub use grundy_text::{Place, Remedy, Wording};
pub use grundy_values::{Dyadic, Evaluation, Outcome, Thermograph, Value};
pub use play::Match;

/// What a picture of a built-in game needs, beyond its positions.
pub mod pictures {
    pub use grundy_games::{Destination, Formation, FormationRow, Step, non_prime_digits};
}
