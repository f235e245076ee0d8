//! The arithmetic of ranges.

use super::value::Value;

/// A range whose stop is less than 2^127 from its start.
#[derive(Clone, Copy)]
pub(crate) struct IntRange {
    pub start: i128,
    pub stop: i128,
    pub step: i128,
}

impl IntRange {
    /// `None` if it is too wide. `step` is not 0.
    pub fn new(start: i128, stop: i128, step: i128) -> Option<IntRange> {
        stop.checked_sub(start)?.checked_abs().map(|_| IntRange { start, stop, step })
    }

    #[inline]
    pub fn of(range: Value) -> IntRange {
        let bound = |index: usize| range.item(index).stored_int128();
        IntRange { start: bound(0), stop: bound(1), step: bound(2) }
    }

    pub fn len(self) -> i128 {
        match (self.stop - self.start) * self.step.signum() {
            ..=0 => 0,
            span if self.step == 1 => span,
            span => ((span - 1) / self.step).abs() + 1,
        }
    }

    /// Where the item at any index would lie, unless that is past 128 bits.
    #[inline]
    fn extended(self, index: i128) -> Option<i128> {
        self.start.checked_add(if self.step == 1 { index } else { index.checked_mul(self.step)? })
    }

    /// Takes an index from 0 up.
    #[inline]
    pub fn get(self, index: i128) -> Option<i128> {
        self.extended(index).filter(|&n| if self.step > 0 { n < self.stop } else { n > self.stop })
    }

    pub fn position(self, n: i128) -> Option<i128> {
        let index = n.checked_sub(self.start)?.checked_div(self.step)?;
        Some(index).filter(|&index| index >= 0 && self.get(index) == Some(n))
    }

    /// `None` on overflow. `step` is not 0.
    pub fn slice(self, start: Option<i128>, stop: Option<i128>, step: i128) -> Option<IntRange> {
        let (len, below) = (self.len(), -i128::from(step < 0));
        let (first, last) = if step < 0 { (len - 1, -1) } else { (0, len) };
        let place = |bound: Option<i128>, default| {
            self.extended(bound.map_or(default, |n| (n + if n < 0 { len } else { 0 }).clamp(below, len + below)))
        };
        IntRange::new(place(start, first)?, place(stop, last)?, self.step.checked_mul(step)?)
    }

    /// The same for ranges with the same items.
    pub fn canonical(self) -> [i128; 3] {
        let len = self.len();
        [len, if len > 0 { self.start } else { 0 }, if len > 1 { self.step } else { 0 }]
    }
}
