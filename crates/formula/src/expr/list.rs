//! Lists drawn from a position, and the ways to fold one into a number.

use std::sync::Arc;

use itertools::Itertools;

use super::op::gcd;
use super::range::{LONGEST_LIST, Range};
use crate::trees;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum List {
    /// The position's own numbers.
    Items,
    /// The codes of a string's characters.
    Codes,
    /// The values of a string of digits.
    Digits,
    /// The lengths of the runs of equal items or characters.
    Runs,
    /// The lengths of the runs of this item or character.
    RunsOf(i64),
    /// The indices of this item or character.
    PlacesOf(i64),
    /// The lengths of the runs of indices whose item or character comes again this many places on.
    Echoes(usize),
    /// Of the strings that line breaks join.
    Lengths,
    /// The worths of the children of a tree's root. A vertex is worth this fold of its children's, plus this number.
    Branches(Fold, i64),
    Sorted(Arc<List>),
    Reversed(Arc<List>),
    /// Each item minus the one before it; before the first stands this number.
    Gaps(Arc<List>, i64),
    /// Every other item, from the one at this index.
    Alternate(Arc<List>, usize),
}

impl List {
    /// The list, for a position with these items or character codes.
    pub fn items(&self, source: &[i64]) -> Vec<i64> {
        let runs = || source.chunk_by(|a, b| a == b);
        match self {
            Self::Items | Self::Codes => source.to_vec(),
            Self::Digits => source.iter().map(|code| code - i64::from(b'0')).collect(),
            Self::Runs => runs().map(|run| run.len() as i64).collect(),
            Self::RunsOf(item) => runs().filter(|run| run[0] == *item).map(|run| run.len() as i64).collect(),
            Self::PlacesOf(item) => source.iter().positions(|found| found == item).map(|place| place as i64).collect(),
            Self::Lengths => source.split(|&code| code == i64::from(b'\n')).map(|line| line.len() as i64).collect(),
            Self::Echoes(distance) => {
                let echoes = source.iter().zip(source.iter().skip(*distance)).map(|(one, other)| one == other);
                echoes.dedup_with_count().filter(|run| run.1).map(|run| run.0 as i64).collect()
            }
            Self::Branches(fold, add) => trees::branches(source, |children| fold.value(&children).unwrap_or(0) + add),
            Self::Sorted(list) => list.items(source).into_iter().sorted_unstable().collect(),
            Self::Reversed(list) => list.items(source).into_iter().rev().collect(),
            Self::Gaps(list, origin) => {
                std::iter::once(*origin).chain(list.items(source)).tuple_windows().map(|(a, b)| b - a).collect()
            }
            Self::Alternate(list, first) => list.items(source).into_iter().skip(*first).step_by(2).collect(),
        }
    }

    /// Where its items lie, if the position's numbers lie in `input`.
    pub fn range(&self, input: Range) -> Range {
        match self {
            Self::Items => input,
            Self::Codes => Range { low: 0, high: 127 },
            Self::Digits => Range { low: 0, high: 9 },
            Self::Branches(..) | Self::Lengths => Range::INDEX,
            Self::Runs | Self::RunsOf(_) | Self::Echoes(_) => Range { low: 1, high: LONGEST_LIST },
            Self::PlacesOf(_) => Range::INDEX,
            Self::Sorted(list) | Self::Reversed(list) | Self::Alternate(list, _) => list.range(input),
            Self::Gaps(list, origin) => {
                let all = list.range(input).hull(Range::only(*origin));
                Range { low: all.low - all.high, high: all.high - all.low }
            }
        }
    }
}

/// Each gives 0 for an empty list, but for the truth values, which hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Length,
    Xor,
    Sum,
    Min,
    Max,
    First,
    Last,
    Gcd,
    /// How often the smallest value occurs.
    CountOfMin,
    CountOfMax,
    /// The index of the first smallest value.
    PlaceOfMin,
    PlaceOfMax,
    /// How many different values there are.
    Distinct,
    /// How many items at the front are not 0.
    Leading,
    Inversions,
    /// The first, minus the second, plus the third, and so on.
    InTurn,
    /// The first half, with any middle item, minus the second half.
    Halves,
    /// The least number from 0 up that is not among them.
    Mex,
    /// Of a tree, given its depths.
    Diameter,
    /// Whether every binary column sums to a multiple of this.
    Columns(i64),
    IsPalindrome,
}

fn signed_sum(items: &[i64], is_added: impl Fn(usize) -> bool) -> Option<i64> {
    let mut items = items.iter().enumerate();
    items.try_fold(
        0_i64,
        |total, (at, &item)| if is_added(at) { total.checked_add(item) } else { total.checked_sub(item) },
    )
}

impl Fold {
    pub fn is_truth(self) -> bool {
        matches!(self, Self::Columns(_) | Self::IsPalindrome)
    }

    /// Its name in the code.
    pub fn name(self) -> &'static str {
        match self {
            Self::Length => "length_of",
            Self::Xor => "xor_of",
            Self::Sum => "sum_of",
            Self::Min => "min_of",
            Self::Max => "max_of",
            Self::First => "first_of",
            Self::Last => "last_of",
            Self::Gcd => "gcd_of",
            Self::CountOfMin => "count_of_min",
            Self::CountOfMax => "count_of_max",
            Self::PlaceOfMin => "place_of_min",
            Self::PlaceOfMax => "place_of_max",
            Self::Distinct => "distinct_of",
            Self::Leading => "leading_of",
            Self::Inversions => "inversions_of",
            Self::InTurn => "alternating_sum_of",
            Self::Halves => "halves_of",
            Self::Mex => "mex_of",
            Self::Diameter => "diameter_of",
            Self::Columns(_) => "columns_divide",
            Self::IsPalindrome => "is_palindrome",
        }
    }

    #[inline]
    pub fn value(self, items: &[i64]) -> Option<i64> {
        let values = items.iter().copied();
        Some(match self {
            Self::Length => items.len() as i64,
            Self::Xor => values.fold(0, |total, item| total ^ item),
            Self::Sum => items.iter().try_fold(0, |total, &item| i64::checked_add(total, item))?,
            Self::Min => values.min().unwrap_or(0),
            Self::Max => values.max().unwrap_or(0),
            Self::First => items.first().copied().unwrap_or(0),
            Self::Last => items.last().copied().unwrap_or(0),
            Self::Gcd => values.fold(0, gcd),
            Self::CountOfMin => values.min_set().len() as i64,
            Self::CountOfMax => values.max_set().len() as i64,
            Self::PlaceOfMin => values.position_min().unwrap_or(0) as i64,
            Self::PlaceOfMax => values.map(std::cmp::Reverse).position_min().unwrap_or(0) as i64,
            Self::Distinct => values.sorted_unstable().dedup().count() as i64,
            Self::Leading => values.take_while(|&item| item != 0).count() as i64,
            Self::Inversions => values.tuple_combinations().filter(|(a, b)| a > b).count() as i64,
            Self::InTurn => signed_sum(items, |index| index % 2 == 0)?,
            Self::Halves => signed_sum(items, |index| 2 * index < items.len())?,
            Self::Mex => (0..).find(|number| !items.contains(number))?,
            Self::Diameter => trees::diameter(items),
            Self::Columns(modulus) => {
                let bits = 64 - values.fold(0, |all, item| all | item).leading_zeros();
                (0..bits).all(|bit| items.iter().map(|item| item >> bit & 1).sum::<i64>() % modulus == 0).into()
            }
            Self::IsPalindrome => items.iter().eq(items.iter().rev()).into(),
        })
    }

    /// `None` if C++ could not compute it exactly.
    pub fn range(self, body: Range) -> Option<Range> {
        let body = body.narrow()?.hull(Range::only(0));
        Some(match self {
            Self::Length | Self::Distinct | Self::Leading | Self::Mex | Self::Diameter => Range::INDEX,
            Self::CountOfMin | Self::CountOfMax | Self::PlaceOfMin | Self::PlaceOfMax => Range::INDEX,
            Self::Xor => body.with_all_bits().narrow()?,
            Self::Sum => Range::checked(body.low * LONGEST_LIST, body.high * LONGEST_LIST)?,
            Self::InTurn | Self::Halves => {
                Range::checked(-body.magnitude() * LONGEST_LIST, body.magnitude() * LONGEST_LIST)?
            }
            Self::Min | Self::Max | Self::First | Self::Last => body,
            Self::Gcd => Range { low: 0, high: body.magnitude() },
            Self::Inversions => Range { low: 0, high: LONGEST_LIST * LONGEST_LIST / 2 },
            Self::Columns(_) | Self::IsPalindrome => Range::TRUTH,
        })
    }
}
