//! Remembers the bits of a position, so that its slices need not be packed again.

use crate::heap::Value;

/// The string or tuple that was last made from a packed key. It must be forgotten whenever objects move or go.
#[derive(Clone, Copy, Default)]
pub(super) struct Unpacked {
    /// Just past its items.
    end: usize,
    bytes: usize,
    /// Of an item in `bits`.
    width: usize,
    bits: u64,
}

impl Unpacked {
    #[inline]
    pub fn new(position: Value, item_bytes: usize, width: usize, bits: u64) -> Unpacked {
        let bytes = position.len() * item_bytes;
        Unpacked { end: position.address() + bytes, bytes, width, bits }
    }

    /// The codes of a part, if it is a slice of this position and they are as wide.
    #[inline(always)]
    fn codes_of(&self, part: Value, item_bytes: usize, width: usize) -> Option<u64> {
        let to_end = self.end.wrapping_sub(part.address());
        let after = (to_end / item_bytes).wrapping_sub(part.len());
        (to_end <= self.bytes && after <= self.bytes && width == self.width)
            .then(|| self.bits >> (after * width) & ((1 << (part.len() * width)) - 1))
    }

    /// The codes of all parts, which `code` gives for any other, with every bit that one of them has.
    #[inline(always)]
    pub fn join(
        &self,
        parts: &[Value],
        item_bytes: usize,
        width: usize,
        code: impl Fn(Value) -> (u64, u64),
    ) -> Option<u64> {
        let (mut bits, mut stray) = (0, 0);
        for &part in parts {
            let (codes, any) = self.codes_of(part, item_bytes, width).map_or_else(|| code(part), |codes| (codes, 0));
            (bits, stray) = (bits << (part.len() * width) | codes, stray | any);
        }
        (stray >> width == 0).then_some(bits)
    }
}
