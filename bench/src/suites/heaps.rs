//! Heap games: speed beside the crate `ogs`, and published results computed again.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::process::{Job, Run, side_by_side};
use crate::report::{MarkdownTable, checksum, geometric_mean, memory, ratio, target, time};
use crate::{Bench, peer, repository_file};

const RACES: [(&str, u64); 8] = [
    ("0.6", 500_000),
    ("0.16", 10_000_000),
    ("0.56", 10_000_000),
    ("0.127", 1_000_000),
    ("0.161", 1_000_000),
    ("0.376", 500_000),
    ("0.354", 2_000_000),
    ("0.007", 150_000),
];

/// Code, preperiod and period, from <https://github.com/tczajka/octal-games> and, for 0.454, OEIS A071509.
const PERIODS: [(&str, u64, u64); 5] = [
    ("0.16", 105_351, 149_459),
    ("0.56", 326_640, 144),
    ("0.376", 2_268_248, 4),
    ("0.354", 10_061_916, 1180),
    ("0.454", 160_949_019, 60_620_715),
];
/// The tests prove the rows of the reference table that need fewer heaps; 0.106 needs more.
const HEAPS_NEEDED: std::ops::Range<u64> = 1_000_000..1_000_000_000;

/// `GRUNDY_BENCH_GAMES=0.6,0.16` narrows a suite to some games.
fn is_wanted(code: &str) -> bool {
    std::env::var("GRUNDY_BENCH_GAMES").map_or(true, |codes| codes.split(',').any(|wanted| wanted == code))
}

fn every_value(bench: &Bench, game: &str, to: u64, threads: usize) -> Job {
    let (to, threads) = (to.to_string(), threads.to_string());
    bench.grundy(&["table", game, "--to", &to, "--every-value", "--summary", "--json", "--threads", &threads])
}

fn answer(run: &Run) -> Result<Value> {
    Ok(serde_json::from_str(&run.output)?)
}

pub(super) fn speed(bench: &Bench) -> Result<()> {
    let headings = ["game", "heaps", "ogs", "its solver", "grundy", "ratio", "target", "2 threads", "gain", "checksum"];
    let (mut table, mut ratios) = (MarkdownTable::new(&headings), Vec::new());
    for (code, to) in RACES.into_iter().filter(|(code, _)| is_wanted(code)) {
        let game = format!("octal:{code}");
        let [one, two] = [1, 2].map(|threads| every_value(bench, &game, to, threads));
        if bench.compared(code, &one)? && bench.compared(&format!("{code}, 2 threads"), &two)? {
            continue;
        }
        let (solver, theirs) = peer::best(code, to)?;
        let [one, two] = side_by_side(2, [&one, &two])?;
        let (theirs, listed) = (answer(&theirs)?, listed_checksum(bench, &game, to)?);
        let agree = theirs["checksum"] == listed && theirs["sum"] == answer(&one)?["sum"] && one.output == two.output;
        ensure!(agree, "grundy and ogs disagree on {code}");
        let seconds = theirs["seconds"].as_f64().context("ogs gave no time")?;
        let speedup = seconds / one.seconds;
        ratios.push(speedup);
        table.row(&[
            &code,
            &to,
            &time(seconds),
            &solver,
            &time(one.seconds),
            &ratio(speedup),
            &target("3x", speedup >= 3.0),
            &time(two.seconds),
            &ratio(one.seconds / two.seconds),
            &listed,
        ]);
    }
    let mean = geometric_mean(&ratios);
    let goal = target("8x", mean >= 8.0);
    bench.print(format!("{table}\nGeometric mean of {} games: {} ({goal})", ratios.len(), ratio(mean)));
    Ok(())
}

/// The checksum of all the values, from a run that is not timed. It is streamed, to keep this process small.
fn listed_checksum(bench: &Bench, game: &str, to: u64) -> Result<String> {
    let arguments = ["table", game, "--to", &to.to_string(), "--every-value", "--bfile", "--threads", "1"];
    let mut child = Command::new(bench.program()).args(arguments).stdout(Stdio::piped()).spawn()?;
    let lines = BufReader::new(child.stdout.take().context("no standard output")?).lines();
    let listed = checksum(lines.map_while(|line| line.ok()?.split_once(' ')?.1.parse().ok()));
    ensure!(child.wait()?.success(), "grundy could not list {game}");
    Ok(listed)
}

/// The figures are from UnsolvedGames.md of <https://github.com/tczajka/octal-games>.
pub(super) fn records(bench: &Bench) -> Result<()> {
    const TO: u64 = 1 << 21;
    let mut table = MarkdownTable::new(&["game", "heaps", "largest value", "first at", "time", "peak memory"]);
    for (game, largest, at) in [("octal:0.6", 319, 1_274_955), ("grundys-game", 231, 763_622)] {
        if bench.compared(game, &every_value(bench, game, TO, 1))? {
            continue;
        }
        let run = every_value(bench, game, TO, 1).run()?;
        let found = answer(&run)?;
        ensure!(found["largest"] == largest && found["largest_at"] == at, "{game} gave {found}");
        table.row(&[&game, &TO, &largest, &at, &time(run.seconds), &memory(run.peak_bytes)]);
    }
    bench.print(table);

    let mut table =
        MarkdownTable::new(&["game", "heaps", "peak memory", "heaps", "peak memory", "bytes a heap", "target"]);
    for (game, few, many) in [("octal:0.6", 1_000_000, 9_000_000), ("octal:0.16", 10_000_000, 100_000_000)] {
        if bench.compared(&format!("{game}, {many} heaps"), &every_value(bench, game, many, 1))? {
            continue;
        }
        let [small, large] = side_by_side(1, [&every_value(bench, game, few, 1), &every_value(bench, game, many, 1)])?;
        let slope = large.peak_bytes.saturating_sub(small.peak_bytes) as f64 / (many - few) as f64;
        let (small, large) = (memory(small.peak_bytes), memory(large.peak_bytes));
        table.row(&[&game, &few, &small, &many, &large, &format!("{slope:.2}"), &target(2.5, slope <= 2.5)]);
    }
    bench.print(table);
    Ok(())
}

pub(super) fn periods(bench: &Bench) -> Result<()> {
    let mut rows: Vec<_> = PERIODS.map(|(code, preperiod, period)| (code.to_owned(), preperiod, period)).into();
    match std::fs::read_to_string(repository_file("../shared/reference/octal-periods.tsv")) {
        Err(_) => println!("Skipped: the rows of ../shared/reference/octal-periods.tsv, which is absent.\n"),
        Ok(reference) => {
            for line in reference.lines().skip(1) {
                let [code, preperiod, period, ..] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
                let row = (code.to_owned(), preperiod.parse()?, period.parse()?);
                if HEAPS_NEEDED.contains(&(2 * (row.1 + row.2))) && !rows.contains(&row) {
                    rows.push(row);
                }
            }
        }
    }
    let mut table = MarkdownTable::new(&["game", "preperiod", "period", "heaps", "time", "peak memory"]);
    for (code, preperiod, period) in rows.into_iter().filter(|(code, ..)| is_wanted(code)) {
        let job = bench.grundy(&["period", &format!("octal:{code}"), "--json", "--threads", "1"]);
        if bench.compared(&code, &job)? {
            continue;
        }
        let run = job.run()?;
        let found = answer(&run)?;
        let figures = json!([found["proved"], found["preperiod"], found["period"]]);
        ensure!(figures == json!([true, preperiod, period]), "{code} gave {figures}");
        table.row(&[&code, &preperiod, &period, &found["computed"], &time(run.seconds), &memory(run.peak_bytes)]);
    }
    bench.print(table);
    Ok(())
}
