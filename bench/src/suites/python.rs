//! What the Python package adds to the library's calls. Both sides time themselves, so start-up does not count.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use grundy_engine::{Budget, Game, Limits, Options, Player, Point, Position, Span, Start};
use serde_json::Value;

use crate::process::Job;
use crate::report::{MarkdownTable, answers_checksum, checksum, target, time};
use crate::{Bench, repository_file};

const ROUNDS: usize = 7;
const CALLS: usize = 20_000;
const HEAPS: i64 = 10_000_000;

pub(super) fn overhead(bench: &Bench) -> Result<()> {
    // Both sides must be built alike.
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let other = bench.comparison.as_ref().map(|both| both.other.as_path());
    for program in other.into_iter().chain([bench.program()]) {
        let build = in_checkout_of(program, "scripts/build-python");
        if !build.exists() {
            println!("Skipped: {} is in no checkout, so it has no Python package.", program.display());
            return Ok(());
        }
        Job::new(build).arg(profile).run()?;
    }
    bench.print(calls(bench)?);
    bench.print(tables(bench)?);
    Ok(())
}

/// A checkout has its program at `target/release/grundy`.
fn in_checkout_of(program: &Path, path: &str) -> PathBuf {
    program.ancestors().nth(3).unwrap_or(program).join(path)
}

fn calls(bench: &Bench) -> Result<MarkdownTable> {
    let mut table = MarkdownTable::new(&["solve", "Rust", "Python", "added", "target", "checksum"]);
    let wythoff = repository_file("examples/wythoff.py").display().to_string();
    for (name, game, parts) in [
        ("nim", "nim", "[3,5,7]"),
        ("octal:0.77", "octal:0.77", "[27,5]"),
        ("digits-board", "digits-board", r#"[["431","127","985"]]"#),
        ("wythoff.py", &wythoff, "[[8,4]]"),
    ] {
        let arguments = ["solve", game, parts, &CALLS.to_string()];
        if bench.compared_by(name, |program| sample(program, arguments))? {
            continue;
        }
        let budget = Budget::default();
        let mut loaded = Game::load(game, &Options::default(), &budget)?;
        let start =
            Start::sum(serde_json::from_str::<Vec<Value>>(parts)?.iter().map(position).collect::<Result<Vec<_>>>()?);
        let batch =
            || (0..CALLS).try_for_each(|_| loaded.solve(black_box(&start), &budget).map(|it| drop(black_box(it))));
        let rust = shortest(batch)? / CALLS as f64;
        let found = loaded.solve(&start, &budget)?;
        let value = found.grundy.context("no Grundy value")?.0;
        let checksum = answers_checksum(&serde_json::to_string(&found)?)?;
        let [python, answer] = python(bench, arguments, ["seconds", "grundy"])?;
        ensure!(answer == value as f64, "Python and Rust disagree on {name}");
        let [rust_time, python_time, added] =
            [rust, python, python - rust].map(|seconds| format!("{:.1} µs", seconds * 1e6));
        let met = target("20 µs", python - rust < 20e-6);
        table.row(&[&format!("{name} {parts}"), &rust_time, &python_time, &added, &met, &checksum]);
    }
    Ok(table)
}

fn tables(bench: &Bench) -> Result<MarkdownTable> {
    let mut table =
        MarkdownTable::new(&["table", "Rust, into a Vec", "Python", "Python's peak allocation", "target", "checksum"]);
    let span = Span::new(None, Point::Single(HEAPS - 1))?;
    let mut limits = Limits::default();
    limits.threads = Some(1);
    for name in ["octal:0.77", "subtraction:2,5,7"] {
        let arguments = ["table", name, &(HEAPS - 1).to_string(), "1"];
        if bench.compared_by(&format!("table of {name}"), |program| sample(program, arguments))? {
            continue;
        }
        let budget = Budget::new(&limits)?;
        let mut game = Game::load(name, &Options::default(), &budget)?;
        let (mut sum, mut kept) = (0_u64, None);
        // The first round computes the values, so the shortest is that of handing them over.
        let rust = shortest(|| {
            let mut values = Vec::with_capacity(HEAPS as usize);
            game.table(&span, Player::Zero, &budget, |rows| {
                values.extend(rows.iter().map(|row| row.grundy.unwrap_or_default().0));
                Ok(())
            })?;
            sum = black_box(&values).iter().sum();
            kept.get_or_insert(values);
            Ok(())
        })?;
        let keys = ["seconds", "peak", "sum"];
        let [python, peak, total] = python(bench, arguments, keys)?;
        ensure!(total == sum as f64, "Python and Rust disagree on {name}");
        let met = target("no object a value", peak < HEAPS as f64 / 100.0);
        let work = format!("{name}, {HEAPS} heaps");
        table.row(&[
            &work,
            &time(rust),
            &time(python),
            &format!("{:.0} kB", peak / 1e3),
            &met,
            &checksum(kept.unwrap_or_default()),
        ]);
    }
    Ok(table)
}

fn position(part: &Value) -> Result<Position> {
    Ok(part.to_string().parse()?)
}

fn shortest(mut work: impl FnMut() -> grundy_engine::Result<()>) -> Result<f64> {
    (0..ROUNDS).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        work()?;
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

/// What `bench/python_calls.py` prints with the package of this program's checkout.
fn printed(program: &Path, arguments: [&str; 4]) -> Result<Value> {
    let job = Job::new(in_checkout_of(program, "target/python/venv/bin/python"));
    let job = job.arg(repository_file("bench/python_calls.py")).args(arguments).arg(ROUNDS.to_string());
    Ok(serde_json::from_str(&job.run()?.output)?)
}

fn python<const N: usize>(bench: &Bench, arguments: [&str; 4], keys: [&str; N]) -> Result<[f64; N]> {
    let printed = printed(bench.program(), arguments)?;
    Ok(keys.map(|key| printed[key].as_f64().unwrap_or(f64::NAN)))
}

/// Another build's engine cannot be linked in, but Python's time includes it.
fn sample(program: &Path, arguments: [&str; 4]) -> Result<(f64, String)> {
    let printed = printed(program, arguments)?;
    Ok((printed["seconds"].as_f64().context("Python gave no time")?, answers_checksum(&printed.to_string())?))
}
