//! Lists and deques: arrays with spare room at either end.

use std::ptr;

use super::space::copy_parts;
use super::value::{Kind, Object, Value};
use super::{Fault, Space};

/// `head.aux` counts the spare items before the first.
#[repr(C)]
pub(crate) struct List {
    pub head: Object,
    /// Items that fit from the first on. It is 0 in a permanent list, so compiled appends fail over.
    pub capacity: usize,
    /// A deque's `maxlen`, or -1.
    pub limit: i64,
}

pub(crate) const LIST_WORDS: usize = size_of::<List>() / 8;
/// Room in a list that starts empty.
pub(crate) const FIRST_CAPACITY: usize = 12;

impl Value {
    fn list(self) -> *mut List {
        assert!(self.is(Kind::List) || self.is(Kind::Deque));
        self.object().cast()
    }

    /// # Safety
    /// While the reference is in use, nothing collects garbage or reaches the list's head in another way.
    unsafe fn list_mut<'a>(self) -> &'a mut List {
        assert!(!self.is_permanent());
        // SAFETY: the object is a live, temporary list, and the caller promises the rest.
        unsafe { &mut *self.list() }
    }

    pub fn limit(self) -> Option<i64> {
        // SAFETY: the object is a live list.
        Some(unsafe { (*self.list()).limit }).filter(|&limit| limit >= 0)
    }

    pub fn set_limit(self, limit: Option<i64>) {
        // SAFETY: the reference ends here.
        unsafe { self.list_mut().limit = limit.unwrap_or(-1) };
    }

    /// Removes `count` items from `start` on.
    pub fn remove_range(self, start: usize, count: usize) {
        // SAFETY: nothing below uses the handle.
        let list = unsafe { self.list_mut() };
        let (len, items) = (list.head.len, list.head.items);
        assert!(start + count <= len);
        list.head.len -= count;
        if start == 0 && count < len {
            list.head.items = items.wrapping_add(count);
            list.capacity -= count;
            list.head.aux = list.head.aux.saturating_add(u32::try_from(count).unwrap_or(u32::MAX));
        } else {
            // SAFETY: both ranges are within the items.
            unsafe { ptr::copy(items.add(start + count), items.add(start), len - start - count) };
        }
    }
}

impl Space {
    #[inline]
    pub(super) fn unwritten_list(&mut self, kind: Kind, len: usize) -> Result<*mut Object, Fault> {
        let capacity = if len == 0 { FIRST_CAPACITY } else { len };
        let list = self.object(kind, len, LIST_WORDS, capacity)?.cast::<List>();
        // SAFETY: the object is fresh, with a list's head.
        unsafe {
            (&raw mut (*list).capacity).write(capacity);
            (&raw mut (*list).limit).write(-1);
        }
        Ok(list.cast())
    }

    #[inline]
    pub(super) fn list_of(&mut self, kind: Kind, parts: &[&[Value]]) -> Result<Value, Fault> {
        let list = self.unwritten_list(kind, parts.iter().map(|part| part.len()).sum())?;
        // SAFETY: the list is fresh, with room for all parts.
        unsafe { copy_parts(parts, (*list).items) };
        Ok(Value::from_object(list))
    }

    /// A list of the first `most` items.
    #[inline]
    pub fn list_from(&mut self, most: usize, items: impl Iterator<Item = Value>) -> Result<Value, Fault> {
        let list = self.list_of(Kind::List, &[])?;
        self.reserve(list, most)?;
        // SAFETY: the list is fresh, and the iterator cannot collect while the space is borrowed.
        let head = unsafe { &mut list.list_mut().head };
        for item in items.take(most) {
            // SAFETY: there is room for `most` items.
            unsafe { head.items.add(head.len).write(item) };
            head.len += 1;
        }
        Ok(list)
    }

    /// Moves the items to a block with this much room before and after them.
    fn regrow(&mut self, list: &mut List, before: usize, after: usize) -> Result<(), Fault> {
        let len = list.head.len;
        let block = self.words((before + len).saturating_add(after))?.cast::<Value>();
        // SAFETY: the block is fresh and long enough.
        unsafe {
            ptr::copy_nonoverlapping(list.head.items, block.add(before), len);
            list.head.items = block.add(before);
        }
        list.head.aux = before as u32;
        list.capacity = len + after;
        Ok(())
    }

    /// Makes room for `more` items at the end.
    #[inline]
    pub fn reserve(&mut self, list: Value, more: usize) -> Result<(), Fault> {
        // SAFETY: the reference hides the handle, and allocating never collects.
        let list = unsafe { list.list_mut() };
        if list.capacity - list.head.len < more {
            let before = (list.head.aux as usize).min(list.head.len);
            self.regrow(list, before, more.max(list.head.len).max(4))?;
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, list: Value, item: Value) -> Result<(), Fault> {
        self.reserve(list, 1)?;
        // SAFETY: there is room for one more, and the reference ends here.
        unsafe {
            let head = &mut list.list_mut().head;
            head.items.add(head.len).write(item);
            head.len += 1;
        }
        Ok(())
    }

    /// Inserts items that are not the list's own, unless they go at its end.
    pub fn insert(&mut self, list: Value, at: usize, new: &[Value]) -> Result<(), Fault> {
        let len = list.len();
        assert!(at <= len);
        if let (0, 1.., &[item]) = (at, len, new) {
            // SAFETY: `push_front` has only this reference, and never collects.
            return self.push_front(unsafe { list.list_mut() }, item);
        }
        self.reserve(list, new.len())?;
        // SAFETY: there is room for the new items, `copy` allows overlap, and the reference ends here.
        unsafe {
            let head = &mut list.list_mut().head;
            ptr::copy(head.items.add(at), head.items.add(at + new.len()), len - at);
            ptr::copy(new.as_ptr(), head.items.add(at), new.len());
            head.len += new.len();
        }
        Ok(())
    }

    /// Inserts the items of an array, which may be the list itself if they go at its end.
    #[inline]
    pub fn insert_all(&mut self, list: Value, at: usize, source: Value) -> Result<(), Fault> {
        assert!(source != list || at == list.len());
        // SAFETY: only the items of `list` from `at` on are overwritten, and a list shares its items with nothing.
        self.insert(list, at, unsafe { source.items() })
    }

    fn push_front(&mut self, list: &mut List, item: Value) -> Result<(), Fault> {
        if list.head.aux == 0 {
            let len = list.head.len;
            self.regrow(list, len.clamp(4, 1 << 30), (list.capacity - len).min(len))?;
        }
        list.head.aux -= 1;
        list.head.len += 1;
        list.capacity += 1;
        // SAFETY: `aux` said that there is room before the first item.
        unsafe {
            list.head.items = list.head.items.sub(1);
            list.head.items.write(item);
        }
        Ok(())
    }
}
