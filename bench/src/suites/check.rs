//! What `grundy check` adds to the time of the command that it runs.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::report::{MarkdownTable, answers_checksum, memory, target, time};
use crate::{Bench, repository_file};

const INPUTS: u32 = 1000;
const ROUNDS: usize = 3;
const SMALL: [&str; 4] = ["--size", "5", "--seed", "1"];

pub(super) fn overhead(bench: &Bench) -> Result<()> {
    let rule_file = repository_file("tests/solutions/nim_rules.py");
    let games = [
        ("digits-board", "digits-board", "bench/baselines/digits_board.cpp"),
        ("soldiers", "soldiers", "tests/solutions/soldiers.cpp"),
        ("nim", "nim", "tests/solutions/nim.cpp"),
        ("moore-nim", "moore-nim", "tests/solutions/moore_nim.cpp"),
        ("Nim as a rule file", rule_file.to_str().context("the path is not text")?, "tests/solutions/nim.cpp"),
    ];
    let mut table =
        MarkdownTable::new(&["game", "command alone", "checked", "overhead", "target", "peak memory", "checksum"]);
    for (name, game, source) in games {
        let solution = bench.compile_cpp(&repository_file(source))?;
        let input = bench.write("check-input.txt", &bench.grundy(&["gen", game]).args(SMALL).run()?.output)?;
        let options = ["check", game, "--json", "--threads", "1", "--cases", &INPUTS.to_string()];
        let check = bench.grundy(&options).args(SMALL).arg("--").arg(&solution);
        if bench.compared(name, &check)? {
            continue;
        }
        let mut run = check.run()?;
        let (mut alone, mut checked) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..ROUNDS {
            alone = alone.min(seconds_alone(&solution, &input)? / f64::from(INPUTS));
            run = check.run()?;
            checked = checked.min(run.seconds / f64::from(INPUTS));
        }
        table.row(&[
            &name,
            &time(alone),
            &time(checked),
            &time(checked - alone),
            &target("2 ms", checked - alone < 2e-3),
            &memory(run.peak_bytes),
            &answers_checksum(&run.output)?,
        ]);
    }
    bench.print(table);
    Ok(())
}

/// The least that running the solution as often can cost: no pipe, and nobody reads its output.
fn seconds_alone(solution: &Path, input: &Path) -> Result<f64> {
    let started = Instant::now();
    for _ in 0..INPUTS {
        let mut command = Command::new(solution);
        let status = command.env_remove("LD_LIBRARY_PATH").stdin(File::open(input)?).stdout(Stdio::null()).status()?;
        ensure!(status.success(), "{} ended with {status}", solution.display());
    }
    Ok(started.elapsed().as_secs_f64())
}
