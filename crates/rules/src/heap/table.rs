//! The storage of sets and dicts: entries in order of insertion, and an open-addressed index.

use std::slice;

use super::value::{Kind, Object, Value};
use super::{Fault, Space};

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Entry {
    pub hash: u64,
    /// [`Value::UNBOUND`] once deleted.
    pub key: Value,
    pub value: Value,
}

/// `head.items` is a block of `capacity` entries, then twice as many `u32` slots.
/// `head.len` counts live entries.
#[repr(C)]
pub(super) struct Table {
    pub head: Object,
    pub capacity: usize,
    /// Entries written, the deleted ones included.
    pub used: usize,
    /// Slots taken; `popitem` frees an entry but not its slot.
    taken: usize,
    /// No entry before this one is live.
    first: usize,
    pub factory: Value,
}

pub(super) const TABLE_WORDS: usize = size_of::<Table>() / 8;
pub(super) const WORDS_PER_ENTRY: usize = 4;

impl Table {
    pub fn entries<'a>(&self) -> &'a mut [Entry] {
        // SAFETY: `used` entries are written. Only tables of this game's thread are ever changed.
        unsafe { slice::from_raw_parts_mut(self.head.items.cast(), self.used) }
    }

    fn slots<'a>(&self) -> &'a mut [u32] {
        // SAFETY: the slots follow the entries, and were zeroed when the block was made.
        unsafe {
            let start = self.head.items.cast::<Entry>().add(self.capacity);
            slice::from_raw_parts_mut(start.cast(), 2 * self.capacity)
        }
    }

    #[inline]
    fn append(&mut self, entry: Entry) {
        assert!(self.taken < self.capacity);
        let slots = self.slots();
        let mut slot = entry.hash as usize & (slots.len() - 1);
        while slots[slot] != 0 {
            slot = (slot + 1) & (slots.len() - 1);
        }
        // SAFETY: `used <= taken < capacity`.
        unsafe { self.head.items.cast::<Entry>().add(self.used).write(entry) };
        self.used += 1;
        self.taken += 1;
        self.head.len += 1;
        slots[slot] = self.used as u32;
    }
}

impl Value {
    #[inline]
    fn table<'a>(self) -> &'a mut Table {
        assert!(self.kind().is_table());
        // SAFETY: the object is a live table, and no caller keeps the reference.
        unsafe { &mut *self.object().cast() }
    }

    /// The live entries of a set or dict, as they are now.
    pub fn entries<'a>(self) -> impl DoubleEndedIterator<Item = Entry> + 'a {
        let table = self.table();
        let entries: &[Entry] = &table.entries()[table.first..];
        entries.iter().copied().filter(|entry| entry.key != Value::UNBOUND)
    }

    /// Whether two tables have the very same keys in the same order, which is a quick proof that they are equal.
    #[inline]
    pub fn has_same_keys(self, other: Value) -> bool {
        self.len() == other.len() && self.entries().zip(other.entries()).all(|(a, b)| a.key == b.key)
    }

    /// The first live entry at or after `index`, with its index.
    #[inline]
    pub fn entry_from(self, index: usize) -> Option<(usize, Entry)> {
        let table = self.table();
        let entries = table.entries();
        (index.max(table.first)..entries.len())
            .map(|index| (index, entries[index]))
            .find(|(_, entry)| entry.key != Value::UNBOUND)
    }

    pub fn last_entry(self) -> Option<(usize, Entry)> {
        let entries = self.table().entries();
        entries.last().map(|entry| (entries.len() - 1, *entry))
    }

    pub fn value_at(self, index: usize) -> Value {
        self.table().entries()[index].value
    }

    pub fn set_value_at(self, index: usize, value: Value) {
        self.table().entries()[index].value = value;
    }

    /// The index of the entry with this hash whose key passes `same`.
    #[inline]
    pub fn probe(self, hash: u64, mut same: impl FnMut(Value) -> Result<bool, Fault>) -> Result<Option<usize>, Fault> {
        let (slots, entries) = (self.table().slots(), self.table().entries());
        let mut slot = hash as usize;
        while let Some(&taken @ 1..) = slots.get(slot & slots.len().wrapping_sub(1)) {
            let index = taken as usize - 1;
            if let Some(&entry) = entries.get(index)
                && entry.hash == hash
                && entry.key != Value::UNBOUND
                && same(entry.key)?
            {
                return Ok(Some(index));
            }
            slot = slot.wrapping_add(1);
        }
        Ok(None)
    }

    pub fn delete_entry(self, index: usize) {
        let table = self.table();
        let entries = table.entries();
        entries[index] = Entry { hash: 0, key: Value::UNBOUND, value: Value::NONE };
        table.head.len -= 1;
        while table.used > 0 && entries[table.used - 1].key == Value::UNBOUND {
            table.used -= 1;
        }
        table.first = table.first.min(table.used);
        while table.first < table.used && entries[table.first].key == Value::UNBOUND {
            table.first += 1;
        }
    }

    pub fn clear_table(self) {
        let table = self.table();
        (table.head.len, table.capacity, table.used, table.taken, table.first) = (0, 0, 0, 0, 0);
    }

    pub fn factory(self) -> Value {
        self.table().factory
    }

    pub fn set_factory(self, factory: Value) {
        self.table().factory = factory;
    }
}

impl Space {
    pub fn table(&mut self, kind: Kind) -> Result<Value, Fault> {
        let object = self.object(kind, 0, TABLE_WORDS, 0)?;
        // SAFETY: the object is fresh and as long as a table.
        unsafe {
            let (head, factory) = (object.read(), Value::NONE);
            let table = Table { head, capacity: 0, used: 0, taken: 0, first: 0, factory };
            object.cast::<Table>().write(table);
        }
        Ok(Value::from_object(object))
    }

    /// Adds an entry whose key the table lacks. The table must live in this space.
    #[inline]
    pub fn add_entry(&mut self, table: Value, entry: Entry) -> Result<(), Fault> {
        if table.table().taken == table.table().capacity {
            self.rebuild(table, table.len() + table.len() / 2 + 1)?;
        }
        table.table().append(entry);
        Ok(())
    }

    /// A table with room for `room` entries.
    pub fn table_for(&mut self, kind: Kind, room: usize) -> Result<Value, Fault> {
        let table = self.table(kind)?;
        if room > 0 {
            self.rebuild(table, room)?;
        }
        Ok(table)
    }

    fn rebuild(&mut self, table: Value, room: usize) -> Result<(), Fault> {
        let capacity = room.next_power_of_two().max(8);
        u32::try_from(capacity).map_err(|_| Fault)?;
        let block = self.words(capacity * WORDS_PER_ENTRY)?;
        // SAFETY: the slots are the last quarter of the fresh block.
        unsafe { block.add(3 * capacity).write_bytes(0, capacity) };
        let old = table.entries();
        table.clear_table();
        let table = table.table();
        (table.head.items, table.capacity) = (block.cast(), capacity);
        old.for_each(|entry| table.append(entry));
        Ok(())
    }
}
