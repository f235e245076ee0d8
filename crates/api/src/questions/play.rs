//! A game in progress. A request holds the whole game so far, so nothing of it need be kept.

use grundy_engine::pictures::{Formation, Step};
use grundy_engine::{Budget, Error, Need, Player, Result, Start};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::line::Line;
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
}

impl Question for Play {
    type Answer = Situation;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let line = Line::replay(self.at.start(self.player)?, self.played, self.side, session, budget)?;
        let (limit, need) = (self.limit.unwrap_or(DEFAULT_LIMIT), self.need.unwrap_or(Need::All));
        line.situation(session.game(budget)?, limit, need, budget)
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
        let line = Line::replay(start, self.played, self.side, session, budget)?;
        let formation = Formation::new(line.current(), &self.steps.unwrap_or_default(), budget)?;
        Ok(Battle { situation: line.situation(session.game(budget)?, 0, Need::All, budget)?, formation })
    }
}
