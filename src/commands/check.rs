//! `grundy check`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint, value_parser};
use grundy_api::questions::{CheckSolution, Seconds};
use grundy_api::text::{counted, escape_controls, shorten};
use grundy_engine::{CheckOptions, CheckReport, Counterexample, MAX_INPUTS};

use super::seeds::{SeedArgs, inputs_of_sizes, outcomes};
use crate::failure::{Outcome, Status};
use crate::options::{GameArgs, LimitArgs, parse_seconds};
use crate::output::{Destination, json_line};
use crate::progress::with_progress;
use crate::signals::cancelled_by_signals;

const EXAMPLES: &str = "Examples:
  grundy check soldiers -- python3 solution.py
  grundy check digits-board --save failing.txt -- ./a.out
  grundy check examples/wythoff.py --size 10 --ignore-case -- java Main

Exit codes: 0 the command agrees on every input tried; 1 it fails on the input shown.";

const LINES_SHOWN: usize = 120;
const COLUMNS_SHOWN: usize = 200;

pub const ABOUT: &str = "Find a small input on which a solution is wrong";

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    game: GameArgs,

    /// The solution and its arguments. It runs without a shell
    #[arg(last = true, required = true, value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = CheckOptions::default().cases, value_parser = value_parser!(u64).range(1..=MAX_INPUTS))]
    cases: u64,

    #[command(flatten)]
    inputs: SeedArgs,

    /// How long one run may take [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Let `first` pass for `First`
    #[arg(long)]
    ignore_case: bool,

    /// Accept the answer for any best move, where the judge's words name one
    #[arg(long)]
    any_best_move: bool,

    /// How long to shrink a failing input [default: 5, and up to 30 for a slow command]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    shrink_time: Option<Duration>,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Check {
    pub fn run(self) -> Outcome {
        let own_files = self.command.iter().map(Path::new).chain([Path::new(&self.game.game)]);
        let destination = self.save.clone().map(|path| Destination::new(Some(path), own_files)).transpose()?;
        let budget = self.limits.budget()?;
        let mut session = self.game.load(&budget)?;
        let report =
            cancelled_by_signals(&budget, || with_progress(&budget, || session.ask(self.question(), &budget)))?;

        // Neither the file nor the report is lost because the other cannot be written.
        let saved = match (&destination, &report.counterexample) {
            (Some(destination), Some(found)) => destination.write(found.input.as_bytes()),
            _ => Ok(()),
        };
        let out = &mut io::stdout().lock();
        let printed = if self.json { json_line(out, &report) } else { self.print(out, &report) };
        saved?;
        match printed {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
            _ if report.counterexample.is_some() => Ok(Status::Negative),
            _ => Ok(Status::Done),
        }
    }

    fn question(&self) -> CheckSolution {
        let inputs = self.inputs.options();
        CheckSolution {
            command: self.command.clone(),
            cases: Some(self.cases),
            size: inputs.size,
            seed: inputs.seed,
            timeout: self.timeout.map(Seconds),
            ignore_case: Some(self.ignore_case),
            any_best_move: Some(self.any_best_move),
            shrink_time: self.shrink_time.map(Seconds),
        }
    }

    fn print(&self, out: &mut impl Write, report: &CheckReport) -> io::Result<()> {
        let mut notes = self.inputs.notes(&report.coverage);
        if let Some(found) = &report.counterexample {
            writeln!(out, "{}: {}", report.verdict.name(), found.reason)?;
            print_counterexample(out, found)?;
            writeln!(out, "\nFound at input {}{}.", report.cases, shrinking(found))?;
            notes.extend(found.notes.iter().cloned());
        } else {
            writeln!(out, "agrees on {}", inputs_of_sizes(report.cases, &report.coverage))?;
            writeln!(out, "{}\nOther inputs may still fail.", outcomes(&report.coverage))?;
        }
        writeln!(out, "Repeat this run with --seed {} and the same options.", report.seed)?;
        notes.iter().try_for_each(|note| writeln!(out, "note: {}", escape_controls(note)))
    }
}

fn shrinking(found: &Counterexample) -> String {
    let (from, to) = (found.shrinking.from_bytes, found.input.len());
    let change = if to < from { format!(", and shrunk from {from} to {}", counted(to, "byte")) } else { String::new() };
    let end = if found.shrinking.finished { "" } else { "; the time for shrinking ran out (see --shrink-time)" };
    format!("{change}{end}")
}

fn print_counterexample(out: &mut impl Write, found: &Counterexample) -> io::Result<()> {
    if !print_section(out, "Input", &found.input)? {
        writeln!(out, "    (--save FILE keeps all of it)")?;
    }
    print_section(out, "Expected", &found.expected)?;
    print_section(out, "Got", &found.got)?;
    if !found.stderr.trim().is_empty() {
        print_section(out, "Standard error", &found.stderr)?;
    }
    let Some(explanation) = &found.explanation else { return Ok(()) };
    let case = match found.positions {
        1 => String::new(),
        _ => format!(" in case {}", found.explained_case + 1),
    };
    print_section(out, &format!("Why the expected answer is right{case}"), &explanation.to_string()).map(drop)
}

/// Prints the start and the end of `text`, made safe for a terminal. Tells whether that was all of it.
fn print_section(out: &mut impl Write, title: &str, text: &str) -> io::Result<bool> {
    writeln!(out, "\n{title}:")?;
    let lines: Vec<&str> = if text.trim().is_empty() { vec!["(nothing)"] } else { text.lines().collect() };
    let left_out = LINES_SHOWN / 2..lines.len().saturating_sub(LINES_SHOWN / 2);
    let mut is_whole = left_out.is_empty();
    for (index, line) in lines.into_iter().enumerate() {
        if !left_out.contains(&index) {
            let shown = shorten(line, COLUMNS_SHOWN);
            is_whole &= shown == line;
            writeln!(out, "{}", format!("    {}", escape_controls(&shown.replace('\t', "    "))).trim_end())?;
        } else if index == left_out.start {
            writeln!(out, "    [{} left out]", counted(left_out.len(), "line"))?;
        }
    }
    Ok(is_whole)
}
