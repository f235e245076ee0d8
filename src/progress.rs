//! Shows the engine's progress on a terminal, once the work has lasted long enough to need it.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use grundy_engine::{Budget, ProgressReport};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// The bar on the terminal now, if there is one.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn replace_bar(new: Option<ProgressBar>) {
    if let Some(old) = std::mem::replace(&mut *BAR.lock().unwrap_or_else(PoisonError::into_inner), new) {
        old.finish_and_clear();
    }
}

/// Output that lifts the bar off the terminal while it writes.
pub struct BesideBar<W>(pub W);

impl<W: Write> Write for BesideBar<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &*BAR.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(bar) => bar.suspend(|| self.0.write(bytes)),
            None => self.0.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Runs `work` with a progress bar on standard error, and clears the bar before returning.
pub fn with_progress<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // The work matters more than its bar, so it goes on if no thread can be had.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || watch(budget, &finished));
        let _running = running;
        work()
    })
}

fn watch(budget: &Budget, finished: &Receiver<()>) {
    let mut shown: Option<(ProgressReport, ProgressBar)> = None;
    let mut wait = PATIENCE;
    while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        wait = REFRESH;
        let Some(report) = budget.report() else { continue };
        let is_over = |(last, _): &mut (ProgressReport, _)| (last.label, last.total) != (report.label, report.total);
        shown.take_if(is_over);
        // A rate needs two readings, so a new bar stays hidden until the next.
        let Some((_, bar)) = &shown else {
            let bar = new_bar(&report);
            replace_bar(Some(bar.clone()));
            shown = Some((report, bar));
            continue;
        };
        bar.set_position(report.done);
        let settled =
            report.first_moves.map(|moves| format!("{} of {} first moves settled  ", moves.settled, moves.total));
        bar.set_prefix(settled.unwrap_or_default());
        if bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.tick();
    }
    replace_bar(None);
}

fn new_bar(report: &ProgressReport) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(report.total, ProgressDrawTarget::hidden());
    let template = match report.total {
        Some(_) => "{wide_bar} {percent:>3}%  {rate} {msg}/s  {eta} left",
        None => "{spinner} {human_pos} {msg}  {rate}/s  {prefix}{elapsed}",
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = bar.with_style(style.with_key("rate", rate)).with_message(report.label).with_position(report.done);
    // What was done before the bar appeared must not count as instant: the tick records it, and the reset forgets it.
    bar.tick();
    bar.reset_eta();
    bar
}
