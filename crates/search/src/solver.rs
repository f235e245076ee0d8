//! Runs the method chosen for a start, and keeps what it learns for the next.

use grundy_budget::Metered;
use grundy_model::{Answer, Budget, Convention, Error, ErrorKind, Nimber, Player, Result, Start, Winner};
use grundy_text::{joined, shorten};

use crate::canonical::Canonical;
use crate::grundy::{Mex, Parts, value_of};
use crate::memo::Entry;
use crate::method::{Facts, Method, Nimbers};
use crate::outcome::{BestOutcome, Outcome};
use crate::prune::{Pruners, Tuning};
use crate::retrograde::Retrograde;
use crate::score::BestScore;
use crate::smith::Smith;
use crate::sums::{Sums, WholeStates};
use crate::walk::{Memos, Obstacle, Walk};
use crate::{Key, Rules};

/// Characters of a position that an error shows.
pub(crate) const POSITION_SHOWN: usize = 400;

/// A start's value, by the method that found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// The XOR of the parts' Grundy values.
    Grundy(u32),
    /// The same without the moves that give the game away; `None` when a move wins at once.
    SafeGrundy(Option<u32>),
    Exact(Outcome),
    Score(i64),
}

impl Value {
    pub fn answer(self) -> Answer {
        let (winner, plies, score) = match self {
            Self::Grundy(value) => return Answer::of_value(Nimber(value.into())),
            Self::SafeGrundy(None) => (Winner::First, Some(1), None),
            Self::SafeGrundy(Some(value)) => (Winner::first_if(value != 0), None, None),
            Self::Exact(outcome) => (outcome.winner(), outcome.plies().map(Into::into), None),
            Self::Score(score) => (Winner::of_score(score), None, Some(score)),
        };
        let mut answer = Answer::new(winner);
        (answer.plies, answer.score) = (plies, score);
        answer
    }
}

/// The memos for one game under one set of settings. Always pass it the same [`Rules`].
#[derive(Default)]
pub struct Solver {
    pub(crate) walk: Walk,
    pub(crate) sums: Sums,
    pub(crate) canonical: Canonical,
    pub(crate) smith: Smith,
    retrograde: Retrograde,
    grundy: (Mex<false>, Memos<i32>),
    safe_grundy: (Mex<true>, Memos<i32>),
    outcomes: Memos<u32>,
    scores: (BestScore, Memos<u64>),
    pub(crate) facts: Facts,
    pub(crate) pruners: Pruners,
    /// The steps that testing the game's symmetry has taken.
    pub(crate) symmetry_steps: u64,
}

impl Solver {
    pub fn tuned(tuning: Tuning) -> Self {
        let mut solver = Self::default();
        solver.pruners.tuning = tuning;
        solver
    }

    /// Whether some search has found that play can return to a position.
    pub fn has_met_a_cycle(&self) -> bool {
        self.facts.cycles
    }

    /// Frees the positions of the rules, and with them all that is known by their keys.
    pub(crate) fn renew(&mut self, rules: &mut dyn Rules, budget: &Budget) -> Result<()> {
        let pruners = std::mem::take(&mut self.pruners);
        *self = Self { facts: self.facts, pruners, symmetry_steps: self.symmetry_steps, ..Self::default() };
        rules.renew(budget)
    }

    /// Whether a search has met a cycle or an ending below one of these parts.
    pub(crate) fn has_no_grundy_value(&self, parts: &[u64]) -> bool {
        parts.iter().any(|&part| self.grundy.1[0].get(part) == i32::FAILED)
    }

    pub(crate) fn value(
        &mut self,
        rules: &mut impl Rules,
        parts: &[u64],
        player: Player,
        budget: &Budget,
    ) -> Result<Value> {
        self.value_by(Nimbers::Plain, rules, (parts, player), budget)
    }

    /// Runs methods until one meets no obstacle. `nimbers` are the best that may be used.
    pub(crate) fn value_by(
        &mut self,
        mut nimbers: Nimbers,
        rules: &mut impl Rules,
        (parts, player): (&[u64], Player),
        budget: &Budget,
    ) -> Result<Value> {
        let convention @ Convention { misere, .. } = rules.convention();
        loop {
            match Method::choose(convention, parts.len(), nimbers, self.facts) {
                Method::Grundy => match self.grundy_sum(rules, parts, budget)? {
                    Ok(Some(value)) => return Ok(Value::Grundy(value)),
                    Ok(None) | Err(Obstacle::Refused) => nimbers = Nimbers::Safe,
                    Err(Obstacle::Cycle) => (nimbers, self.facts.cycles) = (Nimbers::None, true),
                    Err(Obstacle::ExtraTurn) => (nimbers, self.facts.extra_turns) = (Nimbers::None, true),
                },
                Method::PartOutcome => {
                    let (start, mut valuation) = ((parts[0], Player::Zero), BestOutcome { misere: false });
                    match self.walk.run(&mut Parts(rules), &mut valuation, &mut self.outcomes, start, budget)? {
                        Ok(entry) => return Ok(Value::Exact(Outcome(entry))),
                        Err(Obstacle::Cycle) => self.facts.cycles = true,
                        Err(_) => self.facts.splits = true,
                    }
                }
                Method::SafeGrundy => match self.safe_grundy_sum(rules, parts, budget)? {
                    Ok(value) => return Ok(Value::SafeGrundy(value)),
                    Err(_) => nimbers = Nimbers::None,
                },
                Method::SumOutcome => {
                    let start = self.whole_state(rules, parts, player, budget)?;
                    let mut graph = WholeStates { rules, sums: &mut self.sums };
                    match self.walk.run(&mut graph, &mut BestOutcome { misere }, &mut self.outcomes, start, budget)? {
                        Ok(entry) => return Ok(Value::Exact(Outcome(entry))),
                        Err(_) => self.facts.cycles = true,
                    }
                }
                Method::Retrograde => {
                    let start @ (state, side) = self.whole_state(rules, parts, player, budget)?;
                    if !self.outcomes[side.index()].get(state).is_value() {
                        let mut graph = WholeStates { rules, sums: &mut self.sums };
                        self.retrograde.run(&mut graph, misere, &mut self.outcomes, (start, usize::MAX), budget)?;
                    }
                    return Ok(Value::Exact(Outcome(self.outcomes[side.index()].get(state))));
                }
                Method::Minimax => return self.score(rules, parts, player, budget).map(Value::Score),
            }
        }
    }

    pub(crate) fn grundy_sum(&mut self, rules: &mut impl Rules, parts: &[u64], budget: &Budget) -> Result<NimSum> {
        nim_sum(&mut self.walk, &mut self.grundy, rules, parts, budget)
    }

    pub(crate) fn safe_grundy_sum(&mut self, rules: &mut impl Rules, parts: &[u64], budget: &Budget) -> Result<NimSum> {
        nim_sum(&mut self.walk, &mut self.safe_grundy, rules, parts, budget)
    }

    fn score(&mut self, rules: &mut impl Rules, parts: &[u64], player: Player, budget: &Budget) -> Result<i64> {
        let start = self.whole_state(rules, parts, player, budget)?;
        let mut graph = WholeStates { rules, sums: &mut self.sums };
        let (valuation, memos) = &mut self.scores;
        valuation.has_overflowed = false;
        if let Ok(entry) = self.walk.run(&mut graph, valuation, memos, start, budget)? {
            return Ok(valuation.score_of(entry));
        }
        let parts = self.sums.parts_of(&self.walk.stopped_at).iter().map(|&part| rules.position(Key(part), budget));
        let position = shorten(&joined(parts.collect::<Result<Vec<_>>>()?, " + "), POSITION_SHOWN);
        Err(match valuation.has_overflowed {
            true => Error::invalid(format!("the score of the position {position} overflows 64 bits"))
                .with_hint("give each move fewer `points`"),
            false => Error::invalid(format!(
                "a scoring game cannot have a cycle, but play can return to the position {position}"
            ))
            .with_hint("put what ends the game, such as a count of passes or turns, into the position"),
        })
    }

    pub(crate) fn whole_state(
        &mut self,
        rules: &mut impl Rules,
        parts: &[u64],
        player: Player,
        budget: &Budget,
    ) -> Result<(u64, Player)> {
        let side = if rules.convention().partizan { player } else { Player::Zero };
        Ok((self.sums.state(rules, parts, budget)?, side))
    }
}

/// The XOR of the parts' values; `Ok(None)` when one of them can be won at once.
pub(crate) type NimSum = Result<Option<u32>, Obstacle>;

fn nim_sum<const ENDINGS: bool>(
    walk: &mut Walk,
    (mex, memos): &mut (Mex<ENDINGS>, Memos<i32>),
    rules: &mut impl Rules,
    parts: &[u64],
    budget: &Budget,
) -> Result<NimSum> {
    let mut total = Some(0);
    for &part in parts {
        match walk.run(&mut Parts(rules), mex, memos, (part, Player::Zero), budget)? {
            Ok(entry) => total = total.zip(value_of(entry)).map(|(total, value)| total ^ value),
            Err(obstacle) => return Ok(Err(obstacle)),
        }
    }
    Ok(Ok(total))
}

pub(crate) fn keys_of(rules: &mut (impl Rules + ?Sized), start: &Start, budget: &Budget) -> Result<Vec<u64>> {
    start.parts.iter().map(|part| Ok(rules.key(part, budget)?.0)).collect()
}

/// The result of `work`, or `None` if it needs more than `steps` or more memory than there is.
pub(crate) fn attempt<T>(steps: u64, budget: &Budget, work: impl FnOnce(&Budget) -> Result<T>) -> Result<Option<T>> {
    let steps = budget.steps_left().map_or(steps, |left| left.min(steps));
    let share = budget.with_steps(steps);
    let result = work(&share);
    budget.spend(steps - share.steps_left().unwrap_or(0))?;
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => budget.check().map(|()| None),
        result => result.map(Some),
    }
}
