//! Says of each legal move whether it wins, loses or draws, and which values it leaves.

use std::collections::HashMap;

use grundy_budget::Reservation;
use grundy_engine::{Answer, Budget, Ending, Game, Move, MoveResult, Nimber, Position, Result, Start, Winner};
use serde::Serialize;
use ts_rs::TS;

use crate::Played;
use crate::scene::Sequel;

/// However many parts there are, no more moves than this are rated.
const MOST_RATED: usize = 20_000;
/// How many moves past the limit are looked through for wins, where Grundy values make that cheap.
const SEARCHED_FOR_WINS: usize = 2000;

/// Which moves to rate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Listing {
    /// So many of each part.
    pub limit: usize,
    /// And up to so many later ones that win.
    pub wins: usize,
    /// Whether the moves are to be drawn.
    pub figures: bool,
}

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
    /// One for each move, if they are to be drawn.
    pub sequels: Vec<Sequel>,
}

pub(crate) fn result_by_points(lead: i128) -> Ending {
    Ending::for_mover(Winner::of_score(lead.signum() as i64))
}

impl Ratings {
    pub fn pictures_only(game: &mut Game, start: &Start, budget: &Budget) -> Result<Self> {
        let parts = game.pictures(start, budget)?.into_iter().map(|lines| Part { lines, grundy: None, more: false });
        Ok(Self { parts: parts.collect(), moves: Vec::new(), sequels: Vec::new() })
    }

    /// `lead` is how many points the mover is ahead so far. `best` is a best move, with only its own part's pieces.
    pub fn new(
        game: &mut Game,
        start: &Start,
        (answer, best): (&Answer, Option<&(Played, Move)>),
        lead: i128,
        listing: Listing,
        budget: &Budget,
    ) -> Result<Self> {
        let Self { mut parts, mut moves, mut sequels } = Self::pictures_only(game, start, budget)?;
        let at_once = game.part_values(start, budget)?;
        let mut memory = Reservation::new("the list of moves");
        let mut rater = Rater { game, start, total: answer.grundy, lead, budget };
        let mut list = |moves: &mut Vec<RatedMove>, rated: RatedMove, candidate: &Move| {
            moves.push(rated);
            sequels.extend(listing.figures.then(|| match candidate.ends {
                Some(_) => Sequel::End(candidate.text.clone()),
                None => Sequel::Pieces(candidate.to.clone()),
            }));
            let kept = if listing.figures { grundy_model::move_footprint(candidate) } else { 8 * candidate.to.len() };
            memory.grow(size_of::<RatedMove>() + candidate.text.len() + kept, budget)
        };
        let seeks_wins = listing.wins > 0 && answer.winner == Winner::First;
        let mut searchable = if seeks_wins && answer.grundy.is_some() { SEARCHED_FOR_WINS } else { 0 };
        for (index, part) in parts.iter_mut().enumerate() {
            let known = at_once.as_ref().map(|values| &values[index]);
            part.grundy = match known {
                Some(known) => Some(known.whole),
                None => rater.value(&start.parts[index])?,
            };
            let (first, limit) = (moves.len(), listing.limit.min(MOST_RATED.saturating_sub(moves.len())));
            let candidates = rater.game.moves(&start.alone(index), limit + searchable + 1, budget)?;
            part.more = candidates.len() > limit;
            let mut namesakes: HashMap<&str, usize> = HashMap::new();
            for (number, candidate) in candidates.iter().take(limit + searchable).enumerate() {
                budget.check()?;
                let nth = *namesakes.entry(&candidate.text).and_modify(|count| *count += 1).or_default();
                let values = match known {
                    Some(known) => Some(known.after_moves[number].clone()),
                    None => rater.values(candidate)?,
                };
                let played = Played { part: index, text: candidate.text.clone(), nth };
                let rated = rater.rate(played, candidate, part.grundy, values)?;
                if number < limit || rated.result == Ending::Win {
                    list(&mut moves, rated, candidate)?;
                }
                searchable -= usize::from(number >= limit);
                if moves.len() - first >= limit.saturating_add(listing.wins) {
                    break;
                }
            }
            let is_unlisted =
                |played: &Played| played.part == index && moves[first..].iter().all(|it| it.played != *played);
            if let Some((played, best)) = best.filter(|(played, _)| seeks_wins && is_unlisted(played)) {
                let values = rater.values(best)?;
                list(&mut moves, rater.rate(played.clone(), best, part.grundy, values)?, best)?;
            }
        }
        Ok(Self { parts, moves, sequels })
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
