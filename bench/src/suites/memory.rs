//! Whether every command keeps to `--max-memory`, as the system counts it, on far more work than usual.

use anyhow::Result;

use crate::report::{MarkdownTable, memory, target};
use crate::{Bench, repository_file};

const LIMITS_IN_MIB: [u64; 4] = [20, 100, 300, 900];
const FIXED_BYTES: u64 = 30_000_000;

const QUERIES: &str = "from grundy import case
N, EDGES = 1, ()
OUT = [[] for _ in range(N + 1)]
for a, b in EDGES:
    OUT[a].append(b)
def moves(v):
    return OUT[v]
def read(words):
    n, queries = map(int, words)
    edges = [(a, min(n, a + step)) for a in range(1, n) for step in (1, 1 + a % 7)]
    for query in range(queries):
        yield case(1 + query % n, N=n, EDGES=edges)
";
const OWN_CONSTANTS: &str = "from grundy import case
ROW = ()
def moves(n):
    return range(n)
def read(words):
    for k in range(int(words[0])):
        yield case(2, ROW=tuple(range(k, k + int(words[1]))))
";

pub(super) fn limits_hold(bench: &Bench) -> Result<()> {
    if bench.comparison.is_some() {
        return Ok(());
    }
    let cases = |name, count: usize, case: &str| bench.write(name, &format!("{count}\n{}", case.repeat(count)));
    let files = [
        ("TINY_BOARDS", cases("tiny-boards.txt", 1_000_000, "2\n4 3\n1 2\n")?),
        ("LARGE_BOARDS", cases("large-boards.txt", 2000, &format!("30\n{}", "4 3 ".repeat(450)))?),
        ("FEW_HEAPS", cases("few-heaps.txt", 1_000_000, "3\n3 5 7\n")?),
        ("MANY_HEAPS", cases("many-heaps.txt", 20, &format!("100000\n{}", "7 ".repeat(100_000)))?),
        ("ONE_SUM", bench.write("one-sum.txt", &format!("1\n2000001\n{}", "7 ".repeat(2_000_001)))?),
        (
            "GRID",
            bench.write("grid.txt", &format!("3000 3000 2\n{}", format!("G{}R\n", "-".repeat(2998)).repeat(3000)))?,
        ),
        ("PAIRS", bench.write("pairs.txt", &"3 5\n".repeat(1_000_000))?),
        ("QUERIES", bench.write("queries.py", QUERIES)?),
        ("GRAPH", bench.write("graph.txt", "200000 300")?),
        ("OWN_CONSTANTS", bench.write("own-constants.py", OWN_CONSTANTS)?),
        ("ROWS", bench.write("rows.txt", "300000 10")?),
        ("PLOT", bench.write("plot.png", "")?),
    ];
    let commands = [
        "solve digits-board TINY_BOARDS",
        "solve digits-board TINY_BOARDS --json",
        "solve digits-board LARGE_BOARDS --json",
        "solve nim FEW_HEAPS --json",
        "solve nim FEW_HEAPS --explain",
        "solve nim MANY_HEAPS --json",
        "solve nim ONE_SUM --all-moves",
        "solve octal:0.77 ONE_SUM --json",
        "solve soldiers GRID --json",
        "solve examples/wythoff.py PAIRS",
        "solve examples/wythoff.py PAIRS --json",
        "solve examples/nim-game-two.py MANY_HEAPS --json",
        "solve QUERIES GRAPH",
        "solve OWN_CONSTANTS ROWS",
        "solve examples/misere-nim.py --at=70,60,50,40,30,20 --json",
        "solve bench/classics/nogo-line.py --at=..............................",
        "solve bench/classics/domineering-bits.py --at=0 --set=ROWS=7 --set=COLS=8",
        "play nim ONE_SUM",
        "table octal:0.16 --to=1000000000 --every-value --summary",
        "table examples/subtract-a-square.py --to=100000000 --plot PLOT",
        "table examples/chessboard-game.py --from=1,1 --to=4000,4000",
        "period octal:0.454",
        "guess examples/wythoff.py --to=3000,3000",
        "guess examples/misere-nim.py",
        "gen examples/nim-game-two.py --size=1000000 --seed=1",
        "check examples/deque.py --size=3000 --cases=20 --seed=1 -- true",
    ];
    let headings = LIMITS_IN_MIB.map(|limit| format!("{limit}M"));
    let mut table = MarkdownTable::new(&["command", &headings[0], &headings[1], &headings[2], &headings[3], "target"]);
    for command in commands {
        let (first, rest) = command.split_once(' ').unwrap_or_default();
        let word = |word: &str| match files.iter().find(|(name, _)| *name == word) {
            Some((_, path)) => path.clone(),
            None if word.ends_with(".py") => repository_file(word),
            None => word.into(),
        };
        let (mut peaks, mut holds) = (Vec::new(), true);
        for limit in LIMITS_IN_MIB {
            let job = bench.grundy(&[first, "--max-time=4", &format!("--max-memory={limit}M")]);
            let peak = job.args(rest.split(' ').map(word)).exiting_with_any_of(&[0, 1, 2, 3]).run()?.peak_bytes;
            holds &= peak <= (limit << 20) / 5 * 6 + FIXED_BYTES;
            peaks.push(memory(peak));
        }
        table.row(&[&command, &peaks[0], &peaks[1], &peaks[2], &peaks[3], &target("1.2x + 30 MB", holds)]);
    }
    bench.print(table);
    Ok(())
}
