//! A line of play, written down as the names of its moves, and the situation at its end.

use grundy_budget::Reservation;
use grundy_engine::{
    Answer, Budget, Ending, Error, ErrorKind, Game, Match, Move, Need, Player, Position, Result, Start, Winner,
};
use grundy_model::MOVES_SEARCHED_BY_NAME;
use grundy_text::quote;
use serde::{Deserialize, Serialize};
use ts_rs::{Config, TS, TypeVisitor};

use crate::Session;
use crate::rating::{Listing, Part, RatedMove, Ratings, result_by_points};
use crate::scene::Scene;
use crate::typed_move::by_outcome;

const MOST_PLAYED: usize = 20_000;

/// Whom a person plays. The engine takes the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    First,
    Second,
    Both,
    /// A request cannot ask for it, since the game may never end.
    #[serde(skip)]
    Neither,
}

impl Side {
    /// Whether a person plays the side that moved first, or else the other.
    pub fn includes(self, first: bool) -> bool {
        match self {
            Self::First => first,
            Self::Second => !first,
            Self::Both => true,
            Self::Neither => false,
        }
    }
}

/// A move by its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Played {
    #[serde(default)]
    pub part: usize,
    pub text: String,
    /// How many earlier moves of the part have the same text.
    #[serde(default, skip_serializing_if = "is_zero")]
    #[ts(as = "Option<usize>", optional)]
    pub nth: usize,
}

/// What to call players 0 and 1, where their moves differ.
pub(crate) fn sides_of(game: &mut Game) -> Option<[String; 2]> {
    game.is_partizan().then(|| game.sides().unwrap_or_else(|| ["Player 0", "Player 1"].map(str::to_owned)))
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

/// A [`Match`] whose moves are given and told by name.
pub(crate) struct Line {
    so_far: Match,
    played: Vec<Played>,
    extra_turns: Vec<usize>,
    /// After a move that ends the game, the position in which it was made.
    ended: Option<(Ending, Start)>,
    /// What the moves have added to the start.
    memory: Reservation,
    options: Replay,
    set_aside: usize,
}

/// How the moves of a request are played.
#[derive(Clone, Copy, Default)]
pub(crate) struct Replay {
    pub side: Option<Side>,
    /// Whether a move that is not legal ends the line, and is no error.
    pub as_far_as_legal: bool,
    /// Whether the earlier positions are kept, as a scene needs them.
    pub remembers: bool,
}

/// Everything a player sees. In `to_move`, `result` and `points`, first is who moved first in the line.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Situation {
    pub played: Vec<Played>,
    /// The indices in `played` of the moves after which the mover moved again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extra_turns: Vec<usize>,
    pub at: Vec<Position>,
    pub player: Player,
    #[ts(type = r#""first" | "second""#)]
    pub to_move: Winner,
    /// `None` while the game goes on.
    pub result: Option<Winner>,
    pub ends: Option<Ending>,
    pub points: Option<[i128; 2]>,
    /// What the game calls players 0 and 1, where their moves differ.
    pub sides: Option<[String; 2]>,
    #[serde(flatten)]
    pub answer: MaybeAnswer,
    /// For the player to move, with the points so far.
    pub outlook: Option<Ending>,
    /// What the engine would play.
    pub reply: Option<Played>,
    pub parts: Vec<Part>,
    pub moves: Vec<RatedMove>,
    /// How many of the given moves were not played, from the first that was not legal on.
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<usize>", optional)]
    pub set_aside: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub scene: Option<Scene>,
}

/// Its keys are absent after a move that ends the game.
#[derive(Clone, Debug, Serialize)]
pub struct MaybeAnswer(pub Option<Answer>);

/// By hand, since the derive cannot flatten an `Option`.
impl TS for MaybeAnswer {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        format!("Partial<{}>", Answer::name(config))
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }

    fn inline_flattened(config: &Config) -> String {
        Self::name(config)
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor) {
        visitor.visit::<Answer>();
    }
}

impl Line {
    /// Plays the moves, and then the engine's for as long as it is its turn.
    pub fn replay(
        start: Start,
        moves: Option<Vec<Played>>,
        options: Replay,
        session: &mut Session,
        budget: &Budget,
    ) -> Result<Self> {
        let moves = moves.unwrap_or_default();
        let too_long = || Error::limit(format!("a game may have at most {MOST_PLAYED} moves"));
        if moves.len() > MOST_PLAYED {
            return Err(too_long());
        }
        let (game, memory) = (session.game(budget)?, Reservation::new("the game so far"));
        let (so_far, played, extra_turns) = (Match::new(start), Vec::new(), Vec::new());
        let mut line = Self { so_far, played, extra_turns, ended: None, memory, options, set_aside: 0 };
        for (index, played) in moves.iter().enumerate() {
            match line.play(game, played, budget) {
                // A fault in the rules shows again when the moves of this position are listed.
                Err(error) if options.as_far_as_legal && error.kind() == ErrorKind::Invalid => {
                    line.set_aside = moves.len() - index;
                    break;
                }
                outcome => outcome.map_err(|error| error.with_note(format!("this is move {}", index + 1)))?,
            }
        }
        while !options.side.unwrap_or(Side::Both).includes(line.so_far.first_to_move())
            && let Some((played, reply)) = line.reply(game, None, budget)?
        {
            if line.played.len() > MOST_PLAYED {
                return Err(too_long().with_note("the engine keeps taking extra turns".to_owned()));
            }
            line.apply(reply, played.part, played.nth, budget)?;
        }
        Ok(line)
    }

    /// The position to show.
    pub fn current(&self) -> &Start {
        self.ended.as_ref().map_or(self.so_far.current(), |(_, last)| last)
    }

    /// Plays a move given by its text, or by anything else that the game accepts for it.
    fn play(&mut self, game: &mut Game, played: &Played, budget: &Budget) -> Result<()> {
        budget.check()?;
        if self.ended.is_some() {
            return Err(Error::invalid("the game is over"));
        }
        if played.part >= self.current().parts.len() {
            return game.find_move(self.current(), played.part, &played.text, budget).map(drop);
        }
        let found = match self.find(game, played, budget) {
            Ok(found) => found,
            // A name that the rules have lost must not come back as a position.
            Err(refusal)
                if refusal.kind() == ErrorKind::Invalid
                    && !self.options.as_far_as_legal
                    && played.nth == 0
                    && let Some(typed) =
                        by_outcome(game, &self.current().alone(played.part), &played.text, budget)? =>
            {
                typed
            }
            // The engine's own move may lie further down the list than a search by name looks.
            Err(refusal) => match game.reply(self.current(), budget) {
                Ok(Some(reply)) if (reply.part, &reply.text, 0) == (played.part, &played.text, played.nth) => {
                    self.within_part(reply)
                }
                _ => return Err(refusal),
            },
        };
        self.apply(found, played.part, played.nth, budget)
    }

    pub fn situation(&self, game: &mut Game, listing: Listing, need: Need, budget: &Budget) -> Result<Situation> {
        let (first_to_move, points) = (self.so_far.first_to_move(), self.so_far.points());
        let ends = self.ended.as_ref().map(|&(ending, _)| ending);
        let lead = if first_to_move { points[0] - points[1] } else { points[1] - points[0] };
        let solve = if need == Need::All { Game::solve } else { Game::advise };
        let answer = ends.is_none().then(|| solve(game, self.current(), budget)).transpose()?;
        let best = self.reply(game, answer.as_ref().and_then(|answer| answer.best_move.clone()), budget)?;
        let ratings = match &answer {
            Some(answer) => Ratings::new(game, self.current(), (answer, best.as_ref()), lead, listing, budget)?,
            None => Ratings::pictures_only(game, self.current(), budget)?,
        };
        let outlook = |answer: &Answer| match answer.score {
            Some(score) => result_by_points(lead + i128::from(score)),
            None => Ending::for_mover(answer.winner),
        };
        let scene = listing.figures.then(|| Scene::new(game, &self.so_far, self.current(), &ratings.sequels, budget));
        Ok(Situation {
            played: self.played.clone(),
            extra_turns: self.extra_turns.clone(),
            at: self.current().parts.clone(),
            player: self.current().player,
            to_move: Winner::first_if(first_to_move),
            result: self.so_far.result(game, budget)?,
            ends,
            points: game.is_scoring().then_some(points),
            sides: sides_of(game),
            outlook: answer.as_ref().map(outlook),
            reply: best.map(|(played, _)| played),
            answer: MaybeAnswer(answer),
            parts: ratings.parts,
            moves: ratings.moves,
            set_aside: self.set_aside,
            scene: scene.transpose()?,
        })
    }

    /// The move, with only its own part's pieces in `to`.
    fn find(&self, game: &mut Game, played: &Played, budget: &Budget) -> Result<Move> {
        let part = self.current().alone(played.part);
        if played.nth == 0 {
            return game.find_move(&part, 0, &played.text, budget);
        }
        let mut moves = game.moves(&part, MOVES_SEARCHED_BY_NAME, budget)?;
        moves.retain(|candidate| candidate.text == played.text);
        let missing = || Error::invalid(format!("there are not so many moves named {}", quote(&played.text)));
        moves.into_iter().nth(played.nth).ok_or_else(missing)
    }

    /// The engine's move, which is `best` if that is known, and its name.
    fn reply(&self, game: &mut Game, best: Option<Move>, budget: &Budget) -> Result<Option<(Played, Move)>> {
        let reply = match best {
            None if self.ended.is_none() => game.reply(self.current(), budget)?,
            known => known,
        };
        let Some(reply) = reply else { return Ok(None) };
        let mut played = Played { part: reply.part, text: reply.text.clone(), nth: 0 };
        let reply = self.within_part(reply);
        if self.find(game, &played, budget).is_ok_and(|first| first != reply) {
            let moves = game.moves(&self.current().alone(played.part), MOVES_SEARCHED_BY_NAME, budget)?;
            let mut namesakes = moves.iter().filter(|candidate| candidate.text == reply.text);
            played.nth = namesakes.position(|candidate| *candidate == reply).unwrap_or(0);
        }
        Ok(Some((played, reply)))
    }

    /// A move in the whole position, as a move in its part alone.
    fn within_part(&self, mut whole: Move) -> Move {
        if whole.ends.is_none() {
            let untouched_after = self.current().parts.len() - whole.part - 1;
            whole.to.truncate(whole.to.len() - untouched_after);
            whole.to.drain(..whole.part);
        }
        whole.part = 0;
        whole
    }

    fn apply(&mut self, found: Move, part: usize, nth: usize, budget: &Budget) -> Result<()> {
        self.memory.grow(found.text.len() + found.to.iter().map(Position::footprint).sum::<usize>(), budget)?;
        let replaced = self.current().parts[part].footprint();
        self.extra_turns.extend(found.again.then_some(self.played.len()));
        self.played.push(Played { part, text: found.text.clone(), nth });
        let last = || self.current().clone().with_player(self.current().player.other());
        self.ended = found.ends.map(|ending| (ending, last()));
        self.so_far.play_in_part(part, found);
        // A long game's earlier positions could fill the memory.
        if !self.options.remembers {
            self.memory.shrink(replaced);
            self.so_far.forget();
        }
        Ok(())
    }
}
