//! How much of an answer a question needs.

use std::str::FromStr;

use grundy_text::quote;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Answer, Error};

/// How much of an [`Answer`] is wanted. With less than all, a search can skip most positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Need {
    /// Who wins.
    Winner,
    /// Also the Grundy value or the score, where the game has one.
    Value,
    /// Who wins, the score where there is one, and some best move.
    Move,
    /// Also the Grundy value, the length of best play, and the first of the quickest wins.
    All,
}

impl FromStr for Need {
    type Err = Error;

    /// As in JSON.
    fn from_str(name: &str) -> Result<Self, Error> {
        serde_json::from_value(name.into())
            .map_err(|_| Error::invalid(format!("the need must be winner, move, value or all, not {}", quote(name))))
    }
}

impl Need {
    /// Drops what was not asked for, so that the keys of an answer do not depend on the method that found it.
    pub(crate) fn trim(self, answer: Answer) -> Answer {
        match self {
            Self::Winner => Answer { basis: answer.basis, ..Answer::new(answer.winner) },
            Self::Value => Answer { plies: None, best_move: None, ..answer },
            Self::Move => Answer { plies: None, grundy: None, ..answer },
            Self::All => answer,
        }
    }
}
