//! A position in the flat form that expressions read.

/// A longer tuple of numbers is a list.
pub const MOST_NUMBERS: usize = 4;

/// A position's numbers, and the items or character codes of its list, set or string.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    pub numbers: [i64; MOST_NUMBERS],
    /// For a tuple of three or four numbers, those again.
    pub items: Vec<i64>,
}

impl Case {
    #[inline]
    pub fn size(&self) -> u64 {
        let total = self.numbers.iter().chain(&self.items).map(|number| number.unsigned_abs());
        total.fold(self.items.len() as u64, u64::saturating_add)
    }
}
