//! Finds a measure that every move lowers. The arena is finite, so play then ends.
//!
//! A measure is a list of weighted sums of the fields, compared as in a dictionary. It is built greedily: a sum that no
//! remaining move raises takes away the moves that lower it. After a split, each part must be lower than the whole.

use grundy_logic::track::{self, FIELDS, PARTS};
use grundy_logic::{Logic, Number, Set, Track};
use grundy_model::{Error, Result};
use itertools::Itertools;

use crate::arena::Arena;

/// With no more fields than this, all weights from -2 to 3 are tried.
const FEW_FIELDS: usize = 3;

fn weightings(fields: usize) -> Vec<Vec<i128>> {
    if fields <= FEW_FIELDS {
        let all = (0..fields).map(|_| [0, 1, -1, 2, -2, 3]).multi_cartesian_product().skip(1);
        return all.sorted_by_key(|weights| weights.iter().map(|weight: &i128| weight.abs()).sum::<i128>()).collect();
    }
    let places = || 0..fields as i128;
    let runs = (0..=fields as i128)
        .tuple_combinations()
        .map(|(from, to)| places().map(|at| (from..to).contains(&at).into()).collect());
    let plain: Vec<Vec<i128>> = runs.chain([places().collect()]).collect();
    plain.iter().cloned().chain(plain.iter().map(|weights| weights.iter().map(|weight| -weight).collect())).collect()
}

fn weighted(weights: &[i128], first: Track) -> Result<Number> {
    (first..)
        .zip(weights)
        .try_fold(Number::default(), |sum, (track, &weight)| sum.plus_times(weight, &Number::track(track)))
}

pub(crate) fn measure(arena: &Arena, logic: &mut Logic) -> Result<Vec<Number>> {
    let (mut open, mut measure) = (arena.steps, Vec::new());
    let weightings = weightings(arena.domain.shape.fields().len());
    'sums: while let Some(tracks) = logic.smallest(open)? {
        for weights in &weightings {
            let (before, after) = (weighted(weights, FIELDS.start)?, weighted(weights, PARTS.start)?);
            let (never_rises, falls) = (logic.at_most(&after, &before)?, logic.less(&after, &before)?);
            if logic.is_subset(open, never_rises)? && !logic.is_subset(open, !falls)? {
                open = logic.and(open, !falls);
                measure.push(before);
                continue 'sums;
            }
        }
        let (from, to) = (arena.position(&tracks), arena.position(&tracks[track::part(0).start as usize..]));
        return Err(Error::invalid("play may never end: no sum of a position's numbers falls with every move")
            .with_note(format!("one move that none accounts for is from {from} to {to}")));
    }
    Ok(measure)
}

/// The positions of a set that are lowest by the measure, so that none of the set can be reached from them.
pub(crate) fn lowest(mut set: Set, measure: &[Number], logic: &mut Logic) -> Result<Set> {
    for sum in measure {
        if let Some(&least) = logic.least_values(set, sum, 1)?.first() {
            let is_least = logic.between(sum, least, least)?;
            set = logic.and(set, is_least);
        }
    }
    Ok(set)
}
