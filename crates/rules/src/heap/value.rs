//! A value is one word: a small int, a constant such as `None`, or the address of an [`Object`].

use std::num::NonZeroU64;
use std::slice;

/// The hint for an int that is too large.
pub(crate) const INT_RANGE: &str = "ints run from -2**127 to 2**127 - 1; keep numbers smaller, with `%` or a tuple";

/// What an object is. The first five are arrays that compiled code indexes and iterates alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Kind {
    Tuple,
    List,
    Split,
    /// `to`, `name`, `points`.
    Move,
    /// `start`, `player`, `constants`.
    Case,
    Deque,
    /// The `result` that `answer` receives, or with three items one of its winning moves.
    Verdict,
    Str,
    /// `start`, `stop`, `step`.
    Range,
    Set,
    FrozenSet,
    Dict,
    DefaultDict,
    Counter,
    Keys,
    Values,
    Items,
    /// `aux` is the function; the items are its cells, then its defaults.
    Function,
    /// `aux` is the function; the items are where to resume, then its saved registers.
    Generator,
    Cell,
    /// An int that needs all 64 bits, kept as the scalar.
    WideInt,
    /// An int of more than 64 bits, kept in two words of items. It is no `Kind::Int`, so that code for ints of 64 bits
    /// refuses it and never cuts it short.
    HugeInt,
    /// Its bits are kept as the scalar.
    Float,
    /// Left by the collector; `items` is the copy.
    Moved,
    // The rest are never objects.
    Int,
    Bool,
    None,
    End,
}

impl Kind {
    pub fn is_tuple(self) -> bool {
        matches!(self, Kind::Tuple | Kind::Split | Kind::Move | Kind::Case)
    }
    pub fn is_array(self) -> bool {
        self <= Kind::Deque
    }
    pub fn is_set(self) -> bool {
        matches!(self, Kind::Set | Kind::FrozenSet)
    }
    pub fn is_dict(self) -> bool {
        matches!(self, Kind::Dict | Kind::DefaultDict | Kind::Counter)
    }
    pub fn is_table(self) -> bool {
        self.is_set() || self.is_dict()
    }
}

/// The object lives as long as its game, and so does all that it refers to. The rule file may not change it.
pub(crate) const PERMANENT: u8 = 1;
/// A set that is a `BitSet` and no hash table.
pub(crate) const BITS: u8 = 2;
/// The members of this bit set are cells, and not ints.
pub(crate) const CELLS: u8 = 128;
/// The items are in permanent memory, so a copy of the object can share them.
pub(crate) const SHARED: u8 = 4;
/// A string with four bytes to a character, because one is above U+00FF.
pub(crate) const WIDE: u8 = 8;

/// `aux` and `more_hash` are the hash of this string, tuple or frozenset, which is a position as it stands.
const HASHED: u8 = 16;
/// Every game of a program sees the object, so not even its head may change.
pub(super) const COMMON: u8 = 32;

/// Each frozenset in this tuple or frozenset is sorted, as in a stored position.
pub(crate) const ORDERED: u8 = 64;

/// The head of every object. Slices of tuples and strings point into their parent's items.
#[repr(C, align(8))]
pub(crate) struct Object {
    pub kind: Kind,
    pub flags: u8,
    /// With 32 bits alone, the hashes of a chain of tuples would run in a circle after some 60,000 levels.
    pub more_hash: u16,
    pub aux: u32,
    pub len: usize,
    /// With `len` it fills a word, the scalar, also where addresses have 32 bits.
    pub(super) rest_of_scalar: [u8; 8 - size_of::<usize>()],
    pub items: *mut Value,
}

impl Object {
    #[inline]
    pub fn new(kind: Kind, flags: u8, len: usize, items: *mut Value) -> Object {
        Object { kind, flags, more_hash: 0, aux: 0, len, rest_of_scalar: Default::default(), items }
    }

    #[inline]
    fn scalar(&self) -> u64 {
        let mut bytes = (self.len as u64).to_le_bytes();
        bytes[size_of::<usize>()..].copy_from_slice(&self.rest_of_scalar);
        u64::from_le_bytes(bytes)
    }

    #[inline]
    pub(super) fn set_scalar(&mut self, bits: u64) {
        self.len = bits as usize;
        self.rest_of_scalar.copy_from_slice(&bits.to_le_bytes()[size_of::<usize>()..]);
    }
}

/// The characters of a string.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Text<'a> {
    Narrow(&'a [u8]),
    Wide(&'a [char]),
}

impl Text<'_> {
    pub fn get(self, index: usize) -> char {
        match self {
            Text::Narrow(bytes) => char::from(bytes[index]),
            Text::Wide(chars) => chars[index],
        }
    }

    pub fn len(self) -> usize {
        match self {
            Text::Narrow(bytes) => bytes.len(),
            Text::Wide(chars) => chars.len(),
        }
    }

    pub fn chars(self) -> impl DoubleEndedIterator<Item = char> {
        (0..self.len()).map(move |index| self.get(index))
    }
}

/// A handle that is valid until the next collection, unless a root holds it or it is permanent.
/// Collections happen only at `Poll` instructions and between calls into the rule file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Value(NonZeroU64);

impl Value {
    pub const NONE: Value = Value::constant(2);
    /// In a variable that has no value yet, and in a deleted table entry.
    pub const UNBOUND: Value = Value::constant(10);
    /// An iterator's end, and an argument that was left out.
    pub const ABSENT: Value = Value::constant(18);
    pub const WIN: Value = Value::constant(26);
    pub const LOSS: Value = Value::constant(34);
    pub const DRAW: Value = Value::constant(42);
    pub const FALSE: Value = Value::constant(4);
    pub const TRUE: Value = Value::constant(12);
    pub const ZERO: Value = Value::small(0);

    const fn constant(bits: u64) -> Value {
        Value(NonZeroU64::new(bits).expect("no value is zero"))
    }

    pub(super) fn from_object(object: *mut Object) -> Value {
        Value::constant(object.expose_provenance() as u64)
    }

    /// An int known to fit in 63 bits.
    pub const fn small(n: i64) -> Value {
        Value::constant((n << 1) as u64 | 1)
    }

    pub fn size(n: usize) -> Value {
        Value::small(n as i64)
    }

    pub fn try_small(n: i64) -> Option<Value> {
        n.checked_add(n).map(|_| Value::small(n))
    }

    pub fn bool(truth: bool) -> Value {
        if truth { Value::TRUE } else { Value::FALSE }
    }

    pub const fn bits(self) -> u64 {
        self.0.get()
    }

    pub fn is_small(self) -> bool {
        self.bits() & 1 == 1
    }

    pub fn is_object(self) -> bool {
        self.bits() & 7 == 0
    }

    /// The value as an int; a bool counts as one.
    #[inline]
    pub fn int(self) -> Option<i64> {
        if self.is_small() {
            return Some(self.bits() as i64 >> 1);
        }
        if self.is_object() {
            return (self.head().kind == Kind::WideInt).then(|| self.head().scalar() as i64);
        }
        (self.bits() & 7 == 4).then(|| i64::from(self == Value::TRUE))
    }

    /// The value as an int of any size.
    #[inline]
    pub fn int128(self) -> Option<i128> {
        // SAFETY: the items of such an object are its int.
        let huge = || unsafe { self.head().items.cast::<i128>().read_unaligned() };
        self.int().map(i128::from).or_else(|| self.is(Kind::HugeInt).then(huge))
    }

    /// The value as a float; an int counts as the nearest one.
    pub fn number(self) -> Option<f64> {
        match self.int() {
            Some(n) => Some(n as f64),
            None if self.is(Kind::Float) => Some(f64::from_bits(self.float_bits())),
            None => self.int128().map(|n| n as f64),
        }
    }

    /// An int that the runtime stored itself.
    pub fn stored_int(self) -> i64 {
        self.int().unwrap_or_default()
    }

    #[inline]
    pub fn stored_int128(self) -> i128 {
        self.int128().unwrap_or_default()
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self {
            _ if self.is_object() && self.head().kind == Kind::WideInt => Kind::Int,
            _ if self.is_object() => self.head().kind,
            _ if self.is_small() => Kind::Int,
            Value::TRUE | Value::FALSE => Kind::Bool,
            Value::WIN | Value::LOSS | Value::DRAW => Kind::End,
            _ => Kind::None,
        }
    }

    #[inline]
    pub fn is(self, kind: Kind) -> bool {
        self.is_object() && self.head().kind == kind
    }

    #[inline]
    pub(super) fn object(self) -> *mut Object {
        assert!(self.is_object());
        std::ptr::with_exposed_provenance_mut(self.bits() as usize)
    }

    #[inline]
    fn head(&self) -> &Object {
        // SAFETY: a value with the pointer tag is the address of a live object (see the type's doc).
        unsafe { &*self.object() }
    }

    #[inline]
    pub fn len(self) -> usize {
        debug_assert!(!matches!(self.head().kind, Kind::WideInt | Kind::Float), "with 32 bits this is half a scalar");
        self.head().len
    }

    /// The bits of a float.
    pub fn float_bits(self) -> u64 {
        self.head().scalar()
    }

    pub fn aux(self) -> u32 {
        self.head().aux
    }

    #[inline]
    pub fn has(self, flag: u8) -> bool {
        self.head().flags & flag != 0
    }

    /// Whether the value outlives every collection.
    #[inline]
    pub fn is_permanent(self) -> bool {
        !self.is_object() || self.has(PERMANENT)
    }

    #[inline]
    pub fn kept_hash(self) -> Option<u64> {
        self.has(HASHED).then(|| u64::from(self.aux()) << 16 | u64::from(self.head().more_hash))
    }

    /// Keeps the low 48 bits.
    #[inline]
    pub fn keep_hash(self, hash: u64) {
        if matches!(self.head().kind, Kind::Str | Kind::Tuple | Kind::FrozenSet) && !self.has(COMMON) {
            // SAFETY: only this thread sees the object.
            unsafe { self.write_hash(hash) }
        }
    }

    /// # Safety
    /// It is a string, tuple or frozenset, which have no other use for `aux`, and no other thread sees it.
    #[inline]
    pub(super) unsafe fn write_hash(self, hash: u64) {
        // SAFETY: the object is live, and the caller promises the rest.
        let head = unsafe { &mut *self.object() };
        (head.flags, head.more_hash, head.aux) = (head.flags | HASHED, hash as u16, (hash >> 16) as u32);
    }

    /// Sets a flag that only saves work, unless other games see the object.
    #[inline]
    pub fn mark(self, flag: u8) {
        if !self.has(COMMON) {
            // SAFETY: the object is live, and only this thread sees it.
            unsafe { (*self.object()).flags |= flag }
        }
    }

    /// Changes the kind of a fresh object to one with the same layout, or a shorter one.
    pub fn recast(self, kind: Kind) -> Value {
        let from = self.kind();
        assert!(!self.is_permanent());
        assert!(from.is_table() && kind.is_table() || from.is_array() && kind.is_tuple());
        // SAFETY: checked above.
        unsafe { (*self.object()).kind = kind };
        self
    }

    #[inline]
    fn item_count(self) -> usize {
        let head = self.head();
        let plain =
            head.kind <= Kind::Verdict || head.kind == Kind::Range || (Kind::Keys..=Kind::Cell).contains(&head.kind);
        assert!(plain);
        head.len
    }

    /// The items of anything but a string or a table.
    ///
    /// # Safety
    /// While the slice is in use, nothing collects garbage or overwrites these items; a list may still grow at its end.
    /// Code of the rule file can do both. Comparing, hashing and allocating do neither.
    #[inline]
    pub unsafe fn items<'a>(self) -> &'a [Value] {
        // SAFETY: such an object has `len` items, and the caller keeps them as they are.
        unsafe { slice::from_raw_parts(self.head().items, self.item_count()) }
    }

    /// # Safety
    /// While the slice is in use, nothing collects garbage, or reads or writes these items in another way.
    #[inline]
    pub unsafe fn items_mut<'a>(self) -> &'a mut [Value] {
        assert!(!self.has(SHARED));
        // SAFETY: as for `items`; permanent items, which other threads may see, are refused.
        unsafe { slice::from_raw_parts_mut(self.head().items, self.item_count()) }
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Option<Value> {
        // SAFETY: the slice ends here.
        unsafe { self.items().get(index).copied() }
    }

    #[inline]
    pub fn item(self, index: usize) -> Value {
        self.get(index).expect("the index is within the items")
    }

    #[inline]
    pub fn set_item(self, index: usize, item: Value) {
        // SAFETY: the slice ends here.
        unsafe { self.items_mut()[index] = item }
    }

    /// Overwrites the first items.
    #[inline]
    pub fn set_items(self, items: impl IntoIterator<Item = Value>) {
        assert!(!self.has(SHARED));
        let to = self.head().items;
        // SAFETY: each index is within the items, and those that other threads may see are refused.
        (0..self.item_count()).zip(items).for_each(|(index, item)| unsafe { to.add(index).write(item) });
    }

    /// The items. Like a handle, the iterator is valid until the next collection.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Value> {
        let items = self.head().items;
        // SAFETY: these words stay values until a collection, even if a list moves its items or drops some.
        (0..self.item_count()).map(move |index| unsafe { items.add(index).read() })
    }

    /// The items if `is_several`, and otherwise the value itself.
    #[inline]
    pub fn one_or_several(self, is_several: bool) -> impl Iterator<Item = Value> {
        (0..if is_several { self.len() } else { 1 }).map(move |index| if is_several { self.item(index) } else { self })
    }

    /// A string never changes, so its characters are valid for as long as the handle that they borrow.
    #[inline]
    pub fn text(&self) -> Text<'_> {
        let head = self.head();
        assert!(head.kind == Kind::Str);
        // SAFETY: a string has `len` characters, of the width that its flag gives, and never changes.
        unsafe {
            if head.flags & WIDE == 0 {
                Text::Narrow(slice::from_raw_parts(head.items.cast(), head.len))
            } else {
                Text::Wide(slice::from_raw_parts(head.items.cast(), head.len))
            }
        }
    }

    pub fn string(self) -> String {
        self.text().chars().collect()
    }
}
