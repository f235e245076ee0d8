//! The static site in Chromium: its size, a board of the judge's size, and rule files beside CPython.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use grundy_model::Rng;
use grundy_text::joined;
use serde_json::{Value, json};

use super::boards::{DENSITIES, random_rows};
use super::rule_files::{Workload, essentials, workloads};
use crate::process::Job;
use crate::report::{MarkdownTable, answers_checksum, geometric_mean, ratio, target, time};
use crate::{Bench, repository_file};

const SIDE: usize = 30;
const ROUNDS: usize = 3;

/// One request in a new browser, so that compiling the module's code counts. As in the page, `about` goes before it.
struct Visit {
    load_seconds: f64,
    seconds: f64,
    answer: Value,
}

fn visit(bench: &Bench, route: &str, request: &Value) -> Result<Visit> {
    let chromium = Job::new(repository_file("scripts/browser")).args(["chromium", "--install"]).run()?.output;
    let input =
        bench.write("request.jsonl", &format!("{}\n{}", json!(["about", ""]), json!([route, request.to_string()])))?;
    let job = Job::new("env").arg(format!("GRUNDY_CHROMIUM={}", chromium.trim())).arg("node");
    let output = job.args(["web/e2e/time-site.js", "target/site"].map(repository_file)).reading(&input).run()?.output;
    let (load, timed) = output.lines().next().zip(output.lines().nth(2)).context("the site gave no answer")?;
    let (seconds, answer): (f64, Value) = serde_json::from_str(timed)?;
    ensure!(answer["error"].is_null(), "the site refused: {answer}");
    Ok(Visit { load_seconds: load.parse()?, seconds, answer })
}

fn shortest(times: Vec<f64>) -> f64 {
    times.into_iter().fold(f64::INFINITY, f64::min)
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    ensure!(bench.comparison.is_none(), "another build of the program has no site to compare");
    ensure!(Command::new(repository_file("scripts/build-site")).status()?.success(), "the site could not be built");
    let load_seconds = boards(bench)?;
    size(bench, load_seconds)?;
    rule_files(bench)
}

fn size(bench: &Bench, load_seconds: f64) -> Result<()> {
    let (mut whole, mut compressed) = (0, 0);
    for file in std::fs::read_dir(repository_file("target/site"))? {
        let path = file?.path();
        whole += path.metadata()?.len();
        compressed += Command::new("gzip").arg("--stdout").arg(&path).output().context("cannot run gzip")?.stdout.len();
    }
    let megabytes = |bytes: f64| format!("{:.2} MB", bytes / 1e6);
    let mut table = MarkdownTable::new(&["all files", "with gzip", "target", "first screen, from loopback"]);
    let goal = target("3 MB", compressed < 3_000_000);
    table.row(&[&megabytes(whole as f64), &megabytes(compressed as f64), &goal, &time(load_seconds)]);
    bench.print(table);
    Ok(())
}

/// Gives the time to load the page.
fn boards(bench: &Bench) -> Result<f64> {
    let mut table = MarkdownTable::new(&["30 x 30, non-prime", "every cut rated", "target", "checksum"]);
    let mut loads = Vec::new();
    for (per_mille, name) in DENSITIES {
        let rows = random_rows(&mut Rng::seeded(1), SIDE, SIDE, per_mille);
        let rows: Vec<String> = rows.iter().map(|row| joined(row, "")).collect();
        let request = json!({"game": "digits-board", "at": [rows], "limit": 200});
        let visits = (0..ROUNDS).map(|_| visit(bench, "play", &request)).collect::<Result<Vec<_>>>()?;
        let seconds = shortest(visits.iter().map(|visit| visit.seconds).collect());
        loads.extend(visits.iter().map(|visit| visit.load_seconds));
        let checksum = answers_checksum(&visits[0].answer.to_string())?;
        table.row(&[&name, &time(seconds), &target("200 ms", seconds < 0.2), &checksum]);
    }
    bench.print(table);
    Ok(shortest(loads))
}

fn rule_files(bench: &Bench) -> Result<()> {
    let mut table = MarkdownTable::new(&["game", "CPython", "in Chromium", "ratio", "target", "checksum"]);
    let mut ratios = Vec::new();
    for work @ Workload { name, at, set, .. } in &workloads()? {
        let request = json!({"rules": std::fs::read_to_string(work.file())?, "at": at, "set": set, "need": "all"});
        let (mut theirs, mut ours, mut checksum) = (Vec::new(), Vec::new(), String::new());
        for _ in 0..ROUNDS {
            let (reference, visit) = (work.in_cpython().run()?, visit(bench, "solve", &request)?);
            let expected = serde_json::from_str(&reference.output)?;
            ensure!(essentials(&expected) == essentials(&visit.answer), "{name}: answers differ");
            theirs.push(reference.seconds);
            ours.push(visit.seconds);
            checksum = answers_checksum(&visit.answer.to_string())?;
        }
        let (theirs, ours) = (shortest(theirs), shortest(ours));
        ratios.push(theirs / ours);
        let goal = target("2x", theirs / ours >= 2.0);
        table.row(&[name, &time(theirs), &time(ours), &ratio(theirs / ours), &goal, &checksum]);
    }
    table.row(&[&"geometric mean", &"", &"", &ratio(geometric_mean(&ratios)), &"", &""]);
    bench.print(table);
    Ok(())
}
