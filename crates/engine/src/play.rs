//! A game in progress: its moves so far, and how it ended.

use std::ops::Range;

use grundy_model::{Budget, Ending, Move, Position, Result, Start, Winner};

use crate::Game;

/// The moves played from a start. `First` and `Second` here mean who moved first and second from that start.
///
/// ```
/// use grundy_engine::{Budget, Game, Match, Options, Start, Winner};
///
/// let (mut nim, budget) = (Game::builtin("nim", &Options::default())?, Budget::default());
/// let mut played = Match::new(Start::sum([3, 5]));
/// while let Some(reply) = nim.reply(played.current(), &budget)? {
///     played.play(reply);
/// }
/// assert_eq!(played.result(&mut nim, &budget)?, Some(Winner::First));
/// # Ok::<(), grundy_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    start: Start,
    current: Start,
    plies: usize,
    points: [i128; 2],
    /// How the last move ended the game.
    ends: Option<Ending>,
    /// The moves that can be taken back.
    turns: Vec<Turn>,
}

/// Only what a move changed, so that a move in a long sum costs no more than in its part.
#[derive(Clone, Debug)]
struct Turn {
    /// Without its `to`.
    played: Move,
    /// Where its pieces lie among the parts, and what lay there before.
    pieces: Range<usize>,
    replaced: Vec<Position>,
    ended_before: Option<Ending>,
}

impl Turn {
    fn take_back(&self, parts: &mut Vec<Position>) {
        parts.splice(self.pieces.clone(), self.replaced.iter().cloned());
    }
}

impl Match {
    /// A game with no moves yet.
    pub fn new(start: Start) -> Self {
        let current = start.with_parts(start.parts.clone());
        Self { start, current, plies: 0, points: [0; 2], ends: None, turns: Vec::new() }
    }

    /// The position now.
    pub fn current(&self) -> &Start {
        if self.plies == 0 { &self.start } else { &self.current }
    }

    /// How many moves have been played.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// Whether the player who moved first is to move now.
    pub fn first_to_move(&self) -> bool {
        self.current.player == self.start.player
    }

    /// Plays a move that the game gave for [`Self::current`].
    pub fn play(&mut self, played: Move) {
        self.replace(0..self.current.parts.len(), played);
    }

    /// Plays a move that the game gave for one part [alone](Start::alone). The other parts are not copied.
    ///
    /// # Panics
    /// If there is no such part.
    pub fn play_in_part(&mut self, part: usize, mut played: Move) {
        played.part = part;
        self.replace(if played.ends.is_some() { 0..self.current.parts.len() } else { part..part + 1 }, played);
    }

    fn replace(&mut self, parts: Range<usize>, mut played: Move) {
        let pieces = parts.start..parts.start + played.to.len();
        let replaced = self.current.parts.splice(parts, std::mem::take(&mut played.to)).collect();
        self.points[usize::from(!self.first_to_move())] += i128::from(played.points);
        self.pass_turn(&played);
        self.plies += 1;
        let ended_before = std::mem::replace(&mut self.ends, played.ends);
        self.turns.push(Turn { played, pieces, replaced, ended_before });
    }

    fn pass_turn(&mut self, played: &Move) {
        if !played.again {
            self.current.player = self.current.player.other();
        }
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let mut turn = self.turns.pop()?;
        turn.played.to = self.current.parts.clone();
        turn.take_back(&mut self.current.parts);
        self.pass_turn(&turn.played);
        self.plies -= 1;
        self.points[usize::from(!self.first_to_move())] -= i128::from(turn.played.points);
        self.ends = turn.ended_before;
        Some(turn.played)
    }

    /// Frees the earlier positions. [`Self::undo`] and [`Self::repeats`] then reach back only to here.
    pub fn forget(&mut self) {
        self.turns.clear();
    }

    /// The points of the first and the second player.
    pub fn points(&self) -> [i128; 2] {
        self.points
    }

    /// Whether this position has come up before with the same player to move.
    pub fn repeats(&self) -> bool {
        let (mut earlier, mut is_same_player) = (self.current.parts.clone(), true);
        self.turns.iter().rev().any(|turn| {
            turn.take_back(&mut earlier);
            is_same_player ^= !turn.played.again;
            is_same_player && earlier == self.current.parts
        })
    }

    /// Who has won, or `None` while the game goes on.
    pub fn result(&self, game: &mut Game, budget: &Budget) -> Result<Option<Winner>> {
        let mover_wins = match self.ends {
            Some(Ending::Draw) => return Ok(Some(Winner::Draw)),
            Some(ending) => ending == Ending::Loss,
            None if !game.moves(self.current(), 1, budget)?.is_empty() => return Ok(None),
            None if game.is_scoring() => return Ok(Some(Winner::of_score(self.points[0].cmp(&self.points[1]) as i64))),
            None => game.is_misere(),
        };
        Ok(Some(Winner::first_if(mover_wins == self.first_to_move())))
    }
}
