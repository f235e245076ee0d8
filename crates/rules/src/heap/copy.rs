//! Copies all that some values reach into another space. This is the garbage collector, and also
//! how constants, cached results and positions become permanent.
//!
//! Copying costs only what survives, which is little, and leaves no holes in a space. In return objects move, so all
//! running code must link its live values into a chain of [`Roots`] before anything that may collect.

use std::{ptr, slice};

use super::bit_set::BitSet;
use super::list::{LIST_WORDS, List};
use super::space::HEAD_WORDS;
use super::table::{HashTable, TABLE_WORDS, WORDS_PER_ENTRY};
use super::value::{BITS, Kind, Object, PERMANENT, SHARED, Value, WIDE};
use super::{Fault, Space};

/// Keeps its buffers from one copy to the next.
#[derive(Default)]
pub(crate) struct Copier {
    /// Copies whose items still refer to the originals.
    unscanned: Vec<Value>,
    /// Originals that are marked as moved, with the items that they had, if they are to be restored.
    marked: Vec<(Value, usize)>,
}

impl Copier {
    /// Replaces each root by its copy.
    ///
    /// # Safety
    /// No other handle to an original is used again, also after a fault.
    pub unsafe fn evacuate(&mut self, roots: &mut [Value], to: &mut Space) -> Result<(), Fault> {
        self.copy::<false>(roots, to)
    }

    /// Copies one value and leaves the original as it was.
    pub fn duplicate(&mut self, value: Value, to: &mut Space) -> Result<Value, Fault> {
        let mut root = [value];
        let outcome = self.copy::<true>(&mut root, to);
        for (original, items) in self.marked.drain(..) {
            // SAFETY: the original is live, and `items` of a moved object is its copy.
            unsafe {
                let original = &mut *original.object();
                original.kind = (*original.items.cast::<Object>()).kind;
                original.items = ptr::with_exposed_provenance_mut(items);
            }
        }
        outcome.map(|()| root[0])
    }

    fn copy<const RESTORE: bool>(&mut self, roots: &mut [Value], to: &mut Space) -> Result<(), Fault> {
        self.unscanned.clear();
        for root in roots {
            self.forward::<RESTORE>(root, to)?;
        }
        while let Some(copy) = self.unscanned.pop() {
            if copy.kind().is_table() {
                // SAFETY: the copy is a table that nothing else refers to yet.
                let table = unsafe { &mut *copy.object().cast::<HashTable>() };
                self.forward::<RESTORE>(&mut table.factory, to)?;
                for entry in table.entries_mut() {
                    self.forward::<RESTORE>(&mut entry.key, to)?;
                    self.forward::<RESTORE>(&mut entry.value, to)?;
                }
            } else {
                // SAFETY: the copy has its own `len` items.
                for item in unsafe { slice::from_raw_parts_mut((*copy.object()).items, copy.len()) } {
                    self.forward::<RESTORE>(item, to)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn forward<const RESTORE: bool>(&mut self, value: &mut Value, to: &mut Space) -> Result<(), Fault> {
        if !value.is_permanent() {
            *value = self.copy_of::<RESTORE>(*value, to)?;
        }
        Ok(())
    }

    fn copy_of<const RESTORE: bool>(&mut self, value: Value, to: &mut Space) -> Result<Value, Fault> {
        let original = value.object();
        // SAFETY: the original is live, its kind says how long its head and its items are, and the
        // copy is fresh and of the same size. Only heads are marked, so views of the items stay good.
        unsafe {
            let Object { kind, flags, aux, len, items, .. } = original.read();
            let (head, body) = match kind {
                Kind::Moved => return Ok(Value::from_object(items.cast())),
                Kind::WideInt | Kind::Float => (HEAD_WORDS, 0),
                _ if flags & SHARED != 0 => (HEAD_WORDS, 0),
                Kind::Str => (HEAD_WORDS, len.div_ceil(if flags & WIDE == 0 { 8 } else { 2 })),
                Kind::List | Kind::Deque => (LIST_WORDS, len),
                _ if flags & BITS != 0 => (TABLE_WORDS, (*original.cast::<BitSet>()).used.div_ceil(8) as usize),
                _ if kind.is_table() => (TABLE_WORDS, (*original.cast::<HashTable>()).capacity * WORDS_PER_ENTRY),
                _ => (HEAD_WORDS, len),
            };
            // A list keeps its room to grow, or each collection would bring on the next.
            let (before, after) = match head == LIST_WORDS && to.flags & PERMANENT == 0 {
                true => ((aux as usize).min(len), ((*original.cast::<List>()).capacity - len).min(len)),
                false => (0, 0),
            };
            let copy = to.words(head + before + body + after)?.cast::<Object>();
            ptr::copy_nonoverlapping(original.cast::<u64>(), copy.cast(), head);
            (*copy).flags |= to.flags;
            if flags & SHARED == 0 {
                let bytes = match kind {
                    Kind::Str if flags & WIDE == 0 => len,
                    Kind::Str => 4 * len,
                    _ => 8 * body,
                };
                (*copy).items = copy.cast::<Value>().add(head + before);
                ptr::copy_nonoverlapping(items.cast::<u8>(), (*copy).items.cast(), bytes);
                if flags & BITS != 0 {
                    (*copy.cast::<BitSet>()).capacity = 8 * body as u32;
                } else if !matches!(kind, Kind::Str | Kind::WideInt | Kind::HugeInt | Kind::Float) {
                    self.unscanned.push(Value::from_object(copy));
                }
            }
            if head == LIST_WORDS {
                (*copy).aux = before as u32;
                (*copy.cast::<List>()).capacity = if to.flags & PERMANENT == 0 { len + after } else { 0 };
            }
            if RESTORE {
                self.marked.push((value, items.expose_provenance()));
            }
            ((*original).kind, (*original).items) = (Kind::Moved, copy.cast());
            Ok(Value::from_object(copy))
        }
    }
}

/// Values that a running function needs after a collection. Frames are linked through the stack.
#[repr(C)]
pub(crate) struct Roots {
    pub previous: *mut Roots,
    pub len: usize,
    pub values: *mut Value,
}

impl Space {
    /// Frees all that neither `globals` nor the chain of `roots` reaches.
    ///
    /// # Safety
    /// Each link of `roots` is live, and nothing else borrows its values. No other temporary is used again.
    pub unsafe fn collect(
        &mut self,
        copier: &mut Copier,
        globals: &mut [Value],
        mut roots: *mut Roots,
    ) -> Result<(), Fault> {
        let mut fresh = Space::temporary(self.meter.sibling());
        let mut scanned = 0;
        // On a fault values point into both spaces, but the game is stopped and reads none of them.
        // SAFETY: promised by the caller.
        unsafe {
            copier.evacuate(globals, &mut fresh)?;
            while let Some(link) = roots.as_ref() {
                copier.evacuate(slice::from_raw_parts_mut(link.values, link.len), &mut fresh)?;
                scanned += link.len * size_of::<Value>() + size_of::<Roots>();
                roots = link.previous;
            }
        }
        fresh.threshold = super::LEAST_THRESHOLD + 2 * (fresh.size + scanned);
        fresh.wants_collection = false;
        *self = fresh;
        Ok(())
    }
}
