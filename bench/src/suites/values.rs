//! Canonical forms, beside the crate `cgt`; and long sums, which values make quick.

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::process::side_by_side;
use crate::report::{MarkdownTable, geometric_mean, memory, ratio, target, time};
use crate::{Bench, peer, repository_file};

const ROUNDS: usize = 3;

pub(super) fn beside_cgt(bench: &Bench) -> Result<()> {
    // The first release has no such command.
    if bench.comparison.is_some() {
        return Ok(());
    }
    let board = |rows: usize, columns: usize| {
        let flags = format!("--at=-1 --set=ROWS={rows} --set=COLS={columns}");
        (
            format!("Domineering {rows}x{columns}"),
            "domineering-split",
            flags,
            "domineering",
            vec![".".repeat(columns); rows].join("|"),
        )
    };
    let strip = "TTTTTT...FFFFFF";
    let toads =
        (format!("Toads and Frogs {strip}"), "toads-and-frogs", format!("--at={strip}"), "toads", strip.to_owned());
    let (mut table, mut gains) =
        (MarkdownTable::new(&["game", "grundy", "memory", "cgt", "memory", "gain", "target"]), Vec::new());
    for (name, file, flags, game, position) in [board(5, 5), board(2, 14), toads] {
        let own = bench
            .grundy(&["value", "--json", "--threads=1"])
            .arg(repository_file(&format!("bench/classics/{file}.py")));
        let [own, theirs] =
            side_by_side(ROUNDS, [&own.args(flags.split(' ')), &peer::program("cgt")?.args([game, &position])])?;
        let read_back =
            bench.grundy(&["calc", "--json", "-"]).reading(&bench.write("form.txt", &theirs.output)?).run()?;
        let value_in = |json: &str| Ok::<_, anyhow::Error>(serde_json::from_str::<Value>(json)?["value"].take());
        ensure!(value_in(&own.output)? == value_in(&read_back.output)?, "the values of {name} differ");
        let gain = theirs.seconds / own.seconds;
        let figures = [time(own.seconds), memory(own.peak_bytes), time(theirs.seconds), memory(theirs.peak_bytes)];
        table.row(&[
            &name,
            &figures[0],
            &figures[1],
            &figures[2],
            &figures[3],
            &ratio(gain),
            &target("3x", gain >= 3.0),
        ]);
        gains.push(gain);
    }
    let mean = geometric_mean(&gains);
    table.row(&[&"geometric mean", &"", &"", &"", &"", &ratio(mean), &target("10x", mean >= 10.0)]);
    bench.print(table);
    Ok(())
}

const TOKENS: &str =
    "def moves(node):\n    return [(node * step + 1) * (node + step) % 100_003 for step in range(2, 2 + node % 5)]\n";

pub(super) fn long_sums(bench: &Bench) -> Result<()> {
    if bench.comparison.is_some() {
        return Ok(());
    }
    let scattered = |count: u64| (1..=count).map(|index| index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33);
    let strip =
        |bits: u64| (0..7).map(|place| ['T', 'F', '.'][(bits / 3_u64.pow(place) % 3) as usize]).collect::<String>();
    let classic = |name: &str| repository_file(&format!("bench/classics/{name}.py"));
    let tokens = |count| {
        (bench.write("tokens.py", TOKENS), scattered(count).map(|bits| (bits % 20_000 * 5 + 4).to_string()).collect())
    };
    let works: [(&str, (Result<_>, Vec<String>)); 4] = [
        ("1,000 Toads and Frogs strips of 7", (Ok(classic("toads-and-frogs")), scattered(1000).map(strip).collect())),
        (
            "1,000 Domineering boards within 3 x 3",
            (Ok(classic("domineering-split")), scattered(1000).map(|bits| (bits & 0x777).to_string()).collect()),
        ),
        ("One token on 100,003 nodes with cycles", tokens(1)),
        ("Ten tokens there", tokens(10)),
    ];
    let mut table = MarkdownTable::new(&["sum", "solve --json", "memory"]);
    for (name, (game, parts)) in works {
        let job = bench.grundy(&["solve", "--json"]).arg(game?).args(parts.iter().map(|part| format!("--at={part}")));
        let [run] = side_by_side(ROUNDS, [&job])?;
        table.row(&[&name, &time(run.seconds), &memory(run.peak_bytes)]);
    }
    bench.print(table);
    Ok(())
}
