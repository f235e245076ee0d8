//! Fits rules to the smaller positions, and offers them for trial.

mod atoms;
mod bits;
mod grammar;
mod line;
mod parts;
mod plane;
pub mod proved;
mod rounds;
mod tree;

use grundy_model::Result;
use itertools::Itertools;

use self::atoms::Learned;
pub use self::rounds::MOST_BYTES;
use crate::About;
use crate::data::{Line, Observation};
use crate::expr::{Expr, Node, Op, Var};
use crate::trial::{Accepted, Candidate, Trial};

/// How many of the lowest values of one number are held fixed, to learn a function of the other.
const SLICES: i64 = 4;

/// Offers the trial every kind of rule. `values` is the rule for the Grundy values, if there is one.
pub fn search(trial: &mut Trial<'_, '_>, values: Option<&Accepted>) -> Result<()> {
    if let Some(Accepted { rule, cost, checked, unseen, .. }) = values {
        for rule in [when_zero(rule), rule.op(Op::Equal, 0)] {
            trial.offer(Candidate { rule, cost: cost + 2, seen: checked - unseen })?;
        }
    }
    if trial.survey.shape.is_number() {
        let line = line_along(trial.rows.iter().copied(), 0, trial.about);
        for candidate in line::rules(&line) {
            let seen = trial.rows.partition_point(|row| row.case.numbers[0] < line.first + candidate.seen as i64);
            trial.offer(Candidate { rule: candidate.rule.inlined_on(&Var::Number(0).into()), seen, ..candidate })?;
        }
    }
    rounds::run(trial, &learn(trial))?;
    if trial.survey.shape.is_pair()
        && let Some(candidate) = plane::fit(trial, trial.cut(0.5))
    {
        trial.offer(candidate)?;
    }
    Ok(())
}

/// The test that the values are 0, in a plainer form that may not hold for a divisor of 0.
fn when_zero(values: &Expr) -> Expr {
    match values.node() {
        Node::If(test, then, otherwise) => test.choose(when_zero(then), when_zero(otherwise)),
        Node::Int(value) => (*value == 0).into(),
        Node::Binary(Op::Div, dividend, divisor) => divisor.op(Op::AtMost, dividend).negated(),
        _ => values.op(Op::Equal, 0),
    }
}

fn line_along<'a>(rows: impl Iterator<Item = &'a Observation>, place: usize, about: About) -> Line {
    Line::through(rows.map(|row| (row.case.numbers[place], row.target(about))).sorted(), about == About::SecondWins)
}

/// Functions of one number, item or index that may be parts of the rule.
fn learn(trial: &Trial<'_, '_>) -> Learned {
    let simplest = |line: &Line| line::rules(line).into_iter().next().map(|candidate| candidate.rule);
    let mut learned = Learned::default();
    for probe in &trial.survey.probes {
        let functions = if probe.by == Var::Item { &mut learned.of_item } else { &mut learned.of_index };
        // A short line can seem to repeat before it does, so the octal game's longer view goes first.
        functions.extend(
            (probe.by == Var::Item && probe.line.values.len() < 200)
                .then(|| line::octal::continuation(&probe.line))
                .flatten(),
        );
        functions.extend(simplest(&probe.line));
    }
    if trial.survey.shape.is_pair() {
        let seen = &trial.rows[..trial.cut(0.5)];
        for (fixed, offset) in itertools::iproduct!(0..2, 0..SLICES) {
            let slice = seen.iter().copied().filter(|row| row.case.numbers[fixed] == trial.scope.low[fixed] + offset);
            let function = simplest(&line_along(slice, 1 - fixed, trial.about));
            learned.of_number.extend(function.filter(|function| !learned.of_number.contains(function)));
        }
    }
    learned
}
