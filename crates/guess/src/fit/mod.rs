//! Fits rules to the smaller positions, and offers them for trial.

mod atoms;
mod bits;
mod grammar;
mod mending;
mod parts;
mod plane;
pub mod proved;
mod ranges;
mod rounds;
mod series;
mod tree;

use grundy_formula::{About, Expr, Node, Op, Var};
use grundy_model::Result;
use itertools::Itertools;

use self::atoms::Learned;
pub use self::rounds::MOST_BYTES;
use crate::data::{Observation, Series};
use crate::trial::{Accepted, Candidate, Trial};

/// How many of the lowest values of one number are held fixed, to learn a function of the other.
const FIXED_VALUES: i64 = 4;

/// Offers the trial every kind of rule. `values` is the rule for the Grundy values or scores, if there is one.
pub fn search(trial: &mut Trial<'_, '_>, values: Option<&Accepted>) -> Result<()> {
    if let Some(Accepted { rule, cost, checked, unseen, hunted, scope, .. }) = values {
        let when_lost = match trial.oracle.game.convention().scoring {
            true => vec![rule.op(Op::AtMost, -1)],
            false => vec![when_zero(rule), rule.op(Op::Equal, 0)],
        };
        for rule in when_lost {
            if trial.offer(Candidate { rule, cost: cost + 2, seen: checked - unseen })? {
                trial.share_reach(hunted.reach);
                trial.bound_unproved(scope.high[0]);
            }
        }
    }
    if trial.survey.schema.is_number() {
        let series = series_along(trial.rows.iter().copied(), 0, trial.about);
        for candidate in series::rules(&series) {
            let seen = trial.rows.partition_point(|row| row.case.numbers[0] < series.first + candidate.seen as i64);
            trial.offer(Candidate { rule: candidate.rule.inlined_on(&Var::Number(0).into()), seen, ..candidate })?;
        }
    }
    rounds::run(trial, &learn(trial))?;
    if trial.survey.schema.is_pair()
        && let Some(candidate) = plane::fit(trial, trial.cut(0.5))
    {
        trial.offer(candidate)?;
    }
    ranges::offer(trial)?;
    trial.prove_best()?;
    mending::offer(trial)
}

/// The test that the values are 0, in a plainer form that may not hold for a divisor of 0.
fn when_zero(values: &Expr) -> Expr {
    match values.node() {
        Node::If(test, then, otherwise) => match (when_zero(then), otherwise.node()) {
            (then, Node::If(wider, next, _)) if is_narrower(test, wider) && then == when_zero(next) => {
                when_zero(otherwise)
            }
            (then, _) => {
                let otherwise = when_zero(otherwise);
                if then == otherwise { then } else { test.choose(then, otherwise) }
            }
        },
        Node::Int(value) => (*value == 0).into(),
        Node::Binary(Op::Div, dividend, divisor) => divisor.op(Op::AtMost, dividend).negated(),
        _ => values.op(Op::Equal, 0),
    }
}

/// Whether both put a limit on the same number, and the first a lower one.
fn is_narrower(test: &Expr, other: &Expr) -> bool {
    let limit = |test: &Expr| match test.node() {
        Node::Binary(Op::AtMost, number, limit) => match limit.node() {
            Node::Int(limit) => Some((number.clone(), *limit)),
            _ => None,
        },
        _ => None,
    };
    limit(test).zip(limit(other)).is_some_and(|(one, other)| one.0 == other.0 && one.1 <= other.1)
}

fn series_along<'a>(rows: impl Iterator<Item = &'a Observation>, place: usize, about: About) -> Series {
    Series::through(rows.map(|row| (row.case.numbers[place], row.target(about))).sorted(), about == About::SecondWins)
}

/// Functions of one number, item or index that may be parts of the rule.
fn learn(trial: &Trial<'_, '_>) -> Learned {
    let simplest = |series: &Series| series::rules(series).into_iter().next().map(|candidate| candidate.rule);
    let mut learned = Learned { landmarks: trial.oracle.landmarks.clone(), ..Learned::default() };
    for probe in &trial.survey.probes {
        let functions = if probe.by == Var::Item { &mut learned.of_item } else { &mut learned.of_index };
        // A short series can seem to repeat before it does, so the octal game's longer view goes first.
        functions.extend(
            (probe.by == Var::Item && probe.series.values.len() < 200)
                .then(|| series::octal::continuation(&probe.series))
                .flatten(),
        );
        functions.extend(simplest(&probe.series));
    }
    if trial.survey.schema.is_pair() {
        let seen = &trial.rows[..trial.cut(0.5)];
        for (fixed, offset) in itertools::iproduct!(0..2, 0..FIXED_VALUES) {
            let rows = seen.iter().copied().filter(|row| row.case.numbers[fixed] == trial.scope.low[fixed] + offset);
            let function = simplest(&series_along(rows, 1 - fixed, trial.about));
            learned.of_number.extend(function.filter(|function| !learned.of_number.contains(function)));
        }
    }
    learned
}
