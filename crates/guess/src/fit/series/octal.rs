//! Continues a short series of Grundy values as those of an octal game.
//!
//! A game on strings can be solved only for short runs, long before their values repeat. If a short octal code gives
//! exactly the values seen, its own values show the period, and the hunt then tests that on long strings.

use grundy_formula::Expr;

use super::periodic;
use crate::data::Series;

const DIGITS: usize = 4;
const FEWEST_VALUES: usize = 13;
const VALUES_COMPUTED: usize = 1200;

pub fn continuation(series: &Series) -> Option<Expr> {
    if series.values.len() < FEWEST_VALUES || !(0..=1).contains(&series.first) {
        return None;
    }
    let first = series.first as usize;
    // The lowest octal digit of `code` is for taking 1, so shorter codes come first.
    let code =
        (1..1 << (3 * DIGITS)).find(|&code| values(code).skip(first).zip(&series.values).all(|(a, &b)| a == b))?;
    let long = Series { first: 0, values: values(code).take(VALUES_COMPUTED).collect(), is_truth: false };
    let (rule, _) = periodic::fit(&long, VALUES_COMPUTED / 2)?;
    long.points().all(|(at, value)| rule.value_at(at) == Some(value)).then_some(rule)
}

fn values(code: usize) -> impl Iterator<Item = i64> {
    let mut known: Vec<usize> = Vec::new();
    std::iter::from_fn(move || {
        let heap = known.len();
        let mut reached = vec![false; 2 * known.iter().max().unwrap_or(&0) + 2];
        for take in 1..=DIGITS.min(heap) {
            let (digit, left) = (code >> (3 * (take - 1)), heap - take);
            reached[0] |= digit & 1 != 0 && left == 0;
            reached[known[left]] |= digit & 2 != 0 && left > 0;
            for part in (1..=left / 2).filter(|_| digit & 4 != 0) {
                reached[known[part] ^ known[left - part]] = true;
            }
        }
        known.push(reached.iter().take_while(|&&taken| taken).count());
        Some(known[heap] as i64)
    })
}
