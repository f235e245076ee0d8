//! Bump allocation, and the constructors of objects that never grow.

use std::alloc::{self, Layout};
use std::ptr;
use std::sync::LazyLock;

use super::value::{COMMON, Kind, Object, PERMANENT, SHARED, Text, Value, WIDE};
use super::{Fault, Meter, hash};

pub(crate) const HEAD_WORDS: usize = size_of::<Object>() / 8;
pub(super) const PERMANENT_FLAGS: u8 = PERMANENT | SHARED;
const FIRST_CHUNK_WORDS: usize = 1 << 10;
const CHUNK_WORDS: usize = 1 << 17;
/// Short items are read and copied in whole blocks of this many bytes, so each chunk starts zeroed and ends with a spare one.
const BLOCK: usize = 32;
pub(super) const SPARE_WORDS: usize = BLOCK / 8;
const LARGEST_KEPT: usize = 8 * CHUNK_WORDS + BLOCK;

/// Memory that is handed out in order and freed all at once.
#[repr(C)]
pub(crate) struct Space {
    pub next: *mut u64,
    pub end: *mut u64,
    /// Set when `size` passes `threshold`; the next `Poll` then collects.
    pub wants_collection: bool,
    pub(super) threshold: usize,
    /// Bytes in all chunks.
    pub(super) size: usize,
    /// Flags of each new object.
    pub(super) flags: u8,
    chunks: Vec<(*mut u64, Layout)>,
    pub meter: Meter,
}

// SAFETY: a space owns its chunks, and allocating takes `&mut`.
unsafe impl Send for Space {}
// SAFETY: `&Space` gives no access to the chunks.
unsafe impl Sync for Space {}

impl Space {
    pub fn temporary(meter: Meter) -> Space {
        let (next, threshold) = (ptr::NonNull::dangling().as_ptr(), super::LEAST_THRESHOLD);
        Space { next, end: next, wants_collection: false, threshold, size: 0, flags: 0, chunks: Vec::new(), meter }
    }

    /// A space whose objects are permanent, so they may refer only to permanent values.
    pub fn permanent(meter: Meter) -> Space {
        let mut space = Space::temporary(meter);
        space.flags = PERMANENT_FLAGS;
        space
    }

    /// The permanent space of a file's literals, whose size bounds them.
    pub fn common() -> Space {
        let mut space = Space::permanent(Meter::unlimited());
        space.flags |= COMMON;
        space
    }

    #[inline]
    pub(super) fn words(&mut self, count: usize) -> Result<*mut u64, Fault> {
        if count > (self.end.addr() - self.next.addr()) / 8 {
            return self.words_in_new_chunk(count);
        }
        let start = self.next;
        self.next = start.wrapping_add(count);
        Ok(start)
    }

    #[cold]
    fn words_in_new_chunk(&mut self, count: usize) -> Result<*mut u64, Fault> {
        let usual = (self.size / 4).clamp(FIRST_CHUNK_WORDS, CHUNK_WORDS);
        let layout = Layout::array::<u64>(count.max(usual).saturating_add(SPARE_WORDS)).map_err(|_| Fault)?;
        self.meter.charge(layout.size())?;
        // SAFETY: the layout is not empty.
        let start = unsafe { alloc::alloc_zeroed(layout) }.cast::<u64>();
        if start.is_null() {
            self.meter.refund(layout.size());
            return Err(super::refused());
        }
        self.chunks.push((start, layout));
        self.size += layout.size();
        self.wants_collection = self.size > self.threshold;
        if count < usual {
            (self.next, self.end) = (start.wrapping_add(count), start.wrapping_add(usual));
        }
        Ok(start)
    }

    /// Forgets every object, and keeps one chunk for the next ones.
    ///
    /// # Safety
    /// No handle to one of its objects is used again.
    #[inline]
    pub unsafe fn clear(&mut self) {
        if self.chunks.len() > 1 || self.size > LARGEST_KEPT {
            self.shrink();
        }
        if let Some(&(start, layout)) = self.chunks.first() {
            (self.next, self.end) = (start, start.wrapping_add(layout.size() / 8 - SPARE_WORDS));
        }
    }

    #[cold]
    fn shrink(&mut self) {
        let usable = |chunk: &(*mut u64, Layout)| chunk.1.size() <= LARGEST_KEPT;
        let kept = self.chunks.iter().rposition(usable);
        let kept = kept.map(|index| self.chunks.swap_remove(index));
        self.free_chunks();
        self.chunks.extend(kept);
        self.size = kept.map_or(0, |chunk| chunk.1.size());
        self.end = self.next;
        self.wants_collection = false;
        self.threshold = super::LEAST_THRESHOLD;
    }

    fn free_chunks(&mut self) {
        for (start, layout) in self.chunks.drain(..) {
            // SAFETY: the chunk came from `alloc` with this layout.
            unsafe { alloc::dealloc(start.cast(), layout) };
            self.meter.refund(layout.size());
        }
    }

    /// An object of `head` words whose `body` words of items follow it, not yet written.
    #[inline]
    pub(super) fn object(&mut self, kind: Kind, len: usize, head: usize, body: usize) -> Result<*mut Object, Fault> {
        let start = self.words(head.saturating_add(body))?;
        let object = start.cast::<Object>();
        let (flags, items) = (self.flags, start.wrapping_add(head).cast());
        // SAFETY: the words are fresh, and a head is at least an `Object`.
        unsafe { object.write(Object::new(kind, flags, len, items)) };
        Ok(object)
    }

    /// A tuple, or another kind of fixed size, that holds the parts end to end.
    #[inline]
    pub fn joined(&mut self, kind: Kind, parts: &[&[Value]]) -> Result<Value, Fault> {
        if matches!(kind, Kind::List | Kind::Deque) {
            return self.list_of(kind, parts);
        }
        let len = parts.iter().map(|part| part.len()).sum();
        let object = self.object(kind, len, HEAD_WORDS, len)?;
        // SAFETY: the object has room for all parts.
        unsafe { copy_parts(parts, (*object).items) };
        Ok(Value::from_object(object))
    }

    #[inline]
    pub fn array(&mut self, kind: Kind, items: &[Value]) -> Result<Value, Fault> {
        self.joined(kind, &[items])
    }

    /// A tuple of two, without the call that a copy of any length takes in WebAssembly.
    #[inline(always)]
    pub fn pair(&mut self, first: Value, second: Value) -> Result<Value, Fault> {
        let object = self.object(Kind::Tuple, 2, HEAD_WORDS, 2)?;
        // SAFETY: the object is fresh, with room for two.
        unsafe { (*object).items.cast::<[Value; 2]>().write([first, second]) };
        Ok(Value::from_object(object))
    }

    /// An object of this kind with the items of `source`.
    #[inline]
    pub fn array_from(&mut self, kind: Kind, source: Value) -> Result<Value, Fault> {
        // SAFETY: allocating never collects, and writes only to fresh memory.
        let items = unsafe { source.items() };
        let copy = match kind {
            Kind::List | Kind::Deque => self.unwritten_list(kind, items.len())?,
            _ => self.object(kind, items.len(), HEAD_WORDS, items.len())?,
        };
        // SAFETY: the copy has just been made, with room for the items of an object.
        unsafe { copy_blocks(items.as_ptr().cast(), (*copy).items.cast(), size_of_val(items)) };
        Ok(Value::from_object(copy))
    }

    /// Tuples, or narrow strings, end to end.
    #[inline(always)]
    pub fn concatenation(&mut self, parts: &[Value]) -> Option<Result<Value, Fault>> {
        let (kind, width) = match parts {
            _ if parts.iter().all(|part| part.is(Kind::Tuple)) => (Kind::Tuple, 8),
            _ if parts.iter().all(|part| part.is_narrow()) => (Kind::Str, 1),
            _ => return None,
        };
        let len = parts.iter().map(|part| part.len()).sum();
        if let Some(&whole) = parts.iter().find(|part| part.len() == len) {
            return Some(Ok(whole));
        }
        Some(self.object(kind, len, HEAD_WORDS, (len * width).div_ceil(8)).map(|object| {
            // SAFETY: the object has just been made, with room for the items of all parts.
            unsafe {
                let mut to = (*object).items.cast::<u8>();
                for part in parts {
                    copy_blocks((*part.object()).items.cast(), to, part.len() * width);
                    to = to.add(part.len() * width);
                }
            }
            Value::from_object(object)
        }))
    }

    /// A function or generator of `len` items, all `None`.
    pub fn closure(&mut self, kind: Kind, function: u32, len: usize) -> Result<Value, Fault> {
        let object = self.object(kind, len, HEAD_WORDS, len)?;
        // SAFETY: the object is fresh and has room for `len` items.
        unsafe {
            (*object).aux = function;
            (0..len).for_each(|index| (*object).items.add(index).write(Value::NONE));
        }
        Ok(Value::from_object(object))
    }

    #[inline]
    fn scalar(&mut self, kind: Kind, bits: u64) -> Result<Value, Fault> {
        let object = self.object(kind, 0, HEAD_WORDS, 0)?;
        // SAFETY: the object is fresh.
        unsafe { (*object).set_scalar(bits) };
        Ok(Value::from_object(object))
    }

    #[inline]
    pub fn int(&mut self, n: i64) -> Result<Value, Fault> {
        match Value::try_small(n) {
            Some(value) => Ok(value),
            None => self.scalar(Kind::WideInt, n.cast_unsigned()),
        }
    }

    #[inline]
    pub fn int128(&mut self, n: i128) -> Result<Value, Fault> {
        if let Ok(n) = i64::try_from(n) {
            return self.int(n);
        }
        let object = self.object(Kind::HugeInt, 2, HEAD_WORDS, 2)?;
        // SAFETY: the object is fresh, and has room for two words.
        unsafe { (*object).items.cast::<i128>().write_unaligned(n) };
        Ok(Value::from_object(object))
    }

    /// Gives a literal that has just been made its hash, which no game may write later.
    pub fn hashed(&mut self, literal: Value) -> Value {
        if let Some(hash) = hash::of_plain(literal).filter(|_| literal.kept_hash().is_none()) {
            // SAFETY: only strings and tuples have such a hash. No game sees a new literal, and older ones are hashed.
            unsafe { literal.write_hash(hash) };
        }
        literal
    }

    pub fn float(&mut self, x: f64) -> Result<Value, Fault> {
        self.scalar(Kind::Float, x.to_bits())
    }

    /// Part of a tuple or string, without copying it.
    #[inline]
    pub fn view(&mut self, whole: Value, start: usize, len: usize) -> Result<Value, Fault> {
        assert!(start + len <= whole.len());
        let (kind, width) = if whole.is(Kind::Str) {
            match whole.text() {
                Text::Wide(chars) => return self.chars(&chars[start..start + len]),
                Text::Narrow(bytes) if len == 1 => return Ok(character(bytes[start])),
                Text::Narrow(_) => (Kind::Str, 1),
            }
        } else {
            assert!(whole.kind().is_tuple());
            (Kind::Tuple, 8)
        };
        let object = self.object(kind, len, HEAD_WORDS, 0)?;
        // SAFETY: the range is within the parent, whose items never change.
        unsafe {
            (*object).items = (*whole.object()).items.byte_add(start * width);
            (*object).flags |= (*whole.object()).flags & SHARED;
        }
        Ok(Value::from_object(object))
    }

    /// A string of `len` characters below U+0100, from its parts.
    #[inline]
    pub fn narrow<'a>(&mut self, len: usize, parts: impl IntoIterator<Item = &'a [u8]>) -> Result<Value, Fault> {
        let object = self.object(Kind::Str, len, HEAD_WORDS, len.div_ceil(8))?;
        // SAFETY: the object is fresh, and each copy is checked to fit.
        unsafe {
            let (start, mut at) = ((*object).items.cast::<u8>(), 0);
            for part in parts {
                assert!(part.len() <= len - at);
                match part {
                    [] => {}
                    [byte] => start.add(at).write(*byte),
                    _ => ptr::copy_nonoverlapping(part.as_ptr(), start.add(at), part.len()),
                }
                at += part.len();
            }
            assert!(at == len);
            Ok(if len == 1 { character(*start) } else { Value::from_object(object) })
        }
    }

    /// A string of these characters below U+0100.
    #[inline]
    pub fn letters(&mut self, letters: impl ExactSizeIterator<Item = u8>) -> Result<Value, Fault> {
        let len = letters.len();
        let object = self.object(Kind::Str, len, HEAD_WORDS, len.div_ceil(8))?;
        // SAFETY: the object is fresh, and exactly its `len` characters are written.
        unsafe {
            let start = (*object).items.cast::<u8>();
            let written = (0..len).zip(letters).map(|(at, letter)| start.add(at).write(letter)).count();
            assert!(written == len);
            Ok(if len == 1 { character(*start) } else { Value::from_object(object) })
        }
    }

    pub fn chars(&mut self, chars: &[char]) -> Result<Value, Fault> {
        let len = chars.len();
        if chars.iter().all(|&c| u8::try_from(c).is_ok()) {
            return self.letters(chars.iter().map(|&c| c as u8));
        }
        let object = self.object(Kind::Str, len, HEAD_WORDS, len.div_ceil(2))?;
        // SAFETY: the object is fresh and has room for the characters.
        unsafe {
            (*object).flags |= WIDE;
            ptr::copy_nonoverlapping(chars.as_ptr(), (*object).items.cast(), len);
        }
        Ok(Value::from_object(object))
    }

    pub fn string(&mut self, text: &str) -> Result<Value, Fault> {
        if text.is_ascii() {
            return self.narrow(text.len(), [text.as_bytes()]);
        }
        self.chars(&text.chars().collect::<Vec<_>>())
    }
}

impl Drop for Space {
    fn drop(&mut self) {
        self.free_chunks();
    }
}

/// Copies a few bytes without a call, and may copy up to a block more.
///
/// # Safety
/// `from` is in an object, and `to` has room in the last one of its chunk. A block that runs over either then stays in
/// its chunk, and lands in free or spare memory.
#[inline(always)]
unsafe fn copy_blocks(from: *const u8, to: *mut u8, bytes: usize) {
    // SAFETY: promised by the caller.
    unsafe {
        if bytes > 4 * BLOCK {
            return ptr::copy_nonoverlapping(from, to, bytes);
        }
        ptr::copy(from, to, BLOCK);
        for at in [BLOCK, 2 * BLOCK, 3 * BLOCK].into_iter().take_while(|&at| at < bytes) {
            ptr::copy(from.add(at), to.add(at), BLOCK);
        }
    }
}

/// # Safety
/// `to` has room for all parts and overlaps none.
#[inline]
pub(super) unsafe fn copy_parts(parts: &[&[Value]], mut to: *mut Value) {
    for part in parts {
        // SAFETY: promised by the caller.
        unsafe {
            ptr::copy_nonoverlapping(part.as_ptr(), to, part.len());
            to = to.add(part.len());
        }
    }
}

/// Words from one entry of the character table to the next.
pub(crate) const CHARACTER_WORDS: usize = HEAD_WORDS + 1;

/// The only string that holds just this character, so that such strings compare by address.
#[inline]
pub(crate) fn character(byte: u8) -> Value {
    static TABLE: LazyLock<usize> = LazyLock::new(|| {
        let table = Vec::leak(vec![0u64; 256 * CHARACTER_WORDS + SPARE_WORDS]).as_mut_ptr();
        for byte in 0..=u8::MAX {
            // SAFETY: each entry is within the table, and has room for a head and one word.
            unsafe {
                let entry = table.add(usize::from(byte) * CHARACTER_WORDS);
                let items = entry.add(HEAD_WORDS).cast::<Value>();
                items.cast::<u8>().write(byte);
                entry.cast::<Object>().write(Object::new(Kind::Str, PERMANENT_FLAGS | COMMON, 1, items));
                Value::from_object(entry.cast()).write_hash(hash::of_text(Text::Narrow(&[byte])));
            }
        }
        table.expose_provenance()
    });
    let address = *TABLE + usize::from(byte) * CHARACTER_WORDS * 8;
    Value::from_object(ptr::with_exposed_provenance_mut(address))
}
