//! What can be asked of any game: through a capability where the game has it, and else from the four basics.

use grundy_budget::Metered;
use grundy_text::quote;

use crate::{Answer, Budget, Error, Game, Move, Need, Player, Position, Result, Row, RowSink, Rows, Span, Start};

/// How many moves are looked through for one that is given by its name.
pub const MOVES_SEARCHED_BY_NAME: usize = 100_000;

impl dyn Game + '_ {
    /// Who wins, with a best move.
    pub fn solve(&mut self, start: &Start, budget: &Budget) -> Result<Answer> {
        self.answer(start, Need::All, budget)
    }

    /// Who wins, for callers that need no move.
    pub fn evaluate(&mut self, start: &Start, budget: &Budget) -> Result<Row> {
        Ok(Row::from(&self.answer(start, Need::Value, budget)?))
    }

    /// What to play, even in a lost game. `None` only when there is no legal move.
    pub fn reply(&mut self, start: &Start, budget: &Budget) -> Result<Option<Move>> {
        match self.answer(start, Need::Reply, budget)?.best_move {
            None => Ok(self.moves(start, 1, budget)?.pop()),
            best => Ok(best),
        }
    }

    pub fn solve_all(&mut self, starts: &[Start], budget: &Budget) -> Result<Vec<Answer>> {
        match self.as_batch() {
            Some(batch) => batch.answer_all(starts, Need::All, budget),
            None => starts.iter().map(|start| budget.check().and_then(|()| self.solve(start, budget))).collect(),
        }
    }

    /// What the judge prints for the case at `index`, given its answer.
    pub fn verdict(&mut self, start: &Start, answer: &Answer, index: usize, budget: &Budget) -> Result<String> {
        match self.as_judge() {
            Some(judge) => judge.verdict(start, answer, index, budget),
            None => Ok(answer.winner.word().to_owned()),
        }
    }

    /// What the judge prints for each case, without the work that the words do not need.
    pub fn judge(&mut self, starts: &[Start], budget: &Budget) -> Result<Vec<String>> {
        let need = self.as_judge().map_or(Need::Value, |judge| judge.need());
        let batch = self.as_batch().map(|batch| batch.answer_all(starts, need, budget)).transpose()?;
        let mut answers = batch.into_iter().flatten();
        // Each case is worded as soon as it is solved, while the game still has that case's settings loaded.
        let verdict = |(index, start)| {
            budget.check()?;
            let answer = answers.next().map_or_else(|| self.answer(start, need, budget), Ok)?;
            self.verdict(start, &answer, index, budget)
        };
        starts.iter().enumerate().map(verdict).collect()
    }

    /// Gives `sink` a row for every point of `span`, in order.
    pub fn table(&mut self, span: &Span, player: Player, budget: &Budget, sink: &mut RowSink<'_>) -> Result<()> {
        if let Some(sequence) = self.as_heap_sequence() {
            return sequence.table(span, budget, sink);
        }
        let progress = budget.progress("positions", span.count());
        let mut start = Start::at(0).with_player(player);
        for point in span.points() {
            budget.check()?;
            start.parts[0] = point.into();
            sink(Rows::Mixed(&[self.evaluate(&start, budget)?]))?;
            progress.advance(1);
        }
        Ok(())
    }

    /// The legal move in one part that a player typed. It accepts at least every move's `text`.
    pub fn find_move(&mut self, start: &Start, part: usize, text: &str, budget: &Budget) -> Result<Move> {
        if let Some(reader) = self.as_move_reader() {
            return reader.read_move(start, part, text);
        }
        let mut moves = self.moves(&start.alone(part), MOVES_SEARCHED_BY_NAME, budget)?;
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

    /// One part as lines of fixed-width text.
    pub fn draw(&self, part: &Position) -> Vec<String> {
        self.as_drawing().map_or_else(|| plain_lines(part), |drawing| drawing.draw(part))
    }
}

fn plain_lines(part: &Position) -> Vec<String> {
    match part {
        Position::Tuple(rows) if rows.len() > 1 && rows.iter().all(|row| matches!(row, Position::Text(_))) => {
            rows.iter().flat_map(plain_lines).collect()
        }
        Position::Text(text) if !text.is_empty() => vec![text.clone()],
        _ => vec![part.to_string()],
    }
}
