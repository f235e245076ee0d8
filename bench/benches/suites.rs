//! The entry point of `scripts/bench`.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use grundy_bench::{Bench, SUITES};

/// Runs the one suite that it names.
const ALONE: &str = "--alone";

fn main() -> Result<()> {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if let Some(suite) = SUITES.iter().find(|suite| names == [ALONE, suite.name]) {
        return Bench::new(Path::new(env!("CARGO_TARGET_TMPDIR")))?.run(suite);
    }
    // `cargo bench` adds this flag; `cargo test --all-targets` also runs this target, without it.
    if names.pop_if(|last| last == "--bench").is_none() {
        return Ok(());
    }
    let listing: Vec<_> = SUITES.iter().map(|suite| format!("  {:14}{}", suite.name, suite.about)).collect();
    let usage = format!(
        "usage: scripts/bench [--beside GRUNDY] [SUITE...]\n\nsuites (all by default):\n{}",
        listing.join("\n")
    );
    if names.iter().any(|name| name == "--help" || name == "-h") {
        println!("{usage}");
        return Ok(());
    }
    if let Some(unknown) = names.iter().find(|&name| SUITES.iter().all(|suite| suite.name != name)) {
        bail!("there is no suite named {unknown:?}\n\n{usage}");
    }
    let lock = File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench.lock"))?;
    lock.try_lock().context("another benchmark is running, and two would spoil each other's inputs and times")?;
    println!("{}", grundy_bench::machine());
    let mut failed = Vec::new();
    for suite in SUITES.iter().filter(|suite| names.is_empty() || names.iter().any(|name| name == suite.name)) {
        println!("\n## {}: {}\n", suite.name, suite.about);
        // A job's peak memory is at least its parent's size, so no suite inherits what an earlier one allocated.
        let status = Command::new(std::env::current_exe()?).args([ALONE, suite.name]).status()?;
        failed.extend((!status.success()).then_some(suite.name));
    }
    ensure!(failed.is_empty(), "these suites failed: {}", failed.join(", "));
    Ok(())
}
