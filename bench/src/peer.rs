//! Runs other people's crates, through their programs in `bench/peers`.

use anyhow::{Context, Result};

use crate::process::{Job, Run};
use crate::repository_file;

/// All that `ogs` has. The static ones choose their rare values again only at powers of two.
const SOLVERS: [&str; 5] = ["RC2", "RC", "RC2 static", "RC static", "naive"];

/// Builds a peer's program.
pub(crate) fn program(name: &str) -> Result<Job> {
    let (manifest, target) = (repository_file("bench/peers/Cargo.toml"), repository_file("target/peers"));
    let build = Job::new(env!("CARGO")).args(["build", "--release", "--locked", "--example", name, "--manifest-path"]);
    build.arg(manifest).arg("--target-dir").arg(&target).run()?;
    Ok(Job::new(target.join("release/examples").join(name)))
}

/// The fastest solver of `ogs` for this game up to this heap, with its run. Each stops once it is behind an earlier one.
pub(crate) fn best(code: &str, to: u64) -> Result<(&'static str, Run)> {
    let ogs = program("ogs")?;
    let mut best: Option<(&str, Run)> = None;
    for solver in SOLVERS {
        let seconds = best.as_ref().map_or(1e9, |(_, run)| run.seconds);
        let arguments = [solver, code, &to.to_string(), &seconds.to_string()];
        let run = ogs.clone().args(arguments).run()?;
        if !run.output.is_empty() && run.seconds < seconds {
            best = Some((solver, run));
        }
    }
    best.context("no solver of ogs finished")
}
