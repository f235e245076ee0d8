//! Takes a list of boards through closed forms, then tables with ever wider cells.
//!
//! Nearly every value fits a byte, which gives a vector the most lanes, and no cheap bound says when one will not. So a
//! board is tried with bytes first, and solved again from the start if a value overflows.

use std::sync::atomic::{AtomicUsize, Ordering};

use grundy_budget::{Metered, Progress};
use grundy_model::{Budget, Result};

use crate::arena::Arena;
use crate::batch::{self, on_threads};
use crate::plan::{Batch, Planner, Tuning};
use crate::row::{Element, Path};
use crate::table::Stop;
use crate::{Board, Values, closed_form, marks};

pub(crate) fn solve_all(boards: &[Board], budget: &Budget, path: Path<u8>, tuning: &Tuning) -> Result<Vec<Values>> {
    let known = |board: &Board| {
        let has_no_table = tuning.closed_forms || board.non_prime.is_empty();
        has_no_table.then(|| closed_form::values(board)).flatten()
    };
    let mut answers: Vec<Option<Values>> = boards.iter().map(known).collect();
    let task = Task { boards, budget, tuning };
    task.round(path, &mut answers)?;
    task.round(marks::path::<u16>(), &mut answers)?;
    task.round(marks::path::<u32>(), &mut answers)?;
    // No value passes height + width - 2, and a side of 2^31 makes a table of 2^63 bytes.
    Ok(answers.into_iter().map(|values| values.expect("32 bits hold every value")).collect())
}

struct Task<'a> {
    boards: &'a [Board],
    budget: &'a Budget,
    tuning: &'a Tuning,
}

impl Task<'_> {
    /// Solves the unanswered boards whose values fit in `T`.
    fn round<T: Element>(&self, path: Path<T>, answers: &mut [Option<Values>]) -> Result<()> {
        if answers.iter().all(Option::is_some) || size_of::<T>() < self.tuning.cell_bytes {
            return Ok(());
        }
        let planner = Planner {
            tuning: self.tuning,
            threads: self.budget.threads(),
            memory: self.budget.memory_left().into(),
            cell_bytes: size_of::<T>(),
            can_stage: path.stage.is_some(),
        };
        let plan = planner.plan(self.boards, (0..answers.len()).filter(|&place| answers[place].is_none()));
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
        for (batches, at_once) in [(&plan.in_turn, 1), (&plan.side_by_side, side_by_side)] {
            for (place, values) in self.solve_batches(batches, at_once, path, &progress)? {
                answers[place] = Some(values);
            }
        }
        Ok(())
    }

    /// Solves up to `at_once` batches at a time, as memory allows. Leaves out any that overflow.
    fn solve_batches<T: Element>(
        &self,
        batches: &[Batch],
        at_once: usize,
        path: Path<T>,
        progress: &Progress,
    ) -> Result<Vec<(usize, Values)>> {
        let Some(largest) = batches.iter().max_by_key(|batch| batch.method.bytes()) else {
            return Ok(Vec::new());
        };
        let arena = || Arena::new(largest.method.bytes(), self.budget);
        let mut arenas = vec![arena()?];
        arenas.extend((1..at_once.min(batches.len())).map_while(|_| arena().ok()));

        let next = AtomicUsize::new(0);
        let shares = on_threads(arenas, |mut arena| {
            let mut solved = Vec::new();
            while let Some(batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
                match batch::solve(batch, self.boards, path, arena.bytes(), self.budget, progress) {
                    Ok(values) => solved.extend(batch.members.iter().copied().zip(values)),
                    Err(Stop::Overflow) => {}
                    Err(Stop::Failed(error)) => return Err(error),
                }
            }
            Ok(solved)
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
