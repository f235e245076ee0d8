//! Rule files, beside CPython and beside solvers written by hand.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use crate::process::{Job, Run, side_by_side};
use crate::report::{MarkdownTable, answers_checksum, geometric_mean, memory, ratio, target, time};
use crate::{Bench, repository_file};

fn solver(bench: &Bench, rules: &Path) -> Job {
    // That is the default with `--json`, and the first release has no such flag.
    let need = bench.comparison.is_none().then_some("--need=all");
    bench.grundy(&["solve", "--json", "--threads=1"]).args(need).arg(rules)
}

/// These files name few moves and draw nothing, unlike the examples: CPython would spend its time on the names.
fn rule_file(name: &str) -> std::path::PathBuf {
    repository_file("bench/rules").join(name).with_extension("py")
}

fn answer(run: &Run) -> Result<Value> {
    serde_json::from_str(&run.output).with_context(|| format!("not an answer: {}", run.output))
}

/// The fields on which every solver must agree.
pub(super) fn essentials(answer: &Value) -> String {
    json!([answer["winner"], answer["grundy"], answer["score"]]).to_string()
}

/// A rule file and a start, to race with CPython.
pub(super) struct Workload {
    pub name: String,
    pub at: Vec<Value>,
    pub set: Map<String, Value>,
    by_parts: bool,
    /// The known answer. There is none for the games whose time goes to sets, sorting and strings.
    known: Option<Value>,
}

impl Workload {
    pub fn file(&self) -> std::path::PathBuf {
        rule_file(&self.name)
    }

    fn options(&self) -> Vec<String> {
        let parts = self.at.iter().map(|part| format!("--at={part}"));
        parts.chain(self.set.iter().map(|(name, value)| format!("--set={name}={value}"))).collect()
    }

    pub fn in_cpython(&self) -> Job {
        let reference = Job::new("python3").arg("-B").arg(repository_file("bench/baselines/reference.py"));
        reference.arg(self.file()).arg("--json").args(self.options()).args(self.by_parts.then_some("--by-parts"))
    }
}

pub(super) fn workloads() -> Result<Vec<Workload>> {
    let mut all = Vec::new();
    for line in std::fs::read_to_string(repository_file("bench/baselines/rule_games.jsonl"))?.lines() {
        let case: Value = serde_json::from_str(line)?;
        let name = case["rules"].as_str().context("a case names no rules")?.trim_end_matches(".py").to_owned();
        let (at, set) = (serde_json::from_value(case["at"].clone())?, serde_json::from_value(case["set"].clone())?);
        all.push(Workload { name, at, set, by_parts: case["by_parts"] == true, known: Some(case) });
    }
    // CPython does their work in C.
    let with_containers = [
        ("cram-regions", json!([4, 5])),
        ("divisor-set", json!({"set": (1..=24).collect::<Vec<_>>()})),
        ("erase-a-palindrome", json!("abcabacbbacabcacba")),
        ("word-chain", json!(["a", []])),
    ];
    all.extend(with_containers.map(|(name, at)| Workload {
        name: name.to_owned(),
        at: vec![at],
        set: Map::new(),
        by_parts: false,
        known: None,
    }));
    Ok(all)
}

const COLUMNS: [&str; 7] = ["game", "CPython", "grundy", "ratio", "target", "peak memory", "checksum"];

/// Rule files beside CPython, a row for each.
struct Races<'a> {
    bench: &'a Bench,
    table: MarkdownTable,
    ratios: Vec<f64>,
}

impl Races<'_> {
    /// The two must agree.
    fn add(&mut self, work: &Workload, goal: f64) -> Result<()> {
        let (name, job) = (&work.name, solver(self.bench, &work.file()).args(work.options()));
        if self.bench.compared(name, &job)? {
            return Ok(());
        }
        let [theirs, ours] = side_by_side(3, [&work.in_cpython(), &job])?;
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
        let found = essentials(&answer(&ours)?);
        ensure!(work.known.as_ref().is_none_or(|known| essentials(known) == found), "{name}: not the known answer");
        Ok(())
    }

    /// Adds the mean of the last `count` rows.
    fn add_mean(&mut self, label: &str, count: usize, goal: Option<f64>) {
        let mean = geometric_mean(&self.ratios[self.ratios.len().saturating_sub(count)..]);
        let met = goal.map(|goal| target(format!("{goal}x"), mean >= goal)).unwrap_or_default();
        self.table.row(&[&label, &"", &"", &ratio(mean), &met, &"", &""]);
    }

    fn add_examples(&mut self) -> Result<()> {
        workloads()?.iter().filter(|work| work.known.is_some()).try_for_each(|work| {
            self.add(work, if matches!(&*work.name, "stair-game" | "flip-game") { 25.0 } else { 8.0 })
        })
    }

    fn add_containers(&mut self) -> Result<()> {
        workloads()?.iter().filter(|work| work.known.is_none()).try_for_each(|work| self.add(work, 10.0))?;
        self.add_mean("geometric mean of these four", 4, Some(15.0));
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
        let job = solver(bench, &rule_file(name)).arg(format!("--at={at}"));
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
