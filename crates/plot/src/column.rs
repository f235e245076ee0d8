//! Which bands of value occur in one column of a plot of numbers.

pub(crate) const BANDS: usize = 1024;

#[derive(Clone)]
pub(crate) struct Column([bool; BANDS]);

impl FromIterator<usize> for Column {
    fn from_iter<I: IntoIterator<Item = usize>>(bands: I) -> Self {
        let mut column = Self::EMPTY;
        bands.into_iter().for_each(|band| column.mark(band));
        column
    }
}

impl Column {
    pub const EMPTY: Self = Self([false; BANDS]);

    #[inline]
    pub fn mark(&mut self, band: usize) {
        self.0[band] = true;
    }

    /// From the lowest up.
    pub fn marked(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..BANDS).filter(|&band| self.0[band])
    }

    /// The first and last band of each run of marked ones.
    pub fn runs(&self) -> Vec<[u16; 2]> {
        let mut runs: Vec<[u16; 2]> = Vec::new();
        for band in self.marked().map(|band| band as u16) {
            match runs.last_mut() {
                Some([_, last]) if *last + 1 == band => *last = band,
                _ => runs.push([band, band]),
            }
        }
        runs
    }
}
