//! `grundy solve`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use grundy_api::{Session, questions};
use grundy_engine::{Budget, Start};

use crate::failure::{Outcome, Status};
use crate::options::{CheckpointArg, GameArgs, LimitArgs, StartArgs};
use crate::output::{Destination, json_line};
use crate::progress::with_progress;

const EXAMPLES: &str = r#"Examples:
  grundy solve digits-board input.txt
  grundy solve digits-board --at '["43","12"]' --explain
  grundy solve soldiers --at '["G--R","R-G-"]' --set K=2 --json
  grundy solve nim --at 3 --at 5 --misere"#;

/// Say who wins a position, or each case of a judge's input
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    starts: StartArgs,

    /// Show why, and a best move
    #[arg(long)]
    explain: bool,

    /// Print one JSON object a case, with the value and a best move
    #[arg(long)]
    json: bool,

    /// Write the answers to this file [default: $OUTPUT_PATH if set, else standard output]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    #[command(flatten)]
    checkpoint: CheckpointArg,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let judges_path = || std::env::var_os("OUTPUT_PATH").filter(|path| !path.is_empty()).map(PathBuf::from);
        let inputs = self.starts.file().map(PathBuf::as_path).into_iter().chain(self.game.rule_file());
        let inputs = inputs.chain(self.checkpoint.checkpoint.as_deref());
        let destination = Destination::new(self.output.clone().or_else(judges_path), inputs)?;
        let (mut session, starts, budget) = self.starts.load(&self.game, &self.limits)?;
        self.checkpoint.attach(&mut session, &budget)?;
        destination.write(&with_progress(&budget, || self.answers(&mut session, &starts, &budget))?)?;
        Ok(Status::Done)
    }

    /// The whole output. Nothing is printed before the last case is solved, so an error leaves no half answer.
    fn answers(&self, session: &mut Session, starts: &[Start], budget: &Budget) -> Outcome<Vec<u8>> {
        let mut out = Vec::new();
        if self.explain {
            for (index, start) in starts.iter().enumerate() {
                let solved = session.ask(questions::Solve::new(start.clone(), true), budget)?;
                if self.json {
                    json_line(&mut out, &solved)?;
                    continue;
                }
                let verdict = session.game(budget)?.verdict(start, &solved.answer, index, budget)?;
                let gap = if index > 0 { "\n" } else { "" };
                let heading = if starts.len() > 1 { format!("Case {}: ", index + 1) } else { String::new() };
                write!(out, "{gap}{heading}{verdict}\n\n{}", solved.explanation.unwrap_or_default())?;
            }
        } else if self.json {
            questions::Solve::all(starts, session, budget)?.try_for_each(|solved| json_line(&mut out, &solved))?;
        } else {
            session.game(budget)?.judge(starts, budget)?.iter().try_for_each(|verdict| writeln!(out, "{verdict}"))?;
        }
        Ok(out)
    }
}
