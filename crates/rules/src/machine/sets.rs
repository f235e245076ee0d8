//! Sets and frozensets, which keep their order of insertion.

use super::{Machine, Outcome};
use crate::heap::{Entry, Kind, Member, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SetOperation {
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
}

impl SetOperation {
    #[inline(always)]
    fn on_bits(self, a: u64, b: u64) -> u64 {
        match self {
            SetOperation::Union => a | b,
            SetOperation::Intersection => a & b,
            SetOperation::Difference => a & !b,
            SetOperation::SymmetricDifference => a ^ b,
        }
    }

    fn symbol(self) -> &'static str {
        match self {
            SetOperation::Union => "|",
            SetOperation::Intersection => "&",
            SetOperation::Difference => "-",
            SetOperation::SymmetricDifference => "^",
        }
    }
}

impl Machine {
    pub(super) fn make_set(&mut self, source: Value) -> Outcome {
        if source.kind().is_set() {
            return self.copy_table(source, Kind::Set);
        }
        let set = self.heap.table(Kind::Set)?;
        if source.kind().is_array() {
            return source.iter().try_for_each(|item| self.include(set, item)).map(|()| set);
        }
        self.add_all(set, source).map(|()| set)
    }

    #[inline(always)]
    fn include(&mut self, set: Value, item: Value) -> Outcome<()> {
        if self.heap.add_member(set, item)? { Ok(()) } else { self.include_by_hash(set, item) }
    }

    #[inline(never)]
    fn include_by_hash(&mut self, set: Value, item: Value) -> Outcome<()> {
        self.tick().and_then(|()| self.store(set, item, Value::NONE))
    }

    /// Turns a set that built-in code has just made into a frozenset.
    pub(super) fn seal_set(&mut self, set: Value) -> Outcome {
        Ok(set.recast(Kind::FrozenSet))
    }

    pub(super) fn add_all(&mut self, set: Value, source: Value) -> Outcome<()> {
        if source.kind().is_table() {
            let mut entries = source.entries().filter(|_| source != set);
            return entries.try_for_each(|entry| self.store_entry(set, Entry { value: Value::NONE, ..entry }));
        }
        let mut cursor = 0;
        while let Some(item) = self.next_pinned(source, &mut cursor)? {
            self.include(set, item)?;
        }
        Ok(())
    }

    pub(super) fn set_add(&mut self, set: Value, item: Value) -> Outcome {
        self.receiver(set, set.is(Kind::Set), "add")?;
        self.changeable(set)?;
        self.include(set, item).map(|()| Value::NONE)
    }

    pub(super) fn discard(&mut self, set: Value, item: Value) -> Outcome {
        self.receiver(set, set.is(Kind::Set), "discard")?;
        self.changeable(set)?;
        if let (true, Some(member)) = (set.is_bit_set(), Member::of(item)) {
            set.remove_member(member);
        } else if set.has_bit(item).is_none()
            && let Some(index) = self.look_up(set, item)?
        {
            set.delete_entry(index);
        }
        Ok(Value::NONE)
    }

    pub(super) fn is_subset(&mut self, part: Value, whole: Value) -> Outcome<bool> {
        if part.shares_codes(whole) {
            return Ok(part.mask().combined(whole.mask(), |part, whole| part & !whole).is_empty());
        }
        if part.kind().is_set() && whole.kind().is_set() {
            for entry in part.entries() {
                if !self.has_entry(whole, entry)? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        let mut cursor = 0;
        while let Some(item) = self.next_pinned(part, &mut cursor)? {
            if !self.contains(whole, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds the keys of `from` that `other` has, or those that it lacks.
    fn add_filtered(&mut self, set: Value, from: Value, other: Value, wanted: bool) -> Outcome<()> {
        for entry in from.entries() {
            if self.has_entry(other, entry)? == wanted {
                self.heap.add_entry(set, Entry { value: Value::NONE, ..entry })?;
            }
        }
        Ok(())
    }

    /// In the order of `a`, in the time of the smaller. That one also decides between `1` and `True`, as in CPython.
    fn intersection(&mut self, a: Value, b: Value, kind: Kind) -> Outcome {
        let set = self.heap.table(kind)?;
        if a.len() < b.len() {
            return self.add_filtered(set, a, b, true).map(|()| set);
        }
        self.afford(b.len() * size_of::<(usize, Entry)>())?;
        let mut common = Vec::new();
        for entry in b.entries().map(|entry| Entry { value: Value::NONE, ..entry }) {
            common.extend(self.look_up_hashed(a, entry.key, entry.hash)?.map(|index| (index, entry)));
        }
        common.sort_unstable_by_key(|&(index, _)| index);
        common.into_iter().try_for_each(|(_, entry)| self.heap.add_entry(set, entry)).map(|()| set)
    }

    /// A table with the keys of an operand beside a view, which may be any iterable.
    fn keys_of(&mut self, operand: Value) -> Outcome {
        match operand.kind() {
            Kind::Keys => Ok(operand.item(0)),
            kind if kind.is_table() => Ok(operand),
            _ => self.make_set(operand),
        }
    }

    /// An operator on two bit sets, or `None` for any other operands.
    #[inline(always)]
    pub(super) fn on_bit_sets(&mut self, a: Value, b: Value, operation: SetOperation) -> Option<Outcome> {
        if !a.shares_codes(b) {
            return None;
        }
        Some(self.heap.selection(a.kind(), a, b, a.mask().combined(b.mask(), |a, b| operation.on_bits(a, b))))
    }

    pub(super) fn set_operator(&mut self, mut a: Value, mut b: Value, operation: SetOperation) -> Outcome {
        let (is_view, mut kind) = (|value: Value| value.is(Kind::Keys) || value.is(Kind::Items), a.kind());
        if is_view(a) || is_view(b) {
            (a, b, kind) = (self.keys_of(a)?, self.keys_of(b)?, Kind::Set);
        } else if !a.kind().is_set() || !b.kind().is_set() {
            return self.bad_operands(a, b, operation.symbol());
        }
        if operation == SetOperation::Intersection {
            return self.intersection(a, b, kind);
        }
        let least =
            if operation == SetOperation::Union { a.len().max(b.len()) } else { a.len().saturating_sub(b.len()) };
        let result = if a.is_bit_set() { self.heap.table(kind)? } else { self.heap.table_for(kind, least)? };
        if operation == SetOperation::Union {
            a.entries().try_for_each(|entry| self.heap.add_entry(result, Entry { value: Value::NONE, ..entry }))?;
        } else {
            self.add_filtered(result, a, b, false)?;
        }
        if operation != SetOperation::Difference {
            self.add_filtered(result, b, a, false)?;
        }
        Ok(result)
    }
}
