//! Says of each legal move whether it wins, loses or draws, and which values it leaves.

use std::collections::HashMap;

use grundy_budget::Reservation;
use grundy_engine::{Answer, Budget, Ending, Game, Move, MoveResult, Nimber, Position, Result, Start, Winner};
use serde::Serialize;
use ts_rs::TS;

use crate::Played;

/// However many parts there are, no more moves than this are rated.
const MOST_RATED: usize = 20_000;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Part {
    /// The part as fixed-width text.
    pub lines: Vec<String>,
    pub grundy: Option<Nimber>,
    /// Whether it has moves that are not listed.
    pub more: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RatedMove {
    #[serde(flatten)]
    pub played: Played,
    /// For the mover, with best play afterwards.
    pub result: Ending,
    /// The Grundy values of the pieces that take the part's place.
    pub values: Option<Vec<Nimber>>,
    /// The Grundy value of the whole position afterwards.
    pub grundy: Option<Nimber>,
    /// The mover's points minus the other's, from this move on.
    pub score: Option<i128>,
    pub ends: Option<Ending>,
}

pub(crate) struct Ratings {
    pub parts: Vec<Part>,
    pub moves: Vec<RatedMove>,
}

pub(crate) fn result_by_points(lead: i128) -> Ending {
    Ending::for_mover(Winner::of_score(lead.signum() as i64))
}

impl Ratings {
    pub fn pictures_only(game: &mut Game, start: &Start, budget: &Budget) -> Result<Self> {
        let parts = game.pictures(start, budget)?.into_iter().map(|lines| Part { lines, grundy: None, more: false });
        Ok(Self { parts: parts.collect(), moves: Vec::new() })
    }

    /// `lead` is how many points the mover is ahead so far.
    pub fn new(
        game: &mut Game,
        start: &Start,
        answer: &Answer,
        lead: i128,
        limit: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let Self { mut parts, mut moves } = Self::pictures_only(game, start, budget)?;
        let at_once = game.part_values(start, budget)?;
        let mut memory = Reservation::new("the list of moves");
        let mut rater = Rater { game, start, total: answer.grundy, lead, budget };
        for (index, part) in parts.iter_mut().enumerate() {
            let known = at_once.as_ref().map(|values| &values[index]);
            part.grundy = match known {
                Some(known) => Some(known.whole),
                None => rater.value(&start.parts[index])?,
            };
            let limit = limit.min(MOST_RATED - moves.len());
            let listed = rater.game.moves(&start.alone(index), limit + 1, budget)?;
            part.more = listed.len() > limit;
            let mut namesakes: HashMap<&str, usize> = HashMap::new();
            for (number, candidate) in listed.iter().take(limit).enumerate() {
                budget.check()?;
                memory.grow(size_of::<RatedMove>() + candidate.text.len() + 8 * candidate.to.len(), budget)?;
                let nth = *namesakes.entry(&candidate.text).and_modify(|count| *count += 1).or_default();
                let values = match known {
                    Some(known) => Some(known.after_moves[number].clone()),
                    None => rater.values(candidate)?,
                };
                let played = Played { part: index, text: candidate.text.clone(), nth };
                moves.push(rater.rate(played, candidate, part.grundy, values)?);
            }
        }
        Ok(Self { parts, moves })
    }
}

struct Rater<'a> {
    game: &'a mut Game,
    start: &'a Start,
    total: Option<Nimber>,
    lead: i128,
    budget: &'a Budget,
}

impl Rater<'_> {
    /// `None` where Grundy values do not decide the whole position.
    fn value(&mut self, piece: &Position) -> Result<Option<Nimber>> {
        if self.total.is_none() {
            return Ok(None);
        }
        Ok(self.game.evaluate(&self.start.with_parts(vec![piece.clone()]), self.budget)?.grundy)
    }

    fn values(&mut self, candidate: &Move) -> Result<Option<Vec<Nimber>>> {
        if self.total.is_none() || candidate.ends.is_some() {
            return Ok(None);
        }
        candidate.to.iter().map(|piece| self.value(piece)).collect()
    }

    /// `candidate` is a move in its part alone, whose value is `before`.
    fn rate(
        &mut self,
        played: Played,
        candidate: &Move,
        before: Option<Nimber>,
        values: Option<Vec<Nimber>>,
    ) -> Result<RatedMove> {
        let by_xor = self.total.zip(before).zip(values.as_ref());
        let grundy =
            by_xor.map(|((total, before), values)| values.iter().fold(total ^ before, |sum, &value| sum ^ value));
        let (result, score) = match (candidate.ends, grundy) {
            (Some(ending), _) => (ending, None),
            (None, Some(value)) => (Ending::for_last_mover(value.winner()), None),
            (None, None) => {
                let mut whole = Move::in_part(self.start, played.part, candidate.to.clone(), String::new());
                (whole.points, whole.again) = (candidate.points, candidate.again);
                let MoveResult { result, score, .. } = self.game.result_of(self.start, whole, self.budget)?;
                (score.map_or(result, |score| result_by_points(self.lead + score)), score)
            }
        };
        Ok(RatedMove { played, result, values, grundy, score, ends: candidate.ends })
    }
}
