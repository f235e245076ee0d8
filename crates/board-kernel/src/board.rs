//! The kernel's question.

/// A rectangle of cells, of which only "prime or not" matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<'a> {
    pub(crate) height: usize,
    pub(crate) width: usize,
    pub(crate) non_prime: &'a [bool],
    pub(crate) non_prime_count: usize,
}

impl<'a> Board<'a> {
    /// A board from its cells in row-major order.
    ///
    /// # Panics
    /// If there are not `height * width` cells.
    #[inline]
    pub fn new(height: usize, width: usize, non_prime: &'a [bool]) -> Self {
        assert_eq!(height.checked_mul(width), Some(non_prime.len()));
        let non_prime_count = non_prime.iter().filter(|&&cell| cell).count();
        Self { height, width, non_prime, non_prime_count }
    }

    /// How many legal cuts run between its rows, and how many between its columns.
    pub(crate) fn cuts(&self) -> (usize, usize) {
        if self.non_prime_count > 0 { (self.height - 1, self.width - 1) } else { (0, 0) }
    }

    /// Lanes run along rows, so a tall board is solved lying on its side.
    pub(crate) fn is_turned(&self) -> bool {
        self.height > self.width
    }

    /// The height and width as solved.
    pub(crate) fn lying_shape(&self) -> (usize, usize) {
        (self.height.min(self.width), self.height.max(self.width))
    }
}
