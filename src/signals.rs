//! Passes the terminal's signals on to a check. Its commands are in process groups of their own, which they do not reach.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use grundy_engine::{Budget, Error, Result};

use crate::failure::INTERRUPTED;

pub fn cancelled_by_signals<T>(budget: &Budget, work: impl FnOnce() -> Result<T>) -> Result<T> {
    static IS_OVER: AtomicBool = AtomicBool::new(false);
    let budget = budget.clone();
    let stop = move || if IS_OVER.load(SeqCst) { std::process::exit(INTERRUPTED.into()) } else { budget.cancel() };
    watch(stop).map_err(|cause| Error::invalid(format!("cannot watch for Ctrl-C: {cause}")))?;
    let result = work();
    IS_OVER.store(true, SeqCst);
    result
}

#[cfg(not(unix))]
use ctrlc::set_handler as watch;

#[cfg(unix)]
fn watch(stop: impl Fn() + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::low_level::emulate_default_handler;

    // `nohup` ignores the first, and a shell without job control the second.
    let heeded = [SIGHUP, SIGTSTP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(heeded.chain([SIGINT, SIGQUIT, SIGTERM]))?;
    let handle = move |signal| match signal {
        SIGTSTP => drop(grundy_engine::while_checks_pause(|| emulate_default_handler(signal))),
        _ => stop(),
    };
    std::thread::Builder::new().spawn(move || signals.forever().for_each(handle)).map(drop)
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no library reads a signal's action without setting one")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid action, and without a new one the call only writes the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
