//! Hashes under which equal values agree.

use super::floats::equal_int;
use super::{Machine, Outcome};
use crate::heap::hash::{self, finish, spread};
use crate::heap::{IntRange, Kind, Value};

/// Whether a tuple or frozenset with this item may keep its hash.
#[inline(always)]
fn is_settled(item: Value) -> bool {
    match item.is_object() {
        true => item.kept_hash().is_some() || item.is(Kind::WideInt) || item.is(Kind::HugeInt),
        false => item.kind() != Kind::End,
    }
}

impl Machine {
    #[inline]
    pub(super) fn hash(&mut self, value: Value) -> Outcome<u64> {
        let word = self.hash_word::<false>(value)?;
        let is_small = |n: i128| n.try_into().ok().and_then(Value::try_small).is_some();
        let is_mixed = value.is_object() && !(value.is(Kind::Float) && equal_int(value).is_some_and(is_small));
        Ok(if is_mixed { word } else { finish(word) })
    }

    /// The hash of a tuple with these items. As a `POSITION`, a list counts as a tuple, a set as a
    /// frozenset, and what cannot be in a position is refused.
    #[inline]
    pub(super) fn hash_items<const POSITION: bool>(&mut self, items: &[Value]) -> Outcome<u64> {
        let hash = match hash::of_known_items(items) {
            Some(hash) => hash,
            None => self.hash_any_items::<POSITION>(items)?,
        };
        Ok(spread(hash))
    }

    #[inline]
    fn hash_any_items<const POSITION: bool>(&mut self, items: &[Value]) -> Outcome<u64> {
        self.nested(|machine| hash::of_items(items, |item| machine.hash_word::<POSITION>(item)))
    }

    /// An object's hash, or the word of anything else, with a bool as its int.
    #[inline(always)]
    pub(super) fn hash_word<const POSITION: bool>(&mut self, value: Value) -> Outcome<u64> {
        hash::known_word(value).map_or_else(|| self.hash_anew::<POSITION>(value), Ok)
    }

    fn hash_anew<const POSITION: bool>(&mut self, value: Value) -> Outcome<u64> {
        self.tick()?;
        // SAFETY: hashing changes no items and never collects.
        let items = || unsafe { value.items() };
        let (hash, may_keep) = match value.kind() {
            Kind::Str => (hash::of_text(value.text()), true),
            Kind::Tuple if let Some(hash) = hash::of_known_items(items()) => (hash, true),
            Kind::Tuple => (self.hash_any_items::<POSITION>(items())?, value.iter().all(is_settled)),
            Kind::Split => return self.hash_items::<POSITION>(items()),
            Kind::List if POSITION => return self.hash_items::<POSITION>(items()),
            kind if kind == Kind::FrozenSet || POSITION && kind == Kind::Set => {
                self.has_hashed_sets = true;
                let (mut sum, mut are_settled) = (0_u64, true);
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
            value.keep_hash(hash);
        }
        Ok(spread(hash))
    }

    fn hash_other<const POSITION: bool>(&mut self, value: Value) -> Outcome<u64> {
        Ok(match value.kind() {
            Kind::Bool | Kind::Int | Kind::HugeInt => hash::word_of_int(value.stored_int128()),
            Kind::None => value.bits(),
            Kind::Float => equal_int(value).map_or(finish(value.float_bits()), hash::word_of_int),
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
