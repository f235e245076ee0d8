//! `grundy gen`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint, value_parser};
use grundy_api::files::Draft;
use grundy_engine::{Budget, Coverage, Error, Game, Generated, MAX_INPUTS, Result, Test};
use serde::Serialize;

use super::seeds::{SeedArgs, inputs_of_sizes, outcomes};
use crate::failure::{Outcome, Status};
use crate::options::{GameArgs, LimitArgs};
use crate::output::{json_line, unwritable};
use crate::progress::with_progress;

const EXAMPLES: &str = "Examples:
  grundy gen soldiers --size 5 --seed 1
  grundy gen digits-board --out tests --count 30     pairs of NAME.in and NAME.out";

pub const ABOUT: &str = "Print a random input in the judge's format, or write a test set";

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Gen {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    inputs: SeedArgs,

    /// Write inputs and answers to this folder, from the smallest size to the largest
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,

    /// How many tests to write
    #[arg(long, value_name = "N", default_value_t = 20, requires = "out", value_parser = value_parser!(u64).range(1..=MAX_INPUTS))]
    count: u64,

    /// Replace files of the same names
    #[arg(long, requires = "out")]
    force: bool,

    /// Print one JSON object, with the input, its answers and the seed
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Seeded<T> {
    #[serde(flatten)]
    content: T,
    seed: u64,
}

#[derive(Serialize)]
struct TestSet<'a> {
    count: u64,
    #[serde(flatten)]
    coverage: &'a Coverage,
}

impl Gen {
    pub fn run(self) -> Outcome {
        let budget = self.limits.budget()?;
        let mut session = self.game.load(&budget)?;
        let game = session.game(&budget)?;
        let generated = match &self.out {
            Some(folder) => self.write_set(game, folder, &budget)?,
            None => self.print_one(game, &budget)?,
        };
        let mut notes = self.inputs.notes(&generated.coverage);
        if self.inputs.seed.is_none() && self.out.is_none() && !self.json {
            notes.push(format!("--seed {} gives this input again", generated.seed));
        }
        for note in notes {
            // Nobody is left to tell if standard error is closed.
            let _ = writeln!(io::stderr(), "note: {note}");
        }
        Ok(Status::Done)
    }

    fn print_one(&self, game: &mut Game, budget: &Budget) -> Outcome<Generated> {
        let (test, generated) = with_progress(budget, || game.generate(&self.inputs.options(), budget))?;
        match self.json {
            true => json_line(&mut io::stdout(), &Seeded { content: test, seed: generated.seed })?,
            false => io::stdout().write_all(test.input.as_bytes())?,
        }
        Ok(generated)
    }

    fn write_set(&self, game: &mut Game, folder: &Path, budget: &Budget) -> Outcome<Generated> {
        let digits = self.count.to_string().len().max(3);
        let pair = |number: u64| ["in", "out"].map(|ending| folder.join(format!("{number:0digits$}.{ending}")));
        if let Some(taken) = (1..=self.count).flat_map(pair).find(|path| !self.force && path.symlink_metadata().is_ok())
        {
            let error = Error::invalid(format!("{} exists, so nothing was written", taken.display()));
            return Err(error.with_hint("name another folder, or replace the files with --force").into());
        }
        let mut number = 0;
        let write = |test: Test| {
            number += 1;
            fs::create_dir_all(folder).map_err(|cause| unwritable(folder, cause))?;
            self.write_pair(&pair(number), [&test.input, &test.expected])
        };
        let generated = with_progress(budget, || game.generate_set(&self.inputs.options(), self.count, budget, write))?;
        let Generated { seed, coverage, .. } = &generated;
        if self.json {
            json_line(&mut io::stdout(), &Seeded { content: TestSet { count: self.count, coverage }, seed: *seed })?;
        } else {
            let (inputs, folder) = (inputs_of_sizes(self.count, coverage), folder.display());
            writeln!(
                io::stdout(),
                "Wrote {inputs} to {folder}, with answers, from --seed {seed}.\n{}",
                outcomes(coverage)
            )?;
        }
        Ok(generated)
    }

    /// Both are ready before either is replaced, so that a failure leaves no new input beside an old answer.
    fn write_pair(&self, paths: &[PathBuf; 2], texts: [&str; 2]) -> Result<()> {
        let draft = |(path, text): (&PathBuf, &str)| {
            Draft::for_path(path, |file| file.write_all(text.as_bytes())).map_err(|cause| unwritable(path, cause))
        };
        let drafts: Vec<_> = paths.iter().zip(texts).map(draft).collect::<Result<_>>()?;
        let place = if self.force { Draft::replace } else { Draft::place };
        paths
            .iter()
            .zip(drafts)
            .try_for_each(|(path, draft)| place(draft).map(drop).map_err(|why| unwritable(path, why)))
    }
}
