//! A line of play, written down as the names of its moves, and the situation at its end.

use grundy_budget::Reservation;
use grundy_model::{Answer, Budget, Ending, Error, Move, Position, Result, Start, Winner};
use grundy_text::quote;
use serde::{Deserialize, Serialize};

use super::rating::{Part, RatedMove, Ratings, alone, result_by_points};
use crate::Game;
use crate::play::Standing;

/// How far the moves of a part are searched for one of several with the same text.
const NAMESAKES_SEARCHED: usize = 100_000;

/// A move by its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Played {
    #[serde(default)]
    pub part: usize,
    pub text: String,
    /// How many earlier moves of the part have the same text.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub nth: usize,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

/// Unlike a [`crate::Match`], it keeps no earlier positions, so that a long game replays quickly.
#[derive(Debug)]
pub struct Line {
    /// After a move that ends the game, the position in which it was made.
    current: Start,
    standing: Standing,
    played: Vec<Played>,
    /// What the moves have added to the start.
    memory: Reservation,
}

/// Everything a player sees. In `to_move`, `result` and `points`, first is who moved first in the line.
#[derive(Clone, Debug, Serialize)]
pub struct Situation {
    pub played: Vec<Played>,
    pub at: Vec<Position>,
    pub player: usize,
    pub to_move: Winner,
    /// `None` while the game goes on.
    pub result: Option<Winner>,
    pub ends: Option<Ending>,
    pub points: Option<[i128; 2]>,
    /// What the game calls players 0 and 1, where their moves differ.
    pub sides: Option<[&'static str; 2]>,
    #[serde(flatten)]
    pub answer: Option<Answer>,
    /// For the player to move, with the points so far.
    pub outlook: Option<Ending>,
    /// What the engine would play.
    pub reply: Option<Played>,
    pub parts: Vec<Part>,
    pub moves: Vec<RatedMove>,
}

impl Line {
    pub fn new(start: Start) -> Self {
        Self {
            current: start,
            standing: Standing { first_to_move: true, points: [0; 2], ends: None },
            played: Vec::new(),
            memory: Reservation::new("the game so far"),
        }
    }

    pub fn current(&self) -> &Start {
        &self.current
    }

    pub fn first_to_move(&self) -> bool {
        self.standing.first_to_move
    }

    /// Plays a move given by its text, or by anything else that the game accepts for it.
    pub fn play(&mut self, game: &mut Game, played: &Played, budget: &Budget) -> Result<()> {
        budget.check()?;
        if self.standing.ends.is_some() {
            return Err(Error::invalid("the game is over"));
        }
        if played.part >= self.current.parts.len() {
            return game.find_move(&self.current, played.part, &played.text, budget).map(drop);
        }
        let found = match self.find(game, played, budget) {
            Ok(found) => found,
            // The engine's own move may lie further down the list than a search by name looks.
            Err(refusal) => match game.reply(&self.current, budget) {
                Ok(Some(reply)) if (reply.part, &reply.text, 0) == (played.part, &played.text, played.nth) => {
                    self.within_part(reply)
                }
                _ => return Err(refusal),
            },
        };
        self.apply(found, played.part, played.nth, budget)
    }

    /// Lets the engine move, unless the game is over.
    pub fn play_reply(&mut self, game: &mut Game, budget: &Budget) -> Result<()> {
        if let Some((played, reply)) = self.reply(game, None, budget)? {
            self.apply(reply, played.part, played.nth, budget)?;
        }
        Ok(())
    }

    /// Rates the first `limit` moves of each part.
    pub fn situation(&self, game: &mut Game, limit: usize, budget: &Budget) -> Result<Situation> {
        let Standing { first_to_move, points, ends } = self.standing;
        let lead = if first_to_move { points[0] - points[1] } else { points[1] - points[0] };
        let answer = ends.is_none().then(|| game.solve(&self.current, budget)).transpose()?;
        let ratings = match &answer {
            Some(answer) => Ratings::new(game, &self.current, answer, lead, limit, budget)?,
            None => Ratings::pictures_only(game, &self.current),
        };
        let outlook = |answer: &Answer| match answer.score {
            Some(score) => result_by_points(lead + i128::from(score)),
            None => Ending::for_mover(answer.winner),
        };
        let name = |player, plain| game.side_name(player).unwrap_or(plain);
        let sides = [name(grundy_model::Player::Zero, "Player 0"), name(grundy_model::Player::One, "Player 1")];
        let best = answer.as_ref().and_then(|answer| answer.best_move.clone());
        Ok(Situation {
            played: self.played.clone(),
            at: self.current.parts.clone(),
            player: self.current.player.index(),
            to_move: Winner::first_if(first_to_move),
            result: self.standing.result(game, &self.current, budget)?,
            ends,
            points: game.is_scoring().then_some(points),
            sides: game.is_partizan().then_some(sides),
            outlook: answer.as_ref().map(outlook),
            reply: self.reply(game, best, budget)?.map(|(played, _)| played),
            answer,
            parts: ratings.parts,
            moves: ratings.moves,
        })
    }

    /// The move, with only its own part's pieces in `to`.
    fn find(&self, game: &mut Game, played: &Played, budget: &Budget) -> Result<Move> {
        let part = alone(&self.current, played.part);
        if played.nth == 0 {
            return game.inner.find_move(&part, 0, &played.text, budget);
        }
        let mut moves = game.moves(&part, NAMESAKES_SEARCHED, budget)?;
        moves.retain(|candidate| candidate.text == played.text);
        let missing = || Error::invalid(format!("there are not so many moves named {}", quote(&played.text)));
        moves.into_iter().nth(played.nth).ok_or_else(missing)
    }

    /// The engine's move, which is `best` if that is known, and its name.
    fn reply(&self, game: &mut Game, best: Option<Move>, budget: &Budget) -> Result<Option<(Played, Move)>> {
        let reply = match best {
            None if self.standing.ends.is_none() => game.reply(&self.current, budget)?,
            known => known,
        };
        let Some(reply) = reply else { return Ok(None) };
        let mut played = Played { part: reply.part, text: reply.text.clone(), nth: 0 };
        let reply = self.within_part(reply);
        if self.find(game, &played, budget).is_ok_and(|first| first != reply) {
            let moves = game.moves(&alone(&self.current, played.part), NAMESAKES_SEARCHED, budget)?;
            let mut namesakes = moves.iter().filter(|candidate| candidate.text == reply.text);
            played.nth = namesakes.position(|candidate| *candidate == reply).unwrap_or(0);
        }
        Ok(Some((played, reply)))
    }

    /// A move in the whole position, as a move in its part alone.
    fn within_part(&self, mut whole: Move) -> Move {
        if whole.ends.is_none() {
            let untouched_after = self.current.parts.len() - whole.part - 1;
            whole.to.truncate(whole.to.len() - untouched_after);
            whole.to.drain(..whole.part);
        }
        whole.part = 0;
        whole
    }

    fn apply(&mut self, found: Move, part: usize, nth: usize, budget: &Budget) -> Result<()> {
        self.memory.grow(found.text.len() + found.to.iter().map(Position::footprint).sum::<usize>(), budget)?;
        self.memory.shrink(self.current.parts[part].footprint());
        self.standing.points[usize::from(!self.standing.first_to_move)] += i128::from(found.points);
        self.standing.first_to_move ^= true;
        self.standing.ends = found.ends;
        self.current.player = self.current.player.other();
        if found.ends.is_none() {
            self.current.parts.splice(part..=part, found.to);
        }
        self.played.push(Played { part, text: found.text, nth });
        Ok(())
    }
}
