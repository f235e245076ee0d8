//! The arithmetic of ranges.

use super::value::Value;

/// A range. Its length and its steps can pass 64 bits.
#[derive(Clone, Copy)]
pub(crate) struct IntRange {
    pub start: i128,
    pub stop: i128,
    pub step: i128,
}

impl IntRange {
    #[inline]
    pub fn of(range: Value) -> IntRange {
        let bound = |index: usize| range.item(index).stored_int().into();
        IntRange { start: bound(0), stop: bound(1), step: bound(2) }
    }

    pub fn len(self) -> i128 {
        match self.step {
            1 => (self.stop - self.start).max(0),
            step => ((self.stop - self.start + step - step.signum()) / step).max(0),
        }
    }

    pub fn get(self, index: i128) -> i128 {
        self.start + index * self.step
    }

    pub fn position(self, n: i64) -> Option<i128> {
        let offset = i128::from(n) - self.start;
        Some(offset / self.step).filter(|&index| offset % self.step == 0 && (0..self.len()).contains(&index))
    }

    /// The same for ranges with the same items.
    pub fn canonical(self) -> [i128; 3] {
        let len = self.len();
        [len, if len > 0 { self.start } else { 0 }, if len > 1 { self.step } else { 0 }]
    }
}
