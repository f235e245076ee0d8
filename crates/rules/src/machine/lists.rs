//! Changing lists and deques, and the methods that they share with sets and dicts.

use super::{Machine, Outcome};
use crate::heap::{Kind, Value};

fn is_list(value: Value) -> bool {
    value.is(Kind::List) || value.is(Kind::Deque)
}

impl Machine {
    /// Appends to a list that built-in code has just made, and gives its new length. The caller hands in the old one,
    /// which compiled code then keeps in a register.
    pub(super) fn push(&mut self, list: Value, item: Value, len: Value) -> Outcome {
        debug_assert_eq!(len, Value::size(list.len()));
        self.heap.push(list, item).map(|()| Value::size(list.len()))
    }

    /// Turns such a list into a tuple.
    pub(super) fn seal(&mut self, list: Value) -> Outcome {
        Ok(list.recast(Kind::Tuple))
    }

    pub(super) fn new_deque(&mut self, limit: Value) -> Outcome {
        let deque = self.heap.array(Kind::Deque, &[])?;
        if limit != Value::NONE {
            match self.integer(limit)? {
                limit @ 0.. => deque.set_limit(Some(limit)),
                _ => return self.fail("maxlen must not be negative", "leave it out for no limit"),
            }
        }
        Ok(deque)
    }

    pub(super) fn maxlen(&mut self, deque: Value) -> Outcome {
        deque.limit().map_or(Ok(Value::NONE), |limit| self.heap.int(limit))
    }

    #[inline]
    fn changeable_list(&mut self, list: Value, method: &str) -> Outcome<()> {
        self.receiver(list, is_list(list), method)?;
        self.changeable(list)
    }

    fn changeable_deque(&mut self, deque: Value, method: &str) -> Outcome<()> {
        self.receiver(deque, deque.is(Kind::Deque), method)?;
        self.changeable(deque)
    }

    fn assignable(&mut self, container: Value, can: bool) -> Outcome<()> {
        if !can {
            let hint = "copy it with `list(...)`, change the copy, and turn that back";
            return self.mistyped(container, "the items of a '{}' object cannot be assigned or deleted", hint);
        }
        self.changeable(container)
    }

    pub(super) fn set_index(&mut self, container: Value, index: Value, item: Value) -> Outcome {
        self.assignable(container, is_list(container) || container.kind().is_dict())?;
        if is_list(container) {
            container.set_item(self.offset(container, index, container.len())?, item);
        } else {
            self.store(container, index, item)?;
        }
        Ok(Value::NONE)
    }

    pub(super) fn delete_index(&mut self, container: Value, index: Value) -> Outcome {
        self.assignable(container, is_list(container) || container.kind().is_dict())?;
        if container.is(Kind::Deque) {
            container.remove_range(self.offset(container, index, container.len())?, 1);
            return Ok(Value::NONE);
        }
        self.pop(container, index, if container.is(Kind::Counter) { Value::NONE } else { Value::ABSENT })
    }

    pub(super) fn set_slice(&mut self, list: Value, bounds: Value, source: Value) -> Outcome {
        self.assignable(list, list.is(Kind::List))?;
        let items = if source == list { self.make_tuple(list)? } else { self.items_of(source)? };
        let picked = self.pick(list.len(), bounds.item(0), bounds.item(1), bounds.item(2))?;
        if picked.len == items.len() {
            picked.indices().zip(items.iter()).for_each(|(at, item)| list.set_item(at, item));
        } else if picked.step == 1 {
            list.remove_range(picked.start as usize, picked.len);
            self.heap.insert_all(list, picked.start as usize, items)?;
        } else {
            let message = format!("cannot assign {} items to an extended slice of {}", items.len(), picked.len);
            return self.fail(message, "a slice with a step keeps its length");
        }
        Ok(Value::NONE)
    }

    pub(super) fn delete_slice(&mut self, list: Value, start: Value, stop: Value, step: Value) -> Outcome {
        self.assignable(list, list.is(Kind::List))?;
        // SAFETY: until `remove_range`, only this slice reaches the items.
        let (picked, items) = (self.pick(list.len(), start, stop, step)?, unsafe { list.items_mut() });
        picked.indices().for_each(|at| items[at] = Value::UNBOUND);
        let mut kept = 0;
        for at in 0..items.len() {
            items[kept] = items[at];
            kept += usize::from(items[at] != Value::UNBOUND);
        }
        list.remove_range(kept, picked.len);
        Ok(Value::NONE)
    }

    /// Drops what passes a deque's `maxlen`, from one end.
    fn trim(list: Value, from_front: bool) -> Value {
        if let Some(surplus @ 1..) = list.limit().and_then(|limit| list.len().checked_sub(limit.try_into().ok()?)) {
            list.remove_range(if from_front { 0 } else { list.len() - surplus }, surplus);
        }
        Value::NONE
    }

    pub(super) fn append(&mut self, list: Value, item: Value) -> Outcome {
        self.changeable_list(list, "append")?;
        self.heap.push(list, item).map(|()| Self::trim(list, true))
    }

    pub(super) fn append_left(&mut self, deque: Value, item: Value) -> Outcome {
        self.changeable_deque(deque, "appendleft")?;
        self.heap.insert(deque, 0, &[item]).map(|()| Self::trim(deque, false))
    }

    pub(super) fn extend(&mut self, list: Value, source: Value) -> Outcome {
        self.changeable_list(list, "extend")?;
        if source.is(Kind::Generator) {
            while let Some(item) = self.next_pinned(source, &mut 0)? {
                self.append(list, item)?;
            }
            return Ok(Value::NONE);
        }
        let items = self.items_of(source)?;
        self.heap.insert_all(list, list.len(), items).map(|()| Self::trim(list, true))
    }

    pub(super) fn insert(&mut self, list: Value, index: Value, item: Value) -> Outcome {
        self.changeable_list(list, "insert")?;
        if list.limit() == Some(list.len() as i64) {
            return self.fail("the deque is already at its maximum size", "remove an item first");
        }
        let (index, len) = (self.as_int(index)?, list.len() as i64);
        let at = self.bound(index, 0, len, 0)?.min(len);
        self.heap.insert(list, at as usize, &[item]).map(|()| Value::NONE)
    }

    fn take(&mut self, list: Value, index: Value) -> Outcome {
        if list.len() == 0 {
            return self.pop_from_empty(list);
        }
        let at = self.offset(list, index, list.len())?;
        let item = list.item(at);
        list.remove_range(at, 1);
        Ok(item)
    }

    pub(super) fn pop_from_empty(&mut self, container: Value) -> Outcome {
        self.mistyped(container, "pop from an empty {}", "test that it has items first")
    }

    pub(super) fn pop(&mut self, container: Value, key: Value, default: Value) -> Outcome {
        let kind = container.kind();
        self.receiver(container, is_list(container) || kind == Kind::Set || kind.is_dict(), "pop")?;
        self.changeable(container)?;
        match (kind, key, default) {
            (Kind::List | Kind::Deque, Value::ABSENT, _) => self.take(container, Value::small(-1)),
            (Kind::List, _, Value::ABSENT) => self.take(container, key),
            (Kind::Set, Value::ABSENT, _) => match container.entries_from(0).next() {
                Some((index, entry)) => {
                    container.delete_entry(index);
                    Ok(entry.key)
                }
                None => self.pop_from_empty(container),
            },
            _ if kind.is_dict() && key != Value::ABSENT => match self.look_up(container, key)? {
                Some(index) => {
                    let value = container.value_at(index);
                    container.delete_entry(index);
                    Ok(value)
                }
                None if default == Value::ABSENT => self.missing(container, key),
                None => Ok(default),
            },
            _ => self.mistyped(
                container,
                "pop() of a {} got the wrong number of arguments",
                "a list takes an index, a dict a key",
            ),
        }
    }

    pub(super) fn pop_left(&mut self, deque: Value) -> Outcome {
        self.changeable_deque(deque, "popleft")?;
        self.take(deque, Value::ZERO)
    }

    pub(super) fn remove(&mut self, container: Value, item: Value) -> Outcome {
        if container.is(Kind::Set) {
            let len = container.len();
            self.discard(container, item)?;
            return if container.len() < len { Ok(Value::NONE) } else { self.missing(container, item) };
        }
        self.changeable_list(container, "remove")?;
        match self.position_in(container, 0..container.len(), item)? {
            Some(at) => container.remove_range(at, 1),
            None => self.missing(container, item)?,
        }
        Ok(Value::NONE)
    }

    pub(super) fn clear(&mut self, container: Value) -> Outcome {
        if container.is(Kind::Set) || container.kind().is_dict() {
            self.changeable(container)?;
            container.clear_table();
        } else {
            self.changeable_list(container, "clear")?;
            container.remove_range(0, container.len());
        }
        Ok(Value::NONE)
    }

    pub(super) fn copy(&mut self, container: Value) -> Outcome {
        if container.kind().is_table() {
            return self.copy_table(container, container.kind());
        }
        self.receiver(container, is_list(container), "copy")?;
        let copy = self.heap.array_from(container.kind(), container)?;
        copy.set_limit(container.limit());
        Ok(copy)
    }

    pub(super) fn reverse(&mut self, list: Value) -> Outcome {
        self.changeable_list(list, "reverse")?;
        // SAFETY: the slice ends here.
        unsafe { list.items_mut().reverse() };
        Ok(Value::NONE)
    }

    pub(super) fn rotate(&mut self, deque: Value, steps: Value) -> Outcome {
        self.changeable_deque(deque, "rotate")?;
        let steps = self.integer(steps)?.rem_euclid(deque.len().max(1) as i64);
        // SAFETY: the slice ends here.
        unsafe { deque.items_mut().rotate_right(steps as usize) };
        Ok(Value::NONE)
    }
}
