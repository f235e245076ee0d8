//! Takes a list of boards through closed forms, then tables with ever wider cells.
//!
//! Nearly every value fits a byte, which gives a vector the most lanes, and no cheap bound says when one will not. So a
//! board is tried with bytes first, and solved again from the start if a value overflows.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use grundy_budget::{Metered, Progress};
use grundy_model::{Budget, Result};

use crate::arena::Arena;
use crate::batch::{self, on_threads};
use crate::plan::{Batch, Planner, Tuning};
use crate::row::{Element, Path};
use crate::table::Stop;
use crate::{AllValues, Board, closed_form, marks};

pub(crate) fn solve_all(boards: &[Board], budget: &Budget, path: Path<u8>, tuning: &Tuning) -> Result<AllValues> {
    let mut values = AllValues::zeroed(boards);
    let needs_table = |&place: &usize| {
        let may_skip_table = tuning.closed_forms || boards[place].non_prime.is_empty();
        !may_skip_table || closed_form::solve(&boards[place], values.of_board(place)).is_none()
    };
    let unsolved = (0..boards.len()).filter(needs_table).collect();
    let task = Task { boards, budget, tuning, values: Mutex::new(values) };
    let unsolved = task.round(path, unsolved)?;
    let unsolved = task.round(marks::path::<u16>(), unsolved)?;
    let unsolved = task.round(marks::path::<u32>(), unsolved)?;
    // No value passes height + width - 2, and a side of 2^31 makes a table of 2^63 bytes.
    assert!(unsolved.is_empty(), "32 bits hold every value");
    Ok(task.values.into_inner().unwrap_or_else(PoisonError::into_inner))
}

struct Task<'a> {
    boards: &'a [Board<'a>],
    budget: &'a Budget,
    tuning: &'a Tuning,
    values: Mutex<AllValues>,
}

impl Task<'_> {
    /// Solves those of the boards at `places` whose values fit in `T`, and returns the places of the others.
    fn round<T: Element>(&self, path: Path<T>, places: Vec<usize>) -> Result<Vec<usize>> {
        if places.is_empty() || size_of::<T>() < self.tuning.cell_bytes {
            return Ok(places);
        }
        let planner = Planner {
            tuning: self.tuning,
            threads: self.budget.threads(),
            memory: self.budget.memory_left().into(),
            cell_bytes: size_of::<T>(),
            can_stage: path.stage.is_some(),
        };
        let plan = planner.plan(self.boards, places);
        let all = || plan.in_turn.iter().chain(&plan.side_by_side);
        // Refuse now, not after solving the boards that fit.
        if let Some(largest) = all().max_by_key(|batch| batch.method.bytes())
            && largest.method.bytes() > planner.memory
        {
            return Err(self.budget.too_large(largest.method.bytes(), &self.describe(largest)));
        }
        self.budget.check()?;
        let progress = self.budget.progress("cuts", total_cuts(all()));
        let side_by_side = planner.threads_for(total_cuts(plan.side_by_side.iter()));
        let mut overflowed = self.solve_batches(&plan.in_turn, 1, path, &progress)?;
        overflowed.extend(self.solve_batches(&plan.side_by_side, side_by_side, path, &progress)?);
        overflowed.sort_unstable();
        Ok(overflowed)
    }

    /// Solves up to `at_once` batches at a time, as memory allows. Returns the members of those that overflow.
    fn solve_batches<T: Element>(
        &self,
        batches: &[Batch],
        at_once: usize,
        path: Path<T>,
        progress: &Progress,
    ) -> Result<Vec<usize>> {
        let Some(largest) = batches.iter().max_by_key(|batch| batch.method.bytes()) else {
            return Ok(Vec::new());
        };
        let arena = || Arena::new(largest.method.bytes(), self.budget);
        let mut arenas = vec![arena()?];
        arenas.extend((1..at_once.min(batches.len())).map_while(|_| arena().ok()));

        let next = AtomicUsize::new(0);
        let shares = on_threads(arenas, |mut arena| {
            let mut overflowed = Vec::new();
            while let Some(batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
                match batch::solve(batch, self.boards, path, arena.bytes(), self.budget, progress, &self.values) {
                    Ok(()) => {}
                    Err(Stop::Overflow) => overflowed.extend(&batch.members),
                    Err(Stop::Failed(error)) => return Err(error),
                }
            }
            Ok(overflowed)
        });
        let shares: Vec<_> = shares.into_iter().collect::<Result<_>>()?;
        Ok(shares.into_iter().flatten().collect())
    }

    fn describe(&self, batch: &Batch) -> String {
        let Board { height, width, .. } = self.boards[batch.members[0]];
        let wide = if batch.method.cell_bytes > 1 { " with values above 254" } else { "" };
        format!("the table of a {height} x {width} board{wide}")
    }
}

fn total_cuts<'a>(batches: impl Iterator<Item = &'a Batch>) -> u64 {
    batches.map(|batch| batch.method.shape.cuts()).fold(0, u64::saturating_add)
}
