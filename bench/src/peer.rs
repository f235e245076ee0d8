//! Runs the crate `ogs` in a process of its own, which is the benchmark's program started again.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ogs::{Game, NaiveSolver, RC2Solver, RCSolver, Solver};
use serde_json::json;

use crate::process::{Job, Run};
use crate::report::checksum;

pub const FLAG: &str = "--run-ogs";
/// All that it has. The static ones choose their rare values again only at powers of two.
const SOLVERS: [&str; 5] = ["RC2", "RC", "RC2 static", "RC static", "naive"];

/// The fastest solver for this game up to this heap, with its run. Each stops once it is behind an earlier one.
pub(crate) fn best(code: &str, to: u64) -> Result<(&'static str, Run)> {
    let mut best: Option<(&str, Run)> = None;
    for solver in SOLVERS {
        let seconds = best.as_ref().map_or(1e9, |(_, run)| run.seconds);
        let arguments = [FLAG, solver, code, &to.to_string(), &seconds.to_string()];
        let run = Job::new(std::env::current_exe()?).args(arguments).run()?;
        if !run.output.is_empty() && run.seconds < seconds {
            best = Some((solver, run));
        }
    }
    best.context("no solver of ogs finished")
}

/// The process behind [`best`]. It prints the sum and checksum of the values, or nothing if its time runs out.
pub fn main(arguments: &[String]) -> Result<()> {
    let [solver, code, to, seconds] = arguments else { bail!("usage: {FLAG} SOLVER CODE TO SECONDS") };
    let game = Game::from_ascii(code.as_bytes()).context("ogs cannot read the code")?;
    let solve = match solver.as_str() {
        "RC2" => solve::<RC2Solver<true>>,
        "RC" => solve::<RCSolver<true>>,
        "RC2 static" => solve::<RC2Solver<false>>,
        "RC static" => solve::<RCSolver<false>>,
        "naive" => solve::<NaiveSolver>,
        _ => bail!("ogs has no solver {solver:?}"),
    };
    solve(game, to.parse::<usize>()? + 1, Duration::from_secs_f64(seconds.parse()?));
    Ok(())
}

fn solve<S: Solver<Stats = ()>>(game: Game, count: usize, allowed: Duration) {
    let (began, mut solver) = (Instant::now(), S::with_capacity(game, count));
    for heap in 0..count {
        solver.next();
        if heap % 1024 == 0 && began.elapsed() > allowed {
            return;
        }
    }
    let seconds = began.elapsed().as_secs_f64();
    let values = || solver.nimbers().iter().map(|&value| u64::from(value));
    println!("{}", json!({"seconds": seconds, "sum": values().sum::<u64>(), "checksum": checksum(values())}));
}
