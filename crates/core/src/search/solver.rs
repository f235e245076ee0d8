//! Chooses the cheapest method that is exact for a start, and keeps what it learns for the next.

use super::grundy::{Mex, Parts, value_of};
use super::memo::Cell;
use super::outcome::{BestOutcome, Outcome};
use super::retrograde::Retrograde;
use super::score::{BestScore, score_of};
use super::sums::{Sums, WholeStates};
use super::walk::{Memos, Obstacle, Walk};
use super::{Key, Rules};
use crate::text::{joined, shorten};
use crate::{Answer, Budget, Error, Nimber, Player, Result, Start, Winner};

/// Characters of a position that an error shows.
const POSITION_SHOWN: usize = 400;

/// A start's value, by the method that found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// The XOR of the parts' Grundy values.
    Grundy(u32),
    /// The same without the moves that give the game away; `None` when a move wins at once.
    SafeGrundy(Option<u32>),
    Exact(Outcome),
    Score(i64),
}

impl Value {
    pub fn answer(self) -> Answer {
        match self {
            Self::Grundy(value) => Answer::of_value(Nimber(value.into())),
            Self::SafeGrundy(None) => Answer { plies: Some(1), ..Answer::new(Winner::First) },
            Self::SafeGrundy(Some(value)) => Answer::new(Winner::first_if(value != 0)),
            Self::Exact(outcome) => Answer { plies: outcome.plies().map(Into::into), ..Answer::new(outcome.winner()) },
            Self::Score(score) => Answer { score: Some(score), ..Answer::new(Winner::of_score(score)) },
        }
    }
}

/// The memos for one game under one set of settings. Always pass it the same [`Rules`].
#[derive(Default)]
pub struct Solver {
    walk: Walk,
    pub(super) sums: Sums,
    retrograde: Retrograde,
    grundy: (Mex<false>, Memos<i32>),
    safe_grundy: (Mex<true>, Memos<i32>),
    outcomes: Memos<u32>,
    scores: Memos<u64>,
    splits_seen: bool,
    pub(super) cycles_seen: bool,
}

impl Solver {
    /// The answer without a move.
    pub fn evaluate(&mut self, rules: &mut impl Rules, start: &Start, budget: &Budget) -> Result<Answer> {
        let parts = keys_of(rules, start, budget)?;
        Ok(self.value(rules, &parts, start.player, budget)?.answer())
    }

    pub(super) fn value(
        &mut self,
        rules: &mut impl Rules,
        parts: &[u64],
        player: Player,
        budget: &Budget,
    ) -> Result<Value> {
        let convention = rules.convention();
        if convention.scoring {
            return self.score(rules, parts, player, budget).map(Value::Score);
        }
        if !convention.partizan
            && !convention.misere
            && let Some(value) = self.impartial_value(rules, parts, budget)?
        {
            return Ok(value);
        }
        self.outcome(rules, parts, player, budget).map(Value::Exact)
    }

    /// The methods that need no table of sums, cheapest first.
    fn impartial_value(&mut self, rules: &mut impl Rules, parts: &[u64], budget: &Budget) -> Result<Option<Value>> {
        match self.grundy_sum(rules, parts, budget)? {
            Ok(value) => return Ok(value.map(Value::Grundy)),
            Err(Obstacle::Cycle) => {
                self.cycles_seen = true;
                return Ok(None);
            }
            Err(Obstacle::Refused) => {}
        }
        // A game that never splits gives its plies for the same work.
        if let (&[part], false) = (parts, self.splits_seen) {
            if self.cycles_seen {
                return Ok(None);
            }
            let (start, mut valuation) = ((part, Player::Zero), BestOutcome { misere: false });
            match self.walk.run(&mut Parts(rules), &mut valuation, &mut self.outcomes, start, budget)? {
                Ok(cell) => return Ok(Some(Value::Exact(Outcome(cell)))),
                Err(Obstacle::Cycle) => {
                    self.cycles_seen = true;
                    return Ok(None);
                }
                Err(Obstacle::Refused) => self.splits_seen = true,
            }
        }
        Ok(self.safe_grundy_sum(rules, parts, budget)?.ok().map(Value::SafeGrundy))
    }

    pub(super) fn grundy_sum(&mut self, rules: &mut impl Rules, parts: &[u64], budget: &Budget) -> Result<NimSum> {
        nim_sum(&mut self.walk, &mut self.grundy, rules, parts, budget)
    }

    pub(super) fn safe_grundy_sum(&mut self, rules: &mut impl Rules, parts: &[u64], budget: &Budget) -> Result<NimSum> {
        nim_sum(&mut self.walk, &mut self.safe_grundy, rules, parts, budget)
    }

    pub(super) fn outcome(
        &mut self,
        rules: &mut impl Rules,
        parts: &[u64],
        player: Player,
        budget: &Budget,
    ) -> Result<Outcome> {
        let misere = rules.convention().misere;
        let start @ (state, side) = self.whole_state(rules, parts, player, budget)?;
        let mut graph = WholeStates { rules, sums: &mut self.sums };
        if !self.cycles_seen {
            let walked = self.walk.run(&mut graph, &mut BestOutcome { misere }, &mut self.outcomes, start, budget)?;
            self.cycles_seen = walked.is_err();
        }
        if !self.outcomes[side.index()].get(state).is_value() {
            self.retrograde.run(&mut graph, misere, &mut self.outcomes, start, budget)?;
        }
        Ok(Outcome(self.outcomes[side.index()].get(state)))
    }

    pub(super) fn score(
        &mut self,
        rules: &mut impl Rules,
        parts: &[u64],
        player: Player,
        budget: &Budget,
    ) -> Result<i64> {
        let start = self.whole_state(rules, parts, player, budget)?;
        let mut graph = WholeStates { rules, sums: &mut self.sums };
        let mut valuation = BestScore::default();
        if let Ok(cell) = self.walk.run(&mut graph, &mut valuation, &mut self.scores, start, budget)? {
            return Ok(score_of(cell));
        }
        let parts = self.sums.parts_of(self.walk.stopped_at).into_iter().map(|part| rules.position(Key(part), budget));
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

    fn whole_state(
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
pub(super) type NimSum = Result<Option<u32>, Obstacle>;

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
            Ok(cell) => total = total.zip(value_of(cell)).map(|(total, value)| total ^ value),
            Err(obstacle) => return Ok(Err(obstacle)),
        }
    }
    Ok(Ok(total))
}

pub(super) fn keys_of(rules: &mut impl Rules, start: &Start, budget: &Budget) -> Result<Vec<u64>> {
    start.parts.iter().map(|part| Ok(rules.key(part, budget)?.0)).collect()
}
