//! One run of the command on one input.
//!
//! The command may hang, flood its pipes, close them early or leave children that hold them open, so neither its exit nor
//! the end of its output can be waited for alone. A run polls for both, and kills the process group however it ends.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use grundy_model::{Budget, Error, Result};
use grundy_text::quote;
use process_wrap::std::ChildWrapper;

use super::capture::Capture;
use super::strays::Strays;
use super::{pause, system};

/// How often a silent command is looked at.
const TICK: Duration = Duration::from_millis(5);
/// How long pipes may stay open after everything known to hold them is killed.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// Looking for strays costs too much to do after every run.
const BETWEEN_SWEEPS: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug)]
pub enum End {
    Exit(ExitStatus),
    Timeout,
    Flood { spare_output: usize },
}

#[derive(Debug)]
pub struct Run {
    pub end: End,
    /// The file at `OUTPUT_PATH` if the command wrote to it, or else standard output.
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    pub duration: Duration,
}

/// What every run shares.
pub struct Solution<'a> {
    pub program: &'a OsStr,
    pub arguments: &'a [OsString],
    pub timeout: Duration,
    /// How much longer than the right answer an output may be.
    pub spare_output: usize,
}

/// Runs the command, one run at a time. Its number is in each `OUTPUT_PATH`, which tells its strays from others'.
pub struct Worker {
    folder: PathBuf,
    number: usize,
    runs: u64,
    swept: Instant,
}

pub fn cannot_run(cause: io::Error) -> Error {
    Error::invalid(format!("cannot run the command: {cause}"))
}

impl Solution<'_> {
    fn cannot_start(&self, cause: &io::Error) -> Error {
        let name = self.program.to_string_lossy();
        let error = Error::invalid(format!("cannot run {}: {cause}", quote(&name)));
        let is_here = Path::new(self.program).is_file();
        match cause.kind() {
            io::ErrorKind::NotFound if !is_here && name.contains(' ') => {
                error.with_hint("the command runs without a shell, so give its words without quotes round them")
            }
            _ if is_here => error.with_hint("name a program as in `./a.out`, and a script as in `python3 solution.py`"),
            _ => error,
        }
    }
}

impl Worker {
    pub fn new(folder: &Path, number: usize) -> Self {
        Self { folder: folder.to_owned(), number, runs: 0, swept: Instant::now() }
    }

    /// Fails if the command cannot be started, or the budget stops first.
    pub fn run(&mut self, solution: &Solution<'_>, input: &str, answer_bytes: usize, budget: &Budget) -> Result<Run> {
        loop {
            let _permit = pause::permit();
            let run = self.run_once(solution, input, answer_bytes, budget);
            if !pause::is_wanted() {
                return run;
            }
            self.strays().kill_all();
        }
    }

    fn strays(&self) -> Strays {
        Strays::new(&self.folder.join(format!("{}-", self.number)))
    }

    fn run_once(&mut self, solution: &Solution<'_>, input: &str, answer_bytes: usize, budget: &Budget) -> Result<Run> {
        budget.check()?;
        self.runs += 1;
        // Each run has its own file, which a stray of an earlier run cannot know.
        let output_path = self.folder.join(format!("{}-{}.out", self.number, self.runs));
        let mut command = Command::new(solution.program);
        command.args(solution.arguments).env("OUTPUT_PATH", &output_path);
        command.stdin(self.input_file(input).map_err(cannot_run)?).stdout(Stdio::piped()).stderr(Stdio::piped());

        let mut child = system::spawn_isolated(command).map_err(|cause| solution.cannot_start(&cause))?;
        let spare_output = solution.spare_output;
        let (limit, flood) = (answer_bytes + spare_output, End::Flood { spare_output });
        let watch = Watch { output_path: &output_path, limit, flood, started: Instant::now() };
        let strays = self.strays().with_pipes_of(child.as_mut());
        let watched = Capture::new(child.as_mut(), watch.limit).map_err(cannot_run).and_then(|mut capture| {
            Ok((watch.until_end(child.as_mut(), &mut capture, solution.timeout, budget)?, capture))
        });
        let duration = watch.started.elapsed();
        if !matches!(watched, Ok((None, _))) {
            // While the command lives, even the children that shed every mark are known by their descent.
            strays.kill_all();
        }
        let status = system::kill_and_reap(child.as_mut()).map_err(cannot_run);
        let run = watched.and_then(|(cut_short, mut capture)| {
            capture.drain(TICK);
            if capture.is_open || self.swept.elapsed() > BETWEEN_SWEEPS {
                strays.kill_all();
                self.swept = Instant::now();
                capture.drain(LAST_WORDS);
            }
            let stderr = capture.stderr();
            let output = watch.written().unwrap_or(capture.stdout);
            let flood = (output.len() > watch.limit).then_some(flood);
            Ok(Run { end: cut_short.or(flood).unwrap_or(End::Exit(status?)), output, stderr, duration })
        });
        // Most commands make no such file.
        let _ = fs::remove_file(&output_path);
        run
    }

    /// A file and not a pipe, as on a judge: the command need not read it, and may seek in it.
    fn input_file(&self, input: &str) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::tempfile_in(&self.folder)?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        Ok(file)
    }
}

struct Watch<'a> {
    output_path: &'a Path,
    flood: End,
    limit: usize,
    started: Instant,
}

impl Watch<'_> {
    /// Waits until the command exits, or says why it must be stopped.
    fn until_end(
        &self,
        child: &mut dyn ChildWrapper,
        capture: &mut Capture,
        timeout: Duration,
        budget: &Budget,
    ) -> Result<Option<End>> {
        let mut pause = Duration::from_micros(10);
        loop {
            if capture.is_open {
                capture.receive(TICK);
            } else {
                // A command's pipes close a moment before it can be seen to have exited.
                std::thread::sleep(pause);
                pause = TICK.min(2 * pause);
            }
            if system::has_exited(child).map_err(cannot_run)? {
                return Ok(None);
            }
            budget.check()?;
            if self.started.elapsed() >= timeout || pause::is_wanted() {
                return Ok(Some(End::Timeout));
            }
            // A command that answers in the file may print all that it likes.
            if self.file_length().map_or(capture.is_flooded(), |length| length > self.limit as u64) {
                return Ok(Some(self.flood));
            }
        }
    }

    /// `None` unless it is a plain file: reading a pipe there could block.
    fn file_length(&self) -> Option<u64> {
        fs::metadata(self.output_path).ok().filter(fs::Metadata::is_file).map(|found| found.len())
    }

    fn written(&self) -> Option<Vec<u8>> {
        self.file_length().filter(|&length| length > 0)?;
        let mut bytes = Vec::new();
        File::open(self.output_path).ok()?.take(self.limit as u64 + 1).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}
