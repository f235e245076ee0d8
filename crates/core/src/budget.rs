//! The time, memory and threads that a piece of work may use, and the switch that stops it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak, mpsc};
use std::time::Duration;

use crate::progress::Task;
use crate::{Error, Progress, ProgressReport, Result, Simd, memory};

/// More threads than this only cost memory.
const MAX_THREADS: usize = 1024;

/// What the user allows. `None` is the default of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes. By default, half of what the machine or container has.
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
pub struct Budget(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    max_memory: u64,
    threads: Option<usize>,
    simd: Simd,
    memory_used: Arc<AtomicU64>,
    /// `None` unless the work is counted in steps.
    steps_left: Option<Arc<AtomicU64>>,
    task: Arc<Mutex<Weak<Task>>>,
    stopped: AtomicBool,
    stop_cause: OnceLock<Error>,
    children: Mutex<Vec<Weak<Shared>>>,
    /// Dropping it wakes the timer's thread, which then ends.
    timer: OnceLock<mpsc::Sender<()>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cold]
fn take_steps(left: &AtomicU64, steps: u64) -> Result<()> {
    match left.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(steps))) {
        Ok(had) if had >= steps => Ok(()),
        _ => Err(Error::limit("the search takes too many steps")),
    }
}

impl Shared {
    fn new(max_memory: u64, threads: Option<usize>, simd: Simd) -> Self {
        Self {
            max_memory,
            threads,
            simd,
            memory_used: Arc::default(),
            steps_left: None,
            task: Arc::default(),
            stopped: AtomicBool::new(false),
            stop_cause: OnceLock::new(),
            children: Mutex::default(),
            timer: OnceLock::new(),
        }
    }

    fn stop(&self, cause: &Error) {
        self.stop_cause.get_or_init(|| cause.clone());
        self.stopped.store(true, std::sync::atomic::Ordering::Release);
        lock(&self.children).iter().filter_map(Weak::upgrade).for_each(|child| child.stop(cause));
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self(Arc::new(Shared::new(memory::default_limit(), None, Simd::best())))
    }
}

impl Budget {
    /// Fails if the limits ask for no threads, or for a kernel that the processor lacks.
    pub fn new(limits: &Limits) -> Result<Self> {
        if limits.threads == Some(0) {
            return Err(Error::invalid("the number of threads must be at least 1"));
        }
        let simd = limits.simd.map_or(Ok(Simd::best()), Simd::require)?;
        let max_memory = limits.max_memory.unwrap_or_else(memory::default_limit);
        Self(Arc::new(Shared::new(max_memory, limits.threads, simd))).with_timer(limits.max_time)
    }

    /// A budget for one step of the work, within this one: it shares the memory, and stops when this does.
    #[doc(hidden)]
    pub fn child(&self, max_time: Option<Duration>, extra_memory: Option<u64>) -> Result<Self> {
        self.child_counting(self.0.steps_left.clone(), max_time, extra_memory)
    }

    /// A child that also ends after `steps` of search: unlike a time, that is the same work on every machine.
    #[doc(hidden)]
    pub fn child_of_steps(&self, steps: u64, max_time: Option<Duration>, extra_memory: Option<u64>) -> Result<Self> {
        self.child_counting(Some(Arc::new(AtomicU64::new(steps))), max_time, extra_memory)
    }

    fn child_counting(
        &self,
        steps_left: Option<Arc<AtomicU64>>,
        max_time: Option<Duration>,
        extra_memory: Option<u64>,
    ) -> Result<Self> {
        let ceiling = extra_memory.map_or(u64::MAX, |extra| self.0.memory_used.load(Relaxed).saturating_add(extra));
        let child = Arc::new(Shared {
            memory_used: Arc::clone(&self.0.memory_used),
            steps_left,
            task: Arc::clone(&self.0.task),
            ..Shared::new(self.0.max_memory.min(ceiling), self.0.threads, self.0.simd)
        });
        let mut children = lock(&self.0.children);
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        drop(children);
        self.check()?;
        Self(child).with_timer(max_time)
    }

    fn with_timer(self, max_time: Option<Duration>) -> Result<Self> {
        let Some(max_time) = max_time else { return Ok(self) };
        let (sender, receiver) = mpsc::channel();
        let shared = Arc::downgrade(&self.0);
        let wait = move || {
            if receiver.recv_timeout(max_time) == Err(mpsc::RecvTimeoutError::Timeout)
                && let Some(shared) = shared.upgrade()
            {
                let message = format!("the time limit of {} s was reached", max_time.as_secs_f64());
                shared.stop(&Error::limit(message).with_hint("allow more with --max-time"));
            }
        };
        std::thread::Builder::new()
            .stack_size(64 << 10)
            .spawn(wait)
            .map_err(|cause| Error::limit(format!("cannot start the timer's thread: {cause}")))?;
        self.0.timer.get_or_init(|| sender);
        Ok(self)
    }

    /// Makes the work under this budget end soon with [`crate::ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.0.stop(&Error::cancelled());
    }

    /// Fails once the time is up or the work is cancelled. Costs one load.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.0.stopped.load(Relaxed) { Err(self.0.stop_cause.wait().clone()) } else { Ok(()) }
    }

    /// Counts steps of search, each about the cost of one compiled move. Fails if they are limited and run out.
    #[doc(hidden)]
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        self.0.steps_left.as_deref().map_or(Ok(()), |left| take_steps(left, steps))
    }

    /// `None` unless the steps are limited.
    #[doc(hidden)]
    pub fn steps_left(&self) -> Option<u64> {
        self.0.steps_left.as_ref().map(|left| left.load(Relaxed))
    }

    /// The flag behind [`Self::check`], for compiled code to poll.
    #[doc(hidden)]
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.0.stopped
    }

    /// Whether this very budget was given a time limit.
    #[doc(hidden)]
    pub fn has_time_limit(&self) -> bool {
        self.0.timer.get().is_some()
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

    pub(crate) fn memory_used(&self) -> &Arc<AtomicU64> {
        &self.0.memory_used
    }

    /// Starts counting a task; a `total` of 0 is unknown. While it lasts, tasks inside it are not reported.
    #[doc(hidden)]
    pub fn progress(&self, label: &'static str, total: u64) -> Progress {
        let progress = Progress::new(label, total);
        let mut current = lock(&self.0.task);
        if current.strong_count() == 0 {
            *current = Arc::downgrade(&progress.0);
        }
        progress
    }

    /// How far the current task has come, if there is one.
    pub fn report(&self) -> Option<ProgressReport> {
        lock(&self.0.task).upgrade().map(|task| task.report())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn a_child_stops_alone_or_with_its_parent() {
        let parent = Budget::default();
        let (hasty, patient) = (parent.child(Some(Duration::ZERO), None).unwrap(), parent.child(None, None).unwrap());
        while hasty.check().is_ok() {
            std::thread::yield_now();
        }
        assert_eq!(hasty.check().unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(patient.check(), Ok(()));
        parent.cancel();
        assert_eq!(patient.check().unwrap_err().kind(), ErrorKind::Cancelled);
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
        assert_eq!(budget.report(), Some(ProgressReport { label: "rows", done: 3, total: Some(10) }));
        drop(rows);
        assert_eq!(budget.report(), None);
    }
}
