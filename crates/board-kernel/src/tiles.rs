//! The schedule for most boards: slabs in square tiles, one tile to a thread at a time.
//!
//! A tile is the slabs whose first board row lies in one band of rows and whose last lies in
//! another. The row cuts between the two bands leave parts in finished tiles, and the slabs of a
//! tile share those parts, as in a blocked matrix product. Those cuts are *staged*: gathered into
//! bit planes for the whole tile at once, with every lane full, before its slabs are finished one
//! by one in the first-level cache.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::layout::{LINE, Layout, RowCuts, Span};
use crate::planes::MORE_PLANES;
use crate::row::{Cuts, Element, MAX_PLANES, PlaneHistogram, Stage, Staged};
use crate::table::{Run, Stop, Worker};

/// For each width of piece, the planes worth filling on a first pass.
type PlaneEstimates = Vec<u8>;

pub(crate) struct Tiles {
    side: usize,
    bands: usize,
    /// The first and last band of each tile, every tile after those that it needs.
    order: Vec<(usize, usize)>,
    next: AtomicUsize,
    /// By first band and then last. Set when a tile is over: to `None` if it was given up.
    outcomes: Vec<OnceLock<Option<PlaneEstimates>>>,
}

impl Tiles {
    pub(crate) fn new(height: usize, side: usize) -> Self {
        let bands = height.div_ceil(side);
        let diagonal = |apart| (apart..bands).map(move |last| (last - apart, last));
        Self {
            side,
            bands,
            order: (0..bands).flat_map(diagonal).collect(),
            next: AtomicUsize::new(0),
            outcomes: (0..bands * bands).map(|_| OnceLock::new()).collect(),
        }
    }

    /// Solves tiles until none is left. With an empty `staging` no cuts are staged.
    ///
    /// # Safety
    /// All who work on the worker's table must do so through this schedule, made for its height.
    pub(crate) unsafe fn work<T: Element>(&self, worker: &mut Worker<T>, staging: &mut [u8]) -> Result<(), Stop> {
        let mut staged_cuts = Vec::new();
        while let Some(&(first, last)) = self.order.get(self.next.fetch_add(1, Ordering::Relaxed)) {
            let outcome = GiveUpUnlessSet(self, self.outcome(first, last));
            let mut estimates = None;
            if first < last {
                let (upper, lower) = (self.outcome(first, last - 1), self.outcome(first + 1, last));
                // The thread that gave up reports why.
                let (Some(upper), Some(lower)) = (upper.wait(), lower.wait()) else { break };
                estimates = Some(upper.iter().zip(lower).map(|(a, b)| *a.max(b)).collect());
            }
            let height = worker.table.layout.shape.height;
            let band = |index: usize| index * self.side..height.min((index + 1) * self.side);
            let stages = last > first + 1 && !staging.is_empty();
            let tile = Tile::new(band(first), band(last), estimates.filter(|_| stages));
            // SAFETY: the tile is this thread's alone, and those that it needs are finished.
            let estimates = unsafe { tile.solve(worker, staging, &mut staged_cuts)? };
            outcome.1.get_or_init(|| Some(estimates));
        }
        Ok(())
    }

    fn outcome(&self, first: usize, last: usize) -> &OnceLock<Option<PlaneEstimates>> {
        &self.outcomes[first * self.bands + last]
    }
}

/// However a tile is left unfinished, no thread waits for it and no other tile is begun.
struct GiveUpUnlessSet<'a>(&'a Tiles, &'a OnceLock<Option<PlaneEstimates>>);

impl Drop for GiveUpUnlessSet<'_> {
    fn drop(&mut self) {
        if self.1.set(None).is_ok() {
            self.0.next.fetch_max(self.0.order.len(), Ordering::Relaxed);
        }
    }
}

struct Tile {
    /// Every slab after those that it needs.
    spans: Vec<Span>,
    /// The row cuts to stage, which may be none.
    staged_lines: Range<usize>,
    estimates: Option<PlaneEstimates>,
}

impl Tile {
    /// A tile that stages its cuts if it has `estimates` of the planes.
    fn new(first_rows: Range<usize>, last_rows: Range<usize>, estimates: Option<PlaneEstimates>) -> Self {
        let staged_lines = match estimates {
            Some(_) => first_rows.end..last_rows.start + 1,
            None => 0..0,
        };
        let mut spans = Vec::new();
        for top in first_rows.rev() {
            let lasts = last_rows.start.max(top)..last_rows.end;
            spans.extend(lasts.map(|last| Span { top, bottom: last + 1 }));
        }
        Self { spans, staged_lines, estimates }
    }

    /// # Safety
    /// The smaller tiles inside this one must be finished, and no other thread may use this one.
    unsafe fn solve<T: Element>(
        &self,
        worker: &mut Worker<T>,
        staging: &mut [u8],
        staged_cuts: &mut Vec<RowCuts>,
    ) -> Result<PlaneEstimates, Stop> {
        let (table, layout) = (worker.table, &worker.table.layout);
        let slab_planes = MAX_PLANES * layout.slab_len;
        if let Some(estimates) = &self.estimates {
            staged_cuts.resize_with(self.spans.len(), RowCuts::default);
            for (cuts, &span) in staged_cuts.iter_mut().zip(&self.spans) {
                cuts.list(layout, span, self.staged_lines.clone());
            }
            // SAFETY: the staged cuts leave parts in smaller tiles.
            unsafe { stage(worker, estimates, staged_cuts, staging)? };
        }
        let mut needs = vec![PlaneHistogram::default(); layout.shape.width];
        // Without estimates, a row is guessed to need as much as the last row and the last slab did.
        let mut last_slab = vec![1; layout.shape.width];
        for (index, &span) in self.spans.iter().enumerate() {
            let lines = span.top + 1..span.bottom;
            let Range { start, end } = self.staged_lines;
            worker.enter(span, (lines.start..start).chain(end.max(lines.start)..lines.end));
            let mut planes = 1;
            for ((width, needs), last_slab) in (1..).zip(&mut needs).zip(&mut last_slab) {
                planes = planes.max(*last_slab);
                let mut staged = None;
                if let Some(estimates) = &self.estimates {
                    let start = layout.row_starts[width - 1];
                    planes = usize::from(estimates[width - 1]);
                    staged = Some(Staged {
                        cuts: Cuts::across(table.at(start), &staged_cuts[index]),
                        planes: staging.as_ptr().wrapping_add(index * slab_planes + start),
                        plane_stride: layout.slab_len,
                    });
                }
                let run = Run { width, start: 0, len: layout.shape.row_len(width) };
                // SAFETY: narrower pieces and shorter slabs come first, and what overhangs a row
                // stays in its slab, in rows still to come.
                planes = unsafe { worker.solve(run, planes, staged, needs)? };
                *last_slab = planes;
            }
        }
        // Only staging uses them.
        Ok(if staging.is_empty() { PlaneEstimates::new() } else { needs.iter().map(cheapest_planes).collect() })
    }
}

/// Gathers each slab's `cuts` into its `MAX_PLANES` slab-sized planes of `staging`.
///
/// # Safety
/// The slabs that the cuts leave must be finished.
unsafe fn stage<T: Element>(
    worker: &mut Worker<T>,
    estimates: &PlaneEstimates,
    cuts: &[RowCuts],
    staging: &mut [u8],
) -> Result<(), Stop> {
    let (table, layout) = (worker.table, &worker.table.layout);
    let stage = table.path.stage.expect("only paths that stage get memory for it");
    let slab_planes = MAX_PLANES * layout.slab_len;
    assert!(staging.len() >= cuts.len() * slab_planes);
    let line_cuts = cuts.len() * cuts[0].tops.len();
    let cells = layout.row_ends[0] + layout.shape.boards;
    for (line, planes) in planes_by_line(layout, estimates).into_iter().enumerate() {
        let at = line * LINE;
        for (index, cuts) in cuts.iter().enumerate() {
            let job = Stage {
                cuts: Cuts::across(table.at(at), cuts),
                planes: usize::from(planes),
                into: staging.as_mut_ptr().wrapping_add(index * slab_planes + at),
                plane_stride: layout.slab_len,
            };
            // SAFETY: the line lies in its slab, and the planes in `staging`.
            unsafe { stage(&job) };
        }
        worker.count(line_cuts * LINE.min(cells - at))?;
    }
    Ok(())
}

/// For each cache line of a slab, the most planes estimated for any row in it.
fn planes_by_line(layout: &Layout, estimates: &PlaneEstimates) -> Vec<u8> {
    let mut lines = Vec::new();
    for ((width, &start), &planes) in (1..).zip(&layout.row_starts).zip(estimates) {
        lines.resize((start + layout.shape.row_len(width)).div_ceil(LINE), 1);
        for line in &mut lines[start / LINE..] {
            *line = planes.max(*line);
        }
    }
    lines
}

/// The first pass that would have been cheapest for the vectors counted in `needs`.
fn cheapest_planes(needs: &PlaneHistogram) -> u8 {
    // Vector operations a cut. A later pass also misses the cache, and values tend to grow.
    let pass = |planes: usize| (2 * planes + 2 * planes.div_ceil(2)) as u64;
    let later_pass = 3 * pass(MORE_PLANES);
    let all: u64 = needs.iter().copied().map(u64::from).sum();
    let (mut unfinished, mut later_passes) = (0, [0; MAX_PLANES + 1 + MORE_PLANES]);
    let costs = (1..=MAX_PLANES).rev().map(|planes| {
        unfinished += u64::from(needs[planes]);
        later_passes[planes] = unfinished + later_passes[planes + MORE_PLANES];
        (all * pass(planes) + later_passes[planes] * later_pass, planes as u8)
    });
    costs.min().map_or(1, |(_, planes)| planes)
}
