//! The kernel's question and its answer.

/// A rectangle of cells, of which only "prime or not" matters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) height: usize,
    pub(crate) width: usize,
    pub(crate) non_prime: Vec<bool>,
    pub(crate) non_prime_count: usize,
}

impl Board {
    /// A board from its cells in row-major order.
    ///
    /// # Panics
    /// If there are not `height * width` cells.
    pub fn new(height: usize, width: usize, non_prime: Vec<bool>) -> Self {
        assert_eq!(height.checked_mul(width), Some(non_prime.len()));
        let non_prime_count = non_prime.iter().filter(|&&cell| cell).count();
        Self { height, width, non_prime, non_prime_count }
    }

    /// Lanes run along rows, so a tall board is solved lying on its side.
    pub(crate) fn is_turned(&self) -> bool {
        self.height > self.width
    }

    /// The height and width as solved.
    pub(crate) fn lying_shape(&self) -> (usize, usize) {
        (self.height.min(self.width), self.height.max(self.width))
    }

    /// Whether a cell of the board as solved is non-prime.
    pub(crate) fn lying_cell(&self, row: usize, column: usize) -> bool {
        let (row, column) = if self.is_turned() { (column, row) } else { (row, column) };
        self.non_prime[row * self.width + column]
    }
}

/// The Grundy values of a board and of the pieces that its moves leave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Values {
    /// The value of the board.
    pub whole: u32,
    /// The largest value of any of its sub-rectangles.
    pub largest: u32,
    /// Entry `i` is the (top, bottom) of the cut below `i + 1` rows. Empty if there is no move.
    pub row_cuts: Vec<(u32, u32)>,
    /// Entry `j` is the (left, right) of the cut after `j + 1` columns. Empty if there is no move.
    pub column_cuts: Vec<(u32, u32)>,
}
