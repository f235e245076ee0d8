//! Digits Square Board, beside a good contest solution.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use grundy_model::Rng;
use grundy_text::joined;

use crate::process::{Job, Run, side_by_side};
use crate::report::{MarkdownTable, answers_checksum, checksum, memory, ratio, target, time};
use crate::{Bench, repository_file};

/// Non-prime cells in a thousand, and its name.
type Density = (usize, &'static str);
pub(super) const DENSITIES: [Density; 3] = [(550, "55%"), (50, "5%"), (5, "0.5%")];
const COMPARISON: [&str; 8] = ["work", "threads", "baseline", "grundy", "ratio", "target", "peak memory", "checksum"];

pub(super) fn judge_size(bench: &Bench) -> Result<()> {
    let baseline = baseline(bench)?;
    let mut table = MarkdownTable::new(&COMPARISON);
    let mixes = DENSITIES.iter().map(|density| (density.1, std::slice::from_ref(density)));
    for (name, mix) in [("mixed", &DENSITIES[..])].into_iter().chain(mixes) {
        let input = judge_input(bench, mix.iter().cycle().take(10).map(|density| (30, density.0)))?;
        if bench.compared(name, &solver(bench, &input, 1))? {
            continue;
        }
        let [theirs, ours] = side_by_side(30, [&baseline.clone().reading(&input), &solver(bench, &input, 1)])?;
        compare(&mut table, &format!("10 boards, {name}"), 1, Some(10.0), &theirs, &ours)?;
    }
    bench.print(table);
    Ok(())
}

pub(super) fn large(bench: &Bench) -> Result<()> {
    let baseline = baseline(bench)?;
    let mut table = MarkdownTable::new(&COMPARISON);
    for (per_mille, name) in DENSITIES {
        let input = judge_input(bench, [(100, per_mille)])?;
        let [one, two] = [1, 2].map(|threads| solver(bench, &input, threads));
        if bench.compared(name, &one)? && bench.compared(&format!("{name}, 2 threads"), &two)? {
            continue;
        }
        let [theirs, one, two] = side_by_side(3, [&baseline.clone().reading(&input), &one, &two])?;
        for (threads, goal, ours) in [(1, 10.0, one), (2, 17.0, two)] {
            compare(&mut table, &format!("1 board, {name}"), threads, Some(goal), &theirs, &ours)?;
        }
    }
    bench.print(table);
    Ok(())
}

pub(super) fn scaling(bench: &Bench) -> Result<()> {
    let mut table = MarkdownTable::new(&[
        "non-prime",
        "N = 100",
        "N = 200",
        "time a cut",
        "target",
        "peak memory",
        "target",
        "checksum",
    ]);
    // A piece has two thirds of N - 1 cuts on average.
    let cuts = |n: f64| (n * (n + 1.0) / 2.0).powi(2) * 2.0 * (n - 1.0) / 3.0;
    for (per_mille, name) in DENSITIES {
        let job = |n| Ok::<_, anyhow::Error>(solver(bench, &judge_input(bench, [(n, per_mille)])?, 1));
        if bench.compared(name, &job(200)?)? {
            continue;
        }
        let [small, large] = side_by_side(2, [&job(100)?, &job(200)?])?;
        let growth = (large.seconds / cuts(200.0)) / (small.seconds / cuts(100.0));
        table.row(&[
            &name,
            &time(small.seconds),
            &time(large.seconds),
            &ratio(growth),
            &target("1.5x", growth <= 1.5),
            &memory(large.peak_bytes),
            &target("600 MB", large.peak_bytes < 600_000_000),
            &answers_checksum(&large.output)?,
        ]);
    }
    bench.print(table);
    Ok(())
}

/// The baseline reads only squares, so these stand alone.
pub(super) fn rectangles(bench: &Bench) -> Result<()> {
    let mut table = MarkdownTable::new(&["rectangle", "non-prime", "1 thread", "2 threads", "peak memory", "checksum"]);
    for (height, width) in [(1, 3000), (3000, 1), (10, 500)] {
        for (per_mille, name) in [DENSITIES[0], (1, "0.1%")] {
            let rows = random_rows(&mut Rng::seeded(1), height, width, per_mille);
            let position = serde_json::to_string(&rows.iter().map(|row| joined(row, "")).collect::<Vec<_>>())?;
            let job =
                |threads| bench.grundy(&["solve", "digits-board", "--json", "--threads", threads, "--at", &position]);
            let shape = format!("{height} x {width}");
            let compared = |threads| bench.compared(&format!("{shape}, {name}, threads: {threads}"), &job(threads));
            if compared("1")? && compared("2")? {
                continue;
            }
            let [one, two] = side_by_side(1, [&job("1"), &job("2")])?;
            ensure!(one.output == two.output, "threads change the answer for {shape}");
            table.row(&[
                &shape,
                &name,
                &time(one.seconds),
                &time(two.seconds),
                &memory(two.peak_bytes),
                &answers_checksum(&two.output)?,
            ]);
        }
    }
    bench.print(table);
    Ok(())
}

pub(super) fn many_cases(bench: &Bench) -> Result<()> {
    let baseline = baseline(bench)?;
    let mut table = MarkdownTable::new(&COMPARISON);
    let tiny = judge_input(bench, (0..100_000).map(|case| (1 + case % 5, 550)))?;
    let mixed = judge_input(bench, (1..=50).map(|n| (n, DENSITIES[n % 3].0)))?;
    for (name, input, goal) in
        [("100,000 boards, N = 1 to 5", tiny, Some(2.0)), ("50 boards, N = 1 to 50", mixed, None)]
    {
        if bench.compared(name, &solver(bench, &input, 1))? {
            continue;
        }
        let [theirs, ours] = side_by_side(3, [&baseline.clone().reading(&input), &solver(bench, &input, 1)])?;
        compare(&mut table, name, 1, goal, &theirs, &ours)?;
    }
    bench.print(table);
    Ok(())
}

fn baseline(bench: &Bench) -> Result<Job> {
    Ok(Job::new(bench.compile_cpp(&repository_file("bench/baselines/digits_board.cpp"))?).arg("--values"))
}

fn solver(bench: &Bench, input: &Path, threads: usize) -> Job {
    // That is the default with `--json`, and the first release has no such flag.
    let need = bench.comparison.is_none().then_some("--need=all");
    bench.grundy(&["solve", "digits-board", "--json", "--threads", &threads.to_string()]).args(need).reading(input)
}

/// Adds a row of `COMPARISON`, if the two programs found the same values.
fn compare(
    table: &mut MarkdownTable,
    work: &str,
    threads: usize,
    goal: Option<f64>,
    theirs: &Run,
    ours: &Run,
) -> Result<()> {
    let first_number = |line: &str| line.split(' ').next()?.parse::<u64>().ok();
    let expected: Option<Vec<_>> = theirs.output.lines().map(first_number).collect();
    ensure!(expected == Some(values(ours)?), "grundy and the baseline disagree on {work}");
    let speedup = theirs.seconds / ours.seconds;
    table.row(&[
        &work,
        &threads,
        &time(theirs.seconds),
        &time(ours.seconds),
        &ratio(speedup),
        &goal.map_or("none".to_owned(), |goal| target(format!("{goal}x"), speedup >= goal)),
        &memory(ours.peak_bytes),
        &answers_checksum(&ours.output)?,
    ]);
    Ok(())
}

/// The Grundy value of each case.
fn values(run: &Run) -> Result<Vec<u64>> {
    let value = |line| serde_json::from_str::<serde_json::Value>(line)?["grundy"].as_u64().context("no Grundy value");
    run.output.lines().map(value).collect()
}

/// Writes boards, each given as a size and its non-prime cells in a thousand, in the judge's format.
fn judge_input(bench: &Bench, boards: impl IntoIterator<Item = (usize, usize)>) -> Result<PathBuf> {
    let (mut rng, mut text, mut cases) = (Rng::seeded(1), String::new(), 0);
    for (n, per_mille) in boards {
        let rows = random_rows(&mut rng, n, n, per_mille);
        text += &format!("{n}\n{}\n", joined(rows.iter().map(|row| joined(row, " ")), "\n"));
        cases += 1;
    }
    let name = format!("boards-{}.txt", checksum(text.bytes().map(u64::from)));
    bench.write(&name, &format!("{cases}\n{text}"))
}

pub(super) fn random_rows(rng: &mut Rng, height: usize, width: usize, per_mille: usize) -> Vec<Vec<u8>> {
    let mut digit = || {
        let digits: &[u8] = if rng.below(1000) < per_mille { &[1, 4, 6, 8, 9] } else { &[2, 3, 5, 7] };
        digits[rng.below(digits.len())]
    };
    (0..height).map(|_| (0..width).map(|_| digit()).collect()).collect()
}
