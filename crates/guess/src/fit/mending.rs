//! Makes the most of a rule that fits all that was solved, and fails further out.

use grundy_formula::{About, Case, Expr, Op, Var};
use grundy_model::Result;

use super::series;
use crate::data::{Attempt, Observation, Series};
use crate::trial::{Candidate, Failure, Trial};

/// How often a game may change its rule.
const MOST_CHANGES: usize = 3;
/// How far out it is worth solving on from a counterexample, and how many positions.
const FURTHEST: i64 = 30_000_000;
const SOLVED_ON: i64 = 600;
const SHARE_OF_TIME: f64 = 0.5;
const COST: u32 = 3;

pub(super) fn offer(trial: &mut Trial<'_, '_>) -> Result<()> {
    let Some(first) = trial.failures_found.first().filter(|_| trial.best_cost().is_none()).cloned() else {
        return Ok(());
    };
    let mut last = first.clone();
    for _ in (0..MOST_CHANGES).filter(|_| trial.survey.schema.is_number()) {
        let (known, number) = (trial.failures_found.len(), Expr::from(Var::Number(0)));
        let (Candidate { rule, cost, seen }, at) = (&last.candidate, last.case.numbers[0]);
        let later = solved_on(trial, at)?;
        let mended = match &later {
            Some(later) => number.op(Op::AtMost, at - 1).choose(rule.clone(), later.inlined_on(&number)),
            // Where the longest move is longer than all that was solved, the game starts over there.
            None if at > 0 => rule.with_number(&number.op(Op::Mod, at)),
            None => break,
        };
        if trial.offer_again(Candidate { rule: mended, cost: cost + COST, seen: *seen })? {
            // A game that changed once so far out may well do so again.
            trial.bound_unproved(if later.is_some() { at + SOLVED_ON } else { i64::MAX });
            return Ok(());
        }
        let is_later = |failure: &&Failure| failure.case.numbers[0] > at;
        let Some(later) = trial.failures_found.get(known).filter(is_later) else { break };
        last = later.clone();
    }
    trial.prove_below(first)
}

/// The body of a function that fits the positions from a number on.
fn solved_on(trial: &mut Trial<'_, '_>, first: i64) -> Result<Option<Expr>> {
    let (slice, mut points) = (trial.oracle.slice(SHARE_OF_TIME)?, Vec::new());
    for number in (first..=trial.scope.high[0].min(first + SOLVED_ON)).filter(|_| first <= FURTHEST) {
        let case = Case { numbers: [number, 0, 0, 0], ..Case::default() };
        let Attempt::Found(row) = trial.oracle.evaluate(trial.survey.schema.position(&case), &slice)? else { break };
        points.push((number, Observation::new(case, 0, row).target(trial.about)));
    }
    let series = Series::through(points, trial.about == About::SecondWins);
    Ok(series::rules(&series).into_iter().next().map(|candidate| candidate.rule))
}
