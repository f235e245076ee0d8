//! The moves that have reached each rare value, and the search for new ones.
//!
//! They only save time: a heap that none of them serves has all its moves searched.

use std::cmp::Reverse;

use super::single::find_split;
use crate::rules::{Family, HeapRules};
use crate::store::Cell;

/// The longest distance of a near witness.
pub(super) const NEAR: usize = 1 << 13;
const MOST_NEAR: usize = 2048;
const MOST_SPARE: usize = 1024;
const MOST_FAR: usize = 256;
/// The latest heaps that tell which values are frequent.
const SAMPLE: usize = 4096;

/// A move reaches its value from every heap that is `distance` above a heap of the value `partner`.
#[derive(Clone, Copy)]
pub(super) struct Witness<Size> {
    pub distance: Size,
    pub partner: u16,
}

pub(super) type Near = Witness<u16>;

/// The moves to one value. They hold under any space.
#[derive(Clone, Default)]
struct Moves {
    near: Vec<Near>,
    far: Vec<Witness<usize>>,
    /// Near moves that have not been needed yet, the likeliest first.
    spare: Vec<Near>,
    /// How many of the partners have given their moves to `spare`.
    partners_used: usize,
}

#[derive(Default)]
pub(super) struct Witnesses {
    to_value: Vec<Moves>,
    /// The distances of the near moves, by the value of the heap that they split off.
    distances: Vec<Vec<u16>>,
    /// How often each value has come lately, and those that have come, most often first.
    frequency: Vec<u16>,
    partners: Vec<u16>,
    /// Values drift, so all of this is forgotten at this heap.
    expiry: usize,
}

impl Witnesses {
    /// Gets ready for the heaps after `cells`, with values below `values`. Returns a number above every partner too.
    pub fn prepare<T: Cell>(&mut self, rules: &HeapRules, cells: &[T], values: usize) -> usize {
        if cells.len() >= self.expiry {
            self.renew(rules, cells, values);
        }
        let values = values.max(self.to_value.len());
        self.to_value.resize(values, Moves::default());
        self.frequency.resize(values, 0);
        values
    }

    fn renew<T: Cell>(&mut self, rules: &HeapRules, cells: &[T], values: usize) {
        let mut frequency = vec![0; values];
        cells.iter().rev().take(SAMPLE).for_each(|value| frequency[value.get()] += 1);
        let mut partners: Vec<u16> = (0..values as u16).filter(|&value| frequency[usize::from(value)] > 0).collect();
        partners.sort_by_key(|&value| Reverse(frequency[usize::from(value)]));

        let mut distances = vec![Vec::new(); values];
        distances[0].extend(rules.shrinks.iter().map(|&taken| taken as u16));
        // A few amounts give witnesses enough.
        for &taken in rules.splits.iter().take(4) {
            let most = rules.most_split_off(cells.len() as u64 - taken).min(NEAR as u64 - taken);
            (1..=most).for_each(|smaller| distances[cells[smaller as usize].get()].push((taken + smaller) as u16));
        }
        *self = Self { to_value: Vec::new(), distances, frequency, partners, expiry: cells.len().saturating_mul(4) };
    }

    #[inline(always)]
    pub fn near(&self, value: usize) -> &[Near] {
        &self.to_value[value].near
    }

    /// Whether the heap after `cells` has a move to this value. What is learnt is legal from heap `from` on,
    /// below which no later call asks.
    #[inline(always)]
    pub fn find<T: Cell>(&mut self, rules: &HeapRules, cells: &[T], value: usize, from: usize) -> bool {
        let serves = |distance: usize, partner: u16| cells[cells.len() - distance].get() == usize::from(partner);
        let Moves { near, far, spare, partners_used } = &mut self.to_value[value];
        if far.iter().any(|far| serves(far.distance, far.partner)) {
            return true;
        }
        let mut tried = 0;
        loop {
            if let Some(found) = spare[tried..].iter().position(|spare| serves(spare.distance.into(), spare.partner)) {
                if near.len() < MOST_NEAR {
                    near.push(spare.remove(tried + found));
                }
                return true;
            }
            tried = spare.len();
            let Some(&partner) = self.partners.get(*partners_used).filter(|_| tried < MOST_SPARE) else { break };
            let distances = self.distances.get(value ^ usize::from(partner)).into_iter().flatten();
            spare.extend(distances.take(MOST_SPARE / 2).map(|&distance| Near { distance, partner }));
            *partners_used += 1;
        }
        if rules.shrinks.iter().any(|&taken| serves(taken as usize, value as u16)) {
            return true;
        }
        let Some((rest, about)) = find_split(rules, cells, T::new(value), 1) else { return false };
        let smaller = (about..).find(|&smaller| (cells[smaller] ^ cells[rest - smaller]).get() == value);
        smaller.inspect(|&smaller| self.keep(rules, cells, value, [smaller, rest - smaller], from)).is_some()
    }

    /// Either heap of the split may keep its size. The other should have the more frequent value.
    fn keep<T: Cell>(&mut self, rules: &HeapRules, cells: &[T], value: usize, heaps: [usize; 2], from: usize) {
        let partner = heaps.into_iter().max_by_key(|&heap| self.frequency[cells[heap].get()]).unwrap_or(heaps[1]);
        let distance = cells.len() - partner;
        // In Grundy's game the partner must also stay the larger heap.
        if distance << usize::from(rules.family == Family::Grundy) >= from {
            return;
        }
        let (Moves { near, far, .. }, partner) = (&mut self.to_value[value], cells[partner].get() as u16);
        if distance <= NEAR && near.len() < MOST_NEAR {
            return near.push(Near { distance: distance as u16, partner });
        }
        if far.len() == MOST_FAR {
            far.truncate(MOST_FAR / 2);
        }
        far.push(Witness { distance, partner });
    }
}
