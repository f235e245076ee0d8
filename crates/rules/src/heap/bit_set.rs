//! Sets of small ints, or of the cells of a small board, with a bit for each possible member.
//!
//! Every set starts as one, and becomes a hash table when it gains any other member. Nothing shows the difference: the
//! members' codes are also listed in order of insertion, and the methods of tables work on both.

use std::sync::LazyLock;
use std::{array, ptr, slice};

use super::space::{HEAD_WORDS, PERMANENT_FLAGS};
use super::table::{Entry, HashTable, TABLE_WORDS};
use super::value::{BITS, CELLS, COMMON, Kind, ORDERED, Object, Value};
use super::{Fault, Space, hash};

/// Cells have rows and columns below this. A cell's code is its index in such a square.
pub(crate) const SIDE: usize = 16;
/// No member has this code, so in the list it is a gap.
pub(crate) const GAP: u8 = u8::MAX;
const LEAST_CAPACITY: usize = 32;
/// Words from one entry of the table of cells to the next.
pub(crate) const CELL_WORDS: usize = HEAD_WORDS + 2;

/// A bit for each code.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Mask(pub [u64; 4]);

impl Mask {
    #[inline(always)]
    pub fn has(&self, code: u8) -> bool {
        self.0[usize::from(code / 64)] >> (code % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn flip(&mut self, code: u8) {
        self.0[usize::from(code / 64)] ^= 1 << (code % 64);
    }

    #[inline(always)]
    pub fn combined(self, other: Mask, combine: impl Fn(u64, u64) -> u64) -> Mask {
        Mask(array::from_fn(|index| combine(self.0[index], other.0[index])))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

/// `head.items` lists `used` codes, a byte each. One whose bit is clear has been deleted.
#[repr(C)]
pub(crate) struct BitSet {
    pub head: Object,
    pub mask: Mask,
    pub used: u32,
    pub capacity: u32,
}

const _: () = assert!(size_of::<BitSet>() == 8 * TABLE_WORDS && size_of::<HashTable>() <= 8 * TABLE_WORDS);

/// What a bit set can hold.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub code: u8,
    pub is_cell: bool,
}

impl Member {
    /// Takes ints alone, since a set must give back the `True` or `1.0` that it was given.
    #[inline(always)]
    pub fn of(value: Value) -> Option<Member> {
        if value.is_small() {
            let code = value.bits() >> 1;
            return (code < GAP.into()).then_some(Member { code: code as u8, is_cell: false });
        }
        if value.is(Kind::Tuple) && value.len() == 2 { Member::cell(value.item(0), value.item(1)) } else { None }
    }

    #[inline(always)]
    pub fn cell(row: Value, column: Value) -> Option<Member> {
        let [row, column] = [row, column].map(|n| (n.bits() ^ 1).rotate_right(1));
        let code = row.wrapping_mul(SIDE as u64).wrapping_add(column) as u8;
        (row | column < SIDE as u64 && code != GAP).then_some(Member { code, is_cell: true })
    }

    #[inline(always)]
    fn value(self) -> Value {
        if self.is_cell { cell(self.code) } else { Value::small(self.code.into()) }
    }

    #[inline(always)]
    pub(super) fn entry(self) -> Entry {
        let key = self.value();
        let hash = if self.is_cell { hash::known_word(key).unwrap_or_default() } else { hash::finish(key.bits()) };
        Entry { hash, key, value: Value::NONE }
    }
}

/// The pair that a code stands for.
#[inline]
pub(crate) fn cell(code: u8) -> Value {
    static TABLE: LazyLock<usize> = LazyLock::new(|| {
        let table = Vec::leak(vec![0u64; SIDE * SIDE * CELL_WORDS + super::space::SPARE_WORDS]).as_mut_ptr();
        for code in 0..SIDE * SIDE {
            let pair = [code / SIDE, code % SIDE].map(Value::size);
            // SAFETY: each entry is within the table, and has room for a head and a pair.
            unsafe {
                let entry = table.add(code * CELL_WORDS);
                let (flags, items) = (PERMANENT_FLAGS | COMMON | ORDERED, entry.add(HEAD_WORDS).cast::<Value>());
                items.cast::<[Value; 2]>().write(pair);
                entry.cast::<Object>().write(Object::new(Kind::Tuple, flags, 2, items));
                Value::from_object(entry.cast()).write_hash(hash::of_known_items(&pair).unwrap_or_default());
            }
        }
        table.expose_provenance()
    });
    Value::from_object(ptr::with_exposed_provenance_mut(*TABLE + usize::from(code) * CELL_WORDS * 8))
}

/// A bit set's list as it was. It stays readable until the next collection, even if the set moves to another block.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    codes: *const u8,
    pub used: usize,
    mask: Mask,
    is_cell: bool,
}

impl Listing {
    #[inline(always)]
    pub fn member(&self, index: usize) -> Option<Member> {
        // SAFETY: `used` codes are written.
        let code = (index < self.used).then(|| unsafe { self.codes.add(index).read() })?;
        self.mask.has(code).then_some(Member { code, is_cell: self.is_cell })
    }
}

impl BitSet {
    #[inline(always)]
    fn codes(&self) -> &[u8] {
        // SAFETY: `used` codes are written.
        unsafe { slice::from_raw_parts(self.head.items.cast(), self.used as usize) }
    }

    /// Lists those of `codes` that are `wanted`. It leaves the mask to the caller.
    #[inline(always)]
    fn list(&mut self, codes: &[u8], wanted: &Mask) {
        let (to, mut used) = (self.head.items.cast::<u8>(), self.used as usize);
        assert!(used + codes.len() <= self.capacity as usize);
        for &code in codes {
            // SAFETY: there is room for all of them.
            unsafe { to.add(used).write(code) };
            used += usize::from(wanted.has(code));
        }
        self.used = used as u32;
    }

    #[inline(always)]
    fn list_all(&mut self, codes: &[u8]) {
        assert!(self.used == 0 && codes.len() <= self.capacity as usize);
        // SAFETY: there is room for all of them, in a block that is fresh.
        unsafe { ptr::copy_nonoverlapping(codes.as_ptr(), self.head.items.cast(), codes.len()) };
        self.used = codes.len() as u32;
    }
}

impl Value {
    #[inline(always)]
    pub fn is_bit_set(self) -> bool {
        self.is_object() && self.has(BITS)
    }

    #[inline(always)]
    fn bit_set(&self) -> &BitSet {
        assert!(self.has(BITS));
        // SAFETY: the object is a live bit set, and no caller changes it during the borrow.
        unsafe { &*self.object().cast() }
    }

    /// # Safety
    /// While the reference is in use, nothing collects garbage or reaches the set in another way.
    #[inline(always)]
    unsafe fn bit_set_mut<'a>(self) -> &'a mut BitSet {
        assert!(self.has(BITS) && !self.is_permanent());
        // SAFETY: the object is a live, temporary bit set, and the caller promises the rest.
        unsafe { &mut *self.object().cast() }
    }

    #[inline(always)]
    pub fn mask(self) -> Mask {
        self.bit_set().mask
    }

    #[inline(always)]
    pub fn holds_cells(self) -> bool {
        self.has(CELLS)
    }

    #[inline(always)]
    pub(super) fn listing(self) -> Listing {
        let BitSet { head, mask, used, .. } = self.bit_set();
        Listing { codes: head.items.cast(), used: *used as usize, mask: *mask, is_cell: self.holds_cells() }
    }

    /// Whether both are bit sets in which a code means the same.
    #[inline(always)]
    pub fn shares_codes(self, other: Value) -> bool {
        self.is_bit_set()
            && other.is_bit_set()
            && (self.holds_cells() == other.holds_cells() || self.len() == 0 || other.len() == 0)
    }

    #[inline(always)]
    fn has_member(self, member: Member) -> bool {
        self.holds_cells() == member.is_cell && self.bit_set().mask.has(member.code)
    }

    /// Whether a table has this key, if it is a bit set and the key is plain enough to tell without its hash.
    #[inline(always)]
    pub fn has_bit(self, key: Value) -> Option<bool> {
        match Member::of(key) {
            _ if !self.has(BITS) => None,
            Some(member) => Some(self.has_member(member)),
            None => (key.is_small() || key.is(Kind::Tuple) && key.iter().all(Value::is_small)).then_some(false),
        }
    }

    /// The members of a bit set.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = Value> {
        let listing = self.listing();
        (0..listing.used).filter_map(move |index| listing.member(index)).map(Member::value)
    }

    /// The first member of a bit set from this place in its list on, with its place.
    #[inline(always)]
    pub fn member_from(self, index: usize) -> Option<(usize, Value)> {
        let set = self.bit_set();
        let (place, &code) = set.codes().iter().enumerate().skip(index).find(|&(_, &code)| set.mask.has(code))?;
        Some((place, Member { code, is_cell: self.holds_cells() }.value()))
    }

    /// Whether a bit set lists its members in rising order, with no gaps.
    pub fn is_rising(self) -> bool {
        let codes = self.bit_set().codes();
        codes.len() == self.len() && codes.is_sorted()
    }

    #[inline(always)]
    pub fn remove_member(self, member: Member) {
        if self.has_member(member) {
            // SAFETY: nothing below uses the handle.
            let set = unsafe { self.bit_set_mut() };
            set.mask.flip(member.code);
            set.head.len -= 1;
            set.used -= u32::from(set.codes().last() == Some(&member.code));
        }
    }

    pub(super) fn clear_bits(self) {
        // SAFETY: the reference ends here.
        let set = unsafe { self.bit_set_mut() };
        (set.head.len, set.mask, set.used) = Default::default();
    }
}

impl Space {
    /// An empty one.
    #[inline(always)]
    pub(super) fn bit_set(&mut self, kind: Kind, is_cell: bool, room: usize) -> Result<Value, Fault> {
        let words = room.max(LEAST_CAPACITY).div_ceil(8);
        let set = self.object(kind, 0, TABLE_WORDS, words)?.cast::<BitSet>();
        // SAFETY: the object is fresh and as long as a bit set.
        unsafe {
            (*set).head.flags = self.flags | BITS | if is_cell { CELLS } else { 0 };
            (&raw mut (*set).mask).write(Mask::default());
            (&raw mut (*set).used).write(0);
            (&raw mut (*set).capacity).write(8 * words as u32);
        }
        Ok(Value::from_object(set.cast()))
    }

    /// A frozenset that lists its members in rising order.
    #[inline]
    pub fn rising_set(&mut self, mask: Mask, is_cell: bool) -> Result<Value, Fault> {
        let len = mask.0.iter().map(|word| word.count_ones() as usize).sum();
        let value = self.bit_set(Kind::FrozenSet, is_cell, len)?;
        // SAFETY: the set is fresh, and has room for a code of each bit.
        unsafe {
            let set = value.bit_set_mut();
            let mut to = set.head.items.cast::<u8>();
            for (mut word, base) in mask.0.into_iter().zip([0, 64, 128, 192]) {
                while word != 0 {
                    to.write(base + word.trailing_zeros() as u8);
                    (to, word) = (to.add(1), word & (word - 1));
                }
            }
            (set.mask, set.head.len, set.used) = (mask, len, len as u32);
            set.head.flags |= ORDERED;
        }
        Ok(value)
    }

    /// The members of `a` that are in `mask`, and then the others that `b` has. The two share their codes.
    #[inline(always)]
    pub fn selection(&mut self, kind: Kind, a: Value, b: Value, mask: Mask) -> Result<Value, Fault> {
        let is_cell = if a.len() > 0 { a.holds_cells() } else { b.holds_cells() };
        let (a, b) = (a.bit_set(), b.bit_set());
        let (of_a, of_b) = (mask.combined(a.mask, |all, a| all & a), mask.combined(a.mask, |all, a| all & !a));
        let more = if of_b.is_empty() { &[] } else { b.codes() };
        let value = self.bit_set(kind, is_cell, a.codes().len() + more.len())?;
        // SAFETY: the set is fresh.
        let set = unsafe { value.bit_set_mut() };
        if of_a == a.mask && a.codes().len() == a.head.len {
            set.list_all(a.codes())
        } else {
            set.list(a.codes(), &of_a)
        }
        set.list(more, &of_b);
        (set.mask, set.head.len) = (mask, set.used as usize);
        Ok(value)
    }

    /// Says whether the table is a bit set that can hold the key. If so, it does by now.
    #[inline(always)]
    pub fn add_member(&mut self, table: Value, key: Value) -> Result<bool, Fault> {
        let (true, Some(Member { code, is_cell })) = (table.has(BITS), Member::of(key)) else { return Ok(false) };
        let is_other_sort = table.holds_cells() != is_cell;
        // SAFETY: nothing below uses the handle, and allocating never collects.
        let set = unsafe { table.bit_set_mut() };
        if is_other_sort {
            if set.head.len > 0 {
                return Ok(false);
            }
            (set.head.flags, set.used) = (set.head.flags ^ CELLS, 0);
        }
        if !set.mask.has(code) {
            if set.used as usize != set.head.len || set.used == set.capacity {
                self.prepare_list(set, code)?;
            }
            // SAFETY: there is room for one more.
            unsafe { set.head.items.cast::<u8>().add(set.used as usize).write(code) };
            set.mask.flip(code);
            set.head.len += 1;
            set.used += 1;
        }
        Ok(true)
    }

    /// Strikes out the place that a code may have had before, and makes room for it at the end.
    #[inline(never)]
    fn prepare_list(&mut self, set: &mut BitSet, code: u8) -> Result<(), Fault> {
        let used = set.used as usize;
        // SAFETY: `used` codes are written, and they stay where they are if the set moves to another block.
        let codes = unsafe { slice::from_raw_parts_mut(set.head.items.cast::<u8>(), used) };
        codes.iter_mut().for_each(|old| *old = if *old == code { GAP } else { *old });
        if set.used == set.capacity {
            // Closing gaps moves members under a loop that is going through them, so it waits until they are many.
            let keeps_gaps = used <= 2 * set.head.len;
            let words = if keeps_gaps { 2 * used } else { used }.max(LEAST_CAPACITY).div_ceil(8);
            (set.head.items, set.used, set.capacity) = (self.words(words)?.cast(), 0, 8 * words as u32);
            let mask = set.mask;
            if keeps_gaps { set.list_all(codes) } else { set.list(codes, &mask) }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_possible_members_share_a_hash() {
        let members = [false, true].into_iter().flat_map(|is_cell| (0..GAP).map(move |code| Member { code, is_cell }));
        assert_eq!(members.map(|member| member.entry().hash).collect::<HashSet<_>>().len(), 2 * usize::from(GAP));
    }
}
