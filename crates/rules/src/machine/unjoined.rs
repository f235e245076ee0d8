//! Works on a string or a tuple that compiled code has left in its parts, as in `yield s[:i] + "x" + s[i + 1:]`.
//!
//! Such a move needs only its key. The parts that are slices of the position take their bits from the position's own.

use grundy_search::Key;

use super::alphabet::{self, TEXT_BITS};
use super::positions::{self, TEXT};
use super::{Machine, Outcome, PACKED_BITS, packed_width};
use crate::heap::{Kind, Value};

/// The string or tuple that was last made from a packed key. It must be forgotten whenever objects move or go.
#[derive(Clone, Copy, Default)]
pub(super) struct Unpacked {
    /// Just past its items.
    end: usize,
    bytes: usize,
    /// Of an item in `bits`.
    width: usize,
    bits: u64,
}

impl Unpacked {
    #[inline]
    pub fn new(position: Value, item_bytes: usize, width: usize, bits: u64) -> Unpacked {
        let bytes = position.len() * item_bytes;
        Unpacked { end: position.address() + bytes, bytes, width, bits }
    }

    /// The codes of a part, if it is a slice of this position and they are as wide.
    #[inline(always)]
    fn codes_of(&self, part: Value, item_bytes: usize, width: usize) -> Option<u64> {
        let to_end = self.end.wrapping_sub(part.address());
        let after = (to_end / item_bytes).wrapping_sub(part.len());
        (to_end <= self.bytes && after <= self.bytes && width == self.width)
            .then(|| self.bits >> (after * width) & ((1 << (part.len() * width)) - 1))
    }

    /// The codes of all parts, which `code` gives for any other, with every bit that one of them has.
    #[inline(always)]
    fn join(
        &self,
        parts: &[Value],
        item_bytes: usize,
        width: usize,
        code: impl Fn(Value) -> (u64, u64),
    ) -> Option<u64> {
        let (mut bits, mut stray) = (0, 0);
        for &part in parts {
            let (codes, any) = self.codes_of(part, item_bytes, width).map_or_else(|| code(part), |codes| (codes, 0));
            (bits, stray) = (bits << (part.len() * width) | codes, stray | any);
        }
        (stray >> width == 0).then_some(bits)
    }
}

impl Machine {
    /// Takes strings, or tuples.
    #[inline]
    pub fn join_parts(&mut self, parts: &[Value]) -> Outcome {
        let in_turn = |machine: &mut Machine| parts[1..].iter().try_fold(parts[0], |sum, &part| machine.add(sum, part));
        self.heap.concatenation(parts).unwrap_or_else(|| in_turn(self))
    }

    /// The key of the whole, if it packs without a new character or a bool.
    #[inline(always)]
    fn key_of_parts(&self, parts: &[Value]) -> Option<Key> {
        let (len, unpacked) = (parts.iter().map(|part| part.len()).sum(), &self.positions.unpacked);
        if !parts[0].is(Kind::Str) {
            let width = (len <= PACKED_BITS).then(|| packed_width(len))?;
            // SAFETY: packing only reads the items.
            let code = |part: Value| positions::codes_of(unsafe { part.items() }, width);
            let bits = unpacked.join(parts, size_of::<Value>(), width, code)?;
            return Some(Key::packed((len as u64) << PACKED_BITS | bits));
        }
        let width = (len <= alphabet::LONGEST).then(|| alphabet::width(len))?;
        let code = |part: Value| match part.narrow() {
            Some(letters) => self.positions.alphabet.codes_of(letters.bytes(), width),
            None => (0, u64::MAX),
        };
        Some(Key::packed(TEXT << PACKED_BITS | (len as u64) << TEXT_BITS | unpacked.join(parts, 1, width, code)?))
    }

    /// [`Self::emit`] for a plain move to strings or tuples end to end, or to the tuple of one list.
    #[inline]
    pub fn emit_parts(&mut self, parts: &[Value]) -> Outcome {
        match self.key_of_parts(parts) {
            Some(key) if self.sink.names.is_none() => self.emit_key(key),
            _ => self.join_and_emit(parts),
        }
    }

    #[inline(never)]
    fn join_and_emit(&mut self, parts: &[Value]) -> Outcome {
        self.join_parts(parts).and_then(|to| self.emit_plain(to))
    }

    /// `one == other[::-1]`, for two strings.
    #[inline]
    pub fn mirrors(&mut self, one: Value, other: Value) -> Outcome {
        Ok(Value::bool(match one.narrow().zip(other.narrow()) {
            Some((one, other)) => one.mirrors(other),
            None => one.text().chars().eq(other.text().chars().rev()),
        }))
    }
}
