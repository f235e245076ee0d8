//! Gives each position its key. Ints, short strings, short tuples of small ints and sets from a small board are packed
//! into the key itself, and the rest are interned.
//!
//! A packed key needs no memory and no lookup. An interned position costs a hash each time that it is yielded, and
//! stays for as long as the game.

use std::collections::HashMap;

use grundy_search::{Encoding, Key};

use super::alphabet::{self, Alphabet, Letters};
use super::unpacked::Unpacked;
use super::{Machine, Outcome, set_keys};
use crate::heap::{Fault, Kind, Mask, Member, Text, Value, refused};

/// A packed key is a length in its top six bits, and this many bits that the items share equally.
pub(crate) const PACKED_BITS: usize = 56;
/// In place of a length: the bits are a negative int, inverted.
const NEGATIVE: u64 = 63;
/// In place of a length: the bits are a string.
pub(super) const TEXT: u64 = 62;
/// In place of a length: the bits are a set of ints, or of cells.
const INTS: u64 = 61;
const CELLS: u64 = 60;

/// Bits for each item of a packed tuple.
pub(crate) const fn packed_width(len: usize) -> usize {
    const WIDTHS: [u8; PACKED_BITS + 1] = {
        let (mut widths, mut len) = ([0; PACKED_BITS + 1], 1);
        while len <= PACKED_BITS {
            widths[len] = (PACKED_BITS / len) as u8;
            len += 1;
        }
        widths
    };
    WIDTHS[len] as usize
}

pub(super) struct PositionKeys {
    pub alphabet: Alphabet,
    pub unpacked: Unpacked,
    interned: Vec<Value>,
    /// Open addressing. A slot holds a hash's high half, then one more than an index.
    slots: Vec<u64>,
    /// Packed positions that hold a bool. `True` is the position 1, but `moves` should see `True`.
    spellings: HashMap<Key, Value>,
}

impl PositionKeys {
    pub fn new(letters: Letters) -> Self {
        let (alphabet, unpacked) = (Alphabet::new(letters), Unpacked::default());
        Self { alphabet, unpacked, interned: Vec::new(), slots: Vec::new(), spellings: HashMap::new() }
    }
}

/// The ints end to end, and every bit that any of them has. Anything else has the highest.
#[inline(always)]
pub(super) fn codes_of(items: &[Value], width: usize) -> (u64, u64) {
    let (mut bits, mut stray) = (0, 0);
    for item in items {
        let untagged = (item.bits() ^ 1).rotate_right(1);
        (bits, stray) = (bits << width | untagged, stray | untagged);
    }
    (bits, stray)
}

/// The key of a tuple of ints from 0 up that fit their share of the bits.
#[inline(always)]
pub(super) fn pack(items: &[Value]) -> Option<Key> {
    if items.len() > PACKED_BITS {
        return None;
    }
    let width = packed_width(items.len());
    let (bits, stray) = codes_of(items, width);
    (stray >> width == 0).then(|| Key::packed((items.len() as u64) << PACKED_BITS | bits))
}

#[inline]
fn pack_set(mask: Mask, holds_cells: bool) -> Option<Key> {
    Some(Key::packed(match holds_cells && !mask.is_empty() {
        true => CELLS << PACKED_BITS | set_keys::pack_cells(mask)?,
        false => INTS << PACKED_BITS | set_keys::pack_ints(mask)?,
    }))
}

impl Machine {
    /// Pairs are so common that they are packed without a call or a loop.
    #[inline(always)]
    pub fn key(&mut self, position: Value) -> Outcome<Key> {
        if position.is(Kind::Tuple)
            && position.len() == 2
            && let Some(key) = pack(&[position.item(0), position.item(1)])
        {
            return Ok(key);
        }
        self.any_key(position)
    }

    fn any_key(&mut self, position: Value) -> Outcome<Key> {
        let position = if self.has_floats { self.without_floats(position)? } else { position };
        match position.kind() {
            Kind::Int => match position.stored_int() {
                n @ 0..0x4000_0000_0000_0000 => Ok(Key::number(n as u64)),
                n if !n >> PACKED_BITS == 0 => Ok(Key::packed(NEGATIVE << PACKED_BITS | !n as u64)),
                _ => self.intern(position),
            },
            // SAFETY: `pack` only reads the items.
            Kind::Tuple | Kind::List => match pack(unsafe { position.items() }) {
                Some(key) => Ok(key),
                None => self.unpacked_key(position),
            },
            Kind::Str
                if let Text::Narrow(text) = position.text()
                    && let Some(bits) = self.positions.alphabet.pack(text) =>
            {
                Ok(Key::packed(TEXT << PACKED_BITS | bits))
            }
            Kind::Set | Kind::FrozenSet if position.is_bit_set() => {
                pack_set(position.mask(), position.holds_cells()).map_or_else(|| self.intern(position), Ok)
            }
            Kind::Set | Kind::FrozenSet => self.hash_set_key(position),
            Kind::Bool => self.spelled(Key::number(position.stored_int() as u64), position),
            _ => self.intern(position),
        }
    }

    #[inline(never)]
    fn unpacked_key(&mut self, tuple: Value) -> Outcome<Key> {
        if tuple.len() <= PACKED_BITS && !tuple.iter().any(|item| item.is_object()) {
            let mut ints = [Value::NONE; PACKED_BITS];
            ints.iter_mut().zip(tuple.iter()).for_each(|(int, item)| *int = item.int().map_or(item, Value::small));
            if let Some(key) = pack(&ints[..tuple.len()]) {
                return self.spelled(key, tuple);
            }
        }
        self.intern(tuple)
    }

    #[inline(never)]
    fn hash_set_key(&mut self, set: Value) -> Outcome<Key> {
        match set_keys::equal_bits(set).and_then(|(mask, holds_cells)| pack_set(mask, holds_cells)) {
            Some(key) if set.entries().all(|entry| Member::of(entry.key).is_some()) => Ok(key),
            Some(key) => self.spelled(key, set),
            None => self.intern(set),
        }
    }

    #[inline(never)]
    fn spelled(&mut self, key: Key, position: Value) -> Outcome<Key> {
        if !self.positions.spellings.contains_key(&key) {
            self.meter.charge(4 * size_of::<(Key, Value)>())?;
            let position = self.normalize(position).and_then(|position| self.in_order(position))?;
            let position = self.copier.duplicate(position, &mut self.permanent)?;
            self.positions.spellings.insert(key, position);
        }
        Ok(key)
    }

    /// The position with tuples for its lists and frozensets for its sets.
    fn normalize(&mut self, position: Value) -> Outcome {
        match position.kind() {
            Kind::Tuple if position.kept_hash().is_some() => Ok(position),
            Kind::Set => self.copy_table(position, Kind::FrozenSet),
            kind @ (Kind::Tuple | Kind::List | Kind::Split) => {
                let mut normal =
                    if kind == Kind::Tuple { position } else { self.heap.array_from(Kind::Tuple, position)? };
                for (index, item) in position.iter().enumerate().filter(|(_, item)| item.is_object()) {
                    let inner = self.nested(|machine| machine.normalize(item))?;
                    if inner != item {
                        if normal == position {
                            normal = self.heap.array_from(Kind::Tuple, position)?;
                        }
                        normal.set_item(index, inner);
                    }
                }
                Ok(normal)
            }
            _ => Ok(position),
        }
    }

    #[inline(never)]
    fn intern(&mut self, position: Value) -> Outcome<Key> {
        let tag = self.hash_word::<true>(position)? >> 32;
        let mut position = position;
        if 2 * self.positions.interned.len() >= self.positions.slots.len() {
            self.grow_slots()?;
        }
        let mask = self.positions.slots.len() - 1;
        let mut slot = tag as usize & mask;
        while let entry @ 1.. = self.positions.slots[slot] {
            if entry >> 32 == tag {
                let index = entry as u32 as usize - 1;
                let known = self.positions.interned[index];
                // Only what holds a list or a set is unequal until it is normalized.
                if self.equal(known, position)? || {
                    position = self.normalize(position)?;
                    self.equal(known, position)?
                } {
                    return Ok(Key::interned(index));
                }
            }
            slot = (slot + 1) & mask;
        }
        let position = self.normalize(position)?;
        let position = if self.has_hashed_sets { self.in_order(position)? } else { position };
        let position = self.copier.duplicate(position, &mut self.permanent)?;
        self.positions.interned.push(position);
        self.positions.slots[slot] = tag << 32 | self.positions.interned.len() as u64;
        Ok(Key::interned(self.positions.interned.len() - 1))
    }

    #[cold]
    fn grow_slots(&mut self) -> Outcome<()> {
        let PositionKeys { interned, slots, .. } = &mut self.positions;
        let size = (2 * slots.len()).max(64);
        if size as u64 > 1 << 32 {
            return Err(Fault);
        }
        // Each slot comes with half a place in the list.
        self.meter.charge(12 * size)?;
        let mut grown = Vec::new();
        grown
            .try_reserve_exact(size)
            .and(interned.try_reserve_exact(size / 2 - interned.len()))
            .map_err(|_| refused())?;
        grundy_budget::cache::fill_table(&mut grown, size, 0);
        for &entry in slots.iter().filter(|&&entry| entry != 0) {
            let mut slot = (entry >> 32) as usize & (size - 1);
            while grown[slot] != 0 {
                slot = (slot + 1) & (size - 1);
            }
            grown[slot] = entry;
        }
        self.meter.refund(12 * std::mem::replace(slots, grown).len());
        Ok(())
    }

    pub fn encode(&self, interned: Key, out: &mut Encoding) {
        super::encoding::encode(self.positions.interned[interned.payload() as usize], out);
    }

    /// The position that a key stands for.
    #[inline]
    pub fn position_of(&mut self, key: Key) -> Outcome {
        if !self.positions.spellings.is_empty()
            && let Some(&spelled) = self.positions.spellings.get(&key)
        {
            return Ok(spelled);
        }
        let (len, mut bits) = (key.payload() >> PACKED_BITS, key.payload() & ((1 << PACKED_BITS) - 1));
        match key.tag() {
            Key::NUMBER_TAG => Ok(Value::small(key.payload() as i64)),
            Key::INTERNED_TAG => Ok(self.positions.interned[key.payload() as usize]),
            _ if len == TEXT => {
                let mut buffer = [0; alphabet::LONGEST];
                let text = self.positions.alphabet.unpack(bits, &mut buffer);
                let text = self.heap.narrow(text.len(), [text])?;
                self.positions.unpacked = Unpacked::new(text, 1, alphabet::width(text.len()), bits);
                Ok(text)
            }
            _ if len == INTS => self.heap.rising_set(Mask([bits, 0, 0, 0]), false),
            _ if len == CELLS => self.heap.rising_set(set_keys::unpack_cells(bits), true),
            _ if len == NEGATIVE => Ok(Value::small(!bits as i64)),
            _ => {
                let (tuple, width) = (self.heap.closure(Kind::Tuple, 0, len as usize)?, packed_width(len as usize));
                self.positions.unpacked = Unpacked::new(tuple, size_of::<Value>(), width, bits);
                // SAFETY: the tuple is fresh, and nothing else happens before it is filled in.
                for item in unsafe { tuple.items_mut() }.iter_mut().rev() {
                    (*item, bits) = (Value::small((bits & ((1 << width) - 1)) as i64), bits >> width);
                }
                Ok(tuple)
            }
        }
    }

    #[cold]
    pub(super) fn not_a_position<T>(&mut self, value: Value) -> Outcome<T> {
        let hint = match value.kind() {
            Kind::Generator | Kind::Range | Kind::Deque => {
                "wrap it in `tuple(...)`, or give each of its moves with `yield from`"
            }
            Kind::End | Kind::Move => {
                "WIN, LOSS, DRAW and `move(...)` stand alone, outside any tuple, `split` or other move"
            }
            kind if kind.is_dict() => "use `tuple(sorted(d.items()))`",
            _ => "a position is an int, a bool, a string, None, or a tuple or frozenset of positions",
        };
        self.mistyped(value, "'{}' object cannot be a position or a part of one", hint)
    }
}
