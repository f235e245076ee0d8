//! `grundy value` and `grundy calc`, which print alike.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use grundy_api::HeldOutput;
use grundy_api::questions::{Calc, FindValue, Valued};
use grundy_engine::{Error, Evaluation, Plot};

use crate::failure::{Outcome, Status};
use crate::input;
use crate::options::{GameArgs, LimitArgs, StartArgs};
use crate::picture::Picture;
use crate::progress::with_progress;

const EXAMPLES: &str = r#"Examples:
  grundy value examples/toads-and-frogs.py --at TTT..FFF
  grundy value examples/domineering.py --at '["...","..."]' --explain
  grundy value examples/cutcake.py --at 4,7 --at 3,2 --plot sum.svg"#;

const CALC_EXAMPLES: &str = "Examples:
  grundy calc '{2|-1/2} + ^*'
  grundy calc '{0||0|-1} - 3.^' --json
  grundy calc '-1/2 + +-1'";

pub const ABOUT: &str = "Give a position's canonical form, outcome, stops, mean and temperature";
pub const CALC_ABOUT: &str = "Work out an expression of game values, such as {2|-1/2} + ^*";
pub const TOO_LONG: &str = "(too long to write out)";

#[derive(Args, Debug)]
struct Showing {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Draw the thermograph into a .svg or .png file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
}

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Value {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    starts: StartArgs,

    /// Show each side's options, and why the dominated and reversible ones go
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    showing: Showing,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Args, Debug)]
#[command(about = CALC_ABOUT, after_help = CALC_EXAMPLES)]
pub struct Calculate {
    /// Numbers, *n, ^, v, +-x and {A, B | C}, with +, -, multiples such as 3.^ and brackets; - for standard input
    #[arg(allow_hyphen_values = true)]
    expression: String,

    #[command(flatten)]
    showing: Showing,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Value {
    pub fn run(self) -> Outcome {
        let picture =
            self.showing.picture(self.starts.file().map(PathBuf::as_path).into_iter().chain(self.game.rule_file()))?;
        let (mut session, starts, budget) = self.starts.load(&self.game, &self.limits)?;
        if picture.is_some() && starts.len() != 1 {
            return Err(Error::invalid(format!("--plot draws one case, and the input has {}", starts.len())).into());
        }
        let mut out = HeldOutput::new(&budget);
        for (index, start) in starts.iter().enumerate() {
            let question = FindValue { at: start.clone().into(), explain: Some(self.explain) };
            let valued = with_progress(&budget, || session.ask(question, &budget))?;
            if starts.len() > 1 && !self.showing.json {
                writeln!(out, "{}Case {}:", if index > 0 { "\n" } else { "" }, index + 1)?;
            }
            self.showing.show(&valued, picture.as_ref(), &mut out)?;
        }
        io::stdout().write_all(out.bytes())?;
        Ok(Status::Done)
    }
}

impl Calculate {
    pub fn run(self) -> Outcome {
        let picture = self.showing.picture([])?;
        let expression = match self.expression.as_str() {
            "-" => input::read(None, &self.limits.budget()?)?.text().to_owned(),
            _ => self.expression,
        };
        let budget = self.limits.budget()?;
        let valued = with_progress(&budget, || Calc { expression }.answer(&budget))?;
        self.showing.show(&valued, picture.as_ref(), &mut io::stdout().lock())?;
        Ok(Status::Done)
    }
}

impl Showing {
    fn picture<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome<Option<Picture>> {
        Ok(self.plot.as_ref().map(|path| Picture::new(path, inputs)).transpose()?)
    }

    fn show(&self, valued: &Valued, picture: Option<&Picture>, out: &mut impl Write) -> Outcome<()> {
        let Evaluation { value, outcome, temperature, mean, left_stop, right_stop, .. } = &valued.evaluation;
        let value = value.as_deref().unwrap_or(TOO_LONG);
        picture.map_or(Ok(()), |picture| picture.write(&Plot::of_thermograph(&valued.thermograph, value)))?;
        if self.json {
            return Ok(crate::output::json_line(out, valued)?);
        }
        writeln!(out, "value        {value}")?;
        writeln!(out, "outcome      {}: {}", outcome.letter(), outcome.meaning())?;
        writeln!(out, "stops        {left_stop} if Left starts, {right_stop} if Right does")?;
        writeln!(out, "mean         {mean}\ntemperature  {temperature}")?;
        Ok(valued.explanation.iter().try_for_each(|explanation| write!(out, "\n{explanation}"))?)
    }
}
