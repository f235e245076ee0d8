//! Dicts, with `defaultdict`, `Counter` and the memo of a cached function.

use std::cmp::Ordering;

use super::{Machine, Outcome};
use crate::heap::{Entry, Kind, Value};

impl Machine {
    pub fn new_dict(&mut self) -> Outcome {
        self.heap.table(Kind::Dict)
    }

    pub(super) fn new_counter(&mut self) -> Outcome {
        self.heap.table(Kind::Counter)
    }

    pub(super) fn new_default_dict(&mut self, factory: Value) -> Outcome {
        if factory != Value::NONE && !factory.is(Kind::Function) {
            let hint = "write `defaultdict(int)` or a lambda";
            return self.mistyped(factory, "defaultdict() needs a function, not '{}'", hint);
        }
        self.heap.table(Kind::DefaultDict).inspect(|dict| dict.set_factory(factory))
    }

    #[inline]
    pub(super) fn look_up_hashed(&mut self, table: Value, key: Value, hash: u64) -> Outcome<Option<usize>> {
        let is_tuple = key.is(Kind::Tuple);
        table.probe(hash, |other| {
            // SAFETY: both slices end with their comparison.
            Ok(other == key
                || is_tuple && other.is(Kind::Tuple) && unsafe { other.items() == key.items() }
                || self.equal(other, key)?)
        })
    }

    /// The index of a key's entry. A set may be looked for among frozensets.
    #[inline]
    pub(super) fn look_up(&mut self, table: Value, key: Value) -> Outcome<Option<usize>> {
        let hash =
            if key.is(Kind::Set) && table.kind().is_set() { self.hash_word::<true>(key)? } else { self.hash(key)? };
        self.look_up_hashed(table, key, hash)
    }

    #[inline]
    pub(super) fn has_entry(&mut self, table: Value, entry: Entry) -> Outcome<bool> {
        table.has_bit(entry.key).map_or_else(|| Ok(self.look_up_hashed(table, entry.key, entry.hash)?.is_some()), Ok)
    }

    #[inline]
    pub(super) fn store_entry(&mut self, table: Value, entry: Entry) -> Outcome<()> {
        if table.is_bit_set() {
            return if self.has_entry(table, entry)? { Ok(()) } else { self.heap.add_entry(table, entry) };
        }
        match self.look_up_hashed(table, entry.key, entry.hash)? {
            Some(index) => table.set_value_at(index, entry.value),
            None => self.heap.add_entry(table, entry)?,
        }
        Ok(())
    }

    #[inline]
    pub(super) fn store(&mut self, table: Value, key: Value, value: Value) -> Outcome<()> {
        let hash = self.hash(key)?;
        self.store_entry(table, Entry { hash, key, value })
    }

    pub(super) fn copy_table(&mut self, table: Value, kind: Kind) -> Outcome {
        if table.is_bit_set() {
            return self.heap.selection(kind, table, table, table.mask());
        }
        let copy = self.heap.table_for(kind, table.len())?;
        copy.set_factory(table.factory());
        table.entries().try_for_each(|entry| self.heap.add_entry(copy, entry)).map(|()| copy)
    }

    pub(super) fn dict_item(&mut self, dict: Value, key: Value) -> Outcome {
        match self.look_up(dict, key)? {
            Some(index) => Ok(dict.value_at(index)),
            None if dict.is(Kind::Counter) => Ok(Value::ZERO),
            None if dict.factory() == Value::NONE => self.missing(dict, key),
            None => {
                let value = self.pinned(|machine| machine.call(dict.factory(), &[], Value::NONE))?;
                self.remember(dict, key, value)
            }
        }
    }

    pub(super) fn get(&mut self, dict: Value, key: Value, default: Value) -> Outcome {
        self.receiver(dict, dict.kind().is_dict(), "get")?;
        Ok(self.look_up(dict, key)?.map_or(default, |index| dict.value_at(index)))
    }

    pub(super) fn view(&mut self, dict: Value, method: Value) -> Outcome {
        let (kind, method) = match method.text().get(0) {
            'k' => (Kind::Keys, "keys"),
            'v' => (Kind::Values, "values"),
            _ => (Kind::Items, "items"),
        };
        self.receiver(dict, dict.kind().is_dict(), method)?;
        self.heap.array(kind, &[dict])
    }

    pub(super) fn pop_item(&mut self, dict: Value) -> Outcome {
        self.receiver(dict, dict.kind().is_dict(), "popitem")?;
        self.changeable(dict)?;
        let Some((index, entry)) = dict.entries_from(0).next_back() else { return self.pop_from_empty(dict) };
        dict.delete_entry(index);
        self.heap.array(Kind::Tuple, &[entry.key, entry.value])
    }

    fn mapping(&mut self, value: Value) -> Outcome<()> {
        if value.kind().is_dict() {
            Ok(())
        } else {
            self.mistyped(value, "'{}' object is not a dict", "`**` takes a dict")
        }
    }

    pub(super) fn merge(&mut self, dict: Value, other: Value) -> Outcome {
        self.mapping(other)?;
        self.changeable(dict)?;
        if dict != other {
            other.entries().try_for_each(|entry| self.store_entry(dict, entry))?;
        }
        Ok(Value::NONE)
    }

    /// Adds one keyword of a call, or with no name all those of a dict.
    pub(super) fn add_keyword(&mut self, keywords: Value, name: Value, value: Value) -> Outcome {
        let add = |machine: &mut Machine, name: Value, value| {
            if !name.is(Kind::Str) || machine.look_up(keywords, name)?.is_some() {
                let message = format!("{} cannot be a keyword of this call", machine.brief(name));
                return machine.fail(message, "keywords are strings, and each is given once");
            }
            machine.store(keywords, name, value)
        };
        if name == Value::NONE {
            self.mapping(value)?;
            value.entries().try_for_each(|entry| add(self, entry.key, entry.value))?;
        } else {
            add(self, name, value)?;
        }
        Ok(Value::NONE)
    }

    /// A cached function's earlier result, found without calling it. Its first cell holds its memo.
    pub(super) fn recall(&mut self, cached: Value, arguments: &[Value]) -> Outcome<Option<Value>> {
        let (memo, hash) = (cached.item(0).item(0), self.hash_items::<false>(arguments)?);
        // SAFETY: comparing changes no items and never collects.
        let found = memo.probe(hash, |key| self.equal_items(unsafe { key.items() }, arguments))?;
        Ok(found.map(|index| memo.value_at(index)))
    }

    /// Stores a cached function's result, or a default. Where the dict is a constant, the value becomes one.
    pub(super) fn remember(&mut self, memo: Value, key: Value, value: Value) -> Outcome {
        if !memo.is_permanent() {
            return self.store(memo, key, value).map(|()| value);
        }
        let hash = self.hash(key)?;
        let is_new = self.look_up_hashed(memo, key, hash)?.is_none();
        let value = self.copier.duplicate(value, &mut self.permanent)?;
        if is_new {
            let key = self.copier.duplicate(key, &mut self.permanent)?;
            self.permanent.add_entry(memo, Entry { hash, key, value })?;
        }
        Ok(value)
    }

    pub(super) fn is_subdict(&mut self, part: Value, whole: Value) -> Outcome<bool> {
        for entry in part.entries() {
            match self.look_up_hashed(whole, entry.key, entry.hash)? {
                Some(index) if self.equal(entry.value, whole.value_at(index))? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Visits each key of two counters with its count in both; some keys are visited twice.
    fn each_count(
        &mut self,
        [a, b]: [Value; 2],
        mut visit: impl FnMut(&mut Machine, Entry, i128, i128) -> Outcome<()>,
    ) -> Outcome<()> {
        for entry in a.entries().chain(b.entries()) {
            let mut count = |counter| self.dict_item(counter, entry.key).and_then(|count| self.any_integer(count));
            let (in_a, in_b) = (count(a)?, count(b)?);
            visit(self, entry, in_a, in_b)?;
        }
        Ok(())
    }

    pub(super) fn combine_counts(&mut self, a: Value, b: Value, combine: fn(i128, i128) -> Option<i128>) -> Outcome {
        let result = self.new_counter()?;
        self.each_count([a, b], |machine, entry, a, b| {
            let value = machine.checked(combine(a, b))?;
            if value.stored_int128() > 0 { machine.store_entry(result, Entry { value, ..entry }) } else { Ok(()) }
        })?;
        Ok(result)
    }

    pub(super) fn compare_counts(&mut self, a: Value, b: Value) -> Outcome<Option<Ordering>> {
        let (mut fewer, mut more) = (false, false);
        self.each_count([a, b], |_, _, a, b| {
            (fewer, more) = (fewer || a < b, more || a > b);
            Ok(())
        })?;
        Ok((!(fewer && more)).then(|| more.cmp(&fewer)))
    }
}
