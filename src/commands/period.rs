//! `grundy period`.

use std::io::{self, Write};

use clap::Args;
use grundy_api::questions::FindPeriod;
use grundy_api::text::{counted, joined};
use grundy_engine::ErrorKind;

use crate::failure::{Outcome, Status};
use crate::options::{CheckpointArg, GameArgs, LimitArgs};
use crate::output::json_line;
use crate::progress::with_progress;

const EXAMPLES: &str = "Examples:
  grundy period octal:0.77
  grundy period subtraction:2,5,7 --json
  grundy period octal:0.6 --to 100000000 --checkpoint officers.ckpt";

/// The longest lists printed for people.
const MOST_VALUES: usize = 200;
const MOST_EXCEPTIONS: usize = 60;

pub const ABOUT: &str = "Find and prove the period of a heap game's Grundy values";

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Period {
    #[command(flatten)]
    game: GameArgs,

    /// The last heap to compute [default: go on until a proof or a limit]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_heap)]
    to: Option<u64>,

    #[command(flatten)]
    checkpoint: CheckpointArg,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

fn parse_heap(text: &str) -> Result<u64, &'static str> {
    match text.parse() {
        Ok(grundy_engine::Point::Single(heap)) if heap >= 0 => Ok(heap.unsigned_abs()),
        _ => Err("expected a heap: a whole number from 0 to 2^63 - 1"),
    }
}

impl Period {
    pub fn run(self) -> Outcome {
        let budget = self.limits.budget()?;
        let mut session = self.game.load(&budget)?;
        self.checkpoint.attach(&mut session, &budget)?;
        let (found, limit) = match with_progress(&budget, || session.ask(FindPeriod { to: self.to }, &budget)) {
            Err(limit) if limit.kind() == ErrorKind::Limit => {
                (grundy_engine::Period::unproved(session.game(&budget)?.heaps_computed()), Some(limit))
            }
            found => (found?, None),
        };
        let out = &mut io::stdout().lock();
        if self.json { json_line(out, &found) } else { print(out, &found) }?;
        match limit {
            Some(limit) => Err(limit.into()),
            None => Ok(if found.proved { Status::Done } else { Status::Negative }),
        }
    }
}

fn print(out: &mut impl Write, found: &grundy_engine::Period) -> io::Result<()> {
    let heaps = counted(found.computed, "heap");
    let (Some(preperiod), Some(period)) = (found.preperiod, found.period) else {
        return writeln!(out, "No period is proved by the first {heaps}.");
    };
    writeln!(out, "period     {period}\npreperiod  {preperiod}\nproved     from the first {heaps}")?;
    match &found.periodic_part {
        Some(values) if values.len() <= MOST_VALUES => {
            writeln!(out, "\nG(n) for n >= {preperiod}, by n mod {period}:")?;
            let width = values.iter().map(|value| value.to_string().len()).fold(0, usize::max);
            for line in values.chunks(20) {
                writeln!(out, "  {}", joined(line.iter().map(|value| format!("{value:>width$}")), " "))?;
            }
        }
        _ => {
            writeln!(out, "\n`grundy table` shows one period with --from {preperiod} --to {}.", preperiod + period - 1)?
        }
    }
    match found.exceptions.as_deref() {
        Some([]) => Ok(()),
        Some(exceptions) if exceptions.len() <= MOST_EXCEPTIONS => {
            writeln!(
                out,
                "\nThe period holds for smaller heaps too, with {}:",
                counted(exceptions.len(), "exception")
            )?;
            exceptions.chunks(8).try_for_each(|line| {
                writeln!(out, "  {}", joined(line.iter().map(|(heap, value)| format!("G({heap})={value}")), " "))
            })
        }
        Some(exceptions) => writeln!(out, "\n{} smaller heaps are exceptions; --json lists them.", exceptions.len()),
        None => writeln!(out, "\nOver {} smaller heaps are exceptions.", grundy_engine::Period::MOST_LISTED),
    }
}
