//! Works on a string or a tuple that compiled code has left in its parts, as in `yield s[:i] + "x" + s[i + 1:]`.
//!
//! Such a move needs only its key. The parts that are slices of the position take their bits from the position's own.

use grundy_search::Key;

use super::alphabet::{self, TEXT_BITS};
use super::positions::{self, TEXT};
use super::{Machine, Outcome, PACKED_BITS, packed_width};
use crate::heap::{Kind, Value};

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
