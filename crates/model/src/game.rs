//! The one interface behind which every game stands, built in or from a rule file.

use grundy_budget::Metered;
use grundy_text::quote;

use crate::{
    Answer, Budget, Error, Explanation, HeapSequence, Move, Nimber, Period, Player, Position, Result, Rng, Row,
    RowSink, Rows, Source, Span, Start,
};

/// How many moves the default [`Game::find_move`] looks through.
const MOVES_SEARCHED_BY_NAME: usize = 100_000;

/// The kind of play, which decides the solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Convention {
    /// The sides have different moves.
    pub partizan: bool,
    /// A player with no move wins.
    pub misere: bool,
    /// Each player maximises their points minus the other's.
    pub scoring: bool,
}

/// What a game offers for making up inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampling {
    /// [`Game::sample`] works.
    pub sample: bool,
    /// [`Game::write`] works on one case.
    pub write: bool,
    /// [`Game::write`] works on several cases.
    pub write_all: bool,
}

/// The largest input that a game's judge allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JudgeLimits {
    /// The largest `size` for [`Game::test_case`].
    pub size: u64,
    /// The most cases in one input.
    pub cases: usize,
}

/// Which of the cases of a size [`Game::test_case`] should give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Any,
    /// One in which every size and parameter has its largest value.
    Largest,
}

/// The Grundy values of one part, and of the pieces that each of its moves leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartValues {
    pub whole: Nimber,
    /// In the order of [`Game::moves`].
    pub after_moves: Vec<Vec<Nimber>>,
}

/// Starts that are made only as they are asked for.
pub type Starts = Box<dyn Iterator<Item = Start>>;

/// A game with its settings. It may keep a memo between calls, and stays usable after any error.
pub trait Game: Send {
    fn convention(&self) -> Convention;

    /// Who wins, with a best move.
    fn solve(&mut self, start: &Start, budget: &Budget) -> Result<Answer>;

    /// Who wins, for callers that need no move.
    fn evaluate(&mut self, start: &Start, budget: &Budget) -> Result<Row> {
        Ok(Row::from(&self.solve(start, budget)?))
    }

    /// [`Self::solve`] for several cases, which a game may work on side by side.
    fn solve_all(&mut self, starts: &[Start], budget: &Budget) -> Result<Vec<Answer>> {
        starts.iter().map(|start| budget.check().and_then(|()| self.solve(start, budget))).collect()
    }

    fn explain(&mut self, start: &Start, budget: &Budget) -> Result<Explanation>;

    /// The first `limit` legal moves, part by part.
    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>>;

    /// The legal move in one part that a player typed. It accepts at least every move's `text`.
    fn find_move(&mut self, start: &Start, part: usize, text: &str, budget: &Budget) -> Result<Move> {
        let mut alone = start.clone();
        alone.parts = vec![start.parts[part].clone()];
        let mut moves = self.moves(&alone, MOVES_SEARCHED_BY_NAME, budget)?;
        let exact = moves.iter().position(|candidate| candidate.text == text);
        let index = exact
            .or_else(|| moves.iter().position(|candidate| candidate.text.eq_ignore_ascii_case(text)))
            .ok_or_else(|| Error::invalid(format!("{} is not a legal move", quote(text))))?;
        let mut found = moves.swap_remove(index);
        found.part = part;
        if found.ends.is_none() {
            found.to = Move::in_part(start, part, found.to, String::new()).to;
        }
        Ok(found)
    }

    /// The values behind every move of every part, where solving the parts yields them all at once.
    fn part_values(&mut self, _start: &Start, _budget: &Budget) -> Result<Option<Vec<PartValues>>> {
        Ok(None)
    }

    /// What to play, even in a lost game. `None` only when there is no legal move.
    fn reply(&mut self, start: &Start, budget: &Budget) -> Result<Option<Move>> {
        match self.solve(start, budget)?.best_move {
            None => Ok(self.moves(start, 1, budget)?.pop()),
            best => Ok(best),
        }
    }

    /// One part as lines of fixed-width text.
    fn draw(&self, part: &Position) -> Vec<String> {
        match part {
            Position::Tuple(rows) if rows.len() > 1 && rows.iter().all(|row| matches!(row, Position::Text(_))) => {
                rows.iter().flat_map(|row| self.draw(row)).collect()
            }
            Position::Text(text) if !text.is_empty() => vec![text.clone()],
            _ => vec![part.to_string()],
        }
    }

    /// What the game calls a side, where it has a name for it.
    fn side_name(&self, _player: Player) -> Option<&'static str> {
        None
    }

    /// The cases of a judge's input, with `player` to move unless a case says otherwise.
    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>>;

    /// Fails if [`Self::read`] would refuse every input, so that nobody waits for one.
    fn require_reader(&self) -> Result<()> {
        Ok(())
    }

    /// What the judge prints for the case at `index`, given its answer.
    fn verdict(&mut self, _start: &Start, answer: &Answer, _index: usize, _budget: &Budget) -> Result<String> {
        Ok(answer.winner.word().to_owned())
    }

    /// What the judge prints for each case. A game may skip the work that the words do not need.
    fn judge(&mut self, starts: &[Start], budget: &Budget) -> Result<Vec<String>> {
        let answers = self.solve_all(starts, budget)?;
        let cases = starts.iter().zip(&answers).enumerate();
        cases.map(|(index, (start, answer))| self.verdict(start, answer, index, budget)).collect()
    }

    /// Gives `sink` a row for every point of `span`, in order.
    fn table(&mut self, span: &Span, player: Player, budget: &Budget, sink: &mut RowSink<'_>) -> Result<()> {
        rows_one_by_one(self, span, player, budget, sink)
    }

    /// The values of a built-in heap game in normal play.
    fn heap_sequence(&mut self) -> Option<&mut dyn HeapSequence> {
        None
    }

    /// [`HeapSequence::period`], or an error for a game without [`Self::heap_sequence`].
    fn period(&mut self, to: Option<u64>, budget: &Budget) -> Result<Period> {
        self.heap_sequence()
            .ok_or_else(|| {
                Error::invalid("proving a period needs subtraction:SET, octal:CODE or grundys-game, in normal play")
            })?
            .period(to, budget)
    }

    fn sampling(&self) -> Sampling {
        Sampling::default()
    }

    /// A random start. `size` runs from 1 upward, and a larger size may give a larger start.
    fn sample(&mut self, _size: u64, _rng: &mut Rng, _budget: &Budget) -> Result<Start> {
        Err(Error::invalid("this game cannot make up positions"))
    }

    /// `None` where only [`Self::sample`] knows them.
    fn judge_limits(&self) -> Option<JudgeLimits> {
        None
    }

    /// A random case of a judge's input. Unlike a sample, it varies the settings that the format holds.
    fn test_case(&mut self, size: u64, _aim: Aim, rng: &mut Rng, budget: &Budget) -> Result<Start> {
        self.sample(size, rng, budget)
    }

    /// Valid cases that are strictly simpler than a test case, the boldest cuts first.
    /// `None` where a case is shrunk through the random choices that made it.
    fn simpler(&self, _case: &Start) -> Result<Option<Starts>> {
        Ok(None)
    }

    /// A judge's whole input that holds these cases, which came from [`Self::test_case`] or [`Self::simpler`].
    fn write(&mut self, _starts: &[Start], _budget: &Budget) -> Result<String> {
        Err(Error::invalid("this game cannot write a judge's input"))
    }
}

/// The default [`Game::table`]: evaluates each point in turn.
pub fn rows_one_by_one<G: Game + ?Sized>(
    game: &mut G,
    span: &Span,
    player: Player,
    budget: &Budget,
    sink: &mut RowSink<'_>,
) -> Result<()> {
    let progress = budget.progress("positions", span.count());
    let mut start = Start::at(0).with_player(player);
    for point in span.points() {
        budget.check()?;
        start.parts[0] = point.into();
        sink(Rows::Mixed(&[game.evaluate(&start, budget)?]))?;
        progress.advance(1);
    }
    Ok(())
}
