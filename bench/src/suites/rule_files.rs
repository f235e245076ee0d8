//! Rule files, beside CPython and beside solvers written by hand.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::process::{Job, Run, side_by_side};
use crate::report::{MarkdownTable, checksum, memory, ratio, target, time};
use crate::{Bench, repository_file};

fn solver(bench: &Bench, rules: &Path) -> Job {
    bench.grundy(&["solve", "--json"]).arg(rules)
}

fn example(name: &str) -> std::path::PathBuf {
    repository_file("examples").join(name).with_extension("py")
}

fn answer(run: &Run) -> Result<Value> {
    serde_json::from_str(&run.output).with_context(|| format!("not an answer: {}", run.output))
}

/// The fields on which every solver must agree.
fn essentials(answer: &Value) -> String {
    json!([answer["winner"], answer["grundy"], answer["score"]]).to_string()
}

fn signature(text: &str) -> String {
    checksum(text.bytes().map(u64::from))
}

/// Runs a rule file under CPython and under `grundy`, which must agree.
fn race(bench: &Bench, rules: &Path, options: &[String]) -> Result<(Run, Run)> {
    let reference = Job::new("python3").arg("-B").arg(repository_file("bench/baselines/reference.py"));
    let theirs = reference.arg(rules).arg("--json").args(options).run()?;
    let [ours] = side_by_side(3, [&solver(bench, rules).args(options)])?;
    ensure!(essentials(&answer(&theirs)?) == essentials(&answer(&ours)?), "{}: answers differ", rules.display());
    Ok((theirs, ours))
}

pub(super) fn beside_cpython(bench: &Bench) -> Result<()> {
    let mut table = MarkdownTable::new(&["game", "CPython", "grundy", "ratio", "target", "peak memory", "checksum"]);
    let mut ratios = Vec::new();
    for line in std::fs::read_to_string(repository_file("bench/baselines/rule_games.jsonl"))?.lines() {
        let case: Value = serde_json::from_str(line)?;
        let name = case["rules"].as_str().context("a case names no rules")?;
        let parts = case["at"].as_array().into_iter().flatten().map(|part| format!("--at={part}"));
        let settings =
            case["set"].as_object().into_iter().flatten().map(|(name, value)| format!("--set={name}={value}"));
        let (theirs, ours) = race(bench, &example(name), &parts.chain(settings).collect::<Vec<_>>())?;
        let expected = essentials(&case);
        ensure!(essentials(&answer(&ours)?) == expected, "{name}: not the known answer");
        let speedup = theirs.seconds / ours.seconds;
        ratios.push(speedup);
        table.row(&[
            &name.trim_end_matches(".py"),
            &time(theirs.seconds),
            &time(ours.seconds),
            &ratio(speedup),
            &target("8x", speedup >= 8.0),
            &memory(ours.peak_bytes),
            &signature(&expected),
        ]);
    }
    let mean = (ratios.iter().map(|speedup| speedup.ln()).sum::<f64>() / ratios.len() as f64).exp();
    table.row(&[&"geometric mean", &"", &"", &ratio(mean), &target("25x", mean >= 25.0), &"", &""]);
    print!("{table}");
    Ok(())
}

/// Games whose time goes to sets, sorting and strings, which CPython does in C.
pub(super) fn containers(bench: &Bench) -> Result<()> {
    let mut table = MarkdownTable::new(&["game", "CPython", "grundy", "ratio", "peak memory", "checksum"]);
    let games = [
        ("cram-regions", "4,5".to_owned()),
        ("divisor-set", format!("{:?}", (1..=24).collect::<std::collections::BTreeSet<_>>())),
        ("erase-a-palindrome", "abcabacbbacabcacba".to_owned()),
        ("word-chain", r#"["a",[]]"#.to_owned()),
    ];
    for (name, at) in games {
        let rules = repository_file("bench/rules").join(name).with_extension("py");
        let (theirs, ours) = race(bench, &rules, &[format!("--at={at}")])?;
        let (speedup, sum) = (ratio(theirs.seconds / ours.seconds), signature(&essentials(&answer(&ours)?)));
        table.row(&[&name, &time(theirs.seconds), &time(ours.seconds), &speedup, &memory(ours.peak_bytes), &sum]);
    }
    print!("{table}");
    Ok(())
}

pub(super) fn beside_rust(bench: &Bench) -> Result<()> {
    let by_hand = bench.write("hand_written", "")?;
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", "-Copt-level=3", "-o"])
        .arg(&by_hand)
        .arg(repository_file("bench/baselines/hand_written.rs"));
    ensure!(rustc.status().context("cannot run rustc")?.success(), "rustc could not build the baseline");
    let mut table = MarkdownTable::new(&["game", "size", "by hand", "grundy", "times as long", "target", "checksum"]);
    let games = [
        ("subtract-a-square", 100_000, json!(100_000), "grundy"),
        ("grundys-game", 5000, json!(5000), "grundy"),
        ("chomp", 10, json!(vec![10; 10]), "plies"),
    ];
    for (name, size, at, field) in games {
        let baseline = Job::new(&by_hand).arg(name).arg(size.to_string());
        let [theirs, ours] = side_by_side(9, [&baseline, &solver(bench, &example(name)).arg(format!("--at={at}"))])?;
        let found = answer(&ours)?[field].to_string();
        ensure!(theirs.output.trim() == found, "{name}: answers differ");
        let slowdown = ours.seconds / theirs.seconds;
        let (met, sum) = (target("3x", slowdown <= 3.0), signature(&found));
        table.row(&[&name, &size, &time(theirs.seconds), &time(ours.seconds), &ratio(slowdown), &met, &sum]);
    }
    print!("{table}");
    Ok(())
}

const CHAIN: &str = "def moves(n):\n    if n:\n        yield n - 1\n";

/// Either number of a pair falls by `step`.
fn grid_of(step: u32) -> String {
    format!(
        "def moves(cell):\n    x, y = cell\n    if x:\n        yield x - {step}, y\n    if y:\n        yield x, y - {step}\n"
    )
}

pub(super) fn sizes(bench: &Bench) -> Result<()> {
    let mut table = MarkdownTable::new(&["work", "time", "time a position", "peak memory", "target", "checksum"]);
    let (chain, grid) = (bench.write("chain.py", CHAIN)?, bench.write("grid.py", &grid_of(1))?);
    let scattered = bench.write("scattered.py", &grid_of(1001))?;
    let works = [
        ("a trivial file", &chain, "5", 6),
        ("a chain of 1 million", &chain, "999999", 1_000_000),
        ("a chain of 10 million", &chain, "9999999", 10_000_000),
        ("2 million pairs", &grid, "[999,1999]", 2_000_000),
        ("20 million pairs", &grid, "[3999,4999]", 20_000_000),
        ("2 million scattered pairs", &scattered, "[999999,2000999]", 2_000_000),
        ("20 million scattered pairs", &scattered, "[4002999,5003999]", 20_000_000),
    ];
    for (work, rules, at, positions) in works {
        let is_trivial = positions < 10;
        let [run] = side_by_side(if is_trivial { 20 } else { 1 }, [&solver(bench, rules).args(["--at", at])])?;
        let (each, goal) = match is_trivial {
            true => (String::new(), target("20 ms", run.seconds < 0.02)),
            false => (
                format!("{:.0} ns", run.seconds * 1e9 / f64::from(positions)),
                target("2 GB", run.peak_bytes < 2_000_000_000),
            ),
        };
        table.row(&[
            &work,
            &time(run.seconds),
            &each,
            &memory(run.peak_bytes),
            &goal,
            &signature(&essentials(&answer(&run)?)),
        ]);
    }
    print!("{table}");
    Ok(())
}
