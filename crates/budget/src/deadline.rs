//! When a time limit ends.
//!
//! The innermost loops read the clock themselves, so a limit works where there are no threads. The price is that it may
//! end a few milliseconds early or late.

use std::time::Duration;

use grundy_text::{Error, Remedy};

use crate::clock::{lately, now, ticks_in, time_of};

/// The clock counts seconds in 32 bits.
const LONGEST: Duration = Duration::from_secs(1 << 31);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deadline {
    ticks: u64,
    allowed: Duration,
}

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self { ticks: now().saturating_add(ticks_in(allowed.min(LONGEST))), allowed }
    }

    #[inline]
    pub fn has_passed(self) -> bool {
        lately() >= self.ticks
    }

    pub fn time_left(self) -> Duration {
        time_of(self.ticks.saturating_sub(now()))
    }

    pub fn error(self) -> Error {
        let message = format!("the time limit of {} s was reached", self.allowed.as_secs_f64());
        Error::limit(message).with_remedy(Remedy::MoreTime)
    }
}
