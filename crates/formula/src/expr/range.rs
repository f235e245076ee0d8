//! Intervals of integers.

/// The code is exact for numbers up to this size.
pub const LARGEST_INPUT: i64 = 1_000_000_000_000_000_000;
/// No list in a computer's memory is longer.
pub(super) const LONGEST_LIST: i128 = 1 << 31;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub const TRUTH: Self = Self { low: 0, high: 1 };
    pub const INDEX: Self = Self { low: 0, high: LONGEST_LIST };

    pub fn only(value: i64) -> Self {
        Self { low: value.into(), high: value.into() }
    }

    /// The numbers of a position.
    pub fn input(signed: bool) -> Self {
        Self { low: if signed { (-LARGEST_INPUT).into() } else { 0 }, high: LARGEST_INPUT.into() }
    }

    /// `None` unless it lies so far within 128 bits that one more sum cannot overflow.
    pub(super) fn checked(low: i128, high: i128) -> Option<Self> {
        Some(Self { low, high }).filter(|range| range.magnitude() < 1 << 124)
    }

    pub fn magnitude(self) -> i128 {
        self.high.max(-self.low)
    }

    /// Whether `long long` is too small.
    pub fn is_wide(self) -> bool {
        self.magnitude() > i64::MAX.into()
    }

    pub(super) fn narrow(self) -> Option<Self> {
        (!self.is_wide()).then_some(self)
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Widened to hold the result of any bitwise operation on its values.
    pub(super) fn with_all_bits(self) -> Self {
        let power = (self.magnitude().unsigned_abs() + 1).next_power_of_two().cast_signed();
        Self { low: if self.low < 0 { -power } else { 0 }, high: power - 1 }
    }
}
