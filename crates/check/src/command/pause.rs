//! Lets the program be suspended, as by Ctrl-Z, with none of its commands left running.
//!
//! They are in process groups of their own, which the terminal does not stop. So they are killed, and run again from
//! the start afterwards, which also keeps the pause out of their time. Signals are the process's, and so this is global.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

static IS_WANTED: AtomicBool = AtomicBool::new(false);
static RUNS: RwLock<()> = RwLock::new(());

/// Does `work` while no check of this process has a command running. Those that were cut short then run again.
pub fn while_checks_pause<T>(work: impl FnOnce() -> T) -> T {
    IS_WANTED.store(true, SeqCst);
    let _alone = RUNS.write();
    IS_WANTED.store(false, SeqCst);
    work()
}

pub(super) fn is_wanted() -> bool {
    IS_WANTED.load(SeqCst)
}

/// Waits for the end of any pause, and holds off the next.
pub(super) fn permit() -> RwLockReadGuard<'static, ()> {
    while is_wanted() {
        std::thread::yield_now();
    }
    RUNS.read().unwrap_or_else(PoisonError::into_inner)
}
