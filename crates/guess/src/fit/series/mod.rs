//! Rules for a function of one number, known on consecutive numbers.

mod body;
mod halving;
pub mod octal;
pub mod periodic;
mod terms;

use grundy_formula::Expr;
use itertools::Itertools;

use crate::data::Series;
use crate::trial::Candidate;

/// The shares of a series that a fit may see. The rest is its test.
const SHARES: [(usize, usize); 4] = [(1, 16), (1, 4), (1, 2), (2, 3)];

/// Bodies of functions that fit the start of the series and hold on all of it, simplest first.
pub fn rules(series: &Series) -> Vec<Candidate> {
    let holds =
        |candidate: &Candidate| series.points().rev().all(|(at, value)| candidate.rule.value_at(at) == Some(value));
    let fits = [periodic::fit, terms::fit_set, terms::fit_steps, halving::fit];
    let first_that_holds = |fit: fn(&Series, usize) -> Option<(Expr, u32)>| {
        let cuts = SHARES.iter().map(|(part, whole)| series.values.len() * part / whole).filter(|&seen| seen >= 4);
        cuts.filter_map(|seen| fit(series, seen).map(|(rule, cost)| Candidate { rule, cost, seen })).find(holds)
    };
    fits.into_iter().filter_map(first_that_holds).sorted_by_key(|candidate| candidate.cost).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(count: i64, is_truth: bool, value: impl Fn(i64) -> i64) -> Option<Expr> {
        let series = Series::through((0..count).map(|at| (at, value(at))), is_truth);
        rules(&series).into_iter().next().map(|candidate| candidate.rule)
    }

    #[test]
    fn each_kind_of_rule_holds_far_past_its_line() {
        fn half(n: i64) -> i64 {
            if n % 2 == 0 { n / 2 } else { half(n / 2) }
        }
        let cases: [(bool, &dyn Fn(i64) -> i64); 5] = [
            (true, &|n| (n % 7 == 2 || n == 5).into()),
            (false, &|n| n + [-1, 0, 0, 1][n as usize % 4] + i64::from(n == 0)),
            (true, &|n| (n > 0 && 3_i64.pow(n.ilog(3)) == n).into()),
            (false, &|n| (n + 1).ilog(5).into()),
            (false, &half),
        ];
        for (index, (is_truth, value)) in cases.into_iter().enumerate() {
            let rule = best(20_000, is_truth, value).unwrap();
            for far in [3_i64.pow(37), 5_i64.pow(25) - 1, 5_i64.pow(25) - 2, (1 << 59) - 1, 999_999_999_999_999_995] {
                assert_eq!(rule.value_at(far), Some(value(far)), "case {index} at {far}");
            }
        }
    }

    #[test]
    fn exceptions_that_only_thin_out_are_not_taken_for_finished() {
        assert_eq!(
            best(500, true, |n| (n % 2 == 1 || [2, 8, 32, 128].contains(&n)).into())
                .filter(|rule| rule.value_at(512) != Some(1)),
            None
        );
    }

    #[test]
    fn noise_has_no_rule() {
        let mut rng = grundy_model::Rng::seeded(7);
        for (length, odds) in itertools::iproduct!([40, 100, 1000], [1, 2, 5]).cycle().take(300) {
            let values = (0..length).map(|_| (rng.up_to(odds) == 0).into()).collect();
            let series = Series { first: 0, values, is_truth: true };
            let has_quiet_end = series.values[length / 2..].iter().all_equal();
            assert!(has_quiet_end || rules(&series).is_empty(), "{series:?}");
        }
    }
}
