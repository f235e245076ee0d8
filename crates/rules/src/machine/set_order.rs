//! Puts the frozensets of a position in order, so that what `moves` sees depends on the position's value alone.
//!
//! Equal positions are stored once. With their order of insertion, the first one met would speak for all.

use std::cmp::Ordering;

use super::{Machine, Outcome};
use crate::heap::{Entry, Kind, ORDERED, Value};

/// `None`, then numbers, strings, tuples and frozensets, each in rising order. Takes parts that are in order.
fn compare(one: Value, other: Value) -> Ordering {
    let rank = |value: Value| match value.kind() {
        Kind::None => 0,
        Kind::Int | Kind::HugeInt | Kind::Bool => 1,
        Kind::Str => 2,
        Kind::Tuple => 3,
        _ => 4,
    };
    fn in_turn(pairs: impl Iterator<Item = (Value, Value)>) -> Option<Ordering> {
        grundy_model::deeper(|| pairs.map(|(a, b)| compare(a, b)).find(|order| order.is_ne()))
    }
    let by_length = || one.len().cmp(&other.len());
    match (rank(one), rank(other)) {
        _ if one == other => Ordering::Equal,
        (1, 1) => one.stored_int128().cmp(&other.stored_int128()),
        (2, 2) => one.text().chars().cmp(other.text().chars()),
        (3, 3) => in_turn(one.iter().zip(other.iter())).unwrap_or_else(by_length),
        (4, 4) => in_turn(one.entries().zip(other.entries()).map(|(a, b)| (a.key, b.key))).unwrap_or_else(by_length),
        (one, other) => one.cmp(&other),
    }
}

impl Machine {
    /// Takes a position that has no lists or sets. It is not copied where it is in order already.
    pub(super) fn in_order(&mut self, position: Value) -> Outcome {
        let kind = position.kind();
        if !(kind.is_tuple() || kind == Kind::FrozenSet) || position.has(ORDERED) {
            return Ok(position);
        }
        let ordered = self.nested(|machine| match kind {
            Kind::FrozenSet => machine.set_in_order(position),
            _ => machine.tuple_in_order(position),
        })?;
        ordered.mark(ORDERED);
        Ok(ordered)
    }

    fn tuple_in_order(&mut self, tuple: Value) -> Outcome {
        let mut ordered = tuple;
        for (index, item) in tuple.iter().enumerate().filter(|(_, item)| item.is_object()) {
            let inner = self.in_order(item)?;
            if inner != item {
                if ordered == tuple {
                    ordered = self.heap.array_from(Kind::Tuple, tuple)?;
                }
                ordered.set_item(index, inner);
            }
        }
        Ok(ordered)
    }

    fn set_in_order(&mut self, set: Value) -> Outcome {
        if set.is_bit_set() {
            return if set.is_rising() { Ok(set) } else { self.heap.rising_set(set.mask(), set.holds_cells()) };
        }
        let keys = || set.entries().map(|entry| entry.key);
        if keys().all(Value::is_small) && keys().is_sorted_by_key(|key| key.bits() as i64) {
            return Ok(set);
        }
        let is_ordered = |key: Value| !key.is_object() || key.is(Kind::Str) || key.has(ORDERED);
        if keys().all(is_ordered) && keys().is_sorted_by(|&one, &other| compare(one, other).is_le()) {
            return Ok(set);
        }
        let entries = set.entries().map(|entry| Ok(Entry { key: self.in_order(entry.key)?, ..entry }));
        let mut entries = entries.collect::<Outcome<Vec<_>>>()?;
        entries.sort_by(|one, other| compare(one.key, other.key));
        if entries.iter().zip(set.entries()).all(|(new, old)| new.key == old.key) {
            return Ok(set);
        }
        let ordered = self.heap.table_for(Kind::FrozenSet, entries.len())?;
        entries.into_iter().try_for_each(|entry| self.heap.add_entry(ordered, entry)).map(|()| ordered)
    }
}
