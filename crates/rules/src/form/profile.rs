//! What the interpreter saw an instruction work on. It only tells the compiler which cases to make
//! fast, and never changes what the code means.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use crate::heap::{Kind, Value};

pub(crate) const INT: u8 = 1;
const TUPLE: u8 = 2;
pub(crate) const LIST: u8 = 16;
pub(crate) const ARRAY: u8 = TUPLE | LIST;
pub(crate) const STR: u8 = 4;
pub(crate) const OTHER: u8 = 8;
/// Bit sets, which also count as `OTHER`.
const INT_BITS: u8 = 32;
const CELL_BITS: u8 = 64;

#[derive(Debug, Default)]
pub(crate) struct TypeProfile(AtomicU8);

#[inline]
fn bit_class(value: Value) -> u8 {
    match value.is_bit_set() {
        true if value.holds_cells() => CELL_BITS,
        true => INT_BITS,
        false => 0,
    }
}

impl TypeProfile {
    #[inline]
    pub fn note(&self, value: Value) {
        let class = match value.kind() {
            _ if value.is_small() => INT,
            Kind::List => LIST,
            kind if kind < Kind::Deque => TUPLE,
            Kind::Str => STR,
            _ => OTHER | bit_class(value),
        };
        self.add(class);
    }

    /// For the second operand of `in`.
    #[inline]
    pub fn note_container(&self, value: Value) {
        self.add(bit_class(value));
    }

    #[inline]
    fn add(&self, classes: u8) {
        let known = self.0.load(Relaxed);
        if known & classes != classes {
            self.0.store(known | classes, Relaxed);
        }
    }

    /// If a bit set was seen, whether any held cells. An empty one may not say so yet.
    pub fn saw_cells(&self) -> Option<bool> {
        let known = self.0.load(Relaxed);
        (known & (INT_BITS | CELL_BITS) != 0).then_some(known & CELL_BITS != 0)
    }

    /// Whether this class is worth a fast path: it was seen, or nothing was.
    pub fn may_be(&self, class: u8) -> bool {
        let known = self.0.load(Relaxed);
        known == 0 || known & class != 0
    }
}

/// A fact that any thread may note. A copy keeps what was known when it was made.
#[derive(Debug, Default)]
pub(crate) struct Flag(AtomicBool);

impl Flag {
    pub fn set(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn get(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Clone for Flag {
    fn clone(&self) -> Flag {
        Flag(self.get().into())
    }
}
