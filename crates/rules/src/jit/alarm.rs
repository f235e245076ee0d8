//! Stops machine code when the time is up. That code polls a flag and reads no clock, so a thread reads it instead.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use grundy_budget::Metered;
use grundy_model::{Budget, Error, Result};

/// The budget's clock is coarse, and may need a little longer to agree that the time is up.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// Dropping it ends the thread.
pub(super) struct Alarm {
    _alive: Option<Sender<()>>,
}

impl Alarm {
    pub fn set(budget: &Budget) -> Result<Self> {
        let Some(mut wait) = budget.time_left() else { return Ok(Self { _alive: None }) };
        let ((alive, dropped), budget) = (mpsc::channel(), budget.clone());
        let watch = move || {
            while dropped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) && budget.check().is_ok() {
                wait = budget.time_left().unwrap_or_default().max(SHORTEST_WAIT);
            }
        };
        let spawned = std::thread::Builder::new().stack_size(64 << 10).spawn(watch);
        spawned.map_err(|cause| Error::limit(format!("cannot start the timer's thread: {cause}")))?;
        Ok(Self { _alive: Some(alive) })
    }
}
