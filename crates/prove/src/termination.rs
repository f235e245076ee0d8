//! Finds a measure that every move lowers. The arena is finite, so play then ends.
//!
//! A measure is a list of sums or extremes of the fields, compared as in a dictionary. It is built greedily: one that no
//! remaining move raises takes away the moves that lower it. After a split, each part must be lower than the whole.

use std::ops::Range;

use grundy_logic::track::{self, FIELDS, PARTS};
use grundy_logic::{Logic, Number, Set, Track};
use grundy_model::{Error, Result};
use itertools::{Itertools, iproduct};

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

enum Size {
    Sum(Vec<i128>),
    /// The largest field, or the smallest; times this sign.
    Extreme {
        is_largest: bool,
        sign: i128,
    },
}

impl Size {
    fn of(&self, mut tracks: Range<Track>, logic: &mut Logic) -> Result<Number> {
        match *self {
            Size::Sum(ref weights) => tracks
                .zip(weights)
                .try_fold(Number::default(), |sum, (track, &it)| sum.plus_times(it, &Number::track(track))),
            Size::Extreme { is_largest, sign } => {
                let mut best = Number::track(tracks.next().unwrap_or_default());
                for field in tracks.map(Number::track) {
                    let sides = [logic.less(&best, &field)?, logic.at_most(&field, &best)?];
                    best = logic.by_cases(&[
                        (sides[usize::from(!is_largest)], field),
                        (sides[usize::from(is_largest)], best),
                    ])?;
                }
                best.times(sign)
            }
        }
    }
}

pub(crate) fn measure(arena: &Arena, logic: &mut Logic) -> Result<Vec<Number>> {
    let (mut open, mut measure, fields) = (arena.steps, Vec::new(), arena.domain.shape.fields().len());
    let extremes = iproduct!([true, false], [1, -1]).map(|(is_largest, sign)| Size::Extreme { is_largest, sign });
    let sizes: Vec<Size> =
        weightings(fields).into_iter().map(Size::Sum).chain(extremes.filter(|_| fields <= FEW_FIELDS)).collect();
    'sizes: while let Some(tracks) = logic.smallest(open)? {
        for size in &sizes {
            let [before, after] =
                [FIELDS.start, PARTS.start].map(|first| size.of(first..first + fields as Track, logic));
            let (before, after) = (before?, after?);
            let never_rises = logic.at_most(&after, &before)?;
            if logic.is_subset(open, never_rises)?
                && let falls = logic.less(&after, &before)?
                && !logic.is_subset(open, !falls)?
            {
                open = logic.and(open, !falls);
                measure.push(before);
                continue 'sizes;
            }
        }
        let (from, to) = (arena.position(&tracks), arena.position(&tracks[track::part(0).start as usize..]));
        return Err(Error::invalid("play may never end: no measure was found that every move lowers")
            .with_note(format!("one move that is left over goes from {from} to {to}")));
    }
    Ok(measure)
}

/// The positions of a set that are lowest by the measure, so that none of the set can be reached from them.
pub(crate) fn lowest(mut set: Set, measure: &[Number], logic: &mut Logic) -> Result<Set> {
    for size in measure {
        if let Some(&least) = logic.least_values(set, size, 1)?.first() {
            let is_least = logic.between(size, least, least)?;
            set = logic.and(set, is_least);
        }
    }
    Ok(set)
}
