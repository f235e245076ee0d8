//! Answers as data. Their JSON form is the command line's.

use std::fmt;
use std::ops::BitXor;

use serde::Serialize;
use ts_rs::TS;

use crate::{Position, Start};

/// A Sprague-Grundy value: the size of the Nim heap that a position equals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, TS)]
pub struct Nimber(pub u64);

impl Nimber {
    /// The value of a sum of parts with these values.
    pub fn total(values: impl IntoIterator<Item = Self>) -> Self {
        values.into_iter().fold(Self(0), BitXor::bitxor)
    }

    /// Who wins a position of this value in normal play.
    pub fn winner(self) -> Winner {
        Winner::first_if(self.0 != 0)
    }
}

impl BitXor for Nimber {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who wins with best play. `First` is the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    First,
    Second,
    Draw,
}

impl Winner {
    /// `First` if the player to move wins, else `Second`.
    pub fn first_if(mover_wins: bool) -> Self {
        if mover_wins { Self::First } else { Self::Second }
    }

    /// Who is ahead when the player to move leads by `score`.
    pub fn of_score(score: i64) -> Self {
        if score == 0 { Self::Draw } else { Self::first_if(score > 0) }
    }

    /// `first`, `second` or `draw`, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
        }
    }

    /// `First`, `Second` or `Draw`, as most judges print it.
    pub fn word(self) -> &'static str {
        match self {
            Self::First => "First",
            Self::Second => "Second",
            Self::Draw => "Draw",
        }
    }
}

/// The result, for the mover, of a move that ends the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Win,
    Loss,
    Draw,
}

impl Ending {
    /// `win`, `loss` or `draw`, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
        }
    }

    /// The result for the player to move.
    pub fn for_mover(winner: Winner) -> Self {
        match winner {
            Winner::First => Self::Win,
            Winner::Second => Self::Loss,
            Winner::Draw => Self::Draw,
        }
    }

    /// The result for the player who has just moved.
    pub fn for_last_mover(winner: Winner) -> Self {
        match winner {
            Winner::First => Self::Loss,
            Winner::Second => Self::Win,
            Winner::Draw => Self::Draw,
        }
    }
}

/// One legal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Move {
    /// The move's name, or a description where it has none.
    pub text: String,
    /// Every part after the move, dead ones too. Empty when the move ends the game.
    pub to: Vec<Position>,
    pub ends: Option<Ending>,
    /// Which part is moved in, counting from 0.
    pub part: usize,
    /// What the mover scores.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub points: i64,
    /// Whether the mover moves again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub again: bool,
    /// Whether the game gave `text` as the move's name.
    #[serde(skip)]
    pub named: bool,
}

fn is_zero(points: &i64) -> bool {
    *points == 0
}

impl Move {
    /// The move that puts `pieces` in the place of one part of `start`, which must have a part at that index.
    pub fn in_part(start: &Start, part: usize, pieces: Vec<Position>, text: String) -> Self {
        let to = match (&start.parts[..part], &start.parts[part + 1..]) {
            ([], []) => pieces,
            (before, after) => before.iter().cloned().chain(pieces).chain(after.iter().cloned()).collect(),
        };
        Self { text, to, ends: None, part, points: 0, again: false, named: true }
    }

    /// A move of one part alone, as a move of the whole start, which must have a part at that index.
    #[must_use]
    pub fn within(self, start: &Start, part: usize) -> Self {
        let to = if self.ends.is_some() { self.to } else { Self::in_part(start, part, self.to, String::new()).to };
        Self { to, part, ..self }
    }

    /// The move in one part that ends the whole game.
    pub fn ending(part: usize, ending: Ending, text: String) -> Self {
        Self { text, to: Vec::new(), ends: Some(ending), part, points: 0, again: false, named: true }
    }
}

/// A legal move, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct MoveResult {
    #[serde(flatten)]
    pub played: Move,
    /// For the mover, with best play afterwards.
    pub result: Ending,
    /// In a scoring game, the mover's points minus the other's from this move on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub score: Option<i128>,
}

/// What an answer rests on, surest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// A search, or a built-in game's theorem.
    #[default]
    Exact,
    /// A formula that was guessed, and then proved.
    Proved,
    /// A formula that holds wherever it was tried. It may be wrong further out.
    Fits,
}

impl Basis {
    /// `exact`, `proved` or `fits`, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Proved => "proved",
            Self::Fits => "fits",
        }
    }
}

/// Who wins, and how. A field is `None` where it has no meaning or was not needed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Answer {
    pub winner: Winner,
    pub grundy: Option<Nimber>,
    /// The mover's points minus the opponent's.
    pub score: Option<i64>,
    /// The moves of both players when the winner hurries and the loser stalls.
    pub plies: Option<u64>,
    /// There whenever the mover wins by moving, can hold a draw, or has a move in a scoring game.
    #[serde(rename = "move")]
    pub best_move: Option<Move>,
    /// Exact, unless a formula was asked for.
    pub basis: Basis,
}

impl Answer {
    /// An answer that says only who wins.
    pub fn new(winner: Winner) -> Self {
        Self { winner, grundy: None, score: None, plies: None, best_move: None, basis: Basis::Exact }
    }

    /// The answer for a position of this Grundy value.
    pub fn of_value(value: Nimber) -> Self {
        Self { grundy: Some(value), ..Self::new(value.winner()) }
    }

    /// The same answer with this move.
    #[must_use]
    pub fn with_move(mut self, best_move: Option<Move>) -> Self {
        self.best_move = best_move;
        self
    }
}
