//! A stable sort whose comparisons may fail, or be no total order.

use std::cmp::Ordering;

use super::compare::truth;
use super::{Machine, Outcome};
use crate::heap::{Kind, Value};

/// Runs up to this long are sorted by insertion.
const SHORT: usize = 8;
/// The library's sort cannot be cancelled, so it gets no more than this at once.
const LONGEST_UNWATCHED: usize = 1 << 22;

/// A key and its item.
type Keyed = (Value, Value);

impl Machine {
    /// `keys` is `None`, or a list with the key of each item.
    pub(super) fn sort(&mut self, list: Value, keys: Value, reverse: Value) -> Outcome {
        self.receiver(list, list.is(Kind::List), "sort")?;
        self.changeable(list)?;
        let (reverse, len) = (truth(reverse), list.len());
        if keys == Value::NONE && len <= LONGEST_UNWATCHED && list.items().iter().all(|item| item.is_small()) {
            list.items_mut().sort_unstable_by_key(|item| item.bits() as i64);
        } else {
            let keys = if keys == Value::NONE { list } else { keys };
            if keys.len() != len {
                return self.fail("the list changed during its sort", "a key function must leave the list alone");
            }
            self.afford(len * 24)?;
            let mut pairs: Vec<Keyed> = keys.items().iter().copied().zip(list.items().iter().copied()).collect();
            // Reversing before and after keeps equal items in their order.
            if reverse {
                pairs.reverse();
            }
            self.merge_sort(&mut pairs, &mut Vec::new())?;
            list.items_mut().iter_mut().zip(pairs).for_each(|(item, pair)| *item = pair.1);
        }
        if reverse {
            list.items_mut().reverse();
        }
        Ok(Value::NONE)
    }

    #[inline]
    fn precedes(&mut self, a: Keyed, b: Keyed) -> Outcome<bool> {
        self.tick()?;
        Ok(self.order(a.0, b.0, "<")? == Some(Ordering::Less))
    }

    fn merge_sort(&mut self, pairs: &mut [Keyed], scratch: &mut Vec<Keyed>) -> Outcome<()> {
        if pairs.len() <= SHORT {
            for mut at in 1..pairs.len() {
                while at > 0 && self.precedes(pairs[at], pairs[at - 1])? {
                    pairs.swap(at, at - 1);
                    at -= 1;
                }
            }
            return Ok(());
        }
        let middle = pairs.len() / 2;
        self.merge_sort(&mut pairs[..middle], scratch)?;
        self.merge_sort(&mut pairs[middle..], scratch)?;
        scratch.clear();
        scratch.extend(&pairs[..middle]);
        let (mut right, mut to) = (middle, 0);
        for &left in scratch.iter() {
            while right < pairs.len() && self.precedes(pairs[right], left)? {
                pairs[to] = pairs[right];
                (right, to) = (right + 1, to + 1);
            }
            pairs[to] = left;
            to += 1;
        }
        Ok(())
    }
}
