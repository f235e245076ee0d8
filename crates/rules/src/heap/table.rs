//! The storage of sets and dicts: entries in order of insertion, and an open-addressed index.
//!
//! Python's dicts keep that order, and a library's map could be neither moved by the collector nor freed with its
//! space. A deleted entry leaves a gap until the table next grows. The methods for sets also take a bit set.

use std::{ptr, slice};

use super::value::{BITS, CELLS, Kind, Object, Value};
use super::{Fault, Member, Space};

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
pub(super) struct HashTable {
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

/// A bit set has as many, so that it can turn into a table in place.
pub(super) const TABLE_WORDS: usize = 8;
pub(super) const WORDS_PER_ENTRY: usize = 4;

impl HashTable {
    fn empty(head: Object, factory: Value) -> HashTable {
        let head = Object { len: 0, flags: head.flags & !(BITS | CELLS), ..head };
        HashTable { head, capacity: 0, used: 0, taken: 0, first: 0, factory }
    }

    #[inline]
    pub fn entries_mut(&mut self) -> &mut [Entry] {
        // SAFETY: `used` entries are written, and readers copy them through raw pointers.
        unsafe { slice::from_raw_parts_mut(self.head.items.cast(), self.used) }
    }

    #[inline]
    fn entry(&self, index: usize) -> Option<Entry> {
        // SAFETY: `used` entries are written.
        (index < self.used).then(|| unsafe { self.head.items.cast::<Entry>().add(index).read() })
    }

    /// The slots follow the entries, and were zeroed when the block was made.
    #[inline]
    fn slots(&self) -> *mut [u32] {
        let start = self.head.items.cast::<Entry>().wrapping_add(self.capacity);
        ptr::slice_from_raw_parts_mut(start.cast(), 2 * self.capacity)
    }

    #[inline]
    fn append(&mut self, entry: Entry) {
        assert!(self.taken < self.capacity);
        // SAFETY: the slots are written, and this borrow of the table is the only way to them.
        let slots = unsafe { &mut *self.slots() };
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
    /// A copy of the table's header, which borrows nothing.
    #[inline]
    fn table(self) -> HashTable {
        assert!(self.kind().is_table() && !self.has(BITS));
        // SAFETY: the object is a live table.
        unsafe { self.object().cast::<HashTable>().read() }
    }

    /// # Safety
    /// While the reference is in use, nothing collects garbage or reaches the table in another way.
    #[inline]
    unsafe fn table_mut<'a>(self) -> &'a mut HashTable {
        assert!(self.kind().is_table() && !self.has(BITS));
        // SAFETY: the object is a live table, which only its game's thread sees. The caller promises the rest.
        unsafe { &mut *self.object().cast() }
    }

    /// The live entries from `index` on, with their indices. Like a handle, it is valid until the next collection.
    #[inline]
    pub fn entries_from(self, index: usize) -> impl DoubleEndedIterator<Item = (usize, Entry)> {
        let listing = self.has(BITS).then(|| self.listing());
        let (items, first, used) = match listing {
            Some(listing) => (ptr::null_mut(), 0, listing.used),
            None => (self.table().head.items, self.table().first, self.table().used),
        };
        let read = move |index| match &listing {
            Some(listing) => listing.member(index).map(Member::entry),
            // SAFETY: `used` entries are written, and stay so even if the table moves to another block.
            None => Some(unsafe { items.cast::<Entry>().add(index).read() }).filter(|it| it.key != Value::UNBOUND),
        };
        (index.max(first)..used).filter_map(move |index| Some((index, read(index)?)))
    }

    /// The live entries of a set or dict.
    #[inline]
    pub fn entries(self) -> impl DoubleEndedIterator<Item = Entry> {
        self.entries_from(0).map(|(_, entry)| entry)
    }

    /// Whether two tables have the very same keys in the same order, which is a quick proof that they are equal.
    #[inline]
    pub fn has_same_keys(self, other: Value) -> bool {
        self.len() == other.len() && self.entries().zip(other.entries()).all(|(a, b)| a.key == b.key)
    }

    pub fn value_at(self, index: usize) -> Value {
        self.table().entry(index).expect("a probe gave the index").value
    }

    pub fn set_value_at(self, index: usize, value: Value) {
        // SAFETY: the reference ends here.
        unsafe { self.table_mut().entries_mut()[index].value = value };
    }

    /// The index of the entry with this hash whose key passes `same`.
    #[inline]
    pub fn probe(self, hash: u64, mut same: impl FnMut(Value) -> Result<bool, Fault>) -> Result<Option<usize>, Fault> {
        if self.has(BITS) {
            let Some((index, entry)) = self.member_with_hash(hash) else { return Ok(None) };
            return Ok(same(entry.key)?.then_some(index));
        }
        let (table, mut slot) = (self.table(), hash as usize);
        let slots = table.slots();
        // SAFETY: the slots are written, and the borrow ends before `same` runs.
        while let Some(taken @ 1..) = unsafe { &*slots }.get(slot & slots.len().wrapping_sub(1)).copied() {
            let index = taken as usize - 1;
            if let Some(entry) = table.entry(index)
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

    /// No two possible members of a bit set share a hash.
    #[inline(never)]
    fn member_with_hash(self, hash: u64) -> Option<(usize, Entry)> {
        self.entries_from(0).find(|(_, entry)| entry.hash == hash)
    }

    pub fn delete_entry(self, index: usize) {
        if self.has(BITS) {
            return self.remove_member(self.listing().member(index).expect("a probe gave the index"));
        }
        // SAFETY: nothing below uses the handle.
        let table = unsafe { self.table_mut() };
        table.entries_mut()[index] = Entry { hash: 0, key: Value::UNBOUND, value: Value::NONE };
        table.head.len -= 1;
        while table.entries_mut().last().is_some_and(|entry| entry.key == Value::UNBOUND) {
            table.used -= 1;
        }
        table.first = table.first.min(table.used);
        while table.entry(table.first).is_some_and(|entry| entry.key == Value::UNBOUND) {
            table.first += 1;
        }
    }

    pub fn clear_table(self) {
        if self.has(BITS) {
            return self.clear_bits();
        }
        // SAFETY: nothing below uses the handle.
        let table = unsafe { self.table_mut() };
        (table.head.len, table.capacity, table.used, table.taken, table.first) = (0, 0, 0, 0, 0);
    }

    pub fn factory(self) -> Value {
        if self.has(BITS) { Value::NONE } else { self.table().factory }
    }

    pub fn set_factory(self, factory: Value) {
        // SAFETY: the reference ends here.
        unsafe { self.table_mut().factory = factory };
    }
}

impl Space {
    #[inline]
    pub fn table(&mut self, kind: Kind) -> Result<Value, Fault> {
        if kind.is_set() { self.bit_set(kind, false, 0) } else { self.table_for(kind, 0) }
    }

    /// Adds an entry whose key the table lacks. The table must live in this space.
    #[inline]
    pub fn add_entry(&mut self, table: Value, entry: Entry) -> Result<(), Fault> {
        if self.add_member(table, entry.key)? {
            return Ok(());
        }
        if table.has(BITS) || table.table().taken == table.table().capacity {
            self.rebuild(table, table.len() + table.len() / 2 + 1)?;
        }
        // SAFETY: `append` has only this reference.
        unsafe { table.table_mut().append(entry) };
        Ok(())
    }

    /// A hash table with room for `room` entries.
    pub fn table_for(&mut self, kind: Kind, room: usize) -> Result<Value, Fault> {
        let object = self.object(kind, 0, TABLE_WORDS, 0)?;
        // SAFETY: the object is fresh and as long as a table.
        unsafe { object.cast::<HashTable>().write(HashTable::empty(object.read(), Value::NONE)) };
        let table = Value::from_object(object);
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
        let (old, factory) = (table.entries(), table.factory());
        // SAFETY: a bit set is as long as a table. The reference hides the handle, and `old` reads only the old block.
        let table = unsafe {
            table.object().cast::<HashTable>().write(HashTable::empty(table.object().read(), factory));
            table.table_mut()
        };
        (table.head.items, table.capacity) = (block.cast(), capacity);
        old.for_each(|entry| table.append(entry));
        Ok(())
    }
}
