//! Decides when a start is too costly to solve, by steps of search and not by a clock.
//!
//! A seed must give the same inputs on every machine, and what is skipped changes all the inputs after it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use grundy_budget::Metered;
use grundy_model::{Budget, Error, ErrorKind, Result};

/// The most steps that one case may take: a fraction of a second of compiled moves.
const MOST_STEPS: u64 = 20_000_000;
/// The steps that a case may take on average.
const STEPS_A_CASE: u64 = 100_000;
const MEMORY_A_CASE: u64 = 512 << 20;
/// Steps do not bound an endless loop in the rules, or very slow moves. These two clocks do: the first stops work
/// that takes no step at all, so that a busy machine does not trip it.
const LONGEST_STALL: Duration = Duration::from_secs(5);
/// For work that can be done without.
const SHORT_STALL: Duration = Duration::from_secs(1);
/// In such periods, of which a suspended program sees only one.
const LONGEST_CASE: u32 = 24;
/// Someone who names a size will wait longer for it.
const EFFORT_FOR_A_NAMED_SIZE: u64 = 8;
/// After this many cases at a lowered ceiling, the next size is tried again.
const CASES_TO_RECOVER: u32 = 8;

/// A budget for solving once more what some case was allowed to cost.
pub fn grant(budget: &Budget, time: Option<Duration>) -> Result<Budget> {
    budget.child_of_steps(MOST_STEPS * EFFORT_FOR_A_NAMED_SIZE, time, Some(MEMORY_A_CASE))
}

/// Steps are saved up by cheap cases and spent by dear ones, and sizes that prove too dear are avoided.
pub struct Allowance {
    effort: u64,
    saved: u64,
    ceiling: u64,
    solved_at_ceiling: u32,
    pub skipped: u64,
    pub skipped_by_clock: u64,
}

/// The budget of one case.
pub struct CaseBudget {
    pub budget: Budget,
    steps: u64,
    /// A share's steps are charged only at its end, so until then its own clocks tell a stall.
    has_share_at_work: Arc<AtomicBool>,
    /// Dropping it ends the thread that watches the clocks.
    _watched: mpsc::Sender<()>,
}

pub struct Overrun {
    pub by_clock: bool,
}

impl CaseBudget {
    fn new(steps: u64, stall: Duration, parent: &Budget) -> Result<Self> {
        let budget = parent.child_of_steps(steps, None, Some(MEMORY_A_CASE))?;
        let ((sender, dropped), watched) = (mpsc::channel(), budget.clone());
        let has_share_at_work = Arc::new(AtomicBool::new(false));
        let is_excused = Arc::clone(&has_share_at_work);
        let watch = move || {
            let (mut periods, mut left) = (0, Some(steps));
            while dropped.recv_timeout(stall) == Err(RecvTimeoutError::Timeout) {
                periods += 1;
                let has_stalled =
                    !is_excused.load(SeqCst) && std::mem::replace(&mut left, watched.steps_left()) == left;
                if has_stalled || periods == LONGEST_CASE {
                    return watched.cancel();
                }
            }
        };
        let spawned = std::thread::Builder::new().stack_size(64 << 10).spawn(watch);
        spawned.map_err(|cause| Error::limit(format!("cannot start a timer's thread: {cause}")))?;
        Ok(Self { budget, steps, has_share_at_work, _watched: sender })
    }

    /// Runs `work` on a small share of the budget, which it may overrun at no further cost.
    pub fn attempt<T>(&self, work: impl FnOnce(&Budget) -> Result<T>) -> Result<Result<T, Overrun>> {
        let share = Self::new(self.steps / 8, SHORT_STALL, &self.budget)?;
        self.has_share_at_work.store(true, SeqCst);
        let outcome = work(&share.budget);
        let charged = self.budget.spend(share.spent().min(self.steps - self.spent()));
        self.has_share_at_work.store(false, SeqCst);
        self.budget.check().and(charged)?;
        match outcome {
            Err(error) if error.kind() != ErrorKind::Invalid => {
                Ok(Err(Overrun { by_clock: share.is_stopped_by_clock() }))
            }
            outcome => outcome.map(Ok),
        }
    }

    pub fn is_stopped_by_clock(&self) -> bool {
        self.budget.check().is_err()
    }

    fn spent(&self) -> u64 {
        self.steps - self.budget.steps_left().unwrap_or(0)
    }

    /// Whether enough is left to look for a better start than the one in hand.
    pub fn has_plenty(&self) -> bool {
        self.spent() < self.steps / 4
    }
}

impl Allowance {
    pub fn new(size_is_named: bool) -> Self {
        let effort = if size_is_named { EFFORT_FOR_A_NAMED_SIZE } else { 1 };
        let saved = 2 * MOST_STEPS * effort;
        Self { effort, saved, ceiling: u64::MAX, solved_at_ceiling: 0, skipped: 0, skipped_by_clock: 0 }
    }

    /// `size`, or a smaller one if that has proved too costly.
    pub fn affordable(&self, size: u64) -> u64 {
        size.min(self.ceiling)
    }

    pub fn allot(&mut self, size: u64, budget: &Budget) -> Result<CaseBudget> {
        let most = MOST_STEPS * self.effort;
        self.saved = (self.saved + STEPS_A_CASE * self.effort).min(2 * most);
        // Below size 1 there is nothing to fall back on.
        let steps = if size == 1 { most } else { self.saved / 2 };
        CaseBudget::new(steps, LONGEST_STALL, budget)
    }

    pub fn allot_most(&self, budget: &Budget) -> Result<CaseBudget> {
        CaseBudget::new(4 * MOST_STEPS * self.effort, LONGEST_STALL, budget)
    }

    pub fn charge(&mut self, allotted: &CaseBudget, size: u64) {
        self.saved = self.saved.saturating_sub(allotted.spent());
        self.solved_at_ceiling += u32::from(size == self.ceiling);
        if self.solved_at_ceiling == CASES_TO_RECOVER {
            (self.ceiling, self.solved_at_ceiling) = (self.ceiling.saturating_add(1 + self.ceiling / 16), 0);
        }
    }

    /// Records that a start of this size outran its budget.
    pub fn skip(&mut self, allotted: &CaseBudget, size: u64) {
        let by_clock = allotted.is_stopped_by_clock();
        self.skipped += 1;
        self.skipped_by_clock += u64::from(by_clock);
        self.ceiling = (size - size.div_ceil(if by_clock { 2 } else { 8 })).max(1);
        self.solved_at_ceiling = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_attempt_is_no_stall_of_its_case() {
        let stall = Duration::from_secs(1);
        let case = CaseBudget::new(800, stall, &Budget::default()).unwrap();
        case.budget.spend(1).unwrap();
        let slow_steps = |share: &Budget| (0..25).try_for_each(|_| (std::thread::sleep(stall / 10), share.spend(1)).1);
        assert!(case.attempt(slow_steps).is_ok());
        assert_eq!(case.spent(), 26);
    }
}
