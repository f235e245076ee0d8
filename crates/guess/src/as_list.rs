//! Sums of numbers whose parts do not add up, as in misère play.

use grundy_model::{
    Answer, Budget, Convention, Error, Explanation, Game, Goal, Literals, Move, Need, Position, Result, Rng, Sampler,
    Start, offers,
};
use itertools::Itertools;

/// The game in which a position is the sorted tuple of the parts of a sum in another game.
pub struct AsList<'a>(pub &'a mut dyn Game);

/// `None` unless all the parts are numbers.
pub fn as_list(parts: &[Position]) -> Option<Position> {
    parts.iter().all(|part| matches!(part, Position::Int(_))).then(|| Position::tuple(parts.iter().cloned().sorted()))
}

fn list_of(parts: &[Position]) -> Result<Position> {
    as_list(parts).ok_or_else(|| Error::invalid("a part is no number"))
}

fn sum_of(start: &Start) -> Result<Start> {
    match &start.parts[..] {
        [Position::Tuple(parts)] => Ok(start.with_parts(parts.clone())),
        _ => Err(Error::invalid("a position is no list of parts")),
    }
}

impl Game for AsList<'_> {
    fn convention(&self) -> Convention {
        self.0.convention()
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        let mut moves = self.0.moves(&sum_of(start)?, limit, budget)?;
        for played in moves.iter_mut().filter(|played| played.ends.is_none()) {
            (played.to, played.part) = (vec![list_of(&played.to)?], 0);
        }
        Ok(moves)
    }

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        Ok(self.0.answer(&sum_of(start)?, goal, budget)?.with_move(None))
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        self.0.explain(&sum_of(start)?, need, budget)
    }

    fn as_literals(&mut self) -> Option<&mut dyn Literals> {
        self.0.as_literals()
    }

    offers!(as_sampler: Sampler);
}

impl Sampler for AsList<'_> {
    /// A game's own samples show how low a part can be. They may all have as many parts, or there may be none.
    fn sample(&mut self, size: u64, rng: &mut Rng, budget: &Budget) -> Result<Start> {
        let (count, mut parts) = (1 + rng.below(1 + size.min(5) as usize), Vec::new());
        for _ in 0..count {
            match self.0.as_sampler() {
                Some(sampler) => parts.extend(sampler.sample(size, rng, budget)?.parts.pop()),
                None => parts.push(Position::Int(rng.between(0, 2 * size.min(1000) as i64))),
            }
        }
        list_of(&parts).map(Start::at)
    }
}
