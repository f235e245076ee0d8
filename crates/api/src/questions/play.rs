//! A game in progress. A request holds the whole game so far, so nothing of it need be kept.

use grundy_engine::pictures::{Formation, Step};
use grundy_engine::{Budget, Error, Need, Player, Result, Start};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::line::{Line, Replay};
use crate::rating::Listing;
use crate::{Given, Played, Question, Rules, Session, Side, Situation};

const DEFAULT_LIMIT: usize = 100;

/// The situation after some moves, and after the engine's if it is then its turn.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Play {
    #[ts(type = "Position[] | string")]
    pub at: Given<Start>,
    pub player: Option<Player>,
    pub played: Option<Vec<Played>>,
    pub side: Option<Side>,
    /// How many moves of each part to rate.
    pub limit: Option<usize>,
    /// All by default. With less, the answer is whole where that is quick, and else has the winner, score and move.
    pub need: Option<Need>,
    /// How many winning moves of each part to list beyond the limit.
    pub wins: Option<usize>,
    /// Whether to add the `scene`.
    pub figures: Option<bool>,
    /// Whether to set aside the moves from the first that is not legal, as after a change of the rules.
    pub as_far_as_legal: Option<bool>,
}

impl Question for Play {
    type Answer = Situation;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let (figures, as_far_as_legal) = (self.figures == Some(true), self.as_far_as_legal == Some(true));
        let options = Replay { side: self.side, as_far_as_legal, remembers: figures };
        let line = Line::replay(self.at.start(self.player)?, self.played, options, session, budget)?;
        let listing = Listing { limit: self.limit.unwrap_or(DEFAULT_LIMIT), wins: self.wins.unwrap_or(0), figures };
        line.situation(session.game(budget)?, listing, self.need.unwrap_or(Need::All), budget)
    }
}

/// The same for a grid of soldiers, part-way through a move.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Soldiers {
    #[ts(type = "Position[] | string")]
    pub at: Given<Start>,
    pub player: Option<Player>,
    pub played: Option<Vec<Played>>,
    pub side: Option<Side>,
    pub steps: Option<Vec<Step>>,
}

#[derive(Serialize, TS)]
pub struct Battle {
    #[serde(flatten)]
    pub situation: Situation,
    pub formation: Formation,
}

impl Question for Soldiers {
    type Answer = Battle;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let mut start = self.at.start(self.player)?;
        if session.setup.options.misere || session.setup.rules != Rules::Builtin("soldiers".to_owned()) {
            return Err(Error::invalid("this route is for the game `soldiers` in normal play"));
        }
        start.settings = session.setup.options.settings.clone();
        let line = Line::replay(start, self.played, Replay { side: self.side, ..Replay::default() }, session, budget)?;
        let formation = Formation::new(line.current(), &self.steps.unwrap_or_default(), budget)?;
        Ok(Battle {
            situation: line.situation(session.game(budget)?, Listing::default(), Need::All, budget)?,
            formation,
        })
    }
}
