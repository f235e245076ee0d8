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

    /// `step` is not 0.
    pub fn slice(self, start: Option<i64>, stop: Option<i64>, step: i64) -> IntRange {
        let (len, below) = (self.len(), -i128::from(step < 0));
        let (first, last) = if step < 0 { (len - 1, -1) } else { (0, len) };
        let place = |bound: Option<i64>, default| {
            bound.map_or(default, |n| (i128::from(n) + if n < 0 { len } else { 0 }).clamp(below, len + below))
        };
        let [start, stop] = [place(start, first), place(stop, last)].map(|index| self.get(index));
        IntRange { start, stop, step: self.step * i128::from(step) }
    }

    /// A start, stop and step of 64 bits that give the same items, as far as there are any.
    pub fn bounds(self) -> [Option<i64>; 3] {
        let fitted = |range: [i128; 3]| range.map(|bound| i64::try_from(bound).ok());
        let (own, len) = (fitted([self.start, self.stop, self.step]), self.len());
        match len {
            _ if own.iter().all(Option::is_some) => own,
            0 => fitted([0, 0, 1]),
            1 if self.start < 0 => fitted([self.start, self.start + 1, 1]),
            1 => fitted([self.start, self.start - 1, -1]),
            _ => fitted([self.start, self.get(len - 1) + self.step.signum(), self.step]),
        }
    }

    /// The same for ranges with the same items.
    pub fn canonical(self) -> [i128; 3] {
        let len = self.len();
        [len, if len > 0 { self.start } else { 0 }, if len > 1 { self.step } else { 0 }]
    }
}
