//! What can be asked of any game: through a capability where the game has it, and else from the four basics.

use grundy_budget::{Metered, Reservation};
use grundy_text::quote;

use crate::{
    Answer, AnswerSink, Budget, Ending, Error, Explanation, Game, Goal, Move, MoveResult, Need, Player, Position,
    Result, Row, RowSink, Rows, Solved, Span, Start, Winner,
};

/// How many moves are looked through for one that is given by its name.
pub const MOVES_SEARCHED_BY_NAME: usize = 100_000;

/// How many moves of one start are given their results.
const MOST_RESULTS: usize = 100_000;

const HAS_A_JUDGE: &str = "the caller saw a judge";

impl dyn Game + '_ {
    /// Who wins, with a best move.
    pub fn solve(&mut self, start: &Start, budget: &Budget) -> Result<Answer> {
        self.answer(start, Goal::ALL, budget)
    }

    /// Who wins, for callers that need no move.
    pub fn evaluate(&mut self, start: &Start, budget: &Budget) -> Result<Row> {
        Ok(Row::from(&self.answer(start, Goal::Row, budget)?))
    }

    /// What to play, even in a lost game. `None` only when there is no legal move.
    pub fn reply(&mut self, start: &Start, budget: &Budget) -> Result<Option<Move>> {
        match self.answer(start, Goal::Reply, budget)?.best_move {
            None => Ok(self.moves(start, 1, budget)?.pop()),
            best => Ok(best),
        }
    }

    /// Exactly what is needed.
    pub fn solve_for(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Answer> {
        Ok(need.trim(self.answer(start, Goal::Answer(need), budget)?))
    }

    pub fn explain_for(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        let mut explanation = self.explain(start, need, budget)?;
        explanation.answer = need.trim(explanation.answer);
        Ok(explanation)
    }

    /// Everything if that is quick, and else a best move.
    pub fn advise(&mut self, start: &Start, budget: &Budget) -> Result<Answer> {
        let answer = self.answer(start, Goal::Reply, budget)?;
        Ok(if answer.winner == Winner::Second && answer.score.is_none() { answer.with_move(None) } else { answer })
    }

    pub fn result_of(&mut self, start: &Start, played: Move, budget: &Budget) -> Result<MoveResult> {
        if let Some(result) = played.ends {
            return Ok(MoveResult { played, result, score: None });
        }
        let need = if self.convention().scoring { Need::Value } else { Need::Winner };
        let left = self.solve_for(&start.after(&played), need, budget)?;
        let sign = if played.again { 1 } else { -1 };
        let score = left.score.map(|score| i128::from(played.points) + sign * i128::from(score));
        let result = match score {
            Some(score) => Ending::for_mover(Winner::of_score(score.signum() as i64)),
            None if played.again => Ending::for_mover(left.winner),
            None => Ending::for_last_mover(left.winner),
        };
        Ok(MoveResult { played, result, score })
    }

    /// Every legal move with its result.
    pub fn all_moves(&mut self, start: &Start, budget: &Budget) -> Result<Vec<MoveResult>> {
        let moves = self.moves_to_rate(start, budget)?;
        let progress = budget.progress("moves", moves.len() as u64);
        let rate = |played| {
            budget.check()?;
            self.result_of(start, played, budget).inspect(|_| progress.advance(1))
        };
        moves.into_iter().map(rate).collect()
    }

    fn moves_to_rate(&mut self, start: &Start, budget: &Budget) -> Result<Vec<Move>> {
        let moves = self.moves(start, MOST_RESULTS + 1, budget)?;
        if moves.len() > MOST_RESULTS {
            let message = format!("the position has over {MOST_RESULTS} moves, which is too many to list");
            return Err(Error::limit(message).with_hint("ask for one best move, not for all moves or `winning_moves`"));
        }
        Ok(moves)
    }

    /// Every move that wins. So that a long sum stays cheap, each leads to what is left of its own part alone.
    pub fn winning_moves(&mut self, start: &Start, budget: &Budget) -> Result<Vec<Move>> {
        let value = |game: &mut Self, start: &Start| Ok(game.solve_for(start, Need::Value, budget)?.grundy);
        let total = if start.parts.len() > 1 { value(self, start)? } else { None };
        let (mut winning, mut memory) = (Vec::new(), Reservation::new("the winning moves"));
        for part in 0..start.parts.len() {
            let alone = start.alone(part);
            let wanted = total.map_or(Ok(None), |total| value(self, &alone).map(|own| Some(own?.0 ^ total.0)))?;
            for played in self.moves_to_rate(&alone, budget)? {
                let is_plain = wanted.is_some() && played.ends.is_none() && !played.again;
                let wins = match if is_plain { value(self, &alone.after(&played))? } else { None } {
                    Some(left) => Some(left.0) == wanted,
                    None => self.result_of(start, played.clone().within(start, part), budget)?.result == Ending::Win,
                };
                if wins {
                    memory.grow(2 * move_footprint(&played), budget)?;
                    winning.push(Move { part, ..played });
                }
            }
        }
        Ok(winning)
    }

    /// The least that the judge's words need.
    pub fn judges_need(&mut self) -> Need {
        self.as_judge().map_or(Need::Winner, |judge| judge.need())
    }

    /// Only what the judge's words need.
    pub fn solve_as_judged(&mut self, start: &Start, budget: &Budget) -> Result<Answer> {
        let need = self.judges_need();
        self.solve_for(start, need, budget)
    }

    pub fn solve_all(&mut self, starts: &[Start], need: Need, budget: &Budget) -> Result<Vec<Answer>> {
        if let Some(batch) = self.as_batch() {
            let mut answers = Vec::with_capacity(starts.len());
            batch.answer_each(starts, need, budget, &mut |answer| {
                answers.push(need.trim(answer));
                Ok(())
            })?;
            return Ok(answers);
        }
        let mut memory = budget.reserve((starts.len() * size_of::<Answer>()) as u64, "the answers")?;
        for_each_case(starts, budget, |index| {
            let answer = self.solve_for(&starts[index], need, budget)?;
            memory.grow(answer.best_move.as_ref().map_or(0, move_footprint), budget).map(|()| answer)
        })
    }

    /// Like [`Self::solve_all`], but keeps no answer unless the cases are best solved out of order.
    pub fn solve_each(
        &mut self,
        starts: &[Start],
        need: Need,
        budget: &Budget,
        sink: &mut AnswerSink<'_>,
    ) -> Result<()> {
        if let Some(batch) = self.as_batch() {
            return batch.answer_each(starts, need, budget, &mut |answer| sink(need.trim(answer)));
        }
        if !crate::shared::grouped(starts).is_sorted() {
            return self.solve_all(starts, need, budget)?.into_iter().try_for_each(sink);
        }
        starts.iter().try_for_each(|start| {
            budget.check()?;
            sink(self.solve_for(start, need, budget)?)
        })
    }

    /// What the judge prints for the case at `index`, given its answer.
    pub fn verdict(&mut self, start: &Start, answer: &Answer, index: usize, budget: &Budget) -> Result<String> {
        if self.as_judge().is_none() {
            return Ok(answer.winner.word().to_owned());
        }
        let case = self.solved(start, answer.clone(), budget)?;
        self.as_judge().expect(HAS_A_JUDGE).verdict(&case, index, budget)
    }

    /// Whether the judge's words may depend on this field of a rule file's `result`.
    pub fn judge_reads(&mut self, field: &str) -> bool {
        self.as_judge().is_some_and(|judge| judge.reads(field))
    }

    fn solved<'a>(&mut self, start: &'a Start, answer: Answer, budget: &Budget) -> Result<Solved<'a>> {
        let is_wanted = answer.winner == Winner::First && self.judge_reads("winning_moves");
        let winning_moves = if is_wanted { self.winning_moves(start, budget)? } else { Vec::new() };
        Ok(Solved { start, answer, winning_moves })
    }

    fn whole_output(&mut self, starts: &[Start], need: Need, budget: &Budget) -> Result<String> {
        let mut memory = budget.reserve((starts.len() * size_of::<Solved<'_>>()) as u64, "the answers")?;
        let solved = for_each_case(starts, budget, |index| {
            let answer = self.solve_for(&starts[index], need, budget)?;
            let case = self.solved(&starts[index], answer, budget)?;
            let moves = case.winning_moves.iter().chain(&case.answer.best_move);
            memory.grow(moves.map(move_footprint).sum(), budget).map(|()| case)
        })?;
        self.as_judge().expect(HAS_A_JUDGE).whole_output(&solved, budget)
    }

    /// What the judge prints for each case, or as one text if that spans them. By default, the answers hold the least that the words need.
    pub fn judge(&mut self, starts: &[Start], need: Option<Need>, budget: &Budget) -> Result<Vec<String>> {
        let need = need.unwrap_or_else(|| self.judges_need());
        if self.as_judge().is_some_and(|judge| judge.spans(starts)) {
            return Ok(vec![self.whole_output(starts, need, budget)?]);
        }
        if self.as_batch().is_some() {
            let answers = self.solve_all(starts, need, budget)?;
            return for_each_case(starts, budget, |index| self.verdict(&starts[index], &answers[index], index, budget));
        }
        // Each case is worded as soon as it is solved, while the game still has that case's settings loaded.
        let mut memory = Reservation::new("the answers");
        for_each_case(starts, budget, |index| {
            let answer = self.solve_for(&starts[index], need, budget)?;
            let verdict = self.verdict(&starts[index], &answer, index, budget)?;
            memory.grow(2 * verdict.len(), budget).map(|()| verdict)
        })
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
        Ok(moves.swap_remove(index).within(start, part))
    }

    /// Each part as lines of fixed-width text, by the game's own code if it has any.
    pub fn pictures(&mut self, start: &Start, budget: &Budget) -> Result<Vec<Vec<String>>> {
        let picture = |part| {
            let own = self.as_illustration().map_or(Ok(None), |own| own.picture(start, part, budget))?;
            Ok(own.unwrap_or_else(|| self.draw(part)))
        };
        start.parts.iter().map(picture).collect()
    }

    /// One part as lines of fixed-width text.
    pub fn draw(&self, part: &Position) -> Vec<String> {
        self.as_drawing().map_or_else(|| plain_lines(part), |drawing| drawing.draw(part))
    }
}

/// About how many bytes a move takes.
pub fn move_footprint(played: &Move) -> usize {
    size_of::<Move>() + played.text.len() + played.to.iter().map(|part| part.footprint() + 48).sum::<usize>()
}

/// The results come in the order of the starts, though the work may not.
pub fn for_each_case<T>(starts: &[Start], budget: &Budget, mut work: impl FnMut(usize) -> Result<T>) -> Result<Vec<T>> {
    let mut results: Vec<_> = starts.iter().map(|_| None).collect();
    for index in crate::shared::grouped(starts) {
        budget.check()?;
        results[index] = Some(work(index)?);
    }
    Ok(results.into_iter().map_while(|result| result).collect())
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
