//! Searches the grammar on a few hundred rows, and adds those that its answer gets wrong until there are none.
//!
//! The search costs its features times its rows, and few rows are needed to tell formulas apart: this is
//! counterexample-guided synthesis. A small grammar goes first, since most games have a short rule.

use grundy_budget::Metered;
use grundy_formula::About;
use grundy_model::{Result, Rng};
use hashbrown::HashMap;
use itertools::Itertools;

use super::atoms::{Learned, atoms};
use super::bits::ROWS;
use super::grammar::{Feature, Pool};
use super::parts::Parts;
use super::{series, tree};
use crate::data::Series;
use crate::trial::{Candidate, SHORT, Trial};

/// How much of the grammar a round looks at.
struct Effort {
    features: usize,
    bodies: usize,
    pairs: usize,
    rounds: usize,
    /// About the most memory that it takes.
    bytes: u64,
}

pub const MOST_BYTES: u64 = 128 << 20;
const EFFORTS: [Effort; 2] = [
    Effort { features: 700, bodies: 60, pairs: 4000, rounds: 6, bytes: 16 << 20 },
    Effort { features: 7000, bodies: 900, pairs: 60_000, rounds: 3, bytes: MOST_BYTES },
];
/// The shares of the positions that a fit may see. The second is for a rule that the first could not show.
const SHARES: [f64; 2] = [0.5, 0.72];
const HIGHEST_COST: u32 = 34;
/// Random tuples and strings leave gaps in which a longer rule could hide a mistake.
const HIGHEST_COST_ON_SAMPLES: u32 = 20;
/// Once there is a rule, only one as short as this is worth more searching.
const HIGHEST_COST_OF_A_RIVAL: u32 = 16;
const FAILURES_A_ROUND: usize = 24;

pub(super) fn run(trial: &mut Trial<'_, '_>, learned: &Learned) -> Result<()> {
    let mut rng = Rng::seeded(trial.seed());
    let mut hard_rows = Vec::new();
    for (index, effort) in EFFORTS.iter().enumerate() {
        if index > 0 && trial.best_cost().is_some_and(|cost| cost <= SHORT) {
            break;
        }
        let _memory = match trial.budget().reserve(effort.bytes, "the search for a rule") {
            Err(_) if trial.best_cost().is_some() => break,
            memory => memory?,
        };
        let mut shares = SHARES.into_iter();
        let mut seen = shares.next().map_or(0, |share| trial.cut(share));
        for _ in 0..effort.rounds {
            if trial.is_closed() {
                return Ok(());
            }
            let rows = choose_rows(trial, seen, &hard_rows, &mut rng);
            let Some(candidate) = round(trial, learned, effort, &rows, seen)? else { break };
            let failures = trial.failures(&candidate.rule, 0..seen).take(50 * FAILURES_A_ROUND).collect_vec();
            if !failures.is_empty() {
                hard_rows.extend(failures.iter().step_by(failures.len().div_ceil(FAILURES_A_ROUND)));
            } else if trial.offer(candidate.clone())? {
                break;
            } else if let Some(share) = shares.next() {
                let more = trial.cut(share);
                hard_rows.extend(trial.failures(&candidate.rule, seen..more).take(FAILURES_A_ROUND));
                seen = more;
            } else {
                break;
            }
        }
    }
    Ok(())
}

/// The hard rows, the smallest, some of each target value, and some at random; shuffled, so that a wrong guess fails early.
fn choose_rows(trial: &Trial<'_, '_>, seen: usize, hard: &[usize], rng: &mut Rng) -> Vec<usize> {
    let shuffled = |mut rows: Vec<usize>, rng: &mut Rng| {
        (1..rows.len()).for_each(|index| rows.swap(index, rng.below(index + 1)));
        rows
    };
    let random = shuffled((0..seen).collect(), rng);
    let with = |wanted: fn(&crate::data::Observation) -> bool, count| {
        random.iter().copied().filter(move |&row| wanted(trial.rows[row])).take(count)
    };
    let chosen = hard
        .iter()
        .rev()
        .copied()
        .filter(|&row| row < seen)
        .take(ROWS / 3)
        .chain(0..seen.min(ROWS / 5))
        .chain(with(|row| row.case.numbers[0].count_ones() == 1 && row.case.numbers[1].count_ones() <= 1, 20))
        .chain(with(|row| row.lost, ROWS / 4))
        .chain(with(|row| !row.lost, ROWS / 4))
        .chain(random.iter().copied());
    shuffled(chosen.unique().take(ROWS).collect(), rng)
}

/// The most that a rule may cost: the less the unseen positions could surprise it, the less their test shows.
fn allowance(trial: &Trial<'_, '_>, seen: usize) -> u32 {
    let unseen = &trial.rows[seen..];
    let counts = unseen.iter().map(|row| row.target(trial.about)).counts();
    let bits: f64 = counts.values().map(|&count| count as f64 * (unseen.len() as f64 / count as f64).log2()).sum();
    let earned = (unseen.len() as f64 / 2.0).min(8.0) + bits / 3.0;
    let highest = if trial.survey.profile.is_some() { HIGHEST_COST_ON_SAMPLES } else { HIGHEST_COST };
    (earned as u32).min(trial.best_cost().map_or(highest, |best| best.saturating_sub(1).min(HIGHEST_COST_OF_A_RIVAL)))
}

fn round(
    trial: &mut Trial<'_, '_>,
    learned: &Learned,
    effort: &Effort,
    rows: &[usize],
    seen: usize,
) -> Result<Option<Candidate>> {
    if rows.is_empty() {
        return Ok(None);
    }
    let budget = trial.budget();
    let cases = rows.iter().map(|&row| &trial.rows[row].case).collect_vec();
    let target = rows.iter().map(|&row| trial.rows[row].target(trial.about)).collect_vec();
    let features = Pool::grown(atoms(trial.survey, &cases, learned, effort.bodies, budget)?, effort.features, budget)?;
    for feature in
        features.iter().take_while(|feature| feature.cost <= 6).filter(|feature| decides(feature, &target)).take(4)
    {
        offer_functions_of(trial, feature, seen)?;
    }
    let parts = Parts::new(&features, &target, trial.about == About::SecondWins, effort.pairs, budget)?;
    drop(features);
    Ok(tree::fit(&parts, allowance(trial, seen), budget)?.map(|(rule, cost)| Candidate { rule, cost, seen }))
}

/// Whether the target is a function of the feature, and not merely because the feature's values all differ.
fn decides(feature: &Feature, target: &[i64]) -> bool {
    let mut known = HashMap::new();
    feature.values.iter().zip(target).all(|(value, target)| *known.entry(value).or_insert(target) == target)
        && known.len() * 4 <= target.len() * 3
}

/// Treats the target as a series along the feature, which finds periods and thresholds that the grammar lacks.
fn offer_functions_of(trial: &mut Trial<'_, '_>, feature: &Feature, seen: usize) -> Result<()> {
    let points =
        trial.rows[..seen].iter().filter_map(|row| Some((feature.expr.value(&row.case)?, row.target(trial.about))));
    let series = Series::through(points.sorted_unstable().dedup(), trial.about == About::SecondWins);
    for Candidate { rule, cost, .. } in series::rules(&series) {
        let cost = cost + feature.cost;
        if allowance(trial, seen) >= cost.min(HIGHEST_COST_OF_A_RIVAL) {
            trial.offer(Candidate { rule: rule.called_on(&feature.expr), cost, seen })?;
        }
    }
    Ok(())
}
