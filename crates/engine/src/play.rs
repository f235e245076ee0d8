//! A game in progress: its moves so far, and how it ended.

use grundy_model::{Budget, Ending, Move, Result, Start, Winner};

use crate::Game;

/// The moves played from a start. `First` and `Second` here mean who moved first and second from that start.
#[derive(Clone, Debug)]
pub struct Match {
    start: Start,
    /// Each move, with the position after it.
    turns: Vec<(Move, Start)>,
}

impl Match {
    pub fn new(start: Start) -> Self {
        Self { start, turns: Vec::new() }
    }

    /// The position now.
    pub fn current(&self) -> &Start {
        self.turns.last().map_or(&self.start, |(_, after)| after)
    }

    /// How many moves have been played.
    pub fn plies(&self) -> usize {
        self.turns.len()
    }

    /// Whether the player who moved first is to move now.
    pub fn first_to_move(&self) -> bool {
        self.plies().is_multiple_of(2)
    }

    /// Plays a move that the game gave for [`Self::current`].
    pub fn play(&mut self, played: Move) {
        let after = self.current().after(&played);
        self.turns.push((played, after));
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.turns.pop().map(|(played, _)| played)
    }

    /// The points of the first and the second player.
    pub fn points(&self) -> [i128; 2] {
        [0, 1]
            .map(|player| self.turns.iter().skip(player).step_by(2).map(|(played, _)| i128::from(played.points)).sum())
    }

    /// Whether this position has come up before with the same player to move.
    pub fn repeats(&self) -> bool {
        let positions = std::iter::once(&self.start).chain(self.turns.iter().map(|(_, after)| after));
        positions
            .take(self.plies())
            .skip(self.plies() % 2)
            .step_by(2)
            .any(|earlier| earlier.parts == self.current().parts)
    }

    /// Who has won, or `None` while the game goes on.
    pub fn result(&self, game: &mut Game, budget: &Budget) -> Result<Option<Winner>> {
        let ends = self.turns.last().and_then(|(played, _)| played.ends);
        Standing { first_to_move: self.first_to_move(), points: self.points(), ends }.result(
            game,
            self.current(),
            budget,
        )
    }
}

/// What the moves so far add to a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub first_to_move: bool,
    pub points: [i128; 2],
    /// How the last move ended the game.
    pub ends: Option<Ending>,
}

impl Standing {
    pub fn result(self, game: &mut Game, current: &Start, budget: &Budget) -> Result<Option<Winner>> {
        let mover_wins = match self.ends {
            Some(Ending::Draw) => return Ok(Some(Winner::Draw)),
            Some(ending) => ending == Ending::Loss,
            None if !game.moves(current, 1, budget)?.is_empty() => return Ok(None),
            None if game.is_scoring() => return Ok(Some(Winner::of_score(self.points[0].cmp(&self.points[1]) as i64))),
            None => game.is_misere(),
        };
        Ok(Some(Winner::first_if(mover_wins == self.first_to_move)))
    }
}
