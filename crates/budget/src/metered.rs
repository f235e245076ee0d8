//! The worker's side of a budget. It is a trait so that it stays out of the engine's public interface.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use grundy_text::{Error, Remedy, Result, byte_size};

use crate::budget::lock;
use crate::deadline::Deadline;
use crate::{Budget, Progress, Reservation};

/// Charges work to a [`Budget`].
pub trait Metered {
    /// Whether [`Budget::check`] would fail.
    fn must_stop(&self) -> bool;

    /// What machine code polls, since it reads no clock. Cancelling raises it, and so does a failed check.
    fn stop_flag(&self) -> &AtomicBool;

    fn time_left(&self) -> Option<Duration>;

    /// Whether this very budget was given a time limit.
    fn has_time_limit(&self) -> bool;

    /// A child that also ends after `steps` of search: unlike a time, that is the same work on every machine.
    fn child_of_steps(&self, steps: u64, max_time: Option<Duration>, extra_memory: Option<u64>) -> Result<Budget>;

    /// The same budget with steps of its own, which the caller charges to this one. It is cheaper than a child.
    fn with_steps(&self, steps: u64) -> Budget;

    /// Counts steps of search, each about the cost of one compiled move. Fails if they are limited and run out.
    fn spend(&self, steps: u64) -> Result<()>;

    /// `None` unless the steps are limited.
    fn steps_left(&self) -> Option<u64>;

    /// Starts counting a task; a `total` of 0 is unknown. While it lasts, tasks inside it are not reported.
    fn progress(&self, label: &'static str, total: u64) -> Progress;

    /// Counts `bytes` against the limit, or fails saying what `what` would need.
    fn reserve(&self, bytes: u64, what: &'static str) -> Result<Reservation>;

    /// Bytes that can still be reserved.
    fn memory_left(&self) -> u64;

    /// The error for something whose whole need is known beforehand.
    fn too_large(&self, bytes: u128, what: &str) -> Error;

    /// The error for something that grew until it met the limit.
    fn outgrown(&self, what: &str) -> Error;
}

impl Metered for Budget {
    #[inline]
    fn must_stop(&self) -> bool {
        self.0.must_stop()
    }

    #[inline]
    fn stop_flag(&self) -> &AtomicBool {
        &self.0.stopped
    }

    fn time_left(&self) -> Option<Duration> {
        self.0.deadline.map(Deadline::time_left)
    }

    fn has_time_limit(&self) -> bool {
        self.0.has_own_time_limit
    }

    fn child_of_steps(&self, steps: u64, max_time: Option<Duration>, extra_memory: Option<u64>) -> Result<Self> {
        Ok(self.child(max_time, extra_memory)?.with_steps(steps))
    }

    fn with_steps(&self, steps: u64) -> Self {
        Self(Arc::clone(&self.0), Some(Arc::new(AtomicU64::new(steps))))
    }

    #[inline]
    fn spend(&self, steps: u64) -> Result<()> {
        self.1.as_deref().map_or(Ok(()), |left| take_steps(left, steps))
    }

    #[inline]
    fn steps_left(&self) -> Option<u64> {
        self.1.as_ref().map(|left| left.load(Relaxed))
    }

    fn progress(&self, label: &'static str, total: u64) -> Progress {
        let progress = Progress::new(label, total);
        let mut current = lock(&self.0.task);
        if current.strong_count() == 0 {
            *current = Arc::downgrade(&progress.0);
        }
        progress
    }

    fn reserve(&self, bytes: u64, what: &'static str) -> Result<Reservation> {
        let mut reservation = Reservation::new(what);
        reservation.resize(bytes, self).map(|()| reservation)
    }

    #[inline]
    fn memory_left(&self) -> u64 {
        self.max_memory().saturating_sub(self.0.memory_used.load(Relaxed))
    }

    fn too_large(&self, bytes: u128, what: &str) -> Error {
        let (need, limit) = (byte_size(bytes), byte_size(self.max_memory().into()));
        with_remedy(self, format!("{what} would need {need} of memory, and the limit is {limit}"))
    }

    fn outgrown(&self, what: &str) -> Error {
        with_remedy(self, format!("{what} outgrew the memory limit of {}", byte_size(self.max_memory().into())))
    }
}

fn with_remedy(budget: &Budget, message: String) -> Error {
    match budget.max_memory() < crate::machine::highest_memory_limit() {
        true => Error::limit(message).with_remedy(Remedy::MoreMemory),
        false => Error::limit(message).with_hint("that is all that the system allows; see `ulimit -v` and `ulimit -d`"),
    }
}

/// The error for memory that was within the limit, but that the system did not give.
pub fn refused(what: &str) -> Error {
    Error::limit(format!("the system has no memory for {what}"))
}

#[cold]
fn take_steps(left: &AtomicU64, steps: u64) -> Result<()> {
    match left.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(steps))) {
        Ok(had) if had >= steps => Ok(()),
        _ => Err(Error::limit("the search takes too many steps")),
    }
}
