//! The table of one batch while it is being filled, and one thread's access to it.
//!
//! Threads read finished pieces while others write theirs, in the same allocation and in whole vectors that overhang a
//! row's end. Slices cannot say that, so cells are reached by pointer, and each schedule promises to keep threads apart.

use std::marker::PhantomData;

use grundy_budget::Progress;
use grundy_model::{Budget, Error};

use crate::Board;
use crate::layout::{LINE, Layout, RowCuts, Span};
use crate::row::{Cuts, Element, Path, PlaneHistogram, Row, Scratch, Staged};

/// The cuts between looks at the clock: at most a few milliseconds' work.
const CUTS_PER_CHECK: u64 = 1 << 22;

/// Why a table was left unfinished.
pub(crate) enum Stop {
    /// A value does not fit its cell.
    Overflow,
    Failed(Error),
}

/// The values of every piece of a batch, shared by the threads that fill it.
pub(crate) struct PieceTable<'a, T> {
    pub(crate) layout: Layout,
    pub(crate) path: Path<T>,
    /// 255 for a non-prime cell, by row, then column, then board.
    non_prime: Vec<u8>,
    cells: *mut T,
    memory: PhantomData<&'a mut [u8]>,
}

// SAFETY: the cells are reached only through unsafe functions, whose callers keep threads apart.
unsafe impl<T: Element> Sync for PieceTable<'_, T> {}

impl<'a, T: Element> PieceTable<'a, T> {
    /// A table in the start of `memory`, whose old contents do not matter, and the rest of it.
    pub(crate) fn new<'b>(
        layout: Layout,
        path: Path<T>,
        boards: impl Iterator<Item = &'b Board<'b>>,
        memory: &'a mut [u8],
    ) -> (Self, &'a mut [u8]) {
        let shape = layout.shape;
        let mut non_prime = vec![0; shape.height * shape.row_len(1)];
        for (index, board) in boards.enumerate() {
            let places = non_prime[index..].iter_mut().step_by(shape.boards);
            if board.is_turned() {
                let columns = (0..board.width).flat_map(|column| board.non_prime[column..].iter().step_by(board.width));
                places.zip(columns).for_each(|(place, &cell)| *place = u8::from(cell) * 255);
            } else {
                places.zip(board.non_prime).for_each(|(place, &cell)| *place = u8::from(cell) * 255);
            }
        }
        let (cells, rest) = memory.split_at_mut(layout.cells() * size_of::<T>());
        let cells = cells.as_mut_ptr().cast::<T>();
        assert!(cells.is_aligned());
        (Self { layout, path, non_prime, cells, memory: PhantomData }, rest)
    }

    /// The address of a cell.
    pub(crate) fn at(&self, offset: usize) -> *mut T {
        self.cells.wrapping_add(offset)
    }

    /// A cell's value. Borrowing the table mutably shows that no thread is writing.
    pub(crate) fn value(&mut self, offset: usize) -> u32 {
        assert!(offset < self.layout.cells());
        // SAFETY: in bounds, aligned, and any bytes make an integer.
        unsafe { self.at(offset).read().into() }
    }
}

/// Some neighbouring pieces of one width, in the slab that a worker has entered.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) width: usize,
    /// The first cell, counted from the start of the row.
    pub(crate) start: usize,
    pub(crate) len: usize,
}

/// The state of one thread.
pub(crate) struct Worker<'a, T> {
    pub(crate) table: &'a PieceTable<'a, T>,
    /// The largest value so far, by column and then board.
    pub(crate) peaks: Vec<T>,
    /// For each column and board, 255 if the slab has a non-prime cell there.
    pub(crate) columns: Vec<u8>,
    /// See [`Row::live`].
    pub(crate) live: Vec<u8>,
    marks: Vec<u8>,
    span: Span,
    slab: usize,
    row_cuts: RowCuts,
    budget: &'a Budget,
    progress: &'a Progress,
    unreported_cuts: u64,
}

impl<'a, T: Element> Worker<'a, T> {
    pub(crate) fn new(table: &'a PieceTable<'a, T>, budget: &'a Budget, progress: &'a Progress) -> Self {
        let lanes = table.layout.shape.row_len(1) + LINE;
        Self {
            table,
            marks: Vec::new(),
            peaks: vec![T::default(); lanes],
            columns: vec![0; lanes],
            live: vec![0; lanes],
            span: Span { top: 0, bottom: 0 },
            slab: 0,
            row_cuts: RowCuts::default(),
            budget,
            progress,
            unreported_cuts: 0,
        }
    }

    /// Starts on a slab. `lines` are its row cuts, less any that were staged.
    pub(crate) fn enter(&mut self, span: Span, lines: impl Iterator<Item = usize>) {
        let layout = &self.table.layout;
        // A slab often is the last one and one more board row.
        let grows = self.span.top == span.top && self.span.bottom < span.bottom;
        let known_rows = if grows { self.span.bottom } else { span.top };
        (self.span, self.slab) = (span, layout.slab(span));
        self.row_cuts.list(layout, span, lines);
        self.live.fill(0);
        if !grows {
            self.columns.fill(0);
        }
        let rows = self.table.non_prime.chunks(layout.shape.row_len(1));
        for row in rows.take(span.bottom).skip(known_rows) {
            for (column, cell) in self.columns.iter_mut().zip(row) {
                *column |= cell;
            }
        }
    }

    /// Values a run, filling `planes` planes at first. Returns the planes that it needed.
    ///
    /// # Safety
    /// The run must lie in its row and start on a multiple of `LINE`. The parts that its cuts
    /// leave must be finished, and no other thread may be writing within `LINE` cells after them.
    /// No other thread may use the run's cells, rounded up to a multiple of `LINE`.
    #[inline(always)]
    pub(crate) unsafe fn solve(
        &mut self,
        run: Run,
        planes: usize,
        staged: Option<Staged<T>>,
        needs: &mut PlaneHistogram,
    ) -> Result<usize, Stop> {
        let (table, layout) = (self.table, &self.table.layout);
        let in_slab = layout.row_starts[run.width - 1] + run.start;
        let first = table.at(self.slab + run.start).cast_const();
        let to_the_right = layout.shape.width - run.width;
        let row = Row {
            len: run.len,
            values: table.at(self.slab + in_slab),
            row_cuts: Cuts::across(table.at(in_slab), &self.row_cuts),
            column_cuts: Cuts {
                first,
                first_offsets: &layout.row_starts[..run.width - 1],
                second: first.wrapping_sub(to_the_right * layout.shape.boards),
                second_offsets: &layout.row_ends[to_the_right + 1..],
            },
            staged,
            live: self.live[run.start..].as_mut_ptr(),
            last_column: self.columns[run.start + (run.width - 1) * layout.shape.boards..].as_ptr(),
            peaks: self.peaks[run.start..].as_mut_ptr(),
            planes,
        };
        // SAFETY: slabs and the worker's arrays end in `LINE` spare cells; the rest is the
        // caller's promise.
        let needed = unsafe { (table.path.solve_row)(&row, Scratch { needs, marks: &mut self.marks }) };
        self.count(run.len * (row.row_cuts.len() + row.column_cuts.len()))?;
        needed.ok_or(Stop::Overflow)
    }

    /// Notes finished work, and now and then reports it and checks the budget.
    #[inline(always)]
    pub(crate) fn count(&mut self, cuts: usize) -> Result<(), Stop> {
        self.unreported_cuts += cuts as u64;
        if self.unreported_cuts < CUTS_PER_CHECK {
            return Ok(());
        }
        self.report()
    }

    pub(crate) fn report(&mut self) -> Result<(), Stop> {
        self.progress.advance(std::mem::take(&mut self.unreported_cuts));
        self.budget.check().map_err(Stop::Failed)
    }
}
