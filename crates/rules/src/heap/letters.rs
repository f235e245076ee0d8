//! Searches and compares narrow strings eight letters at a time. Positions hold short strings, for which a loop over the
//! letters or a call of `memcmp` costs more than the comparison.

use std::cmp::Ordering;
use std::ops::Range;

use super::value::{Kind, Text, Value, WIDE};

const ONES: u64 = u64::MAX / 0xff;

/// A string with a byte to each character.
#[derive(Clone, Copy)]
pub(crate) struct Narrow(Value);

impl Value {
    #[inline(always)]
    pub fn is_narrow(self) -> bool {
        self.is(Kind::Str) && !self.has(WIDE)
    }

    #[inline(always)]
    pub fn narrow(self) -> Option<Narrow> {
        self.is_narrow().then_some(Narrow(self))
    }

    /// Where the items or letters are.
    #[inline(always)]
    pub fn address(self) -> usize {
        // SAFETY: the object is live.
        unsafe { (*self.object()).items.addr() }
    }
}

impl Narrow {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        if let Text::Narrow(bytes) = self.0.text() { bytes } else { &[] }
    }

    /// The letters from `at` on, the first one lowest. Past the end they mean nothing.
    #[inline(always)]
    fn eight(self, at: usize) -> u64 {
        assert!(at <= self.0.len());
        // SAFETY: every chunk starts zeroed, and goes on for a block after its last object.
        u64::from_le(unsafe { (*self.0.object()).items.byte_add(at).cast::<u64>().read_unaligned() })
    }

    /// A number that orders strings by their first eight letters.
    #[inline(always)]
    fn prefix(self) -> u64 {
        self.eight(0).swap_bytes() & !u64::MAX.unbounded_shr(8 * self.0.len().min(8) as u32)
    }

    #[inline(always)]
    pub fn order(self, other: Narrow) -> Ordering {
        let (mine, theirs) = (self.prefix(), other.prefix());
        if mine == theirs { self.bytes().cmp(other.bytes()) } else { mine.cmp(&theirs) }
    }

    #[inline(always)]
    pub fn equals(self, other: Narrow) -> bool {
        let len = self.0.len();
        let begin_alike = || (self.eight(0) ^ other.eight(0)).trailing_zeros() as usize >= 8 * len.min(8);
        len == other.0.len() && begin_alike() && (len <= 8 || self.bytes() == other.bytes())
    }

    #[inline(always)]
    pub fn mirrors(self, other: Narrow) -> bool {
        let len = self.0.len();
        let last = other.eight(other.0.len().saturating_sub(8)) << (8 * (8 - len.clamp(1, 8)));
        len == other.0.len()
            && (len == 0 || self.prefix() == last)
            && (len <= 8 || self.bytes().iter().eq(other.bytes().iter().rev()))
    }

    /// The first of `starts` at which `part` begins. It has one letter or two, and fits at each of them.
    #[inline(always)]
    pub fn find_short(self, part: &[u8], starts: Range<usize>) -> Option<usize> {
        let last = part.len() - 1;
        let (first_letters, last_letters) = (ONES * u64::from(part[0]), ONES * u64::from(part[last]));
        let mut at = starts.start;
        while at < starts.end {
            let differences = self.eight(at) ^ first_letters | self.eight(at + last) ^ last_letters;
            // The lowest bit of this is in the first byte that is 0.
            let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
            if zeros != 0 {
                return Some(at + zeros.trailing_zeros() as usize / 8).filter(|&found| found < starts.end);
            }
            at += 8;
        }
        None
    }
}

/// Sorts a few narrow strings, most quickly where they are nearly in order.
#[inline]
pub(crate) fn sort_narrow(items: &mut [Value]) {
    let mut greatest = 0;
    for next in 0..items.len() {
        let (item, mut at) = (Narrow(items[next]), next);
        let prefix = item.prefix();
        let precedes = |other: Narrow| match other.prefix() {
            theirs if theirs == prefix => item.bytes() < other.bytes(),
            theirs => prefix < theirs,
        };
        if prefix <= greatest {
            while at > 0 && precedes(Narrow(items[at - 1])) {
                items[at] = items[at - 1];
                at -= 1;
            }
            items[at] = item.0;
        }
        greatest = greatest.max(prefix);
    }
}
