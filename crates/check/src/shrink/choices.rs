//! Simpler sequences of random choices. A sample made from any of them keeps the sampler's constraints.
//!
//! The idea is that of the Hypothesis library: shrink the choices, and let the generator make sense of them.

use std::iter::successors;
use std::ops::Range;
use std::rc::Rc;

/// A count that says how many choices follow is looked for among this many first choices.
const LEADING_COUNTS: usize = 3;
/// Pairs of choices are lowered together only this near each other.
const PAIR_DISTANCE: usize = 4;

#[derive(Clone)]
enum Change {
    Size(u64),
    HalveAll,
    Lower {
        at: usize,
        by: u64,
    },
    /// Many positions keep their outcome only if two heaps change alike.
    LowerBoth {
        at: [usize; 2],
        by: u64,
    },
    Zero(Range<usize>),
    Remove(Range<usize>),
    /// Removes `items` of a list, and lowers the choice that gave its length.
    RemoveCounted {
        range: Range<usize>,
        count_at: usize,
        items: u64,
    },
    /// Brings a smaller choice forward.
    Swap(usize),
}

/// `value`, its half, its quarter, and so on down to 1.
fn halvings(value: u64) -> impl Iterator<Item = u64> + Clone {
    successors(Some(value), |value| Some(value / 2)).take_while(|&value| value > 0)
}

/// Stretches of `length` choices, the longest first.
fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> {
    let long = halvings(length.next_power_of_two() as u64 / 2).map(|width| width as usize).filter(|&width| width > 3);
    let widths = long.map(|width| (width, width)).chain([(3, 1), (2, 1), (1, 1)]);
    // From the end, where a list's items lie, so that stretches line up with them.
    widths.flat_map(move |(width, step)| (width..=length).rev().step_by(step).map(move |end| end - width..end))
}

/// Sizes and choices to sample with, the boldest changes first.
pub fn simpler(size: u64, choices: &[u64]) -> impl Iterator<Item = (u64, Vec<u64>)> + use<> {
    let (length, choices): (_, Rc<[u64]>) = (choices.len(), choices.into());
    let lowerings = |places: Range<usize>| {
        let choices = Rc::clone(&choices);
        places.flat_map(move |at| halvings(choices[at]).map(move |by| Change::Lower { at, by }))
    };
    let removals = stretches(length).flat_map(|range| {
        let counts = (0..range.start.min(LEADING_COUNTS)).chain(range.start.checked_sub(1));
        let counted = counts.flat_map(|count_at| {
            let widths = (1..=3).filter(|&width| range.len().is_multiple_of(width));
            let range = range.clone();
            widths.map(move |width| Change::RemoveCounted {
                items: (range.len() / width) as u64,
                range: range.clone(),
                count_at,
            })
        });
        counted.chain([Change::Remove(range.clone()), Change::Zero(range.clone())]).collect::<Vec<_>>()
    });
    let pairs =
        (0..length).flat_map(move |first| (first + 1..length).take(PAIR_DISTANCE).map(move |second| [first, second]));
    let paired = pairs.flat_map({
        let choices = Rc::clone(&choices);
        move |at| halvings(choices[at[0]].min(choices[at[1]])).map(move |by| Change::LowerBoth { at, by })
    });
    let leading = length.min(LEADING_COUNTS);
    let changes = (halvings(size - 1).map(move |by| Change::Size(size - by)))
        .chain([Change::HalveAll])
        .chain(lowerings(0..leading))
        .chain(removals)
        .chain(lowerings(leading..length))
        .chain(paired)
        .chain((1..length).map(Change::Swap));
    changes.filter_map(move |change| changed(size, choices.to_vec(), change))
}

fn changed(size: u64, mut choices: Vec<u64>, change: Change) -> Option<(u64, Vec<u64>)> {
    match change {
        Change::Size(smaller) => return Some((smaller, choices)),
        Change::HalveAll => choices.iter_mut().for_each(|choice| *choice /= 2),
        Change::Lower { at, by } => choices[at] -= by,
        Change::LowerBoth { at, by } => at.into_iter().for_each(|at| choices[at] -= by),
        Change::Zero(range) => choices[range].fill(0),
        Change::Remove(range) => drop(choices.drain(range)),
        Change::RemoveCounted { range, count_at, items } => {
            choices[count_at] = choices[count_at].checked_sub(items)?;
            choices.drain(range);
        }
        Change::Swap(at) => choices.swap(at - 1, at),
    }
    Some((size, choices))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_can_leave_the_middle_of_a_counted_list() {
        let candidates: Vec<_> = simpler(4, &[3, 10, 11, 20, 21, 30, 31]).collect();
        assert!(candidates.contains(&(4, vec![2, 10, 11, 30, 31])));
        assert_eq!(candidates[0], (1, vec![3, 10, 11, 20, 21, 30, 31]));
    }

    #[test]
    fn no_choices_leave_only_the_size() {
        assert!(simpler(3, &[]).all(|(size, choices)| size <= 3 && choices.is_empty()));
    }
}
