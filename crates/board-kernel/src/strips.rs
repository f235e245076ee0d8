//! The schedule for long, thin boards, which have too few slabs to share out: threads split each
//! row of pieces instead.
//!
//! A row needs the one before it, so the threads meet after every row. That is too often to sleep on a lock: they draw
//! runs from one counter, and spin on another until the earlier rows are finished.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::{hint, thread};

use crate::layout::{LINE, Span};
use crate::row::{Element, PlaneHistogram};
use crate::table::{Run, Stop, Worker};

/// The spare cells after each row, so that a vector overhangs into nothing that is being written.
pub(crate) const ROW_GAP: usize = LINE;
const SPINS_BEFORE_YIELDING: u32 = 200;

/// Every thread counts through all the runs in the same order, and solves those that it draws.
#[derive(Default)]
pub(crate) struct Strips {
    drawn: AtomicU64,
    finished: AtomicU64,
    given_up: AtomicBool,
}

impl Strips {
    /// Solves runs of at most `run_len` cells, a multiple of `LINE`, until none is left.
    ///
    /// # Safety
    /// All who work on the worker's table must do so through this schedule, with the same
    /// `run_len`, and its rows must be `ROW_GAP` apart.
    pub(crate) unsafe fn work<T: Element>(&self, worker: &mut Worker<T>, run_len: usize) -> Result<(), Stop> {
        let give_up = GiveUpOnDrop(&self.given_up);
        let shape = worker.table.layout.shape;
        let of_height = |height| (height..=shape.height).map(move |bottom| Span { top: bottom - height, bottom });
        let mut counted = 0;
        for span in (1..=shape.height).flat_map(of_height) {
            worker.enter(span, span.top + 1..span.bottom);
            let live_widths = narrowest_live(&worker.columns[..shape.row_len(1)], shape.boards);
            let mut planes = 1;
            for width in 1..=shape.width {
                let (earlier_runs, row_len) = (counted, shape.row_len(width));
                counted += row_len.div_ceil(run_len) as u64;
                if !self.wait_for(earlier_runs) {
                    // The thread that gave up reports why.
                    return Ok(());
                }
                // Only work that can start is drawn, so a thread that the system sets aside while
                // it waits holds nobody up.
                let draw = |drawn| (drawn < counted).then_some(drawn + 1);
                while let Ok(mine) = self.drawn.fetch_update(Ordering::Relaxed, Ordering::Relaxed, draw) {
                    let start = (mine - earlier_runs) as usize * run_len;
                    let len = run_len.min(row_len - start);
                    for (live, &from) in worker.live[start..][..len].iter_mut().zip(&live_widths[start..]) {
                        *live = u8::from(width >= from) * 255;
                    }
                    // SAFETY: all earlier rows are finished, this run is drawn once, and only a
                    // row's last run overhangs, into the gap.
                    planes = unsafe {
                        worker.solve(Run { width, start, len }, planes, None, &mut PlaneHistogram::default())?
                    };
                    self.finished.fetch_add(1, Ordering::Release);
                }
            }
        }
        std::mem::forget(give_up);
        Ok(())
    }

    /// Waits until `runs` are finished, or returns false if they never will be.
    fn wait_for(&self, runs: u64) -> bool {
        let mut spins = 0;
        while !self.given_up.load(Ordering::Relaxed) {
            if self.finished.load(Ordering::Acquire) >= runs {
                return true;
            } else if spins < SPINS_BEFORE_YIELDING {
                spins += 1;
                hint::spin_loop();
            } else {
                thread::yield_now();
            }
        }
        false
    }
}

struct GiveUpOnDrop<'a>(&'a AtomicBool);

impl Drop for GiveUpOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// For each column and board, the width from which a piece starting there has a non-prime cell.
fn narrowest_live(columns: &[u8], boards: usize) -> Vec<usize> {
    let mut widths = vec![usize::MAX; columns.len() + boards];
    for (index, &column) in columns.iter().enumerate().rev() {
        widths[index] = if column == 0 { widths[index + boards].saturating_add(1) } else { 1 };
    }
    widths
}
