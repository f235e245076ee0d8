//! How long `grundy prove` takes for each claim that comes with the project.

use anyhow::{Context, Result, ensure};

use crate::process::side_by_side;
use crate::report::{MarkdownTable, memory, target, time};
use crate::{Bench, repository_file};

pub(super) fn known_claims(bench: &Bench) -> Result<()> {
    // The first release has no such command.
    if bench.comparison.is_some() {
        return Ok(());
    }
    let mut files = Vec::new();
    for folder in ["examples/claims", "tests/games/claims"] {
        files.extend(
            std::fs::read_dir(repository_file(folder))?
                .map(|entry| entry.map(|entry| entry.path()))
                .collect::<Result<Vec<_>, _>>()?,
        );
    }
    files.sort_by_key(|file| file.file_name().map(ToOwned::to_owned));
    let (mut games, mut times) = (MarkdownTable::new(&["game", "positions", "time", "peak memory"]), Vec::new());
    for file in files {
        // Each starts with its own command.
        let text = std::fs::read_to_string(&file)?;
        let words: Vec<_> = text.lines().next().unwrap_or_default().trim_matches('"').split(' ').collect();
        let job = bench.grundy(&["prove"]).arg(repository_file(words.get(2).context("a claim names no game")?));
        let [run] = side_by_side(1, [&job.arg(&file).args(&words[4..])])?;
        let positions = run.output.trim().strip_prefix("proved: the claim holds at every position from ");
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        games.row(&[&name, &positions.context("a claim was not proved")?, &time(run.seconds), &memory(run.peak_bytes)]);
        times.push(run.seconds);
    }
    ensure!(!times.is_empty(), "no claims were found");
    times.sort_by(f64::total_cmp);
    let (count, median, longest) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    let mut totals = MarkdownTable::new(&["proved", "target", "median", "target", "longest", "target"]);
    let targets = [target("25", count >= 25), target("1 s", median < 1.0), target("30 s", longest <= 30.0)];
    totals.row(&[&count, &targets[0], &time(median), &targets[1], &time(longest), &targets[2]]);
    bench.print(format!("{games}\n{totals}"));
    Ok(())
}
