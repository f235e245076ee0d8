//! What is known of a position's value, and how hard the rest looks.

use std::hint::select_unpredictable;

use grundy_model::Ending;

/// The value for the player to move lies in `low..=high`. Without scores, -1, 0 and 1 are a loss, a draw and a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub low: i32,
    pub high: i32,
}

/// Stands for no bound on a score. A table entry has 16 bits for each bound.
pub(crate) const UNBOUNDED: i32 = i16::MAX as i32;

impl Bounds {
    pub const fn exactly(value: i32) -> Self {
        Self { low: value, high: value }
    }

    pub fn of_ending(ending: Ending) -> Self {
        Self::exactly(match ending {
            Ending::Win => 1,
            Ending::Draw => 0,
            Ending::Loss => -1,
        })
    }

    /// For the player who scores `points` by moving to this position, and who may be to move `again`.
    #[inline]
    pub fn before(self, points: i32, again: bool) -> Self {
        let own = select_unpredictable(again, self, Self { low: -self.high, high: -self.low });
        let gain = |bound: i32| bound + select_unpredictable(bound.abs() == UNBOUNDED, 0, points);
        Self { low: gain(own.low), high: gain(own.high) }
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// For the player who may choose between the two.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    /// Whether they tell if the value is at least `target`.
    #[inline]
    pub fn settle(self, target: i32) -> bool {
        self.low >= target || self.high < target
    }
}

/// Proof numbers: estimates of the work to show that the player to move reaches the target, and that they do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    pub proof: u32,
    pub disproof: u32,
}

impl Effort {
    /// Estimates stop here. A limit above it is never reached, so the search then goes on to the end.
    pub const MOST: u32 = (1 << 12) - 1;
    pub const UNLIMITED: Self = Self { proof: u32::MAX, disproof: u32::MAX };
    pub const LEAST: Self = Self { proof: 1, disproof: 1 };

    /// The same estimates for the other side, unless one side moves `again`.
    #[inline]
    pub fn turned(self, again: bool) -> Self {
        if again { self } else { Self { proof: self.disproof, disproof: self.proof } }
    }
}

/// What the table holds for a position. The word 0 says nothing of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub bounds: Bounds,
    /// For a question that is still open, with whether it asked for more than a draw.
    pub effort: Option<(Effort, bool)>,
}

impl Record {
    #[inline]
    pub fn pack(self) -> u64 {
        let (effort, for_a_win) = self.effort.unwrap_or((Effort { proof: 0, disproof: 0 }, false));
        u64::from(for_a_win) << 56
            | u64::from(effort.proof) << 44
            | u64::from(effort.disproof) << 32
            | u64::from((UNBOUNDED + self.bounds.low) as u16) << 16
            | u64::from((UNBOUNDED - self.bounds.high) as u16)
    }

    #[inline]
    pub fn unpack(word: u64) -> Self {
        let effort = Effort { proof: (word >> 44) as u32 & Effort::MOST, disproof: (word >> 32) as u32 & Effort::MOST };
        Self {
            bounds: Bounds {
                low: i32::from((word >> 16) as u16) - UNBOUNDED,
                high: UNBOUNDED - i32::from(word as u16),
            },
            effort: (effort.proof != 0).then_some((effort, word >> 56 & 1 == 1)),
        }
    }
}
