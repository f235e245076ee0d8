//! Limits, and the budget that holds work to them.

use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::Duration;

use grundy_text::{Error, Result};

use crate::deadline::Deadline;
use crate::progress::Task;
use crate::{ProgressReport, Simd, machine};

/// More threads than this only cost memory.
const MAX_THREADS: usize = 1024;

/// What the user allows. `None` is the default of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes. By default, half of what the machine or container has. It is never over half of what `ulimit -v` leaves.
    pub max_memory: Option<u64>,
    /// By default, no limit.
    pub max_time: Option<Duration>,
    /// By default, one for each processor.
    pub threads: Option<usize>,
    /// By default, the fastest that the processor has.
    pub simd: Option<Simd>,
}

/// Limits in force. The clock starts when it is made; clones share it, so any thread can cancel.
#[derive(Clone, Debug)]
pub struct Budget(pub(crate) Arc<Shared>, pub(crate) StepsLeft);

/// `None` unless the work is counted in steps.
pub(crate) type StepsLeft = Option<Arc<AtomicU64>>;

#[derive(Debug)]
pub(crate) struct Shared {
    max_memory: u64,
    threads: Option<usize>,
    simd: Simd,
    /// The earliest of its own and those above it.
    pub deadline: Option<Deadline>,
    pub has_own_time_limit: bool,
    pub memory_used: Arc<AtomicU64>,
    pub task: Arc<Mutex<Weak<Task>>>,
    pub stopped: AtomicBool,
    stop_cause: OnceLock<Error>,
    children: Mutex<Vec<Weak<Shared>>>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn new(max_memory: u64, max_time: Option<Duration>, threads: Option<usize>, simd: Simd) -> Self {
        Self {
            max_memory,
            threads,
            simd,
            deadline: max_time.map(Deadline::after),
            has_own_time_limit: max_time.is_some(),
            memory_used: Arc::default(),
            task: Arc::default(),
            stopped: AtomicBool::new(false),
            stop_cause: OnceLock::new(),
            children: Mutex::default(),
        }
    }

    fn stop(&self, cause: &Error) {
        self.stop_cause.get_or_init(|| cause.clone());
        self.stopped.store(true, Release);
        lock(&self.children).iter().filter_map(Weak::upgrade).for_each(|child| child.stop(cause));
    }

    #[inline]
    pub fn must_stop(&self) -> bool {
        self.stopped.load(Relaxed) || self.deadline.is_some_and(Deadline::has_passed)
    }

    #[cold]
    fn cause(&self) -> Error {
        if let Some(deadline) = self.deadline.filter(|_| !self.stopped.load(Relaxed)) {
            self.stop(&deadline.error());
        }
        self.stop_cause.wait().clone()
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self(Arc::new(Shared::new(machine::default_memory_limit(), None, None, Simd::best())), None)
    }
}

impl Budget {
    /// Fails if the limits ask for no threads, or for a kernel that the processor lacks.
    pub fn new(limits: &Limits) -> Result<Self> {
        if limits.threads == Some(0) {
            return Err(Error::invalid("the number of threads must be at least 1"));
        }
        let simd = limits.simd.map_or(Ok(Simd::best()), Simd::require)?;
        let max_memory = limits.max_memory.unwrap_or_else(machine::default_memory_limit);
        let max_memory = max_memory.min(machine::highest_memory_limit());
        Ok(Self(Arc::new(Shared::new(max_memory, limits.max_time, limits.threads, simd)), None))
    }

    /// A budget for one step of the work, within this one: it shares the memory, and stops when this does.
    /// It can be cancelled alone, and may have less time, or only so many bytes beyond those in use now.
    pub fn child(&self, max_time: Option<Duration>, extra_memory: Option<u64>) -> Result<Self> {
        let ceiling = extra_memory.map_or(u64::MAX, |extra| self.0.memory_used.load(Relaxed).saturating_add(extra));
        let own = Shared::new(self.0.max_memory.min(ceiling), max_time, self.0.threads, self.0.simd);
        let child = Arc::new(Shared {
            deadline: own.deadline.into_iter().chain(self.0.deadline).min(),
            memory_used: Arc::clone(&self.0.memory_used),
            task: Arc::clone(&self.0.task),
            ..own
        });
        let mut children = lock(&self.0.children);
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        drop(children);
        self.check().map(|()| Self(child, self.1.clone()))
    }

    /// Makes the work under this budget end soon with [`grundy_text::ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        // Time that ran out unnoticed is still the first cause.
        if self.check().is_ok() {
            self.0.stop(&Error::cancelled());
        }
    }

    /// Fails once the time is up or the work is cancelled. Costs a few nanoseconds.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.0.must_stop() { Err(self.0.cause()) } else { Ok(()) }
    }

    /// At least 1.
    pub fn threads(&self) -> usize {
        static PROCESSORS: OnceLock<usize> = OnceLock::new();
        let processors = || *PROCESSORS.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.0.threads.unwrap_or_else(processors).min(MAX_THREADS)
    }

    /// Always a kernel that the processor has.
    pub fn simd(&self) -> Simd {
        self.0.simd
    }

    /// Bytes.
    pub fn max_memory(&self) -> u64 {
        self.0.max_memory
    }

    /// How far the current task has come, if there is one.
    pub fn report(&self) -> Option<ProgressReport> {
        lock(&self.0.task).upgrade().map(|task| task.report())
    }
}

#[cfg(test)]
mod tests {
    use grundy_text::ErrorKind;

    use super::*;
    use crate::Metered;

    #[test]
    fn a_child_stops_alone_or_with_its_parent() {
        let parent = Budget::default();
        let (hasty, patient) = (parent.child(Some(Duration::ZERO), None).unwrap(), parent.child(None, None).unwrap());
        assert_eq!(hasty.check().unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(patient.check(), Ok(()));
        parent.cancel();
        assert_eq!(patient.check().unwrap_err().kind(), ErrorKind::Cancelled);
    }

    #[test]
    fn a_child_ends_at_its_parents_deadline_with_its_parents_error() {
        let parent = Budget::new(&Limits { max_time: Some(Duration::from_millis(500)), ..Limits::default() }).unwrap();
        let child = parent.child(Some(Duration::MAX), None).unwrap();
        assert!(child.time_left().is_some_and(|left| left <= Duration::from_millis(500)));
        while child.check().is_ok() {
            std::thread::sleep(Duration::from_millis(10));
        }
        assert_eq!(child.check().unwrap_err().message(), "the time limit of 0.5 s was reached");
        assert_eq!(parent.check(), child.check());
    }

    #[test]
    fn steps_run_out_for_a_child_and_its_children_alone() {
        let parent = Budget::default();
        let counted = parent.child_of_steps(10, None, None).unwrap();
        assert_eq!(counted.child(None, None).unwrap().spend(7), Ok(()));
        assert_eq!(counted.steps_left(), Some(3));
        assert_eq!(counted.spend(4).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!((parent.spend(u64::MAX), parent.steps_left()), (Ok(()), None));
    }

    #[test]
    fn the_outer_task_is_the_one_reported() {
        let budget = Budget::default();
        let rows = budget.progress("rows", 10);
        budget.progress("positions", 0).advance(99);
        rows.advance(3);
        assert_eq!(
            budget.report(),
            Some(ProgressReport { label: "rows", done: 3, total: Some(10), first_moves: None })
        );
        drop(rows);
        assert_eq!(budget.report(), None);
    }
}
