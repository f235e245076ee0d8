//! Values that are constant on a few long ranges of one number.
//!
//! Such ranges often go on far beyond what can be solved. But a position's value follows from those of its moves, so the
//! next change can be found by halving.

use grundy_formula::{About, Case, Expr, Op, Var};
use grundy_model::{Budget, Result};
use itertools::Itertools;

use crate::hunt;
use crate::trial::{Candidate, Trial};

const MOST_SOLVED_RANGES: usize = 16;
const MOST_RANGES: usize = 40;
/// The last ranges that end must be this long, or the values are rather a list of exceptions.
const SHORTEST: i64 = 8;
const MOST_MOVES: usize = 1 << 20;
const SHARE_OF_TIME: f64 = 3.0;

/// The first number of each range, with its value.
struct Ranges(Vec<(i64, i64)>);

impl Ranges {
    fn last_value(&self) -> i64 {
        self.0[self.0.len() - 1].1
    }

    fn rule(&self, about: About) -> Expr {
        let value = |value| Expr::constant(value, about == About::SecondWins);
        self.0.windows(2).rev().fold(value(self.last_value()), |rest, two| {
            Expr::from(Var::Number(0)).op(Op::AtMost, two[1].0 - 1).choose(value(two[0].1), rest)
        })
    }
}

fn case(number: i64) -> Case {
    Case { numbers: [number, 0, 0, 0], ..Case::default() }
}

pub(super) fn offer(trial: &mut Trial<'_, '_>) -> Result<()> {
    let points = || trial.rows.iter().map(|row| (row.case.numbers[0], row.target(trial.about)));
    let mut ranges = Ranges(points().dedup_by(|one, other| one.1 == other.1).take(MOST_SOLVED_RANGES + 1).collect());
    let are_long = ranges.0.windows(2).rev().take(2).filter(|two| two[1].0 - two[0].0 >= SHORTEST).count() == 2;
    let is_open = trial.best_cost().is_none() && !trial.is_closed();
    if !trial.survey.schema.is_number() || !is_open || !are_long || ranges.0.len() > MOST_SOLVED_RANGES {
        return Ok(());
    }
    let solved = points().next_back().map_or(0, |last| last.0);
    let reached = extend(trial, &mut ranges, solved)?;
    let candidate =
        Candidate { rule: ranges.rule(trial.about), cost: 8 + 2 * ranges.0.len() as u32, seen: trial.rows.len() };
    if trial.offer(candidate)? {
        trial.note_checked(&case(reached));
    }
    Ok(())
}

/// Finds the later ranges, and gives the last number that it is sure of.
fn extend(trial: &mut Trial<'_, '_>, ranges: &mut Ranges, mut known: i64) -> Result<i64> {
    let (slice, last) = (trial.oracle.slice(SHARE_OF_TIME)?, trial.scope.high[0]);
    let probes = (0..=18).flat_map(|power| [1, 3].map(|times| (times * 10_i64.pow(power)).min(last))).dedup();
    for probe in probes {
        while known < probe && ranges.0.len() < MOST_RANGES {
            let Some((mut value, moves)) = implied(trial, ranges, probe, &slice)? else { return Ok(known) };
            let mut changed = probe;
            while value != ranges.last_value() && changed - known > 1 {
                let middle = known.midpoint(changed);
                match implied(trial, ranges, middle, &slice)? {
                    Some((found, _)) if found == ranges.last_value() => known = middle,
                    Some((found, _)) => (changed, value) = (middle, found),
                    None => return Ok(known),
                }
            }
            ranges.0.extend((value != ranges.last_value()).then_some((changed, value)));
            known = changed;
            if known == probe && 3 * moves > 2 * MOST_MOVES {
                return Ok(known);
            }
        }
    }
    Ok(known)
}

/// With the number of moves.
fn implied(trial: &mut Trial<'_, '_>, ranges: &Ranges, number: i64, slice: &Budget) -> Result<Option<(i64, usize)>> {
    let rule =
        hunt::Suspect { survey: trial.survey, scope: trial.scope, about: trial.about, rule: &ranges.rule(trial.about) };
    rule.implied(trial.oracle, &case(number), MOST_MOVES, slice)
}
