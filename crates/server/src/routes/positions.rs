//! Routes that solve, read or make up positions.

use grundy_engine::{Answer, Budget, Position, Result, Settings, Source, Start, explore};
use serde::Serialize;

use crate::request::Keys;
use crate::shelf::{Purpose, Shelf};

#[derive(Serialize)]
pub(super) struct Solved {
    #[serde(flatten)]
    answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

/// A start, with the keys that a request takes for it.
#[derive(Serialize)]
pub(super) struct Case {
    at: Vec<Position>,
    player: usize,
    set: Settings,
}

impl From<Start> for Case {
    fn from(start: Start) -> Self {
        Self { at: start.parts, player: start.player.index(), set: start.settings }
    }
}

#[derive(Serialize)]
pub(super) struct Cases {
    cases: Vec<Case>,
}

pub(super) fn solve(mut keys: Keys, shelf: &Shelf, budget: &Budget) -> Result<Solved> {
    let (label, start) = (keys.game(Purpose::Play)?, keys.start()?);
    let explain = keys.optional("explain")?.unwrap_or(false);
    keys.finish()?;
    shelf.lend(label, budget, |game| {
        if !explain {
            return Ok(Solved { answer: game.solve(&start, budget)?, explanation: None });
        }
        let explanation = game.explain(&start, budget)?;
        Ok(Solved { explanation: Some(explanation.to_string()), answer: explanation.answer })
    })
}

pub(super) fn read(mut keys: Keys, shelf: &Shelf, budget: &Budget) -> Result<Cases> {
    let (label, player) = (keys.game(Purpose::Play)?, keys.player()?);
    let input = Source::new("input", keys.required::<String>("input")?);
    keys.finish()?;
    let starts = shelf.lend(label, budget, |game| game.read(&input, player, budget))?;
    Ok(Cases { cases: starts.into_iter().map(Case::from).collect() })
}

pub(super) fn random(mut keys: Keys, _shelf: &Shelf, _budget: &Budget) -> Result<Case> {
    let (game, height, width) = (keys.required::<String>("game")?, keys.required("height")?, keys.required("width")?);
    let seed = keys.optional("seed")?.unwrap_or(0);
    keys.finish()?;
    Ok(Start::at(explore::random_grid(&game, height, width, seed)?).into())
}
