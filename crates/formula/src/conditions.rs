//! The positions at which a rule may be used.
//!
//! These are the kind of position that it was found on, at any size. `emit/guard.rs` writes the same test as code.

use std::collections::BTreeSet;

use grundy_model::Player;
use itertools::Itertools;

use crate::case::Case;
use crate::expr::gcd;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conditions {
    /// The least and the greatest value of each number.
    pub bounds: Vec<(i64, i64)>,
    /// Pairs of numbers, by their places, of which the first is at most the second.
    pub ordered: Vec<(usize, usize)>,
    pub sequences: Option<Sequences>,
    /// Who moves, where the sides have different moves.
    pub player: Option<Player>,
}

/// What some lists, sets, strings or trees have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequences {
    pub shortest: usize,
    /// Lengths differ by multiples of this; 0 if there is only one.
    pub length_step: usize,
    pub lowest_item: i64,
    /// The only items that there are, if they are characters or marks.
    pub alphabet: Option<BTreeSet<i64>>,
    pub never_fall: bool,
    pub never_rise: bool,
    pub all_differ: bool,
    /// No item is as far above the lowest as there are items.
    pub are_dense: bool,
}

impl Sequences {
    /// `is_list` says whether the order of the items tells anything, and `has_alphabet` whether they are no amounts.
    pub fn of<'a>(
        all: impl Iterator<Item = &'a [i64]> + Clone,
        lowest_item: i64,
        is_list: bool,
        has_alphabet: bool,
    ) -> Self {
        let shortest = all.clone().map(<[i64]>::len).min().unwrap_or(0);
        let has_order = is_list && all.clone().any(|items| items.len() > 1);
        let always = |holds: &dyn Fn(&[i64]) -> bool| has_order && all.clone().all(holds);
        Self {
            shortest,
            length_step: all.clone().fold(0, |step, items| gcd(step, (items.len() - shortest) as i64)) as usize,
            lowest_item,
            alphabet: has_alphabet.then(|| all.clone().flatten().copied().collect()),
            never_fall: always(&|items| items.is_sorted()),
            never_rise: always(&|items| items.iter().rev().is_sorted()),
            all_differ: always(&|items| items.iter().all_unique()),
            are_dense: always(&|items| is_dense(items, lowest_item)),
        }
    }

    fn allow(&self, items: &[i64]) -> bool {
        items.len().checked_sub(self.shortest).is_some_and(|more| more.is_multiple_of(self.length_step))
            && items
                .iter()
                .all(|item| *item >= self.lowest_item && self.alphabet.as_ref().is_none_or(|all| all.contains(item)))
            && (!self.never_fall || items.is_sorted())
            && (!self.never_rise || items.iter().rev().is_sorted())
            && (!self.all_differ || items.iter().all_unique())
            && (!self.are_dense || is_dense(items, self.lowest_item))
    }
}

fn is_dense(items: &[i64], lowest: i64) -> bool {
    items.iter().all(|item| item - lowest < items.len() as i64)
}

impl Conditions {
    pub fn hold(&self, case: &Case, player: Player) -> bool {
        self.player.is_none_or(|only| only == player)
            && self.bounds.iter().zip(case.numbers).all(|(&(low, high), number)| (low..=high).contains(&number))
            && self.ordered.iter().all(|&(less, more)| case.numbers[less] <= case.numbers[more])
            && self.sequences.as_ref().is_none_or(|sequences| sequences.allow(&case.items))
    }
}
