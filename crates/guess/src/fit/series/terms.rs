//! Sets such as powers and Fibonacci numbers, and steps at such thresholds.

use grundy_formula::{Expr, Node, Recurrence};
use itertools::{Itertools, iproduct};

use super::body::argument;
use super::periodic::Periodic;
use crate::data::Series;

const MOST_TERMS: usize = 400;
/// How many terms before the recurrence takes hold may be irregular.
const MOST_EXTRA_SEEDS: usize = 4;
const LARGEST_ADDEND: i64 = 200;

/// The series is true, or false, exactly on the terms of a recurrence.
pub(super) fn fit_set(series: &Series, seen: usize) -> Option<(Expr, u32)> {
    let rare = i64::from(series.values[..seen].iter().sum::<i64>() * 2 < seen as i64);
    let members = series.points().take(seen).filter(|&(_, value)| value == rare).map(|(at, _)| at).collect_vec();
    let (terms, cost) = series.is_truth.then(|| recurrence(&members, series, seen))??;
    let is_term = Expr::from(Node::IsTerm(terms, argument()));
    Some((if rare == 1 { is_term } else { is_term.negated() }, cost))
}

/// The series changes exactly at the terms of a recurrence, and its steps have a simple pattern.
pub(super) fn fit_steps(series: &Series, seen: usize) -> Option<(Expr, u32)> {
    let changes = series.points().take(seen).tuple_windows().filter(|((_, before), (_, after))| before != after);
    let (places, levels): (Vec<i64>, Vec<i64>) = changes.map(|(_, change)| change).take(MOST_TERMS + 1).unzip();
    let (terms, cost) = recurrence(&places, series, seen)?;
    let levels = Series { first: 0, values: [&series.values[..1], &levels].concat(), is_truth: series.is_truth };
    let pattern = iproduct!(1..=4, [false, true])
        .filter_map(|(period, sloped)| Periodic::ending(&levels, levels.values.len(), period, sloped))
        .find(|pattern| pattern.exceptions.iter().all(|&(step, _)| step < 2))?;
    let cost = cost + 2 + (pattern.bases.len() + 2 * pattern.exceptions.len()) as u32;
    Some((pattern.rule(series.is_truth).inlined_on(&Node::CountTerms(terms, argument()).into()), cost))
}

/// The weights and divisors to try, each with its cost.
fn forms() -> impl Iterator<Item = (Vec<i64>, i64, u32)> {
    let lagged = |first, lag: usize, last| [vec![first], vec![0; lag - 2], vec![last]].concat();
    let multiples = (2..=100).map(|weight| (vec![weight], 1, 2));
    let two_terms =
        iproduct!(1..=6, -3..=6).filter(|&(_, second)| second != 0).map(|(first, second)| (vec![first, second], 1, 3));
    let alternating = iproduct!(2..=4, 2..=100).map(move |(lag, weight)| (lagged(0, lag, weight), 1, 3));
    let sums = (3..=14).flat_map(move |lag| [(lagged(1, lag, 1), 1, 3), (vec![1; lag], 1, 4)]);
    let fractions = (2..=12).flat_map(|divide| (divide + 1..3 * divide).map(move |weight| (vec![weight], divide, 5)));
    multiples.chain(two_terms).chain(alternating).chain(sums).chain(fractions)
}

/// The simplest recurrence whose terms among the first `seen` points are `known`, and which the rest can test.
fn recurrence(known: &[i64], series: &Series, seen: usize) -> Option<(Recurrence, u32)> {
    let (&last, earlier) = known.split_last().filter(|_| known.len() <= MOST_TERMS)?;
    let untested = series.first + seen as i64..series.first + series.values.len() as i64;
    let mut best: Option<(Recurrence, u32)> = None;
    for (weights, divide, form_cost) in forms().filter(|(weights, ..)| weights.len() < known.len()) {
        let Ok(least) = i64::try_from(i128::from(last) * i128::from(divide) - Recurrence::weighted(&weights, earlier))
        else {
            continue;
        };
        for add in (0..divide)
            .map(|extra| least.saturating_add(extra))
            .filter(|add| add.unsigned_abs() <= LARGEST_ADDEND as u64)
        {
            let follows = |count: usize| {
                (Recurrence::weighted(&weights, &known[..count]) + i128::from(add)).div_euclid(divide.into())
                    == known[count].into()
            };
            let predicted = (weights.len()..known.len()).rev().take_while(|&count| follows(count)).count();
            let seeds = known.len() - predicted;
            let cost = 2 + form_cost + seeds as u32 + u32::from(add != 0);
            if predicted < 2
                || seeds > weights.len() + MOST_EXTRA_SEEDS
                || best.as_ref().is_some_and(|best| best.1 <= cost)
            {
                continue;
            }
            let Some(terms) = Recurrence::new(&known[..seeds], &weights, add, divide) else { continue };
            let tested = terms.terms()[known.len()..].iter().take_while(|term| untested.contains(term)).count();
            if tested > 0 && predicted + tested >= 4.max(seeds) + usize::from(divide > 1) {
                best = Some((terms, cost));
            }
        }
    }
    best
}
