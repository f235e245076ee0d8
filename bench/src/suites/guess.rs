//! How many games `grundy guess` finds a right rule for, judged by their known closed forms, and how fast.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::process::Job;
use crate::report::{MarkdownTable, answers_checksum, target, time};
use crate::{Bench, repository_file};

/// The folders of the games, and what each holds.
const GROUPS: [(&str, &str); 2] = [("examples", "examples"), ("tests/games", "further contest games")];
const SECONDS_ALLOWED: f64 = 10.0;

pub(super) fn known_games(bench: &Bench) -> Result<()> {
    let judge = Job::new("python3").arg(repository_file("bench/baselines/known_rules.py"));
    let names = judge.run()?.output;
    let mut games = MarkdownTable::new(&["game", "who wins", "values", "time", "checksum"]);
    let mut totals = MarkdownTable::new(&["games", "right within 10 s", "wrong", "target", "median time", "longest"]);
    let mut wrong_in_all = 0;
    for (folder, group) in GROUPS {
        let (mut right, mut wrong, mut times) = (0, 0, Vec::new());
        let files = names.lines().map(|name| (name, repository_file(&format!("{folder}/{name}.py"))));
        for (name, file) in files.filter(|(_, file)| file.exists()) {
            let job = bench.grundy(&["guess", "--json"]).arg(file);
            let run_with = |program: &Path| {
                job.with_program(program).run().or_else(|_| job.with_program(program).exiting_with(1).run())
            };
            if bench.compared_by(name, |program| run_with(program)?.sample())? {
                continue;
            }
            let run = run_with(bench.program())?;
            let verdict = judge.clone().arg(name).reading(&bench.write("rules.jsonl", &run.output)?).run()?.output;
            let values = if run.output.contains(r#""about":"grundy""#) { "a rule" } else { "none" };
            games.row(&[&name, &verdict.trim(), &values, &time(run.seconds), &answers_checksum(&run.output)?]);
            right += usize::from(verdict.trim() == "right" && run.seconds <= SECONDS_ALLOWED);
            wrong += usize::from(verdict.trim() == "wrong");
            times.push(run.seconds);
        }
        if bench.comparison.is_some() {
            continue;
        }
        times.sort_by(f64::total_cmp);
        let (count, longest) = (times.len(), *times.last().context("no games were found")?);
        let (share, goal) = (format!("{right} of {count}"), target("85%", 100 * right >= 85 * count));
        totals.row(&[&group, &share, &wrong, &goal, &time(times[count / 2]), &time(longest)]);
        wrong_in_all += wrong;
    }
    bench.print(format!("{games}\n{totals}"));
    ensure!(wrong_in_all == 0, "a wrong rule was offered");
    Ok(())
}
