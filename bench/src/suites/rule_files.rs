//! Rule files, beside CPython and beside solvers written by hand.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::process::{Job, Run, side_by_side};
use crate::report::{MarkdownTable, answers_checksum, geometric_mean, memory, ratio, target, time};
use crate::{Bench, repository_file};

fn solver(bench: &Bench, rules: &Path) -> Job {
    // That is the default with `--json`, and the first release has no such flag.
    let need = bench.comparison.is_none().then_some("--need=all");
    bench.grundy(&["solve", "--json", "--threads=1"]).args(need).arg(rules)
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

const COLUMNS: [&str; 7] = ["game", "CPython", "grundy", "ratio", "target", "peak memory", "checksum"];

/// Rule files beside CPython, a row for each.
struct Races<'a> {
    bench: &'a Bench,
    table: MarkdownTable,
    ratios: Vec<f64>,
}

impl Races<'_> {
    /// The two must agree. Gives their answer, or `None` under `--beside`.
    fn add(&mut self, rules: &Path, options: &[String], by_parts: bool, goal: f64) -> Result<Option<Value>> {
        let (name, job) =
            (rules.file_stem().unwrap_or_default().to_string_lossy(), solver(self.bench, rules).args(options));
        if self.bench.compared(&name, &job)? {
            return Ok(None);
        }
        let reference = Job::new("python3").arg("-B").arg(repository_file("bench/baselines/reference.py"));
        let reference = reference.arg(rules).arg("--json").args(options).args(by_parts.then_some("--by-parts"));
        let [theirs, ours] = side_by_side(3, [&reference, &job])?;
        ensure!(essentials(&answer(&theirs)?) == essentials(&answer(&ours)?), "{name}: answers differ");
        let speedup = theirs.seconds / ours.seconds;
        self.ratios.push(speedup);
        self.table.row(&[
            &name,
            &time(theirs.seconds),
            &time(ours.seconds),
            &ratio(speedup),
            &target(format!("{goal}x"), speedup >= goal),
            &memory(ours.peak_bytes),
            &answers_checksum(&ours.output)?,
        ]);
        answer(&ours).map(Some)
    }

    /// Adds the mean of the last `count` rows.
    fn add_mean(&mut self, label: &str, count: usize, goal: Option<f64>) {
        let mean = geometric_mean(&self.ratios[self.ratios.len().saturating_sub(count)..]);
        let met = goal.map(|goal| target(format!("{goal}x"), mean >= goal)).unwrap_or_default();
        self.table.row(&[&label, &"", &"", &ratio(mean), &met, &"", &""]);
    }

    fn add_examples(&mut self) -> Result<()> {
        for line in std::fs::read_to_string(repository_file("bench/baselines/rule_games.jsonl"))?.lines() {
            let case: Value = serde_json::from_str(line)?;
            let name = case["rules"].as_str().context("a case names no rules")?;
            let parts = case["at"].as_array().into_iter().flatten().map(|part| format!("--at={part}"));
            let settings =
                case["set"].as_object().into_iter().flatten().map(|(name, value)| format!("--set={name}={value}"));
            let options: Vec<_> = parts.chain(settings).collect();
            let goal = if matches!(name, "stair-game.py" | "flip-game.py") { 25.0 } else { 8.0 };
            let found = self.add(&example(name), &options, case["by_parts"] == true, goal)?;
            ensure!(found.is_none_or(|found| essentials(&found) == essentials(&case)), "{name}: not the known answer");
        }
        Ok(())
    }

    /// Games whose time goes to sets, sorting and strings, which CPython does in C.
    fn add_containers(&mut self) -> Result<()> {
        let games = [
            ("cram-regions", "4,5".to_owned()),
            ("divisor-set", format!("{:?}", (1..=24).collect::<std::collections::BTreeSet<_>>())),
            ("erase-a-palindrome", "abcabacbbacabcacba".to_owned()),
            ("word-chain", r#"["a",[]]"#.to_owned()),
        ];
        for (name, at) in &games {
            let rules = repository_file("bench/rules").join(name).with_extension("py");
            self.add(&rules, &[format!("--at={at}")], false, 10.0)?;
        }
        self.add_mean("geometric mean of these four", games.len(), Some(15.0));
        Ok(())
    }
}

pub(super) fn beside_cpython(bench: &Bench) -> Result<()> {
    let mut races = Races { bench, table: MarkdownTable::new(&COLUMNS), ratios: Vec::new() };
    races.add_examples()?;
    races.add_containers()?;
    races.add_mean("geometric mean of all", usize::MAX, None);
    bench.print(races.table);
    Ok(())
}

pub(super) fn containers(bench: &Bench) -> Result<()> {
    let mut races = Races { bench, table: MarkdownTable::new(&COLUMNS), ratios: Vec::new() };
    races.add_containers()?;
    bench.print(races.table);
    Ok(())
}

pub(super) fn cells_beside_bits(bench: &Bench) -> Result<()> {
    let mut table = MarkdownTable::new(&["board", "bitboard", "set of cells", "times as long", "target", "checksum"]);
    for (rows, columns) in [(5, 5), (5, 6)] {
        let [bits, cells] = ["domineering-bits.py", "domineering-plain.py"].map(|name| {
            let size = [format!("--set=ROWS={rows}"), format!("--set=COLS={columns}")];
            solver(bench, &repository_file("bench/classics").join(name)).arg("--at=0").args(size)
        });
        let board = format!("{rows}x{columns}");
        if bench.compared(&board, &cells)? {
            continue;
        }
        let [bits, cells] = side_by_side(3, [&bits, &cells])?;
        let (theirs, ours) = (answer(&bits)?, answer(&cells)?);
        ensure!(["winner", "plies"].iter().all(|&key| theirs[key] == ours[key]), "{board}: answers differ");
        let slowdown = cells.seconds / bits.seconds;
        let (met, sum) = (target("3x", slowdown <= 3.0), answers_checksum(&cells.output)?);
        table.row(&[&board, &time(bits.seconds), &time(cells.seconds), &ratio(slowdown), &met, &sum]);
    }
    bench.print(table);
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
        let job = solver(bench, &example(name)).arg(format!("--at={at}"));
        if bench.compared(name, &job)? {
            continue;
        }
        let [theirs, ours] = side_by_side(9, [&baseline, &job])?;
        let found = answer(&ours)?[field].to_string();
        ensure!(theirs.output.trim() == found, "{name}: answers differ");
        let slowdown = ours.seconds / theirs.seconds;
        let (met, sum) = (target("3x", slowdown <= 3.0), answers_checksum(&ours.output)?);
        table.row(&[&name, &size, &time(theirs.seconds), &time(ours.seconds), &ratio(slowdown), &met, &sum]);
    }
    bench.print(table);
    Ok(())
}

const CHAIN: &str = "def moves(n):\n    if n:\n        yield n - 1\n";

/// Either number of a pair falls by `step`.
fn grid_of(step: u32) -> String {
    format!(
        "def moves(cell):\n    x, y = cell\n    if x:\n        yield x - {step}, y\n    if y:\n        yield x, y - {step}\n"
    )
}

/// From a run that is not timed. A lost start has the value 0 and no move, which many a wrong solver would say too.
fn answers_one_move_on(bench: &Bench, rules: &Path, at: &str) -> Result<String> {
    let rules = format!("{}def read(words):\n    yield from moves({at})\n", std::fs::read_to_string(rules)?);
    Ok(solver(bench, &bench.write("one-move-on.py", &rules)?).run()?.output)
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
        let job = solver(bench, rules).args(["--at", at]);
        if bench.compared(work, &job)? {
            continue;
        }
        let [run] = side_by_side(if is_trivial { 20 } else { 1 }, [&job])?;
        let checksum = answers_checksum(&(run.output + &answers_one_move_on(bench, rules, at)?))?;
        let (each, goal) = match is_trivial {
            true => (String::new(), target("20 ms", run.seconds < 0.02)),
            false => (
                format!("{:.0} ns", run.seconds * 1e9 / f64::from(positions)),
                target("2 GB", run.peak_bytes < 2_000_000_000),
            ),
        };
        table.row(&[&work, &time(run.seconds), &each, &memory(run.peak_bytes), &goal, &checksum]);
    }
    bench.print(table);
    Ok(())
}
