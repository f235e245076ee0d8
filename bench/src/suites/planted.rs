//! How many planted mistakes `grundy check` finds with its default inputs, and that it accuses no right solution.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use crate::report::{MarkdownTable, target};
use crate::{Bench, repository_file};

const SEEDS: usize = 8;

pub(super) fn mistakes(bench: &Bench) -> Result<()> {
    if bench.comparison.is_some() {
        return Ok(());
    }
    let source = repository_file("bench/baselines/planted.cpp");
    let (solution, text) = (bench.compile_cpp(&source)?, std::fs::read_to_string(source)?);
    let mut table = MarkdownTable::new(&["game", "mistakes", "caught", "missed, and how often"]);
    let (mut all_planted, mut all_caught) = (0, 0);
    for (number, section) in text.split("// game: ").skip(1).enumerate() {
        let name = section.lines().next().context("a game has no name")?;
        let game = if name.ends_with(".py") { repository_file(name) } else { name.into() };
        let failures = |mistake: &str| -> Result<usize> {
            let fails = |seed: usize| {
                let check = bench.grundy(&["check", "--shrink-time=0.001", &format!("--seed={seed}")]).arg(&game);
                let check = check.arg("--").arg(&solution).args([&number.to_string(), mistake]);
                Ok(usize::from(!check.exiting_with_any_of(&[0, 1]).run()?.output.starts_with("agrees")))
            };
            (1..=SEEDS).map(fails).sum()
        };
        ensure!(failures("")? == 0, "{name}: the right solution was accused");
        let mistakes: BTreeSet<_> = section.split("bug(\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        let (mut caught, mut missed) = (0, Vec::new());
        for mistake in &mistakes {
            let count = failures(mistake)?;
            caught += count;
            missed.extend((count < SEEDS).then(|| format!("{mistake} ({})", SEEDS - count)));
        }
        table.row(&[&name, &mistakes.len(), &format!("{caught} of {}", SEEDS * mistakes.len()), &missed.join("; ")]);
        (all_planted, all_caught) = (all_planted + mistakes.len(), all_caught + caught);
    }
    let share = 100.0 * all_caught as f64 / (SEEDS * all_planted) as f64;
    table.row(&[&"all", &all_planted, &format!("{share:.1}%"), &target("95%", share >= 95.0)]);
    bench.print(table);
    Ok(())
}
