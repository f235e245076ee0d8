//! Solving, reading and making up positions.

use grundy_engine::{Answer, Budget, MoveResult, Need, Player, Position, Result, Settings, Source, Start};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Given, Question, Session};

/// Who wins, with a best move.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Solve {
    #[ts(type = "Position[] | string")]
    pub at: Given<Start>,
    pub player: Option<Player>,
    pub explain: Option<bool>,
    /// All by default.
    pub need: Option<Need>,
    /// Whether to give every legal move its result.
    pub all_moves: Option<bool>,
}

#[derive(Serialize, TS)]
pub struct Solved {
    #[serde(flatten)]
    pub answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub explanation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub moves: Option<Vec<MoveResult>>,
}

impl Solve {
    pub fn new(start: Start, explain: bool) -> Self {
        Self { at: start.into(), player: None, explain: Some(explain), need: None, all_moves: None }
    }
}

impl Question for Solve {
    type Answer = Solved;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let (start, game) = (self.at.start(self.player)?, session.game(budget)?);
        let need = self.need.unwrap_or(Need::All);
        let _room = [self.explain, self.all_moves]
            .contains(&Some(true))
            .then(|| crate::room_to_show(&start, budget))
            .transpose()?;
        let (explanation, answer) = match self.explain {
            Some(true) => game.explain_for(&start, need, budget).map(|why| (Some(why.to_string()), why.answer))?,
            _ => (None, game.solve_for(&start, need, budget)?),
        };
        let moves = (self.all_moves == Some(true)).then(|| game.all_moves(&start, budget)).transpose()?;
        Ok(Solved { answer, explanation, moves })
    }
}

/// The cases of a judge's input.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Read {
    pub input: String,
    pub player: Option<Player>,
}

#[derive(Serialize, TS)]
pub struct Cases {
    pub cases: Vec<Case>,
}

/// A start, with the keys that a request takes for it.
#[derive(Serialize, TS)]
pub struct Case {
    pub at: Vec<Position>,
    pub player: Player,
    pub set: Settings,
}

impl From<Start> for Case {
    fn from(start: Start) -> Self {
        Self { at: start.parts, player: start.player, set: start.settings }
    }
}

impl Question for Read {
    type Answer = Cases;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let input = Source::new("input", self.input);
        let starts = session.game(budget)?.read(&input, self.player.unwrap_or_default(), budget)?;
        Ok(Cases { cases: starts.into_iter().map(Case::from).collect() })
    }
}

/// A random grid that makes a good game.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Random {
    pub height: usize,
    pub width: usize,
    pub seed: Option<u64>,
}

impl Question for Random {
    type Answer = Case;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        Ok(Start::at(session.game(budget)?.random_grid(self.height, self.width, self.seed.unwrap_or(0))?).into())
    }
}
