//! Going through any iterable.

use super::{Machine, Outcome};
use crate::heap::{Fault, IntRange, Kind, Text, Value, character};

/// A cursor into a table or a deque also holds the size that it had at the start, from this bit up.
pub(crate) const STAMP: u32 = 32;

impl Machine {
    pub(super) fn range(&mut self, start: Value, stop: Value, step: Value) -> Outcome {
        let step = self.as_step(step)?.stored_int128();
        let range = IntRange::new(self.any_integer(start)?, self.any_integer(stop)?, step);
        self.checked_range(range)
    }

    pub(super) fn checked_range(&mut self, range: Option<IntRange>) -> Outcome {
        let Some(IntRange { start, stop, step }) = range else { return self.overflow() };
        let bounds = [self.heap.int128(start)?, self.heap.int128(stop)?, self.heap.int128(step)?];
        self.heap.array(Kind::Range, &bounds)
    }

    #[inline]
    pub(super) fn character_at(&mut self, text: Value, index: usize) -> Outcome {
        match text.text() {
            Text::Narrow(bytes) => Ok(character(bytes[index])),
            Text::Wide(chars) => self.heap.chars(&chars[index..=index]),
        }
    }

    /// The next item or `ABSENT`. A cursor starts at 0. A generator runs, and so may collect garbage.
    #[inline]
    pub fn next_item(&mut self, source: Value, cursor: &mut i64) -> Outcome {
        let index = *cursor as usize;
        let item = match source.kind() {
            Kind::Generator => return self.resume(source),
            Kind::Set | Kind::FrozenSet => return self.next_watched(source, Kind::Set, cursor),
            kind if kind < Kind::Deque => source.get(index),
            Kind::Str => (index < source.len()).then(|| self.character_at(source, index)).transpose()?,
            Kind::Range => IntRange::of(source).get(index as i128).map(|n| self.heap.int128(n)).transpose()?,
            Kind::Keys | Kind::Values | Kind::Items => {
                return self.next_watched(source.item(0), source.kind(), cursor);
            }
            kind if kind.is_table() || kind == Kind::Deque => return self.next_watched(source, kind, cursor),
            _ => return self.not_iterable(source),
        };
        *cursor += 1;
        Ok(item.unwrap_or(Value::ABSENT))
    }

    pub(super) fn not_iterable<T>(&mut self, source: Value) -> Outcome<T> {
        let hint = match source.kind() {
            Kind::None => "a function may be missing its `yield` or `return`",
            Kind::Int => "to count, use `range(...)`; to unpack, the value must be a tuple",
            _ => "use a tuple, list, string, set, dict, range or generator",
        };
        self.mistyped(source, "'{}' object is not iterable", hint)
    }

    #[inline(always)]
    fn next_watched(&mut self, source: Value, view: Kind, cursor: &mut i64) -> Outcome {
        let stamp = (source.len() as i64 & 0xfff_ffff) + 1;
        if *cursor != 0 && *cursor >> STAMP != stamp {
            return self.mistyped(source, "the {} changed size during iteration", "loop over a copy: `list(...)`");
        }
        let index = (*cursor & ((1 << STAMP) - 1)) as usize;
        let (index, item) = if view == Kind::Deque {
            (index, source.get(index).unwrap_or(Value::ABSENT))
        } else if source.is_bit_set() {
            source.member_from(index).unwrap_or((index, Value::ABSENT))
        } else {
            match (source.entries_from(index).next(), view) {
                (None, _) => (index, Value::ABSENT),
                (Some((index, entry)), Kind::Values) => (index, entry.value),
                (Some((index, entry)), Kind::Items) => {
                    (index, self.heap.array(Kind::Tuple, &[entry.key, entry.value])?)
                }
                (Some((index, entry)), _) => (index, entry.key),
            }
        };
        *cursor = stamp << STAMP | (index as i64 + 1);
        Ok(item)
    }

    /// [`Self::next_item`] for the runtime's own loops.
    pub(super) fn next_pinned(&mut self, source: Value, cursor: &mut i64) -> Outcome<Option<Value>> {
        self.tick()?;
        let item = self.pinned(|machine| machine.next_item(source, cursor))?;
        Ok((item != Value::ABSENT).then_some(item))
    }

    /// An array with the items of any iterable: the source itself, if it is one.
    #[inline]
    pub(super) fn items_of(&mut self, source: Value) -> Outcome {
        if source.kind().is_array() { Ok(source) } else { self.make_list(source) }
    }

    #[inline]
    pub(super) fn make_list(&mut self, source: Value) -> Outcome {
        if source.kind().is_array() { self.heap.array_from(Kind::List, source) } else { self.gather(source) }
    }

    #[inline(never)]
    fn gather(&mut self, source: Value) -> Outcome {
        if source.is(Kind::Str)
            && let Text::Narrow(bytes) = source.text()
        {
            return self.heap.list_from(bytes.len(), bytes.iter().map(|&byte| character(byte)));
        }
        if source.is_bit_set() {
            return self.heap.list_from(source.len(), source.members());
        }
        if source.kind().is_table() {
            return self.heap.list_from(source.len(), source.entries().map(|entry| entry.key));
        }
        let list = self.heap.array(Kind::List, &[])?;
        if source.is(Kind::Range) {
            self.heap.reserve(list, usize::try_from(IntRange::of(source).len()).map_err(|_| Fault)?)?;
        }
        let mut cursor = 0;
        while let Some(item) = self.next_pinned(source, &mut cursor)? {
            self.heap.push(list, item)?;
        }
        Ok(list)
    }

    pub(super) fn make_tuple(&mut self, source: Value) -> Outcome {
        match source.kind() {
            Kind::Tuple => Ok(source),
            kind if kind.is_array() => self.heap.array_from(Kind::Tuple, source),
            _ => Ok(self.make_list(source)?.recast(Kind::Tuple)),
        }
    }

    pub(super) fn iterable(&mut self, source: Value) -> Outcome {
        match source.kind() {
            Kind::Verdict | Kind::Function => self.not_iterable(source),
            kind if kind <= Kind::Generator => Ok(source),
            _ => self.not_iterable(source),
        }
    }

    /// Something with the same items that can be indexed, if Python can reverse the source.
    pub(super) fn reversible(&mut self, source: Value) -> Outcome {
        match source.kind() {
            kind if kind.is_array() || matches!(kind, Kind::Str | Kind::Range) => Ok(source),
            kind if kind.is_dict() || matches!(kind, Kind::Keys | Kind::Values | Kind::Items) => self.make_list(source),
            _ => self.mistyped(source, "'{}' object is not reversible", "make it a list first"),
        }
    }

    /// A tuple with exactly `count` items.
    pub(super) fn unpack(&mut self, source: Value, count: Value) -> Outcome {
        let count = count.stored_int() as usize;
        let mut items = source;
        if !source.kind().is_array() {
            items = self.heap.array(Kind::List, &[])?;
            let mut cursor = 0;
            while items.len() <= count
                && let Some(item) = self.next_pinned(source, &mut cursor)?
            {
                self.heap.push(items, item)?;
            }
        }
        let message = match items.len() {
            len if len == count => return Ok(items),
            len if len < count => format!("not enough values to unpack (expected {count}, got {len})"),
            _ => format!("too many values to unpack (expected {count})"),
        };
        let hint = format!("the value is {}", self.brief(source));
        self.fail(message, hint)
    }

    /// As [`Self::unpack`], with a list of the surplus at `star`.
    pub(super) fn unpack_star(&mut self, source: Value, count: Value, star: Value) -> Outcome {
        let (items, named, star) =
            (self.items_of(source)?, count.stored_int() as usize - 1, star.stored_int() as usize);
        let Some(surplus) = items.len().checked_sub(named) else {
            let hint = format!("the value is {}", self.brief(source));
            return self
                .fail(format!("not enough values to unpack (expected at least {named}, got {})", items.len()), hint);
        };
        // SAFETY: allocating changes no items and never collects.
        let items = unsafe { items.items() };
        let rest = self.heap.array(Kind::List, &items[star..star + surplus])?;
        self.heap.joined(Kind::Tuple, &[&items[..star], &[rest], &items[star + surplus..]])
    }
}
