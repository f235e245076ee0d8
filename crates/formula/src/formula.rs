//! An expression with what it takes to read it.

use serde::Serialize;
use ts_rs::TS;

use crate::expr::Expr;
use crate::schema::Schema;

/// A claim that `expr` gives what `about` names, at positions of `schema`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub expr: Expr,
    pub about: About,
    pub schema: Schema,
}

/// What a rule tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "Subject")]
#[non_exhaustive]
pub enum About {
    /// Whether the player to move loses.
    SecondWins,
    Grundy,
    /// In a scoring game, the mover's points minus the other's.
    Score,
}

impl About {
    /// As in JSON. It is also the name of the function in the rule's code.
    pub fn name(self) -> &'static str {
        match self {
            Self::SecondWins => "second_wins",
            Self::Grundy => "grundy",
            Self::Score => "score",
        }
    }
}
