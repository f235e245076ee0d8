//! Runs the command on several inputs at a time, with the result that one at a time would give.
//!
//! A report must not depend on the threads, so inputs are numbered, and the failure that counts is the one with the least
//! number, not the first to finish. A failure therefore cancels only the runs after it, and the earlier ones are awaited.
//! The price is a few runs whose results are thrown away.
//!
//! Inputs come from the game, which cannot be shared, so the calling thread makes them, one ahead of the runs. Each turn
//! of its loop does the first of three things that it can: make an input, hand it to an idle worker, or wait for a run.
//! A run gets a thread of its own, which costs little beside starting a process.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use grundy_model::{Budget, Error, Result};
use tempfile::TempDir;

use super::run::{Run, Solution, Worker, cannot_run};
use super::strays::Strays;
use crate::compare::{Fault, judge};
use crate::inputs::Input;
use crate::options::{CheckOptions, require_timeout};

/// Each run holds a few file descriptors, and some systems allow only 256.
const MOST_AT_A_TIME: usize = 32;
const MOST_SPARE_OUTPUT: u64 = 16 << 20;
/// All runs together then hold a quarter of the memory limit, at most.
const SPARE_OUTPUTS_IN_MEMORY: u64 = 4 * MOST_AT_A_TIME as u64;

pub struct Failing {
    /// The number that the input was offered with.
    pub number: usize,
    pub input: Input,
    pub fault: Fault,
}

pub struct Pool<'a> {
    solution: Solution<'a>,
    options: &'a CheckOptions,
    folder: TempDir,
    idle: Vec<Worker>,
    passed: u64,
}

impl<'a> Pool<'a> {
    pub fn new(command: &'a [OsString], options: &'a CheckOptions, budget: &Budget) -> Result<Self> {
        let (program, arguments) =
            command.split_first().ok_or_else(|| Error::invalid("there is no command to check"))?;
        require_timeout(options.timeout)?;
        let folder = tempfile::Builder::new().prefix("grundy-check-").rand_bytes(12).tempdir();
        let folder = folder.map_err(|cause| Error::invalid(format!("cannot make a temporary folder: {cause}")))?;
        let workers = 0..budget.threads().min(MOST_AT_A_TIME);
        let idle = workers.map(|number| Worker::new(folder.path(), number)).collect();
        let spare_output = (budget.max_memory() / SPARE_OUTPUTS_IN_MEMORY).clamp(64 << 10, MOST_SPARE_OUTPUT) as usize;
        Ok(Self {
            solution: Solution { program, arguments, timeout: options.timeout, spare_output },
            options,
            folder,
            idle,
            passed: 0,
        })
    }

    /// How many runs have given the right answers.
    pub fn passed(&self) -> u64 {
        self.passed
    }

    /// The earliest input with a fault that `counts`. `next` gives inputs with rising numbers.
    ///
    /// A fault that has been found is returned even if an error came as well.
    pub fn first_failure(
        &mut self,
        mut next: impl FnMut() -> Result<Option<(usize, Input)>>,
        counts: impl Fn(&Fault) -> bool,
        budget: &Budget,
    ) -> Result<Option<Failing>> {
        let Self { solution, options, idle, passed, .. } = self;
        let (solution, options) = (&*solution, *options);
        let (sender, finished) = mpsc::channel();
        let mut running: BTreeMap<usize, Budget> = BTreeMap::new();
        let (mut earliest, mut error): (Option<Failing>, Option<Error>) = (None, None);
        // The next input is made while the runs go on.
        let (mut waiting, mut has_more) = (None, true);
        thread::scope(|scope| {
            loop {
                let goes_on = earliest.is_none() && error.is_none();
                if goes_on && has_more && waiting.is_none() {
                    waiting = next().map_err(|cause| error = Some(cause)).unwrap_or(None);
                    has_more = waiting.is_some();
                } else if goes_on
                    && let Some((number, input)) = waiting.take_if(|_| !idle.is_empty())
                    && let Some(mut worker) = idle.pop()
                {
                    let sender = sender.clone();
                    let started = budget.child(None, None).and_then(|own| {
                        let stop = own.clone();
                        let work = move || {
                            let run = worker.run(solution, &input.text, input.expected().len(), &own);
                            let fault = run.map(|run| judge(&run, &input, options));
                            // The receiver outlives the scope.
                            let _ = sender.send((number, input, worker, fault));
                        };
                        thread::Builder::new().spawn_scoped(scope, work).map(|_| stop).map_err(cannot_run)
                    });
                    match started {
                        Ok(stop) => drop(running.insert(number, stop)),
                        Err(cause) => error = Some(cause),
                    }
                } else if !running.is_empty()
                    && let Ok((number, input, worker, fault)) = finished.recv()
                {
                    running.remove(&number);
                    idle.push(worker);
                    match fault {
                        Ok(None) => *passed += 1,
                        Ok(Some(fault))
                            if counts(&fault) && earliest.as_ref().is_none_or(|old| number < old.number) =>
                        {
                            running.range(number..).for_each(|(_, later)| later.cancel());
                            earliest = Some(Failing { number, input, fault });
                        }
                        Ok(Some(_)) => {}
                        Err(cause) => error = error.take().or(Some(cause)),
                    }
                } else {
                    return;
                }
            }
        });
        error.filter(|_| earliest.is_none()).map_or(Ok(earliest), Err)
    }
}

impl Drop for Pool<'_> {
    fn drop(&mut self) {
        Strays::new(self.folder.path()).kill_all_for_good();
    }
}

/// One run of a command, as a check would make it.
pub fn run_once(command: &[OsString], input: &str, timeout: Duration, budget: &Budget) -> Result<Run> {
    let options = CheckOptions { timeout, ..CheckOptions::default() };
    let mut pool = Pool::new(command, &options, budget)?;
    pool.idle[0].run(&pool.solution, input, input.len(), budget)
}
