//! Runs and times whole processes.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{Seek, read_to_string};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempfile::tempfile;
use wait4::Wait4;

use crate::beside::Sample;
use crate::report::answers_checksum;

/// A command that can be run again and again.
#[derive(Clone, Debug)]
pub struct Job {
    program: OsString,
    arguments: Vec<OsString>,
    input: Option<PathBuf>,
    exit_codes: Vec<i32>,
}

/// What a job took, from before its start to after its exit, and what it printed.
#[derive(Clone, Debug)]
pub struct Run {
    pub seconds: f64,
    /// The peak resident size. Linux never reports less than the benchmark's present size.
    pub peak_bytes: u64,
    pub output: String,
}

impl Run {
    /// The time, and the checksum of the JSON answers.
    pub fn sample(&self) -> Result<Sample> {
        Ok((self.seconds, answers_checksum(&self.output)?))
    }
}

impl Job {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self { program: program.as_ref().to_owned(), arguments: Vec::new(), input: None, exit_codes: vec![0] }
    }

    #[must_use]
    pub fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.args([argument])
    }

    #[must_use]
    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    #[must_use]
    pub fn with_program(&self, program: &Path) -> Self {
        Self { program: program.into(), ..self.clone() }
    }

    /// Gives the job this file as its standard input.
    #[must_use]
    pub fn reading(self, input: &Path) -> Self {
        Self { input: Some(input.to_owned()), ..self }
    }

    /// Expects this exit code in place of 0.
    #[must_use]
    pub fn exiting_with(self, exit_code: i32) -> Self {
        self.exiting_with_any_of(&[exit_code])
    }

    #[must_use]
    pub fn exiting_with_any_of(self, exit_codes: &[i32]) -> Self {
        Self { exit_codes: exit_codes.into(), ..self }
    }

    /// The same job, which fails if it takes longer.
    #[must_use]
    pub fn within(&self, seconds: f64) -> Self {
        let limited = Self { program: "timeout".into(), arguments: Vec::new(), ..self.clone() };
        limited.arg(seconds.to_string()).arg(&self.program).args(&self.arguments)
    }

    /// Runs the job once. Fails, with what it said, on an unexpected exit code.
    pub fn run(&self) -> Result<Run> {
        let mut command = Command::new(&self.program);
        // Cargo sets a library path, which would slow every start; `OUTPUT_PATH` would redirect the answers.
        command.args(&self.arguments).env_remove("LD_LIBRARY_PATH").env_remove("OUTPUT_PATH");
        command.stdin(self.input.as_ref().map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from));
        // With files and not pipes, this process sleeps until the job is over.
        let (output, messages) = (tempfile()?, tempfile()?);
        command.stdout(output.try_clone()?).stderr(messages.try_clone()?);
        // On Linux a child starts with its parent's peak of memory, so forget earlier ones.
        let _ = std::fs::write("/proc/self/clear_refs", "5");

        let start = Instant::now();
        let end = command.spawn().with_context(|| format!("cannot run {}", self.program.display()))?.wait4()?;
        let seconds = start.elapsed().as_secs_f64();

        let (output, messages) = (contents(output)?, contents(messages)?);
        let is_expected = end.status.code().is_some_and(|code| self.exit_codes.contains(&code));
        ensure!(is_expected, "{self:?} ended with {}\n{messages}", end.status);
        Ok(Run { seconds, peak_bytes: end.rusage.maxrss, output })
    }
}

fn contents(mut file: File) -> Result<String> {
    file.rewind()?;
    Ok(read_to_string(file)?)
}

/// Runs the jobs in turn, `rounds` times over, so that a busy spell falls on all of them.
///
/// Gives each job's shortest time, its largest peak of memory and its last output.
pub fn side_by_side<const N: usize>(rounds: usize, jobs: [&Job; N]) -> Result<[Run; N]> {
    let mut best = jobs.map(|_| Run { seconds: f64::INFINITY, peak_bytes: 0, output: String::new() });
    for _ in 0..rounds {
        for (job, best) in jobs.iter().zip(&mut best) {
            let Run { seconds, peak_bytes, output } = job.run()?;
            *best = Run { seconds: seconds.min(best.seconds), peak_bytes: peak_bytes.max(best.peak_bytes), output };
        }
    }
    Ok(best)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_job_gives_its_output_or_its_complaint() {
        let job = Job::new("sh").args(["-c", "echo answer; echo $((6 * 7)) >&2; exit 3"]);
        assert!(job.run().unwrap_err().to_string().ends_with("42\n"));
        let [run] = side_by_side(2, [&job.exiting_with(3)]).unwrap();
        assert_eq!(run.output, "answer\n");
        assert!(run.peak_bytes > 0 && run.seconds.is_finite());
    }
}
