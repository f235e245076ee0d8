//! `grundy play`.

mod dialogue;
mod prompt;

use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum};
use grundy_api::text::counted;
use grundy_engine::Error;

use crate::failure::{Outcome, Status};
use crate::options::{GameArgs, LimitArgs, StartArgs};

const EXAMPLES: &str = r#"Examples:
  grundy play nim --at 3 --at 5 --at 7
  grundy play examples/tic-tac-toe.py --at ......... --side second
  printf 'hint\n1\nundo\n' | grundy play digits-board --at '["43","12"]'"#;

pub const ABOUT: &str = "Play against the engine in the terminal";

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Play {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    starts: StartArgs,

    /// Which side you play
    #[arg(long, value_enum, default_value_t = Side::First)]
    side: Side,

    /// Which case of the input to play, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    case: usize,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Side {
    /// You move now
    First,
    /// The engine moves now
    Second,
    /// You make every move
    Both,
    /// The engine plays itself
    Neither,
}

impl Play {
    pub fn run(self) -> Outcome {
        if self.starts.reads_stdin() && io::stdin().is_terminal() {
            let error =
                Error::invalid("there is no position to play").with_hint("give one with --at, or an input file");
            return Err(error.into());
        }
        let (mut session, starts, budget) = self.starts.load(&self.game, &self.limits)?;
        let start = self.case.checked_sub(1).and_then(|index| starts.get(index)).ok_or_else(|| {
            Error::invalid(format!("there is no case {}: the input has {}", self.case, counted(starts.len(), "case")))
        })?;
        let side = match self.side {
            Side::First => grundy_api::Side::First,
            Side::Second => grundy_api::Side::Second,
            Side::Both => grundy_api::Side::Both,
            Side::Neither => grundy_api::Side::Neither,
        };
        let mut prompt = prompt::Prompt::new(self.starts.reads_stdin());
        dialogue::Dialogue::new(session.game(&budget)?, start.clone(), side, self.limits).run(&mut prompt)?;
        Ok(Status::Done)
    }
}
