//! When a time limit ends, by the system's coarse clock.
//!
//! That clock moves in steps of a few milliseconds, and a reading costs a few nanoseconds. So the innermost loops can
//! read it themselves, and a limit works where there are no threads. The price is that a limit may end one
//! such step early or late.

use std::time::Duration;

use grundy_text::{Error, Remedy};

/// The clock counts seconds in 32 bits.
const LONGEST: Duration = Duration::from_secs(1 << 31);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deadline {
    ticks: u64,
    allowed: Duration,
}

#[inline]
fn now() -> u64 {
    coarsetime::Instant::now_without_cache_update().as_ticks()
}

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self { ticks: now().saturating_add(coarsetime::Duration::from(allowed.min(LONGEST)).as_ticks()), allowed }
    }

    #[inline]
    pub fn has_passed(self) -> bool {
        now() >= self.ticks
    }

    pub fn time_left(self) -> Duration {
        coarsetime::Duration::from_ticks(self.ticks.saturating_sub(now())).into()
    }

    pub fn error(self) -> Error {
        let message = format!("the time limit of {} s was reached", self.allowed.as_secs_f64());
        Error::limit(message).with_remedy(Remedy::MoreTime)
    }
}
