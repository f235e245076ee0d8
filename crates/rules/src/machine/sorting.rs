//! A stable sort whose comparisons may fail, or be no total order.

use std::cmp::Ordering;

use super::{Machine, Outcome};
use crate::heap::{Kind, Value, sort_narrow, truth};

/// Lists up to this long are sorted by insertion, with CPython's comparisons, and so alike under a partial order.
const SHORT: usize = 63;
/// The library's sort cannot be cancelled, so it gets no more than this at once.
const LONGEST_UNWATCHED: usize = 1 << 22;

/// A key and its item.
type Keyed = (Value, Value);

fn is_row_of_ints(value: Value) -> bool {
    value.is(Kind::Tuple) && value.iter().all(Value::is_small)
}

impl Machine {
    /// `keys` is `None`, or a list with the key of each item.
    pub(super) fn sort(&mut self, list: Value, keys: Value, reverse: Value) -> Outcome {
        self.receiver(list, list.is(Kind::List), "sort")?;
        self.changeable(list)?;
        let (reverse, len) = (truth(reverse), list.len());
        if keys == Value::NONE && len <= LONGEST_UNWATCHED && list.iter().all(|item| item.is_small()) {
            // SAFETY: the slice ends here, and the keys read no object.
            unsafe { list.items_mut().sort_unstable_by_key(|item| item.bits() as i64) };
        } else if keys == Value::NONE && len <= SHORT && list.iter().all(is_row_of_ints) {
            let words = |row: &Value| row.iter().map(|item| item.bits() as i64);
            // SAFETY: the slice ends here, and the comparisons read only tuples. Equal ones differ in nothing.
            unsafe { list.items_mut().sort_unstable_by(|one, other| words(one).cmp(words(other))) };
        } else if keys == Value::NONE && len <= SHORT && list.iter().all(Value::is_narrow) {
            // SAFETY: the slice ends here, and the comparisons read only strings.
            sort_narrow(unsafe { list.items_mut() });
        } else if keys == Value::NONE && len <= SHORT && !reverse {
            // A comparison may read the list itself.
            let copy = &mut [Value::NONE; SHORT][..len];
            copy.iter_mut().zip(list.iter()).for_each(|(copied, item)| *copied = item);
            self.insertion_sort(copy, |item| item)?;
            list.set_items(copy.iter().copied());
        } else {
            let keys = if keys == Value::NONE { list } else { keys };
            if keys.len() != len {
                return self.fail("the list changed during its sort", "a key function must leave the list alone");
            }
            self.afford(len * 24)?;
            let mut pairs: Vec<Keyed> = keys.iter().zip(list.iter()).collect();
            // Reversing before and after keeps equal items in their order.
            if reverse {
                pairs.reverse();
            }
            self.merge_sort(&mut pairs, &mut Vec::new())?;
            list.set_items(pairs.into_iter().map(|pair| pair.1));
        }
        if reverse { self.reverse(list) } else { Ok(Value::NONE) }
    }

    #[inline]
    fn precedes(&mut self, a: Value, b: Value) -> Outcome<bool> {
        self.tick()?;
        Ok(self.order(a, b, "<")? == Some(Ordering::Less))
    }

    /// Keeps the first run, which may fall, and finds the place of each later item by halving.
    fn insertion_sort<T: Copy>(&mut self, items: &mut [T], key: impl Fn(T) -> Value) -> Outcome<()> {
        let &mut [first, second, ..] = items else { return Ok(()) };
        let (falls, mut run) = (self.precedes(key(second), key(first))?, 2);
        while run < items.len() && self.precedes(key(items[run]), key(items[run - 1]))? == falls {
            run += 1;
        }
        if falls {
            items[..run].reverse();
        }
        for next in run..items.len() {
            let (item, mut low, mut high) = (items[next], 0, next);
            while low < high {
                let middle = low.midpoint(high);
                (low, high) =
                    if self.precedes(key(item), key(items[middle]))? { (low, middle) } else { (middle + 1, high) };
            }
            items.copy_within(low..next, low + 1);
            items[low] = item;
        }
        Ok(())
    }

    fn merge_sort(&mut self, pairs: &mut [Keyed], scratch: &mut Vec<Keyed>) -> Outcome<()> {
        if pairs.len() <= SHORT {
            return self.insertion_sort(pairs, |pair| pair.0);
        }
        let middle = pairs.len() / 2;
        self.merge_sort(&mut pairs[..middle], scratch)?;
        self.merge_sort(&mut pairs[middle..], scratch)?;
        scratch.clear();
        scratch.extend(&pairs[..middle]);
        let (mut right, mut to) = (middle, 0);
        for &left in scratch.iter() {
            while right < pairs.len() && self.precedes(pairs[right].0, left.0)? {
                pairs[to] = pairs[right];
                (right, to) = (right + 1, to + 1);
            }
            pairs[to] = left;
            to += 1;
        }
        Ok(())
    }
}
