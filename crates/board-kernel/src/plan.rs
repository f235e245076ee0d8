//! Decides which boards share a table, how threads share the work, and what memory that takes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::Board;
use crate::layout::{BatchShape, LINE};
use crate::row::MAX_PLANES;
use crate::strips::ROW_GAP;

/// The thresholds between methods. They affect only speed, and tests move them to force each one.
#[derive(Clone, Debug)]
pub(crate) struct Tuning {
    /// Whether boards with fewer than two non-prime cells skip the table.
    pub(crate) closed_forms: bool,
    /// The bytes of a cell on the first try: 1, 2 or 4.
    pub(crate) cell_bytes: usize,
    /// Equal boards share a table until its longest row has this many cells...
    pub(crate) batch_lanes: usize,
    /// ...or it would pass this size.
    pub(crate) batch_bytes: u128,
    /// The board rows in a band of tiles.
    pub(crate) tile_side: usize,
    /// The height from which row cuts are staged.
    pub(crate) staged_height: usize,
    /// The cuts that pay for starting a thread.
    pub(crate) thread_cuts: u64,
    /// The cells of a thin board's row that a thread takes at once: a multiple of `LINE`.
    pub(crate) run_len: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            closed_forms: true,
            cell_bytes: 1,
            batch_lanes: 320,
            batch_bytes: 16 << 20,
            tile_side: 4,
            staged_height: 32,
            thread_cuts: 4 << 20,
            run_len: 2 * LINE,
        }
    }
}

/// How the threads of one table share it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Schedule {
    Tiles { side: usize, staged: bool },
    Strips { run_len: usize },
}

/// Boards of one shape that are solved in one table.
#[derive(Debug)]
pub(crate) struct Batch {
    /// Their places in the input.
    pub(crate) members: Vec<usize>,
    pub(crate) method: Method,
}

/// Everything that decides a table's size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Method {
    pub(crate) shape: BatchShape,
    pub(crate) cell_bytes: usize,
    pub(crate) threads: usize,
    pub(crate) schedule: Schedule,
}

impl Method {
    pub(crate) fn row_gap(&self) -> usize {
        match self.schedule {
            Schedule::Tiles { .. } => 0,
            Schedule::Strips { .. } => ROW_GAP,
        }
    }

    /// One thread's bytes for staged planes.
    pub(crate) fn staging_bytes(&self) -> u128 {
        match self.schedule {
            Schedule::Tiles { side, staged: true } => {
                self.shape.slab_len(0).saturating_mul((side * side * MAX_PLANES) as u128)
            }
            _ => 0,
        }
    }

    /// The bytes of the table and the staged planes. Saturates.
    pub(crate) fn bytes(&self) -> u128 {
        let cells = self.shape.slabs().saturating_mul(self.shape.slab_len(self.row_gap()));
        let staging = self.staging_bytes().saturating_mul(self.threads as u128);
        cells.saturating_mul(self.cell_bytes as u128).saturating_add(staging)
    }
}

/// The batches of one round.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// Solved one after another, each by several threads.
    pub(crate) in_turn: Vec<Batch>,
    /// Solved side by side, each by one thread, the longest first.
    pub(crate) side_by_side: Vec<Batch>,
}

pub(crate) struct Planner<'a> {
    pub(crate) tuning: &'a Tuning,
    pub(crate) threads: usize,
    pub(crate) memory: u128,
    pub(crate) cell_bytes: usize,
    pub(crate) can_stage: bool,
}

impl Planner<'_> {
    /// Plans the boards at `places`. A batch passes `memory` only if its one board cannot fit.
    pub(crate) fn plan(&self, boards: &[Board], places: impl IntoIterator<Item = usize>) -> Plan {
        let mut by_shape = BTreeMap::<_, Vec<_>>::new();
        places.into_iter().for_each(|place| by_shape.entry(boards[place].lying_shape()).or_default().push(place));
        let mut batches = Vec::new();
        for ((height, width), mut equal) in by_shape {
            let size = self.batch_size(BatchShape { height, width, boards: equal.len() });
            // Boards of like density have like values, and so need like numbers of planes.
            equal.sort_by_key(|&place| boards[place].non_prime_count);
            batches.extend(equal.chunks(size).map(|members| Batch {
                members: members.to_vec(),
                method: self.method(BatchShape { height, width, boards: members.len() }, 1),
            }));
        }
        batches.sort_by_key(|batch| Reverse(batch.method.shape.cuts()));

        let mut plan = Plan::default();
        let mut cuts_left: u128 = batches.iter().map(|batch| u128::from(batch.method.shape.cuts())).sum();
        let all_threads = self.threads as u128;
        for mut batch in batches {
            let (shape, cuts) = (batch.method.shape, batch.method.shape.cuts());
            let would_finish_last = u128::from(cuts) * all_threads > cuts_left + cuts_left / 8;
            let crowds_memory = batch.method.bytes().saturating_mul(all_threads) > self.memory;
            // Such a board shares out well, and one table at a time saves memory.
            let is_tall = shape.height / self.tuning.tile_side / 8 >= self.threads;
            let threads = self.threads_for(cuts);
            if threads > 1 && (would_finish_last || crowds_memory || is_tall) {
                cuts_left -= u128::from(cuts);
                batch.method = self.method(shape, threads);
                plan.in_turn.push(batch);
            } else {
                plan.side_by_side.push(batch);
            }
        }
        plan
    }

    /// The threads that so many cuts can keep busy.
    pub(crate) fn threads_for(&self, cuts: u64) -> usize {
        let worthwhile = usize::try_from(cuts / self.tuning.thread_cuts).unwrap_or(usize::MAX);
        worthwhile.min(self.threads).max(1)
    }

    /// How many of the boards of `all` go in each batch.
    fn batch_size(&self, all: BatchShape) -> usize {
        let mut most = (self.tuning.batch_lanes / all.width).clamp(1, all.boards);
        let room = self.tuning.batch_bytes.min(self.memory);
        while most > 1 && self.method(BatchShape { boards: most, ..all }, 1).bytes() > room {
            most -= 1;
        }
        let batches = all.boards.div_ceil(most).next_multiple_of(self.threads_for(all.cuts()));
        all.boards.div_ceil(batches)
    }

    /// The fastest method that fits in memory, or else the smallest.
    fn method(&self, shape: BatchShape, threads: usize) -> Method {
        let Tuning { tile_side, staged_height, run_len, .. } = *self.tuning;
        let method = |threads, schedule| Method { shape, cell_bytes: self.cell_bytes, threads, schedule };
        // Tiles of one slab keep more threads busy; larger ones make better use of the cache.
        let side = if shape.height / tile_side / 4 >= threads { tile_side } else { 1 };
        let smallest = method(threads.min(shape.height), Schedule::Tiles { side, staged: false });
        let runs = shape.row_len(1) / run_len;
        let fastest = if threads > 1 && shape.height < 4 * threads && runs > shape.height.max(3) {
            method(threads.min(runs / 2), Schedule::Strips { run_len })
        } else if shape.height >= staged_height {
            let bands = shape.height.div_ceil(tile_side);
            method(threads.min(bands), Schedule::Tiles { side: tile_side, staged: self.can_stage })
        } else {
            smallest
        };
        if fastest.bytes() <= self.memory { fastest } else { smallest }
    }
}
