//! The one interface behind which every game stands, built in or from a rule file.
//!
//! A game must do four things. All else is a capability: a trait of its own, reached through an `as_` method that
//! gives `None` unless the game [`offers`](crate::offers) it. So a new kind of question adds a trait, and changes no
//! game that lacks it. What can be done for any game, better where it has a capability, is in `derived`.

mod capabilities;
mod derived;
mod symbolic;

pub use capabilities::*;
pub use derived::{MOVES_SEARCHED_BY_NAME, for_each_case, move_footprint};
pub use symbolic::*;

use crate::{Answer, Budget, Explanation, Move, Need, Result, Start};

/// The kind of play, which decides the solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Convention {
    /// The sides have different moves.
    pub partizan: bool,
    /// A player with no move wins.
    pub misere: bool,
    /// Each player maximises their points minus the other's.
    pub scoring: bool,
}

/// What a game is asked for. It may give more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Who wins and the value, for one of many neighbouring positions: nothing is worth pruning.
    Row,
    Answer(Need),
    /// For a person who waits: everything if that is quick, and else [`Need::Move`]. With a move in a lost game too, if
    /// the game knows one that holds out longer than others.
    Reply,
}

impl Goal {
    pub const ALL: Self = Self::Answer(Need::All);

    pub fn needs_move(self) -> bool {
        !matches!(self, Self::Row | Self::Answer(Need::Winner | Need::Value))
    }
}

/// Declares the `as_` methods, which give `None` by default.
macro_rules! lacking {
    ($($method:ident: $capability:ident),+) => {
        $(fn $method(&mut self) -> Option<&mut dyn $capability> {
            None
        })+
    };
}

/// A game with its settings. It may keep a memo between calls, and stays usable after any error.
pub trait Game: Send {
    fn convention(&self) -> Convention;

    /// The first `limit` legal moves, part by part.
    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>>;

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer>;

    /// Its answer holds at least what is needed.
    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation>;

    fn as_drawing(&self) -> Option<&dyn Drawing> {
        None
    }

    lacking! {
        as_move_reader: MoveReader, as_batch: Batch, as_heap_sequence: HeapSequence,
        as_reader: Reader, as_judge: Judge, as_writer: Writer,
        as_sampler: Sampler, as_cases: Cases, as_grids: Grids, as_illustration: Illustration,
        as_relations: Relations, as_literals: Literals, as_variants: Variants, as_exportable: Exportable,
        as_values: Values
    }
}

/// Writes the `as_` methods for capabilities that a game always has: `offers!(as_reader: Reader, as_writer: Writer)`.
#[macro_export]
macro_rules! offers {
    ($($method:ident: $capability:ident),+) => {
        $(fn $method(&mut self) -> Option<&mut dyn $capability> {
            Some(self)
        })+
    };
}
