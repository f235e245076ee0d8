//! The pruned search on classic board games, beside searches in C++ and the crate `igs`.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::{Job, Run, side_by_side};
use crate::report::{MarkdownTable, geometric_mean, memory, ratio, target, time};
use crate::{Bench, peer, repository_file};

const ROUNDS: usize = 3;
/// How long a baseline's first way may take.
const PATIENCE: f64 = 120.0;

/// A row's name, its rule file with the flags, and the baseline's arguments.
type Row<'a> = (&'a str, &'a str, &'a str);

fn solver(bench: &Bench, command: &str, threads: usize) -> Job {
    let (file, flags) = command.split_once(' ').unwrap_or((command, ""));
    let rules = repository_file("bench/classics").join(file).with_extension("py");
    bench.grundy(&["solve", "--json", "--threads", &threads.to_string()]).arg(rules).args(flags.split(' '))
}

fn baseline(bench: &Bench, name: &str) -> Result<Job> {
    Ok(Job::new(bench.compile_cpp(&repository_file("bench/baselines").join(name).with_extension("cpp"))?))
}

/// The answer's most telling figure, as the baselines print it.
fn result(run: &Run) -> Result<String> {
    let answer: Value = serde_json::from_str(&run.output)?;
    let figure = ["score", "grundy", "winner"].into_iter().map(|key| &answer[key]).find(|figure| !figure.is_null());
    Ok(figure.context("no answer")?.to_string().replace('"', ""))
}

/// The fastest of a baseline's ways. Each stops once it is behind an earlier one.
fn fastest<'a>(ways: &[&'a str], job_for: impl Fn(&str) -> Job) -> Result<(&'a str, Job)> {
    let (mut best, mut seconds) = (None, PATIENCE);
    for &way in ways {
        if let Ok(run) = job_for(way).within(seconds).run() {
            (best, seconds) = (Some((way, job_for(way))), run.seconds);
        }
    }
    best.context("the baseline did not finish")
}

/// Rows of `grundy` on one thread beside a baseline.
struct Races(MarkdownTable);

impl Races {
    fn new() -> Self {
        let headings = ["game", "result", "baseline", "its way", "grundy", "times as long", "target", "peak memory"];
        Self(MarkdownTable::new(&headings))
    }

    /// Gives how many times as long `grundy` takes.
    fn add(
        &mut self,
        bench: &Bench,
        (name, command, _): Row<'_>,
        (way, theirs): (&str, Job),
        most: f64,
    ) -> Result<f64> {
        let [theirs, ours] = side_by_side(ROUNDS, [&theirs, &solver(bench, command, 1)])?;
        let (found, slowdown) = (result(&ours)?, ours.seconds / theirs.seconds);
        ensure!(theirs.output.split_whitespace().any(|word| word == found), "{name}: answers differ");
        let (times, met) = ([theirs.seconds, ours.seconds].map(time), target(format!("{most}x"), slowdown <= most));
        self.0.row(&[&name, &found, &times[0], &way, &times[1], &ratio(slowdown), &met, &memory(ours.peak_bytes)]);
        Ok(slowdown)
    }
}

fn is_compared(bench: &Bench, (name, command, _): Row<'_>) -> Result<bool> {
    bench.compared(name, &solver(bench, command, 1))
}

pub(super) fn plain(bench: &Bench) -> Result<()> {
    let first_four = [
        ("Domineering 6x7", "domineering-bits --need=winner --at=0 --set=ROWS=6 --set=COLS=7", "domineering 6 7"),
        ("Clobber 4x5", "clobber-bits --need=winner --at=0 --set=ROWS=4 --set=COLS=5", "clobber 4 5"),
        ("NoGo 1x20", "nogo-line --need=winner --at=....................", "nogo 1 20"),
        ("Connect Four 6x5", "connect-four-bits --need=winner --at=0 --set=WIDTH=6 --set=HEIGHT=5", "connect4 5 6"),
    ];
    let further = [
        ("Hex 4x4", "hex-bits --need=winner --at=0,0 --set=SIZE=4", "hex 4 4"),
        ("Four in a line 4x5", "four-in-a-line-bits --need=winner --at=0,0 --set=ROWS=4 --set=COLS=5", "mnk 4 5"),
    ];
    let (generic, mut races) = (baseline(bench, "generic_search")?, Races::new());
    for rows in [&first_four[..], &further] {
        let mut slowdowns = Vec::new();
        for &row in rows {
            if !is_compared(bench, row)? {
                let best = fastest(&["mh", "p", "m", "h"], |flags| generic.clone().args(row.2.split(' ')).arg(flags))?;
                slowdowns.push(races.add(bench, row, best, 5.0)?);
            }
        }
        let mean = geometric_mean(&slowdowns);
        races.0.row(&[&"geometric mean", &"", &"", &"", &"", &ratio(mean), &target("2x", mean <= 2.0), &""]);
    }
    bench.print(races.0);
    Ok(())
}

const TUNED_CONNECT_FOUR: &str = "connect-four-bits --need=winner --at=0 --set=WIDTH=6 --set=HEIGHT=5 --set=TUNED=True";

pub(super) fn tuned(bench: &Bench) -> Result<()> {
    let domineering = "domineering-tuned --need=winner --at=0 --set=ROWS=7 --set=COLS=7";
    let waits = "dots-and-boxes --need=value --at=0 --set=ROWS=3 --set=COLS=3";
    let again = "dots-and-boxes-again --need=value --at=0 --set=ROWS=3 --set=COLS=3";
    let mut races = Races::new();
    for (row, program, way, most) in [
        (("Domineering 7x7", domineering, "7 7 os"), "domineering", "os", 2.0),
        (("Connect Four 6x5", TUNED_CONNECT_FOUR, "6 5 os"), "connect4", "os", 2.0),
        (("Dots and Boxes 3x3, with waits", waits, "3 3"), "boxes", "", 3.0),
        (("Dots and Boxes 3x3, with `again`", again, "3 3"), "boxes", "", 3.0),
    ] {
        if !is_compared(bench, row)? {
            races.add(bench, row, (way, baseline(bench, program)?.args(row.2.split(' '))), most)?;
        }
    }
    bench.print(races.0);
    Ok(())
}

pub(super) fn cram(bench: &Bench) -> Result<()> {
    let ways = [
        "LVB smaller",
        "LVB fewer-moves",
        "BR-aspiration smaller",
        "BR-aspiration fewer-moves",
        "BR smaller",
        "BR fewer-moves",
    ];
    let mut races = Races::new();
    for row in [
        ("Cram 5x7", "cram-split --need=value --at=-1 --set=ROWS=5 --set=COLS=7", "5 7"),
        ("Cram 5x8", "cram-split --need=value --at=-1 --set=ROWS=5 --set=COLS=8", "5 8"),
    ] {
        if !is_compared(bench, row)? {
            let igs = peer::program("igs")?;
            let best = fastest(&ways, |way| igs.clone().args(way.split(' ')).args(row.2.split(' ')))?;
            races.add(bench, row, best, 1.5)?;
        }
    }
    bench.print(races.0);
    Ok(())
}

pub(super) fn threads(bench: &Bench) -> Result<()> {
    let mut table = MarkdownTable::new(&["game", "result", "1 thread", "2 threads", "gain", "target"]);
    for (name, command) in [
        ("Domineering 7x7, tuned", "domineering-tuned --need=winner --at=0 --set=ROWS=7 --set=COLS=7"),
        ("Clobber 4x6", "clobber-bits --need=winner --at=0 --set=ROWS=4 --set=COLS=6"),
        (
            "Connect Four 6x6, tuned",
            "connect-four-bits --need=winner --at=0 --set=WIDTH=6 --set=HEIGHT=6 --set=TUNED=True",
        ),
        ("Cram 5x8", "cram-split --need=value --at=-1 --set=ROWS=5 --set=COLS=8"),
    ] {
        if bench.compared(name, &solver(bench, command, 2))? {
            continue;
        }
        let [one, two] = side_by_side(2, [&solver(bench, command, 1), &solver(bench, command, 2)])?;
        let (found, gain) = (result(&one)?, one.seconds / two.seconds);
        ensure!(found == result(&two)?, "{name}: answers differ");
        table.row(&[&name, &found, &time(one.seconds), &time(two.seconds), &ratio(gain), &target("1.6x", gain >= 1.6)]);
    }
    bench.print(table);
    Ok(())
}
