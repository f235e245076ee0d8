//! Rules for a function of one number, known on consecutive numbers.

mod halving;
pub mod octal;
pub mod periodic;
mod terms;

use itertools::Itertools;

use crate::data::Line;
use crate::expr::{Expr, Node, Op, Var};
use crate::trial::Candidate;

/// The shares of a line that a fit may see. The rest is its test.
const SHARES: [(usize, usize); 4] = [(1, 16), (1, 4), (1, 2), (2, 3)];

/// Bodies of functions that fit the start of the line and hold on all of it, simplest first.
pub fn rules(line: &Line) -> Vec<Candidate> {
    let holds =
        |candidate: &Candidate| line.points().rev().all(|(at, value)| candidate.rule.value_at(at) == Some(value));
    let fits = [periodic::fit, terms::fit_set, terms::fit_steps, halving::fit];
    let first_that_holds = |fit: fn(&Line, usize) -> Option<(Expr, u32)>| {
        let cuts = SHARES.iter().map(|(part, whole)| line.values.len() * part / whole).filter(|&seen| seen >= 4);
        cuts.filter_map(|seen| fit(line, seen).map(|(rule, cost)| Candidate { rule, cost, seen })).find(holds)
    };
    fits.into_iter().filter_map(first_that_holds).sorted_by_key(|candidate| candidate.cost).collect()
}

impl Line {
    fn points(&self) -> impl DoubleEndedIterator<Item = (i64, i64)> {
        self.values.iter().enumerate().map(|(index, &value)| (self.first + index as i64, value))
    }

    fn constant(&self, value: i64) -> Expr {
        if self.is_truth { (value != 0).into() } else { value.into() }
    }

    /// Whether the line goes on so far past the last of these numbers that no further one is to be expected.
    fn outlasts(&self, exceptions: &[(i64, i64)]) -> bool {
        let distances: Vec<f64> = exceptions.iter().map(|(at, _)| (at - self.first + 1) as f64).collect();
        // Exceptions such as 2, 8, 32 only look finished.
        let growth = match distances[..] {
            [.., a, b, c] => (c / b).min(b / a),
            _ => 1.0,
        };
        distances.last().is_none_or(|last| self.values.len() as f64 >= last * (1.6 * growth).max(2.4))
    }
}

fn argument() -> Expr {
    Var::Argument.into()
}

/// `usual`, except at these arguments, which have these values.
fn with_exceptions(usual: Expr, exceptions: &[(i64, i64)], is_truth: bool) -> Expr {
    let groups = exceptions.iter().map(|&(at, value)| (value, at)).into_group_map();
    groups.into_iter().sorted_by_key(|(_, places)| std::cmp::Reverse(places[0])).fold(usual, |rest, (value, places)| {
        let result = if is_truth { (value != 0).into() } else { value.into() };
        argument().among(places).choose(result, rest)
    })
}

/// The entry of `table` for the argument's residue.
fn by_residue(table: &[i64], is_truth: bool) -> Expr {
    let residue = argument().op(Op::Mod, table.len() as i64);
    let residues = |wanted| table.iter().positions(|&entry| entry == wanted).map(|place| place as i64).collect_vec();
    match table {
        [first, rest @ ..] if rest.iter().all(|entry| entry == first) => {
            if is_truth {
                (*first != 0).into()
            } else {
                (*first).into()
            }
        }
        _ if is_truth && residues(0).len() < residues(1).len() => residue.among(residues(0)).negated(),
        _ if is_truth => residue.among(residues(1)),
        _ if table.iter().copied().eq(0..table.len() as i64) => residue,
        _ => Node::Lookup(table.to_vec(), residue).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(count: i64, is_truth: bool, value: impl Fn(i64) -> i64) -> Option<Expr> {
        let line = Line::through((0..count).map(|at| (at, value(at))), is_truth);
        rules(&line).into_iter().next().map(|candidate| candidate.rule)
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
            let line = Line { first: 0, values, is_truth: true };
            let has_quiet_end = line.values[length / 2..].iter().all_equal();
            assert!(has_quiet_end || rules(&line).is_empty(), "{line:?}");
        }
    }
}
