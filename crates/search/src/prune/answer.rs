//! Answers a question that needs less than everything, by the cheapest method that turns out to work.

use grundy_budget::Metered;
use grundy_model::{Answer, Budget, Ending, ErrorKind, Goal, Need, Nimber, Player, Result, Start, Winner};
use hashbrown::HashMap;

use super::alpha_beta::{AlphaBeta, Test, Witness};
use super::bounds::{Bounds, UNBOUNDED};
use super::context::encode;
use super::crew::{Crew, Pruner};
use super::knowledge::Ask;
use super::nimbers::NimberSearch;
use super::{Halt, Halting, Ordering, Tuning};
use crate::best_move::first_move_where;
use crate::method::Pruning;
use crate::move_list::Target;
use crate::solver::{Solver, attempt, keys_of};
use crate::{Encoding, Rules};

/// Once the exhaustive methods have filled the memory, a proof is sought near the start for a step to this many bytes.
const BYTES_A_STEP: u64 = 16;
/// After this many tests that each move a bound a little, the range is halved instead.
const SMALL_STEPS: u32 = 6;

/// The pruned searches of one game, each made when it is first needed.
#[derive(Default)]
pub(crate) struct Pruners {
    pub tuning: Tuning,
    bounds: Option<Box<Pruner<AlphaBeta>>>,
    nimbers: Option<Box<Pruner<NimberSearch>>>,
}

/// How an answer was found, if not by the exhaustive methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Bounds(Ordering),
    Nimbers,
    Nearby,
    /// The canonical forms of the parts.
    Values,
    Smith,
}

impl Solver {
    pub(crate) fn answer_pruned(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        need: Need,
        budget: &Budget,
    ) -> Result<(Answer, Option<Proof>)> {
        let goal = if need == Need::Move { Goal::ALL } else { Goal::Row };
        if let Some(found) = self.by_values_again(rules, start, need, budget)? {
            return Ok(found);
        }
        let (nearby_steps, free) = (self.pruners.tuning.nearby_steps, budget.memory_left());
        let steps =
            self.pruners.tuning.exhaustive_steps_for(start, rules.convention()) / self.cost_of_a_step(rules, start);
        let probe = |share: &Budget| self.answer_exhaustively(rules, start, goal, share);
        if let Some(answer) = attempt(steps, budget, probe)? {
            return Ok((answer, None));
        }
        let (parts, convention) = (keys_of(rules, start, budget)?, rules.convention());
        let need = if need == Need::Value && self.has_no_grundy_value(&parts) { Need::Winner } else { need };
        if budget.memory_left() < free / 2 {
            self.renew(rules, budget)?;
        }
        if let Some(found) = self.race_values(rules, start, need, budget)? {
            return Ok(found);
        }
        if let Some(found) = self.prune(rules, start, need, budget)? {
            return Ok(found);
        }
        // A value must wait for the exhaustive methods, unless they can find none.
        let may_stop_early = !convention.scoring && (need != Need::Value || convention != Default::default());
        if may_stop_early
            && !self.facts.ends
            && let Some(answer) = self.nearby(rules, start, need, nearby_steps, budget)?
        {
            return Ok((answer, Some(Proof::Nearby)));
        }
        match self.answer_unpruned(rules, start, (goal, false), budget) {
            Err(limit) if limit.kind() == ErrorKind::Limit && !convention.scoring && budget.check().is_ok() => {
                self.renew(rules, budget)?;
                let steps = if may_stop_early { budget.max_memory() / BYTES_A_STEP } else { 0 };
                Ok((self.nearby(rules, start, need, steps, budget)?.ok_or(limit)?, Some(Proof::Nearby)))
            }
            found => found.inspect(|_| self.facts.ends = true),
        }
    }

    /// `None` if the game turns out not to suit either search.
    pub(crate) fn prune(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        need: Need,
        budget: &Budget,
    ) -> Result<Option<(Answer, Option<Proof>)>> {
        self.facts.lacks_nimbers = false;
        while let Some(method) = Pruning::choose(rules.convention(), start.parts.len(), need, self.facts) {
            let found = match method {
                Pruning::Nimbers => self.by_nimbers(rules, start, need, budget).map(|answer| (answer, Proof::Nimbers)),
                Pruning::Bounds { until_split } => self.by_bounds(rules, start, (need, until_split), budget),
            };
            match found {
                // Where play can come back here, only the quickest win is sure to finish the game.
                Ok((Answer { winner: Winner::First, best_move: Some(ref best), .. }, _))
                    if best.ends.is_none() && self.returns_to(rules, start, best, budget)? =>
                {
                    self.facts.cycles = true;
                }
                Ok((answer, proof)) => return Ok(Some((answer, Some(proof)))),
                Err(Halt::Wasteful) => {
                    let goal = if need == Need::Move { Goal::ALL } else { Goal::Row };
                    match self.answer_exhaustively(rules, start, goal, budget) {
                        Err(limit) if limit.kind() == ErrorKind::Limit && budget.check().is_ok() => {
                            self.renew(rules, budget)?
                        }
                        answer => return answer.map(|answer| Some((answer, None))),
                    }
                    self.facts.must_prune = true;
                }
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::Splits) => self.facts.splits_met_by_pruning = true,
                Err(Halt::LacksNimbers) => self.facts.lacks_nimbers = true,
                Err(Halt::Vast) => self.facts.vast = true,
            }
        }
        (self.pruners.bounds, self.pruners.nimbers) = (None, None);
        Ok(None)
    }

    /// Narrows the start's bounds by one test after another, until they say what was asked (Plaat's MTD).
    fn by_bounds(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        (need, until_split): (Need, bool),
        budget: &Budget,
    ) -> Halting<(Answer, Proof)> {
        let (convention, Pruners { tuning, bounds: kept, .. }) = (rules.convention(), &mut self.pruners);
        let mut pruner = match kept.take() {
            Some(pruner) => pruner,
            None => Box::new(Pruner::new(AlphaBeta::new(convention, tuning), tuning, budget)?),
        };
        pruner.search.halts_at_sums = until_split;
        pruner.search.revisits.take_if(|_| self.facts.must_prune);
        let (mut bounds, side) = (pruner.search.unknown, if convention.partizan { start.player } else { Player::Zero });
        let mut crew = Crew::new(self, rules, &mut pruner, budget);
        let (mut target, mut tests, mut witness) = (1, 0, None);
        while bounds.low < bounds.high && !(need == Need::Winner && (bounds.low > 0 || bounds.high < 0)) {
            let verdict = crew.ask(start, Test { side, target })?;
            (bounds, witness) = (bounds.within(verdict.bounds), verdict.witness.or(witness));
            tests += 1;
            target = match (bounds.low, bounds.high) {
                (low, UNBOUNDED) if tests > SMALL_STEPS => 2 * low,
                (low, high) if tests > SMALL_STEPS && low == -UNBOUNDED => 2 * high,
                (low, high) if tests > SMALL_STEPS => low + (high - low + 1) / 2,
                (_, high) if high < target => high,
                (low, _) => low + 1,
            };
        }
        // A test that fails may also raise the lower bound, and then names no move.
        if need == Need::Move && (convention.scoring || bounds.low == 0) {
            witness = crew.ask(start, Test { side, target: bounds.low })?.witness;
        }
        drop(crew);
        let proof = Proof::Bounds(pruner.search.ordering);
        self.pruners.bounds = Some(pruner);
        let mut answer = Answer::new(Winner::of_score(if bounds.low > 0 { 1 } else { bounds.high.into() }));
        answer.score = (convention.scoring && bounds.low == bounds.high).then_some(bounds.low.into());
        let Some(witness) = witness.filter(|_| need == Need::Move) else { return Ok((answer, proof)) };
        let best = first_move_where(rules, start, budget, |rules, at, (turn, target)| match (&witness, target) {
            (Witness::Ending(bounds), Target::End(ending)) => Ok(*bounds == Bounds::of_ending(ending)),
            (Witness::To(own, bytes), Target::Parts(pieces)) if *own == turn => {
                let states = self.sums.states_after(rules, at, pieces, budget)?;
                Ok(states.iter().any(|state| is_encoded_by(rules, self.sums.parts_of(state), bytes)))
            }
            _ => Ok(false),
        });
        Ok((answer.with_move(best?), proof))
    }

    fn by_nimbers(&mut self, rules: &mut impl Rules, start: &Start, need: Need, budget: &Budget) -> Halting<Answer> {
        let Pruners { tuning, nimbers: kept, .. } = &mut self.pruners;
        // Endings that an earlier start met may be out of this one's reach.
        let mut pruner = match kept.take().filter(|kept| need != Need::Value || !kept.search.has_met_endings()) {
            Some(pruner) => pruner,
            None => Box::new(Pruner::new(NimberSearch::new(tuning), tuning, budget)?),
        };
        let (answer, aim) = nim_sum(&mut Crew::new(self, rules, &mut pruner, budget), start, need)?;
        self.pruners.nimbers = Some(pruner);
        let Some((moved, left)) = aim.filter(|_| need == Need::Move) else { return Ok(answer) };
        let best = first_move_where(rules, start, budget, |rules, (_, part), (_, target)| {
            Ok(match (&left, target) {
                (None, Target::End(ending)) => ending == Ending::Win,
                (Some(bytes), Target::Parts(pieces)) => part == moved && is_encoded_by(rules, pieces, bytes),
                _ => false,
            })
        });
        Ok(answer.with_move(best?))
    }
}

fn is_encoded_by(rules: &dyn Rules, parts: &[u64], bytes: &[u8]) -> bool {
    let mut encoding = Encoding::default();
    encode(rules, parts, &mut encoding);
    encoding.bytes() == bytes
}

/// A winning move: its part, and the encoding of the pieces that it leaves, unless it wins at once.
type Aim = (usize, Option<Vec<u8>>);

/// Values all parts but the largest, and asks of that one only what is needed.
fn nim_sum(crew: &mut Crew<'_, NimberSearch>, start: &Start, need: Need) -> Halting<(Answer, Option<Aim>)> {
    let mut largest = None;
    for (index, part) in start.parts.iter().enumerate() {
        let known = crew.alone(|search, context| {
            let state = context.rules.key(part, context.budget)?.0;
            context.node(state).and_then(|node| search.measure(context, node))
        })?;
        if known.wins_at_once() {
            return Ok((Answer::new(Winner::First), Some((index, None))));
        }
        largest = largest.max(Some((known.size(), index)));
    }
    let Some((_, largest)) = largest else { return Ok((Answer::of_value(Nimber(0)), None)) };
    // The table may forget a value, and a long sum repeats its parts.
    let mut valued = HashMap::new();
    let mut value_of = |crew: &mut Crew<'_, NimberSearch>, part: usize| -> Halting<u32> {
        if let Some(&value) = valued.get(&start.parts[part]) {
            return Ok(value);
        }
        let value = crew.ask(&start.alone(part), Ask::Value)?.known.value().expect("no part can be won at once");
        valued.insert(&start.parts[part], value);
        Ok(value)
    };
    let smaller = (0..start.parts.len()).filter(|&part| part != largest);
    let values = smaller.map(|part| Ok((part, value_of(crew, part)?))).collect::<Halting<Vec<_>>>()?;
    let others = values.iter().fold(0, |total, (_, value)| total ^ value);
    if need == Need::Value {
        let total = Nimber((others ^ value_of(crew, largest)?).into());
        let is_plain = !crew.pruner.search.has_met_endings();
        return Ok((if is_plain { Answer::of_value(total) } else { Answer::new(total.winner()) }, None));
    }
    let is_lost = crew.ask(&start.alone(largest), Ask::Is(others))?.known.is(others) == Some(true);
    let answer = Answer::new(Winner::first_if(!is_lost));
    if need == Need::Winner || is_lost {
        return Ok((answer, None));
    }
    if let left @ Some(_) = crew.ask(&start.alone(largest), Ask::MoveTo(others))?.witness {
        return Ok((answer, Some((largest, left))));
    }
    // The largest part is then worth less than the others together, so one of those can come down to match it.
    let total = others ^ value_of(crew, largest)?;
    let (part, value) = values.into_iter().find(|(_, value)| value ^ total < *value).expect("one has the top bit");
    Ok((answer, Some((part, crew.ask(&start.alone(part), Ask::MoveTo(value ^ total))?.witness))))
}
