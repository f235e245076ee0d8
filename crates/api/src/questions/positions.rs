//! Solving, reading and making up positions.

use grundy_engine::{Answer, Budget, ByFormula, MoveResult, Need, Player, Position, Result, Settings, Source, Start};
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
    /// Whether a start too large to search may be answered by a guessed rule.
    pub formula: Option<bool>,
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
        Self { at: start.into(), player: None, explain: Some(explain), need: None, all_moves: None, formula: None }
    }

    /// The answer for one of the starts that `game` was made for, whatever `at` is.
    pub fn by_formula(&self, game: &mut ByFormula<'_>, start: &Start, budget: &Budget) -> Result<Solved> {
        let (need, _room) = (self.need.unwrap_or(Need::All), self.room(start, budget)?);
        let (explanation, answer) = match self.explain {
            Some(true) => game.explain_for(start, need, budget).map(|why| (Some(why.to_string()), why.answer))?,
            _ => (None, game.solve_for(start, need, budget)?),
        };
        let moves = (self.all_moves == Some(true)).then(|| game.all_moves(start, budget)).transpose()?;
        let mut solved = Solved { answer, explanation, moves };
        if solved.moves.is_some() {
            solved.answer.basis = game.basis();
        }
        Ok(solved)
    }

    fn room(&self, start: &Start, budget: &Budget) -> Result<impl Sized + use<>> {
        [self.explain, self.all_moves].contains(&Some(true)).then(|| crate::room_to_show(start, budget)).transpose()
    }
}

impl Question for Solve {
    type Answer = Solved;

    fn ask(mut self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let start = std::mem::replace(&mut self.at, Start::default().into()).start(self.player)?;
        let game = session.game(budget)?;
        if self.formula == Some(true) {
            return self.by_formula(&mut game.by_formula(std::slice::from_ref(&start))?, &start, budget);
        }
        let (need, _room) = (self.need.unwrap_or(Need::All), self.room(&start, budget)?);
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
