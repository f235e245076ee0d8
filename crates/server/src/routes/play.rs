//! Routes for a game in progress. A request holds the whole game so far, so the server keeps no sessions.

use grundy_engine::explore::{Formation, Line, Played, Situation, Step};
use grundy_engine::{Budget, Error, Game, Result, Start};
use serde::{Deserialize, Serialize};

use crate::request::Keys;
use crate::shelf::{Purpose, Rules, Shelf};

const MOST_PLAYED: usize = 20_000;
const DEFAULT_LIMIT: usize = 100;

/// Whom the person plays. The engine takes the other side.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    First,
    Second,
    #[default]
    Both,
}

struct Record {
    start: Start,
    played: Vec<Played>,
    side: Side,
}

impl Record {
    fn take(keys: &mut Keys) -> Result<Self> {
        let played: Vec<Played> = keys.optional("played")?.unwrap_or_default();
        if played.len() > MOST_PLAYED {
            return Err(Error::limit(format!("a game may have at most {MOST_PLAYED} moves")));
        }
        Ok(Self { start: keys.start()?, played, side: keys.optional("side")?.unwrap_or_default() })
    }

    /// Plays the moves, and then the engine's if it is its turn.
    fn replay(self, game: &mut Game, budget: &Budget) -> Result<Line> {
        let mut line = Line::new(self.start);
        for (number, played) in (1..).zip(&self.played) {
            line.play(game, played, budget).map_err(|error| error.with_note(format!("this is move {number}")))?;
        }
        if let (Side::First, false) | (Side::Second, true) = (self.side, line.first_to_move()) {
            line.play_reply(game, budget)?;
        }
        Ok(line)
    }
}

pub(super) fn play(mut keys: Keys, shelf: &Shelf, budget: &Budget) -> Result<Situation> {
    let (label, record) = (keys.game(Purpose::Play)?, Record::take(&mut keys)?);
    let limit = keys.optional("limit")?.unwrap_or(DEFAULT_LIMIT);
    keys.finish()?;
    shelf.lend(label, budget, |game| record.replay(game, budget)?.situation(game, limit, budget))
}

#[derive(Serialize)]
pub(super) struct Battle {
    #[serde(flatten)]
    situation: Situation,
    formation: Formation,
}

pub(super) fn soldiers(mut keys: Keys, shelf: &Shelf, budget: &Budget) -> Result<Battle> {
    let (label, mut record) = (keys.game(Purpose::Play)?, Record::take(&mut keys)?);
    let steps: Vec<Step> = keys.optional("steps")?.unwrap_or_default();
    keys.finish()?;
    if label.options.misere || !matches!(&label.rules, Rules::Builtin(name) if name == "soldiers") {
        return Err(Error::invalid("this route is for the game `soldiers` in normal play"));
    }
    record.start.settings = label.options.settings.clone();
    shelf.lend(label, budget, |game| {
        let line = record.replay(game, budget)?;
        let formation = Formation::new(line.current(), &steps, budget)?;
        Ok(Battle { situation: line.situation(game, 0, budget)?, formation })
    })
}
