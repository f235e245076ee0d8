//! Length, indices and slices.

use super::floats::equal_int;
use super::{Machine, Outcome};
use crate::heap::{IntRange, Kind, Text, Value};

/// The indices that a slice picks.
#[derive(Clone, Copy)]
pub(crate) struct SliceIndices {
    pub start: i64,
    pub step: i64,
    pub len: usize,
}

impl SliceIndices {
    pub fn indices(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.len).map(move |index| (self.start + index as i64 * self.step) as usize)
    }
}

impl Machine {
    pub(super) fn length(&mut self, container: Value) -> Outcome {
        match container.kind() {
            kind if kind.is_array() || kind.is_table() || kind == Kind::Str => Ok(Value::size(container.len())),
            Kind::Keys | Kind::Values | Kind::Items => Ok(Value::size(container.item(0).len())),
            Kind::Range => {
                let len = self.heap.int128(IntRange::of(container).len())?;
                self.integer(len).map(|_| len)
            }
            Kind::Generator => self.fail("a generator has no len()", "make it a list first"),
            _ => self.mistyped(container, "object of type '{}' has no len()", "len() takes a container or a string"),
        }
    }

    pub(super) fn field(&mut self, object: Value, index: Value) -> Outcome {
        Ok(object.item(index.stored_int() as usize))
    }

    /// An index from the start, checked against `len`.
    #[inline]
    pub(super) fn offset(&mut self, sequence: Value, index: Value, len: usize) -> Outcome<usize> {
        let Some(n) = index.int128() else {
            let message = format!("{} indices must be integers, not '{{}}'", self.type_name(sequence));
            return self.mistyped(index, &message, "for a cell of a grid, write `grid[r][c]`");
        };
        match usize::try_from(if n < 0 { n + len as i128 } else { n }) {
            Ok(offset) if offset < len => Ok(offset),
            _ => self.out_of_range(sequence, n, len as i128),
        }
    }

    #[cold]
    fn out_of_range<T>(&mut self, sequence: Value, n: i128, len: i128) -> Outcome<T> {
        let hint = format!("the index is {n} and the length is {len}");
        self.fail(format!("{} index out of range", self.type_name(sequence)), hint)
    }

    pub(super) fn index(&mut self, container: Value, index: Value) -> Outcome {
        match container.kind() {
            kind if kind.is_array() => Ok(container.item(self.offset(container, index, container.len())?)),
            Kind::Str => self.offset(container, index, container.len()).and_then(|at| self.character_at(container, at)),
            kind if kind.is_dict() => self.dict_item(container, index),
            Kind::Range => {
                let range = IntRange::of(container);
                let Some(n) = index.int128() else { return self.offset(container, index, 0).map(Value::size) };
                match Some(if n < 0 { n + range.len() } else { n }).filter(|&at| at >= 0).and_then(|at| range.get(at)) {
                    Some(item) => self.heap.int128(item),
                    None => self.out_of_range(container, n, range.len()),
                }
            }
            // `tuple[int, int]`, as a name for annotations.
            _ if self.class_of(container).is_some_and(|kinds| kinds[0].is_array() || kinds[0].is_table()) => {
                Ok(container)
            }
            _ => self.not_subscriptable(container),
        }
    }

    fn not_subscriptable(&mut self, value: Value) -> Outcome {
        self.mistyped(value, "'{}' object cannot be indexed or sliced like this", "use a tuple, a list or a string")
    }

    /// No sequence in memory tells a larger bound or step from the largest of 64 bits.
    #[inline]
    fn clamped(&mut self, n: Value) -> Outcome<i64> {
        let nearest = |n| if n < 0 { i64::MIN } else { i64::MAX };
        n.int().map_or_else(|| self.any_integer(n).map(nearest), Ok)
    }

    /// A slice's bound as an offset from the start, no lower than `lowest`.
    #[inline]
    pub(super) fn bound(&mut self, bound: Value, default: i64, len: i64, lowest: i64) -> Outcome<i64> {
        if bound == Value::NONE {
            return Ok(default);
        }
        let n = self.clamped(bound)?;
        Ok(if n < 0 { (n + len).max(lowest) } else { n })
    }

    #[inline(always)]
    pub fn pick(&mut self, len: usize, start: Value, stop: Value, step: Value) -> Outcome<SliceIndices> {
        let (len, step) = (len as i64, if step == Value::NONE { 1 } else { self.clamped(step)? });
        let (start, distance) = match step {
            0 => return self.fail("slice step cannot be zero", "use a positive or a negative step"),
            1.. => {
                let start = self.bound(start, 0, len, 0)?.min(len);
                (start, self.bound(stop, len, len, 0)?.min(len) - start)
            }
            _ => {
                let start = self.bound(start, len - 1, len, -1)?.min(len - 1);
                (start, start - self.bound(stop, -1, len, -1)?.min(len - 1))
            }
        };
        let distance = distance.max(0) as u64;
        let len = if step.unsigned_abs() == 1 { distance } else { distance.div_ceil(step.unsigned_abs()) } as usize;
        Ok(SliceIndices { start, step, len })
    }

    #[inline]
    pub(super) fn slice(&mut self, sequence: Value, start: Value, stop: Value, step: Value) -> Outcome {
        let kind = sequence.kind();
        if kind == Kind::Range {
            return self.slice_range(sequence, start, stop, step);
        }
        if kind >= Kind::Deque && kind != Kind::Str {
            return self.not_subscriptable(sequence);
        }
        let picked = self.pick(sequence.len(), start, stop, step)?;
        let start = picked.start as usize;
        match (kind, picked.step) {
            // SAFETY: allocating changes no items and never collects.
            (Kind::List, 1) => self.heap.array(kind, unsafe { &sequence.items()[start..][..picked.len] }),
            (_, 1) => self.heap.view(sequence, start, picked.len),
            _ => self.slice_with_step(sequence, picked),
        }
    }

    fn slice_with_step(&mut self, sequence: Value, picked: SliceIndices) -> Outcome {
        if sequence.is(Kind::Str) {
            if let Text::Narrow(letters) = sequence.text() {
                if picked.step == -1 && picked.len == letters.len() {
                    return self.heap.letters(letters.iter().rev().copied());
                }
                return self.heap.letters(picked.indices().map(|at| letters[at]));
            }
            self.afford(picked.len * 6)?;
            return self.heap.chars(&picked.indices().map(|at| sequence.text().get(at)).collect::<Vec<_>>());
        }
        let list = self.heap.list_from(picked.len, picked.indices().map(|at| sequence.item(at)))?;
        Ok(if sequence.is(Kind::List) { list } else { list.recast(Kind::Tuple) })
    }

    fn slice_range(&mut self, range: Value, start: Value, stop: Value, step: Value) -> Outcome {
        // This finds any fault in the three.
        self.pick(0, start, stop, step)?;
        self.checked_range(IntRange::of(range).slice(start.int128(), stop.int128(), step.int128().unwrap_or(1)))
    }

    pub(super) fn index_of(&mut self, sequence: Value, item: Value, start: Value, stop: Value) -> Outcome {
        let found = match sequence.kind() {
            Kind::Str => Some(self.find(sequence, item, start, stop)?.stored_int128()).filter(|&at| at >= 0),
            Kind::Range => equal_int(item).and_then(|n| IntRange::of(sequence).position(n)),
            kind => {
                self.receiver(sequence, kind.is_array(), "index")?;
                let SliceIndices { start, len, .. } = self.pick(sequence.len(), start, stop, Value::NONE)?;
                self.position_in(sequence, start as usize..start as usize + len, item)?
                    .map(|at| i128::from(start) + at as i128)
            }
        };
        let Some(at) = found else { return self.missing(sequence, item) };
        self.heap.int128(at)
    }

    pub(super) fn missing<T>(&mut self, container: Value, item: Value) -> Outcome<T> {
        let message = format!("{} is not in the {}", self.brief(item), self.type_name(container));
        self.fail(message, "test with `in` first")
    }

    pub(super) fn count(&mut self, sequence: Value, item: Value, start: Value, stop: Value) -> Outcome {
        match sequence.kind() {
            Kind::Str => return self.count_text(sequence, item, start, stop),
            Kind::Range => return Ok(Value::size(self.contains(sequence, item)?.into())),
            kind => self.receiver(sequence, kind.is_array(), "count")?,
        }
        if start != Value::NONE {
            return self.mistyped(sequence, "count() of a {} takes one argument", "slice it first");
        }
        let mut count = 0;
        for other in sequence.iter() {
            self.tick()?;
            count += usize::from(self.equal(other, item)?);
        }
        Ok(Value::size(count))
    }
}
