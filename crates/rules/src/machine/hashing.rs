//! Hashes under which equal values agree, and which do not depend on addresses.

use super::floats::equal_int;
use super::{Machine, Outcome};
use crate::heap::{IntRange, Kind, Text, Value};

const KEYS: [u64; 4] = [0x9e37_79b9_7f4a_7c15, 0x243f_6a88_85a3_08d2, 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0];

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn absorb(state: u64, a: u64, b: u64) -> u64 {
    fold(a ^ KEYS[1], b ^ state ^ KEYS[2])
}

#[inline(always)]
pub(super) fn finish(state: u64) -> u64 {
    fold(state ^ KEYS[3], KEYS[0])
}

#[inline]
pub(super) fn hash_bytes(bytes: &[u8]) -> u64 {
    let word = |at: usize| bytes[at..].first_chunk().map_or(0, |chunk| u64::from_le_bytes(*chunk));
    let (len, mut state) = (bytes.len(), KEYS[0].wrapping_mul(bytes.len() as u64));
    if len < 8 {
        return finish(absorb(state, bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0));
    }
    let mut at = 0;
    while at + 16 < len {
        state = absorb(state, word(at), word(at + 8));
        at += 16;
    }
    finish(absorb(state, word(len.saturating_sub(16)), word(len - 8)))
}

/// Mixes the items' words in four lanes, which a processor works on side by side.
#[inline(always)]
fn hash_words(items: &[Value], mut word: impl FnMut(Value) -> Outcome<u64>) -> Outcome<u64> {
    let (blocks, rest) = items.as_chunks::<8>();
    let mut state = KEYS[3].wrapping_mul(items.len() as u64);
    if !blocks.is_empty() {
        let mut lanes = KEYS;
        for block in blocks {
            for (lane, pair) in lanes.iter_mut().zip(block.as_chunks::<2>().0) {
                *lane = absorb(*lane, word(pair[0])?, word(pair[1])?);
            }
        }
        state = absorb(absorb(state, lanes[0], lanes[1]), lanes[2], lanes[3]);
    }
    let (pairs, last) = rest.as_chunks::<2>();
    for pair in pairs {
        state = absorb(state, word(pair[0])?, word(pair[1])?);
    }
    Ok(finish(state ^ last.first().map_or(Ok(0), |&item| word(item))?))
}

/// The hash of a tuple with these items, if all are small ints.
#[inline(always)]
fn hash_small_ints(items: &[Value]) -> Option<u64> {
    if let &[a, b] = items {
        return (a.is_small() && b.is_small()).then(|| hash_words(&[a, b], |item| Ok(item.bits())).ok())?;
    }
    let all_small = items.iter().fold(1, |all, item| all & item.bits()) == 1;
    all_small.then(|| hash_words(items, |item| Ok(item.bits())).ok())?
}

/// An object keeps only 32 bits of its hash, so all hashes of objects are made from that many.
#[inline(always)]
fn spread(short: u32) -> u64 {
    u64::from(short) << 32 | u64::from(short)
}

/// Whether a tuple or frozenset with this item may keep its hash.
#[inline(always)]
fn is_settled(item: Value) -> bool {
    match item.is_object() {
        true => item.kept_hash().is_some() || item.is(Kind::Str),
        false => item.kind() != Kind::End,
    }
}

impl Machine {
    #[inline]
    pub(super) fn hash(&mut self, value: Value) -> Outcome<u64> {
        let word = self.hash_word::<false>(value)?;
        let is_mixed =
            value.is_object() && !(value.is(Kind::Float) && equal_int(value).and_then(Value::try_small).is_some());
        Ok(if is_mixed { word } else { finish(word) })
    }

    /// The hash of a tuple with these items. As a `POSITION`, a list counts as a tuple, a set as a
    /// frozenset, and what cannot be in a position is refused.
    #[inline]
    pub(super) fn hash_items<const POSITION: bool>(&mut self, items: &[Value]) -> Outcome<u64> {
        let hash = match hash_small_ints(items) {
            Some(hash) => hash,
            None => self.hash_any_items::<POSITION>(items)?,
        };
        Ok(spread(hash as u32))
    }

    #[inline]
    fn hash_any_items<const POSITION: bool>(&mut self, items: &[Value]) -> Outcome<u64> {
        self.nested(|machine| hash_words(items, |item| machine.hash_word::<POSITION>(item)))
    }

    /// An object's hash, or the word of anything else, with a bool as its int.
    #[inline(always)]
    pub(super) fn hash_word<const POSITION: bool>(&mut self, value: Value) -> Outcome<u64> {
        if value.is_small() {
            Ok(value.bits())
        } else if let Some(kept) = value.is_object().then(|| value.kept_hash()).flatten() {
            Ok(spread(kept))
        } else {
            self.hash_anew::<POSITION>(value)
        }
    }

    fn hash_anew<const POSITION: bool>(&mut self, value: Value) -> Outcome<u64> {
        self.tick()?;
        // SAFETY: hashing changes no items and never collects.
        let items = || unsafe { value.items() };
        let (hash, may_keep) = match value.kind() {
            Kind::Str => match value.text() {
                Text::Narrow(bytes) => (hash_bytes(bytes), true),
                Text::Wide(chars) => (finish(chars.iter().fold(0, |state, &c| absorb(state, c.into(), 0))), true),
            },
            Kind::Tuple if let Some(hash) = hash_small_ints(items()) => (hash, true),
            Kind::Tuple => (self.hash_any_items::<POSITION>(items())?, value.iter().all(is_settled)),
            Kind::Split => return self.hash_items::<POSITION>(items()),
            Kind::List if POSITION => return self.hash_items::<POSITION>(items()),
            kind if kind == Kind::FrozenSet || POSITION && kind == Kind::Set => {
                self.has_hashed_sets = true;
                let (mut sum, mut are_settled) = (KEYS[1], true);
                for entry in value.entries() {
                    sum = sum.wrapping_add(entry.hash);
                    if POSITION && !is_settled(entry.key) {
                        self.nested(|machine| machine.hash_word::<true>(entry.key))?;
                    }
                    are_settled &= is_settled(entry.key);
                }
                (finish(sum), are_settled)
            }
            _ => return self.hash_other::<POSITION>(value),
        };
        if may_keep {
            value.keep_hash(hash as u32);
        }
        Ok(spread(hash as u32))
    }

    fn hash_other<const POSITION: bool>(&mut self, value: Value) -> Outcome<u64> {
        Ok(match value.kind() {
            Kind::Bool => Value::small(value.stored_int()).bits(),
            Kind::Int => finish(value.stored_int() as u64),
            Kind::None => value.bits(),
            Kind::Float => match equal_int(value) {
                Some(n) => Value::try_small(n).map_or(finish(n as u64), Value::bits),
                None => finish(value.len() as u64),
            },
            _ if POSITION => return self.not_a_position(value),
            Kind::End => value.bits(),
            // SAFETY: hashing changes no items and never collects.
            Kind::Move | Kind::Case => self.hash_items::<false>(unsafe { value.items() })?,
            Kind::Function | Kind::Generator => finish(value.aux().into()),
            Kind::Range => finish(IntRange::of(value).len() as u64),
            _ => {
                let hint = "use a tuple or a frozenset as a key or in a set";
                return self.mistyped(value, "unhashable type: '{}'", hint);
            }
        })
    }
}
