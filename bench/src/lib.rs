//! Times whole `grundy` processes beside their baselines. `scripts/bench` runs it.
//!
//! To add a suite, write a module under `suites/` and give it a line in [`SUITES`].

mod beside;
mod checksum;
mod peer;
pub mod process;
pub mod report;
mod suites;

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use grundy_budget::Simd;

use crate::beside::{Comparison, Sample};
use crate::process::Job;
pub use crate::suites::SUITES;

/// A named set of measurements. It prints its own tables, and fails if answers disagree.
pub struct Suite {
    pub name: &'static str,
    pub about: &'static str,
    pub run: fn(&Bench) -> Result<()>,
}

/// Where a suite finds the program and keeps its files.
pub struct Bench {
    program: PathBuf,
    scratch: PathBuf,
    comparison: Option<Comparison>,
}

impl Bench {
    /// `target_tmp` is Cargo's `target/tmp`, beside which the release program lies.
    pub fn new(target_tmp: &Path) -> Result<Self> {
        let program = target_tmp.with_file_name("release").join(format!("grundy{}", std::env::consts::EXE_SUFFIX));
        ensure!(program.exists(), "{} is missing: run scripts/bench, which builds it", program.display());
        let scratch = target_tmp.join("bench");
        fs::create_dir_all(&scratch)?;
        Ok(Self { program, scratch, comparison: Comparison::from_env()? })
    }

    pub fn run(self, suite: &Suite) -> Result<()> {
        (suite.run)(&self)?;
        self.comparison.map_or(Ok(()), Comparison::finish)
    }

    /// Under `--beside`, times `job` on both builds and returns true: the suite then skips the rest of that row.
    fn compared(&self, work: &str, job: &Job) -> Result<bool> {
        self.compared_by(work, |program| job.with_program(program).run()?.sample())
    }

    /// The same for work that is not one run of the program.
    fn compared_by(&self, work: &str, measure: impl Fn(&Path) -> Result<Sample>) -> Result<bool> {
        self.comparison.as_ref().map_or(Ok(false), |both| both.add(work, &self.program, measure).map(|()| true))
    }

    /// Prints a suite's own figures, of which there are none under `--beside`.
    fn print(&self, figures: impl Display) {
        if self.comparison.is_none() {
            println!("{figures}");
        }
    }

    /// The release build of `grundy`.
    pub fn program(&self) -> &Path {
        &self.program
    }

    /// A run of `grundy` with these first arguments.
    pub fn grundy(&self, arguments: &[&str]) -> Job {
        Job::new(&self.program).args(arguments)
    }

    /// Writes a scratch file.
    pub fn write(&self, name: &str, contents: &str) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Builds a C++ file as a contestant would at best: `g++ -O3 -march=native`.
    pub fn compile_cpp(&self, source: &Path) -> Result<PathBuf> {
        let program = self.scratch.join(source.file_stem().context("the source has no name")?);
        let status = Command::new("g++").args(["-O3", "-march=native", "-o"]).args([&program, source]).status();
        ensure!(status.context("cannot run g++")?.success(), "g++ could not build {}", source.display());
        Ok(program)
    }
}

/// A path from the repository's root.
pub fn repository_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// One line on the processor, and the kernel that `grundy` will use on it.
pub fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split(": ").nth(1));
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    let simd = Simd::from_env().ok().flatten().or(Simd::supported().last()).unwrap_or(Simd::Scalar);
    format!("{}, {processors} processors, {simd} kernel", model.unwrap_or(std::env::consts::ARCH))
}
