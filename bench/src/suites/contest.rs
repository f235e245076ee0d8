//! How many real problems are answered at the judge's size, by `solve --formula` and by the exported programs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::Job;
use crate::report::{MarkdownTable, memory, target, time};
use crate::{Bench, repository_file};

const INPUTS: u64 = 5;

/// A way to answer, with a judge's limits for it.
struct Way {
    name: &'static str,
    seconds: f64,
    bytes: u64,
    target: usize,
}

const WAYS: [Way; 3] = [
    Way { name: "solve --formula", seconds: 20.0, bytes: u64::MAX, target: 10 },
    Way { name: "C++", seconds: 2.0, bytes: 256 << 20, target: 9 },
    Way { name: "Python", seconds: 10.0, bytes: u64::MAX, target: 7 },
];

enum Outcome {
    /// The longest time and the largest size.
    Right(f64, u64),
    Wrong,
    Stopped(&'static str),
}

/// Each input, with the known solution's output.
type Tests = Vec<(PathBuf, String)>;

pub(super) fn problems(bench: &Bench) -> Result<()> {
    // The first release has no such commands.
    if bench.comparison.is_some() {
        return Ok(());
    }
    let files =
        std::fs::read_dir(repository_file("bench/contest"))?.map(|entry| Ok(entry?.file_name().display().to_string()));
    let files = files.collect::<Result<Vec<_>>>()?;
    let mut names: Vec<_> = files.iter().filter_map(|file| file.strip_suffix(".known.py")).collect();
    names.sort_unstable();
    let mut rows =
        MarkdownTable::new(&["problem", WAYS[0].name, WAYS[1].name, WAYS[2].name, "exported", "what stops it"]);
    let (mut right, mut wrong) = ([0; 3], [0; 3]);
    for name in &names {
        let (game, tests) = (repository_file(&format!("bench/contest/{name}.py")), tests_of(name, bench)?);
        let (cpp, export) = exported(&game, "cpp", bench)?;
        let jobs = [
            bench.grundy(&["solve", "--formula", "--max-memory", "4G"]).arg(&game),
            cpp,
            exported(&game, "python", bench)?.0,
        ];
        let outcomes: Vec<_> = WAYS.iter().zip(&jobs).map(|(way, job)| outcome(way, job, &tests)).collect();
        let mut cells = Vec::new();
        for (place, outcome) in outcomes.iter().enumerate() {
            right[place] += usize::from(matches!(outcome, Outcome::Right(..)));
            wrong[place] += usize::from(matches!(outcome, Outcome::Wrong));
            cells.push(match outcome {
                Outcome::Right(seconds, bytes) => format!("{}, {}", time(*seconds), memory(*bytes)),
                Outcome::Wrong => "WRONG".to_owned(),
                Outcome::Stopped(cause) => (*cause).to_owned(),
            });
        }
        let is_stopped = outcomes.iter().any(|outcome| !matches!(outcome, Outcome::Right(..)));
        let basis = export["basis"].as_str().context("an export has no basis")?;
        rows.row(&[name, &cells[0], &cells[1], &cells[2], &basis, &if is_stopped { obstacle(&export) } else { "" }]);
    }
    let mut totals = MarkdownTable::new(&["way", "limit", "right", "target", "wrong"]);
    for ((way, right), wrong) in WAYS.iter().zip(right).zip(wrong) {
        let share = format!("{right} of {}", names.len());
        totals.row(&[
            &way.name,
            &format!("{} s", way.seconds),
            &share,
            &target(way.target, right >= way.target),
            &wrong,
        ]);
    }
    bench.print(format!("{rows}\n{totals}"));
    ensure!(wrong == [0; 3], "an answer was wrong");
    Ok(())
}

fn tests_of(name: &str, bench: &Bench) -> Result<Tests> {
    let known = repository_file(&format!("bench/contest/{name}.known.py"));
    let test = |seed: u64| {
        let maker = Job::new("python3").arg(repository_file("bench/baselines/big_input.py")).arg(&known);
        let input = bench.write(&format!("contest-{seed}.txt"), &maker.arg(seed.to_string()).run()?.output)?;
        Ok((input.clone(), Job::new("python3").arg(&known).reading(&input).run()?.output))
    };
    (1..=INPUTS).map(test).collect()
}

/// The program as a judge would run it, and the export's JSON.
fn exported(game: &Path, language: &str, bench: &Bench) -> Result<(Job, Value)> {
    let export: Value =
        serde_json::from_str(&bench.grundy(&["export", "--json", "--lang", language]).arg(game).run()?.output)?;
    let source = export["source"].as_str().context("an export has no source")?;
    if language == "python" {
        return Ok((Job::new("python3").arg(bench.write("contest.py", source)?), export));
    }
    let source = bench.write("contest.cpp", source)?;
    let program = source.with_extension("exe");
    Job::new("g++").args(["-std=c++17", "-O2", "-Wall", "-Werror", "-o"]).args([&program, &source]).run()?;
    Ok((Job::new(program), export))
}

fn outcome(way: &Way, job: &Job, tests: &Tests) -> Outcome {
    let (mut longest, mut largest) = (0.0, 0);
    for (input, expected) in tests {
        let run = match job.within(way.seconds).reading(input).run() {
            Ok(run) => run,
            Err(error) if error.to_string().contains("exit status: 124") => return Outcome::Stopped("time"),
            Err(_) => return Outcome::Stopped("refused"),
        };
        match () {
            () if !is_right(&run.output, expected) => return Outcome::Wrong,
            () if run.peak_bytes > way.bytes => return Outcome::Stopped("memory"),
            () => (longest, largest) = (run.seconds.max(longest), run.peak_bytes.max(largest)),
        }
    }
    Outcome::Right(longest, largest)
}

/// One rule file prints a letter a line, where its judge wants them in rows.
fn is_right(output: &str, expected: &str) -> bool {
    let words = || output.split_whitespace();
    words().eq(expected.split_whitespace())
        || words().all(|word| word.len() == 1) && words().collect::<String>() == expected.replace('\n', "")
}

/// From what the export itself said.
fn obstacle(export: &Value) -> &'static str {
    let notes = export["notes"].to_string();
    match export["basis"].as_str() {
        Some("exact") if notes.contains("a rule fits") => {
            "`sample` is far below the judge's limits, so the search is chosen"
        }
        Some("exact") => "no rule gives the answer, and the search is too large",
        _ => "the rule or the file's own code is too slow",
    }
}
