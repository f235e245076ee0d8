//! Where each piece's value lives.
//!
//! The pieces that span the same board rows form a *slab*. Inside a slab come the pieces of width
//! 1, then those of width 2, and so on; each such *row* is ordered by left edge, then by board.
//! So a vector of neighbouring cells has its cuts' parts in vectors of neighbouring cells too.

/// The most lanes that any path reads or writes at once, and the size of a cache line.
pub(crate) const LINE: usize = 64;

/// The size of a batch of equal boards that share one table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BatchShape {
    pub(crate) height: usize,
    pub(crate) width: usize,
    pub(crate) boards: usize,
}

fn triangle(n: usize) -> u128 {
    n as u128 * (n as u128 + 1) / 2
}

impl BatchShape {
    /// The cells of the row of pieces that are `width` wide.
    pub(crate) fn row_len(self, width: usize) -> usize {
        (self.width - width + 1) * self.boards
    }

    pub(crate) fn slabs(self) -> u128 {
        triangle(self.height)
    }

    /// The cells from the start of a row to that of the next, with at least `gap` spare ones.
    fn row_pitch(self, width: usize, gap: usize) -> usize {
        // Aligned loads are faster, and a batch's rows are long enough to afford the padding.
        (self.row_len(width) + gap).next_multiple_of(if self.boards > 1 { LINE / 2 } else { 1 })
    }

    /// The cells of a slab with `gap` spare ones after each row.
    ///
    /// A vector may overhang the last row. The number of lines is odd so that the same row of
    /// successive slabs falls in different cache sets.
    pub(crate) fn slab_len(self, gap: usize) -> u128 {
        let rows = match self.boards {
            1 => triangle(self.width).saturating_add(self.width as u128 * gap as u128),
            _ => (1..=self.width).map(|width| self.row_pitch(width, gap) as u128).sum(),
        };
        let cells = rows.saturating_add(LINE as u128);
        (cells.div_ceil(LINE as u128) | 1).saturating_mul(LINE as u128)
    }

    /// The cuts of all pieces: the measure of work and progress. Saturates.
    pub(crate) fn cuts(self) -> u64 {
        let cuts_times_three = (self.slabs().saturating_mul(triangle(self.width)))
            .saturating_mul(self.height as u128 + self.width as u128 - 2)
            .saturating_mul(self.boards as u128);
        u64::try_from(cuts_times_three / 3).unwrap_or(u64::MAX)
    }
}

/// The board rows `top..bottom`, which name a slab.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) top: usize,
    pub(crate) bottom: usize,
}

/// The offsets of a table that is known to fit in memory.
pub(crate) struct Layout {
    pub(crate) shape: BatchShape,
    pub(crate) slab_len: usize,
    /// Where each row starts in its slab, narrowest pieces first.
    pub(crate) row_starts: Vec<usize>,
    /// Where the rightmost piece of each row is, widest pieces first.
    pub(crate) row_ends: Vec<usize>,
}

impl Layout {
    pub(crate) fn new(shape: BatchShape, gap: usize) -> Self {
        let (mut row_starts, mut row_ends, mut next) = (Vec::new(), Vec::new(), 0);
        for width in 1..=shape.width {
            row_starts.push(next);
            row_ends.push(next + shape.row_len(width) - shape.boards);
            next += shape.row_pitch(width, gap);
        }
        row_ends.reverse();
        let slab_len = shape.slab_len(gap) as usize;
        Self { shape, slab_len, row_starts, row_ends }
    }

    pub(crate) fn cells(&self) -> usize {
        self.shape.slabs() as usize * self.slab_len
    }

    /// Where a slab starts in the table.
    pub(crate) fn slab(&self, Span { top, bottom }: Span) -> usize {
        let above = top * (2 * self.shape.height + 1 - top) / 2;
        (above + bottom - top - 1) * self.slab_len
    }

    /// Where the first board's piece over the columns `left..right` is in the table.
    pub(crate) fn piece(&self, span: Span, left: usize, right: usize) -> usize {
        self.slab(span) + self.row_starts[right - left - 1] + left * self.shape.boards
    }
}

/// The slabs above and below some of a slab's row cuts, as offsets in the table.
#[derive(Default)]
pub(crate) struct RowCuts {
    pub(crate) tops: Vec<usize>,
    pub(crate) bottoms: Vec<usize>,
}

impl RowCuts {
    /// Lists the cuts of `span` that run above the board rows `lines`.
    pub(crate) fn list(&mut self, layout: &Layout, span: Span, lines: impl Iterator<Item = usize>) {
        self.tops.clear();
        self.bottoms.clear();
        for line in lines {
            self.tops.push(layout.slab(Span { bottom: line, ..span }));
            self.bottoms.push(layout.slab(Span { top: line, ..span }));
        }
    }
}
