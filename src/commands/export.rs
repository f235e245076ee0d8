//! `grundy export`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint};
use grundy_api::questions::{ExportProgram, Seconds};
use grundy_api::text::counted;
use grundy_engine::{Basis, Export, ExportMethod, Language, MAX_INPUTS};

use crate::failure::{Outcome, Status};
use crate::input;
use crate::options::{GameArgs, LimitArgs, PlayerArg, parse_seconds};
use crate::output::{Destination, json_line};
use crate::progress::with_progress;

const EXAMPLES: &str = "Examples:
  grundy export examples/benches.py --lang cpp --output benches.cpp
  grundy export digits-board --lang python --input examples/digits-board.txt
  grundy export game.py --lang cpp --method search --json";

pub const ABOUT: &str = "Write a program that answers the judge's input, and check it";

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Lang {
    /// C++17
    #[value(alias = "c++")]
    Cpp,
    /// Python 3.8
    #[value(alias = "py")]
    Python,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Method {
    /// A rule that is proved
    Proved,
    /// The search, however long it takes
    Search,
    /// The surest rule, even if it only fits
    Rule,
}

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct ExportCommand {
    #[command(flatten)]
    game: GameArgs,

    /// The program's language
    #[arg(long)]
    lang: Lang,

    /// Write the program to this file [default: standard output]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Use this method [default: a proved rule; else the search, if it is quick enough; else a rule that fits]
    #[arg(long)]
    method: Option<Method>,

    /// A judge's input, which the method must be quick enough for, and the program is timed on
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    input: Option<PathBuf>,

    /// On how many made-up inputs to check the program
    #[arg(long, value_name = "N", default_value = "200", value_parser = clap::value_parser!(u64).range(..=MAX_INPUTS))]
    checks: u64,

    /// How long it may take on one of them; a slower run ends the check [default: 3]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Print one JSON object, with the program under `source`
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    mover: PlayerArg,

    #[command(flatten)]
    limits: LimitArgs,
}

impl ExportCommand {
    pub fn run(self) -> Outcome {
        let destination =
            Destination::new(self.output.clone(), self.input.as_deref().into_iter().chain(self.game.rule_file()))?;
        let budget = self.limits.budget()?;
        let mut session = self.game.load(&budget)?;
        let file = self.input.as_ref().map(|path| Some(path).filter(|path| path.as_os_str() != "-"));
        let input = file.map(|path| input::read(path, &budget)).transpose()?;
        let question = ExportProgram {
            lang: match self.lang {
                Lang::Cpp => Language::Cpp,
                Lang::Python => Language::Python,
            },
            method: self.method.map(|method| match method {
                Method::Proved => ExportMethod::Proved,
                Method::Search => ExportMethod::Search,
                Method::Rule => ExportMethod::Rule,
            }),
            player: Some(self.mover.player),
            input: input.as_ref().map(|input| input.text().to_owned()),
            checks: Some(self.checks),
            timeout: self.timeout.map(Seconds),
            input_name: input.map(|input| input.name().to_owned()),
        };
        let export = with_progress(&budget, || session.ask(question, &budget))?;
        if !self.json || self.output.as_ref().is_some_and(|path| path.as_os_str() != "-") {
            destination.write(export.source.as_bytes())?;
        }
        if self.json {
            json_line(&mut io::stdout().lock(), &export)?;
        }
        // Nobody is left to tell if standard error is closed.
        let _ = self.report(&export, &mut io::stderr().lock());
        Ok(Status::Done)
    }

    fn report(&self, export: &Export, out: &mut impl Write) -> io::Result<()> {
        if !self.json {
            let basis = match export.basis {
                Basis::Exact => "exact, by a method that needs no guess",
                Basis::Proved => "proved, by a rule with a proof",
                _ => "fits, by a rule that is not proved; the comment at the top has the evidence",
            };
            writeln!(out, "basis: {basis}\nchecked: {}", counted(export.checked, "input"))?;
            export.seconds.iter().try_for_each(|seconds| writeln!(out, "time: {seconds:.3} s on the input"))?;
        }
        export.notes.iter().try_for_each(|note| writeln!(out, "note: {note}"))
    }
}
