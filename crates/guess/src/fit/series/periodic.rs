//! Periodic after a start, with or without a slope. A finite list is the case of period 1.

use grundy_formula::{Expr, Op};
use itertools::Itertools;

use super::body::{argument, by_residue, with_exceptions};
use crate::data::Series;

const LONGEST_PERIOD: usize = 2000;
const MOST_EXCEPTIONS: usize = 100;

/// The value at `n` is `bases[r] + slopes[r] * (n / period)`, where `r` is `n` modulo the period.
pub struct Periodic {
    pub bases: Vec<i64>,
    pub slopes: Vec<i64>,
    pub exceptions: Vec<(i64, i64)>,
}

impl Periodic {
    pub fn rule(&self, is_truth: bool) -> Expr {
        let period = self.bases.len() as i64;
        let (steady, rest) = match self.slopes.iter().all_equal_value() {
            Ok(0) => return with_exceptions(by_residue(&self.bases, is_truth), &self.exceptions, is_truth),
            Ok(&slope) if slope % period == 0 => {
                let rest = (0..).zip(&self.bases).map(|(residue, base)| base - residue * (slope / period));
                (argument().op(Op::Mul, slope / period), rest.collect())
            }
            _ => (argument().op(Op::Div, period).op(Op::Mul, by_residue(&self.slopes, false)), self.bases.clone()),
        };
        with_exceptions(steady.op(Op::Add, by_residue(&rest, false)), &self.exceptions, is_truth)
    }

    fn cost(&self, is_truth: bool) -> u32 {
        let entries = match is_truth {
            true => [0, 1]
                .map(|truth| self.bases.iter().filter(|&&base| base == truth).count())
                .into_iter()
                .fold(usize::MAX, usize::min),
            false => self.bases.len(),
        };
        let slopes =
            if self.slopes.iter().all(|&slope| slope == 0) { 0 } else { 2 + self.slopes.iter().dedup().count() };
        (2 + self.bases.len().ilog2() as usize / 2 + entries + slopes + 2 * self.exceptions.len()) as u32
    }

    /// Continues the last periods before `seen`, if there are enough of them, backward over the start of the series.
    pub(super) fn ending(series: &Series, seen: usize, period: usize, sloped: bool) -> Option<Self> {
        let values = &series.values[..seen];
        let tail = values.get(seen.checked_sub(period * (2 + usize::from(sloped)))?..)?;
        let step = |index: usize| tail[index + period] - tail[index];
        if !(0..period).all(|index| step(index) == if sloped { step(index + period) } else { 0 }) {
            return None;
        }
        let mut found = Self { bases: vec![0; period], slopes: vec![0; period], exceptions: Vec::new() };
        let split = |at: i64| (at.div_euclid(period as i64), at.rem_euclid(period as i64) as usize);
        for (index, value) in tail[..period].iter().enumerate() {
            let (round, residue) = split(series.first + (seen - tail.len() + index) as i64);
            found.slopes[residue] = step(index);
            found.bases[residue] = value.checked_sub(step(index).checked_mul(round)?)?;
        }
        let usual = |(round, residue): (i64, usize)| {
            found.slopes[residue].checked_mul(round)?.checked_add(found.bases[residue])
        };
        let exceptions = series.points().take(seen).filter(|&(at, value)| usual(split(at)) != Some(value));
        let exceptions: Vec<_> = exceptions.take(MOST_EXCEPTIONS + 1).collect();
        let is_sane = found.slopes.iter().all(|slope| (0..=4 * period as i64).contains(slope));
        (is_sane && exceptions.len() <= MOST_EXCEPTIONS).then_some(Self { exceptions, ..found })
    }
}

pub(super) fn fit(series: &Series, seen: usize) -> Option<(Expr, u32)> {
    let mut best: Option<(Periodic, u32)> = None;
    for period in 1..=LONGEST_PERIOD.min(seen / 2).min(series.values.len() - seen) {
        if best.as_ref().is_some_and(|(best, _)| period % best.bases.len() == 0) {
            continue;
        }
        let sloped = || (!series.is_truth).then(|| Periodic::ending(series, seen, period, true)).flatten();
        let Some(found) = Periodic::ending(series, seen, period, false).or_else(sloped) else { continue };
        let cost = found.cost(series.is_truth);
        if found.exceptions.len() * 6 <= series.values.len()
            && series.outlasts(&found.exceptions)
            && best.as_ref().is_none_or(|(_, least)| cost < *least)
        {
            best = Some((found, cost));
        }
    }
    best.map(|(found, cost)| (found.rule(series.is_truth), cost))
}
