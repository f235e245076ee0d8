//! `ogs SOLVER CODE TO SECONDS` prints the time, sum and checksum of a game's values, or nothing if time runs out.

#[path = "../../src/checksum.rs"]
mod checksum;

use std::error::Error;
use std::time::{Duration, Instant};

use ogs::{Game, NaiveSolver, RC2Solver, RCSolver, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, solver, code, to, seconds] = &arguments[..] else { return Err("usage: ogs SOLVER CODE TO SECONDS".into()) };
    let game = Game::from_ascii(code.as_bytes()).ok_or("ogs cannot read the code")?;
    let solve = match solver.as_str() {
        "RC2" => solve::<RC2Solver<true>>,
        "RC" => solve::<RCSolver<true>>,
        "RC2 static" => solve::<RC2Solver<false>>,
        "RC static" => solve::<RCSolver<false>>,
        "naive" => solve::<NaiveSolver>,
        _ => return Err(format!("ogs has no solver {solver:?}").into()),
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
    let (sum, checksum) = (values().sum::<u64>(), checksum::checksum(values()));
    println!(r#"{{"seconds": {seconds}, "sum": {sum}, "checksum": "{checksum}"}}"#);
}
