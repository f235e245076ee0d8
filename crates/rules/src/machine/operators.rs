//! The operators that mean different things for different types.

use super::sets::SetOperation;
use super::{Machine, Outcome};
use crate::heap::{Fault, Kind, Text, Value};

impl Machine {
    #[cold]
    pub(super) fn bad_operands<T>(&mut self, a: Value, b: Value, symbol: &str) -> Outcome<T> {
        let hint = match (a.kind(), b.kind()) {
            (Kind::None, _) | (_, Kind::None) => "one side is None; a function may be missing a `return`",
            (Kind::Str, Kind::Int) | (Kind::Int, Kind::Str) => "convert one side with `str(...)` or `int(...)`",
            (Kind::Tuple, Kind::List) | (Kind::List, Kind::Tuple) => {
                "convert one side with `tuple(...)` or `list(...)`"
            }
            (Kind::Tuple, Kind::Int) if symbol == "+" => "a tuple of one item is written `(item,)`",
            _ => "check what each side holds; `print` shows values on standard error",
        };
        let message =
            format!("unsupported operand types for {symbol}: '{}' and '{}'", self.type_name(a), self.type_name(b));
        self.fail(message, hint)
    }

    #[inline]
    pub(super) fn add(&mut self, a: Value, b: Value) -> Outcome {
        self.heap.concatenation(&[a, b]).unwrap_or_else(|| self.add_others(a, b))
    }

    #[inline(never)]
    fn add_others(&mut self, a: Value, b: Value) -> Outcome {
        // SAFETY: allocating changes no items and never collects.
        let both = || unsafe { [a.items(), b.items()] };
        match (a.kind(), b.kind()) {
            (Kind::Str, Kind::Str) => self.join_strings(Text::Narrow(&[]), &[a, b]),
            (left, right) if left.is_tuple() && right.is_tuple() => self.heap.joined(Kind::Tuple, &both()),
            (Kind::List, Kind::List) => self.heap.joined(Kind::List, &both()),
            (Kind::Deque, Kind::Deque) => {
                let copy = self.copy(a)?;
                self.add_in_place(copy, b)
            }
            (Kind::Counter, Kind::Counter) => self.combine_counts(a, b, i128::checked_add),
            _ => match a.int128().zip(b.int128()) {
                Some((a, b)) => self.checked(a.checked_add(b)),
                None => self.float_operator(a, b, "+"),
            },
        }
    }

    pub(super) fn subtract(&mut self, a: Value, b: Value) -> Outcome {
        if let Some(set) = self.on_bit_sets(a, b, SetOperation::Difference) {
            return set;
        }
        match (a.int128(), b.int128()) {
            (Some(a), Some(b)) => self.checked(a.checked_sub(b)),
            _ if a.is(Kind::Counter) && b.is(Kind::Counter) => self.combine_counts(a, b, i128::checked_sub),
            _ if a.number().and(b.number()).is_some() => self.float_operator(a, b, "-"),
            _ => self.set_operator(a, b, SetOperation::Difference),
        }
    }

    pub(super) fn multiply(&mut self, a: Value, b: Value) -> Outcome {
        let repeats = |value: Value| value.kind().is_array() || value.is(Kind::Str);
        match (a.int128(), b.int128()) {
            (Some(a), Some(b)) => self.checked(a.checked_mul(b)),
            (None, Some(_)) if repeats(a) => self.repeat(a, b),
            (Some(_), None) if repeats(b) => self.repeat(b, a),
            _ => self.float_operator(a, b, "*"),
        }
    }

    fn repeat(&mut self, sequence: Value, times: Value) -> Outcome {
        let times = self.integer(times)?;
        let times = if sequence.len() == 0 { 0 } else { usize::try_from(times.max(0)).map_err(|_| Fault)? };
        let len = sequence.len().checked_mul(times).ok_or(Fault)?;
        if sequence.is(Kind::Str) {
            return match sequence.text() {
                Text::Narrow(bytes) => self.heap.narrow(len, std::iter::repeat_n(bytes, times)),
                Text::Wide(chars) => {
                    self.afford(len.saturating_mul(8)).and_then(|()| self.heap.chars(&chars.repeat(times)))
                }
            };
        }
        let list = self.heap.array(Kind::List, &[])?;
        self.heap.reserve(list, len)?;
        if times > 0 {
            self.heap.insert_all(list, 0, sequence)?;
        }
        while list.len() < len {
            self.tick()?;
            let more = list.len().min(len - list.len()).min(sequence.len().saturating_mul(1 << 16));
            // SAFETY: the list only grows at its end.
            self.heap.insert(list, list.len(), unsafe { &list.items()[..more] })?;
        }
        match sequence.kind() {
            Kind::List => Ok(list),
            Kind::Deque => {
                let deque = self.new_deque(Value::NONE)?;
                deque.set_limit(sequence.limit());
                self.add_in_place(deque, list)
            }
            _ => Ok(list.recast(Kind::Tuple)),
        }
    }

    fn bitwise(&mut self, a: Value, b: Value, on_ints: fn(i128, i128) -> i128, on_sets: SetOperation) -> Outcome {
        match a.int128().zip(b.int128()).map(|(a, b)| on_ints(a, b)) {
            Some(n) if a.kind() == Kind::Bool && b.kind() == Kind::Bool => Ok(Value::bool(n == 1)),
            Some(n) => self.heap.int128(n),
            None => self.set_operator(a, b, on_sets),
        }
    }

    pub(super) fn bit_and(&mut self, a: Value, b: Value) -> Outcome {
        if let Some(set) = self.on_bit_sets(a, b, SetOperation::Intersection) {
            return set;
        }
        if a.is(Kind::Counter) && b.is(Kind::Counter) {
            return self.combine_counts(a, b, |a, b| Some(a.min(b)));
        }
        self.bitwise(a, b, |a, b| a & b, SetOperation::Intersection)
    }

    pub(super) fn bit_or(&mut self, a: Value, b: Value) -> Outcome {
        if let Some(set) = self.on_bit_sets(a, b, SetOperation::Union) {
            return set;
        }
        if a.is(Kind::Counter) && b.is(Kind::Counter) {
            return self.combine_counts(a, b, |a, b| Some(a.max(b)));
        }
        if a.kind().is_dict() && b.kind().is_dict() {
            let union = if a.is(Kind::DefaultDict) { self.new_default_dict(a.factory())? } else { self.new_dict()? };
            return self.merge(union, a).and_then(|_| self.merge(union, b)).map(|_| union);
        }
        // `int | str` is what `isinstance` takes as `(int, str)`.
        if self.is_type(a) && self.is_type(b) && (a, b) != (Value::NONE, Value::NONE) {
            let types = [a, b].into_iter().flat_map(|side| side.one_or_several(side.is(Kind::Tuple)));
            return self.heap.array(Kind::Tuple, &types.collect::<Vec<_>>());
        }
        self.bitwise(a, b, |a, b| a | b, SetOperation::Union)
    }

    pub(super) fn bit_xor(&mut self, a: Value, b: Value) -> Outcome {
        if let Some(set) = self.on_bit_sets(a, b, SetOperation::SymmetricDifference) {
            return set;
        }
        self.bitwise(a, b, |a, b| a ^ b, SetOperation::SymmetricDifference)
    }

    /// Gives a mutable `target` the contents of `result`; any other is just replaced.
    fn overwrite(&mut self, target: Value, operand: Value, result: Value) -> Outcome {
        let stays = target.is(Kind::Set) && operand.kind().is_set();
        if !stays && !matches!(target.kind(), Kind::List | Kind::Deque | Kind::Counter) {
            return Ok(result);
        }
        // Refilling would close the gaps of deleted entries, under any loop that is going through them.
        if target.kind().is_table() && target.has_same_keys(result) {
            self.changeable(target)?;
            return result.entries().try_for_each(|entry| self.store_entry(target, entry)).map(|()| target);
        }
        self.clear(target)?;
        if target.kind().is_table() {
            result.entries().try_for_each(|entry| self.heap.add_entry(target, entry))?;
        } else {
            self.extend(target, result)?;
        }
        Ok(target)
    }

    /// A counter is updated in place by any dict.
    fn as_counter_for(&mut self, target: Value, operand: Value) -> Outcome {
        if target.is(Kind::Counter) && operand.kind().is_dict() {
            self.copy_table(operand, Kind::Counter)
        } else {
            Ok(operand)
        }
    }

    pub(super) fn add_in_place(&mut self, a: Value, b: Value) -> Outcome {
        if a.is(Kind::List) || a.is(Kind::Deque) {
            return self.extend(a, b).map(|_| a);
        }
        let b = self.as_counter_for(a, b)?;
        self.add(a, b).and_then(|sum| self.overwrite(a, b, sum))
    }

    pub(super) fn subtract_in_place(&mut self, a: Value, b: Value) -> Outcome {
        if a.is(Kind::Set) && b.kind().is_set() && a != b && b.len() <= a.len() {
            self.changeable(a)?;
            return b.entries().try_for_each(|entry| self.discard(a, entry.key).map(drop)).map(|()| a);
        }
        let b = self.as_counter_for(a, b)?;
        self.subtract(a, b).and_then(|difference| self.overwrite(a, b, difference))
    }

    pub(super) fn multiply_in_place(&mut self, a: Value, b: Value) -> Outcome {
        self.multiply(a, b).and_then(|product| self.overwrite(a, b, product))
    }

    pub(super) fn and_in_place(&mut self, a: Value, b: Value) -> Outcome {
        self.bit_and(a, b).and_then(|result| self.overwrite(a, b, result))
    }

    pub(super) fn or_in_place(&mut self, a: Value, b: Value) -> Outcome {
        match (a.kind(), b.kind()) {
            (Kind::Set, Kind::Set | Kind::FrozenSet) => {
                self.changeable(a).and_then(|()| self.add_all(a, b)).map(|()| a)
            }
            (Kind::Dict | Kind::DefaultDict, Kind::Dict | Kind::DefaultDict | Kind::Counter) => {
                self.merge(a, b).map(|_| a)
            }
            (Kind::Dict | Kind::DefaultDict, _) => {
                self.pinned(|machine| machine.call_builtin("_m_update", &[a, b])).map(|_| a)
            }
            _ => self.as_counter_for(a, b).and_then(|b| self.bit_or(a, b)).and_then(|all| self.overwrite(a, b, all)),
        }
    }

    pub(super) fn xor_in_place(&mut self, a: Value, b: Value) -> Outcome {
        self.bit_xor(a, b).and_then(|result| self.overwrite(a, b, result))
    }
}
