//! Equality, order and membership.

use std::cmp::Ordering;
use std::ops::Range;

use super::floats::{equal_int, number_order};
use super::{Machine, Outcome};
use crate::heap::{IntRange, Kind, Member, Value};

fn is_set_like(kind: Kind) -> bool {
    kind.is_set() || matches!(kind, Kind::Keys | Kind::Items)
}

fn same_family(a: Kind, b: Kind) -> bool {
    a.is_tuple() && b.is_tuple() || a == b && a.is_array()
}

/// Whether two values are equal, where their words or heads say so.
#[inline(always)]
fn settled_equality(a: Value, b: Value) -> Option<bool> {
    if a == b || a.is_small() && b.is_small() {
        return Some(a == b);
    }
    if !a.is_object() || !b.is_object() {
        return None;
    }
    let differ = a.kept_hash().zip(b.kept_hash()).is_some_and(|(a, b)| a != b);
    (differ || a.is(Kind::Str) && b.is(Kind::Str) && a.len() != b.len()).then_some(false)
}

impl Machine {
    #[inline]
    pub(super) fn equal(&mut self, a: Value, b: Value) -> Outcome<bool> {
        settled_equality(a, b).map_or_else(|| self.equal_in_depth(a, b), Ok)
    }

    fn equal_in_depth(&mut self, a: Value, b: Value) -> Outcome<bool> {
        self.tick()?;
        Ok(match (a.kind(), b.kind()) {
            (Kind::Str, Kind::Str) => {
                a.narrow().zip(b.narrow()).map_or_else(|| a.text() == b.text(), |(a, b)| a.equals(b))
            }
            (Kind::Float, _) | (_, Kind::Float) => number_order(a, b) == Some(Some(Ordering::Equal)),
            (Kind::Int | Kind::HugeInt | Kind::Bool, _) => a.int128() == b.int128(),
            // SAFETY: comparing changes no items and never collects.
            (left, right) if same_family(left, right) => unsafe { self.equal_items(a.items(), b.items())? },
            (Kind::Range, Kind::Range) => IntRange::of(a).canonical() == IntRange::of(b).canonical(),
            (Kind::Counter, Kind::Counter) => self.compare_counts(a, b)? == Some(Ordering::Equal),
            (left, right) if left.is_dict() && right.is_dict() => {
                a.len() == b.len() && self.nested(|machine| machine.is_subdict(a, b))?
            }
            _ if a.shares_codes(b) => a.mask() == b.mask(),
            (left, right) if left.is_set() && right.is_set() && a.has_same_keys(b) => true,
            (left, right) if is_set_like(left) && is_set_like(right) => {
                self.length(a)? == self.length(b)? && self.nested(|machine| machine.is_subset(a, b))?
            }
            _ => false,
        })
    }

    #[inline]
    pub(super) fn equal_items(&mut self, a: &[Value], b: &[Value]) -> Outcome<bool> {
        if a.len() != b.len() || std::ptr::eq(a, b) {
            return Ok(a.len() == b.len());
        }
        for (&a, &b) in a.iter().zip(b) {
            if !settled_equality(a, b).map_or_else(|| self.nested(|machine| machine.equal_in_depth(a, b)), Ok)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` for `nan`, and for sets of which neither holds the other.
    #[inline]
    pub(super) fn order(&mut self, a: Value, b: Value, symbol: &str) -> Outcome<Option<Ordering>> {
        if let (Some(a), Some(b)) = (a.narrow(), b.narrow()) {
            return Ok(Some(a.order(b)));
        }
        if let (Some(a), Some(b)) = (Member::of(a), Member::of(b))
            && a.is_cell == b.is_cell
        {
            return Ok(Some(a.code.cmp(&b.code)));
        }
        match (a.int(), b.int()) {
            (Some(a), Some(b)) => Ok(Some(a.cmp(&b))),
            _ => self.order_in_depth(a, b, symbol),
        }
    }

    fn order_in_depth(&mut self, a: Value, b: Value, symbol: &str) -> Outcome<Option<Ordering>> {
        self.tick()?;
        match (a.kind(), b.kind()) {
            (Kind::Str, Kind::Str) => Ok(Some(a.text().chars().cmp(b.text().chars()))),
            (x, y) if same_family(x, y) => self.order_of_arrays(a, b, symbol),
            (Kind::Counter, Kind::Counter) => self.compare_counts(a, b),
            (left, right) if is_set_like(left) && is_set_like(right) => {
                let sizes = self.length(a)?.stored_int().cmp(&self.length(b)?.stored_int());
                let (small, large) = if sizes.is_le() { (a, b) } else { (b, a) };
                Ok(self.is_subset(small, large)?.then_some(sizes))
            }
            _ => number_order(a, b).map_or_else(|| self.bad_operands(a, b, symbol), Ok),
        }
    }

    fn order_of_arrays(&mut self, a: Value, b: Value, symbol: &str) -> Outcome<Option<Ordering>> {
        for (a, b) in a.iter().zip(b.iter()).filter(|(a, b)| a != b) {
            if a.is_small() && b.is_small() {
                return Ok(a.int().partial_cmp(&b.int()));
            }
            // To test inner arrays for equality first would take time quadratic in their depth.
            let is_decided = |machine: &mut Machine| Ok(same_family(a.kind(), b.kind()) || !machine.equal(a, b)?);
            let order = self.nested(|machine| is_decided(machine)?.then(|| machine.order(a, b, symbol)).transpose())?;
            if let Some(order) = order.filter(|&order| order != Some(Ordering::Equal)) {
                return Ok(order);
            }
        }
        Ok(Some(a.len().cmp(&b.len())))
    }

    pub(super) fn equal_to(&mut self, a: Value, b: Value) -> Outcome {
        // Inside a container even `nan` equals itself.
        if a.is(Kind::Float) { self.equal_in_depth(a, b) } else { self.equal(a, b) }.map(Value::bool)
    }

    pub(super) fn less(&mut self, a: Value, b: Value) -> Outcome {
        Ok(Value::bool(self.order(a, b, "<")?.is_some_and(Ordering::is_lt)))
    }

    pub(super) fn at_most(&mut self, a: Value, b: Value) -> Outcome {
        Ok(Value::bool(self.order(a, b, "<=")?.is_some_and(Ordering::is_le)))
    }

    pub(super) fn greater(&mut self, a: Value, b: Value) -> Outcome {
        Ok(Value::bool(self.order(a, b, ">")?.is_some_and(Ordering::is_gt)))
    }

    pub(super) fn at_least(&mut self, a: Value, b: Value) -> Outcome {
        Ok(Value::bool(self.order(a, b, ">=")?.is_some_and(Ordering::is_ge)))
    }

    pub(super) fn lesser_of(&mut self, a: Value, b: Value) -> Outcome {
        Ok(if self.less(b, a)? == Value::TRUE { b } else { a })
    }

    pub(super) fn greater_of(&mut self, a: Value, b: Value) -> Outcome {
        Ok(if self.greater(b, a)? == Value::TRUE { b } else { a })
    }

    /// Equal ints are identical, however they are stored.
    pub(super) fn identical(&mut self, a: Value, b: Value) -> Outcome {
        Ok(Value::bool(a == b || a.is_object() && a.int128().is_some_and(|n| b.int128() == Some(n))))
    }

    pub(super) fn member_of(&mut self, item: Value, container: Value) -> Outcome {
        self.contains(container, item).map(Value::bool)
    }

    pub(super) fn contains(&mut self, container: Value, item: Value) -> Outcome<bool> {
        match container.kind() {
            kind if kind.is_array() => Ok(self.position_in(container, 0..container.len(), item)?.is_some()),
            kind if kind.is_table() => match container.has_bit(item) {
                Some(has) => Ok(has),
                None => Ok(self.look_up(container, item)?.is_some()),
            },
            Kind::Keys => self.contains(container.item(0), item),
            Kind::Items if item.kind().is_tuple() && item.len() == 2 => {
                let found = self.get(container.item(0), item.item(0), Value::ABSENT)?;
                self.equal(found, item.item(1))
            }
            Kind::Str => Ok(self.find(container, item, Value::NONE, Value::NONE)?.stored_int() >= 0),
            Kind::Range => Ok(equal_int(item).and_then(|n| IntRange::of(container).position(n)).is_some()),
            _ => {
                let mut cursor = 0;
                loop {
                    match self.next_pinned(container, &mut cursor)? {
                        None => return Ok(false),
                        Some(next) if self.equal(next, item)? => return Ok(true),
                        Some(_) => {}
                    }
                }
            }
        }
    }

    /// Counts from the start of `within`.
    pub(super) fn position_in(&mut self, array: Value, within: Range<usize>, wanted: Value) -> Outcome<Option<usize>> {
        // SAFETY: comparing changes no items and never collects.
        let items = &unsafe { array.items() }[within];
        self.tick()?;
        for (index, &item) in items.iter().enumerate() {
            if self.equal(item, wanted)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
