//! Guesses how many moves a part has, where listing them only to count them would take most of the search's time.
//!
//! In a bitboard the number of set bits tells much, one way round or the other. In other keys it tells nothing, and the
//! errors show that.

/// The weight of the latest part in each average.
const RECENCY: f32 = 1.0 / 32.0;
/// Guesses are used while they are out by less than this share.
const TOLERANCE: f32 = 0.15;

#[derive(Clone)]
pub(crate) struct Sizes {
    /// The average size for each number of set bits, or 0.
    by_bits: [f32; 65],
    error: f32,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { by_bits: [0.0; 65], error: 1.0 }
    }
}

impl Sizes {
    #[inline]
    pub fn note(&mut self, label: u64, size: u32) {
        let (average, size) = (&mut self.by_bits[label.count_ones() as usize], size as f32);
        self.error += RECENCY / 8.0 * ((size - *average).abs() / size.max(*average) - self.error);
        *average += if *average == 0.0 { size } else { RECENCY * (size - *average) };
    }

    #[inline]
    pub fn guess(&self, label: u64) -> Option<f32> {
        Some(self.by_bits[label.count_ones() as usize]).filter(|&average| average > 0.0 && self.error < TOLERANCE)
    }
}
