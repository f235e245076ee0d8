//! `grundy prove`.

use std::io::{self, Write};

use clap::{Args, ValueHint};
use grundy_api::questions::ProveClaim;
use grundy_engine::{Point, ProofVerdict};

use crate::failure::{Outcome, Status};
use crate::options::{GameArgs, LimitArgs, PlayerArg};
use crate::output::json_line;
use crate::progress::with_progress;

const EXAMPLES: &str = "Examples:
  grundy prove examples/stick-game.py examples/claims/stick-game.py
  grundy prove examples/wythoff.py examples/claims/wythoff.py --json
  grundy prove game.py claim.py --from 1,1 --to 1000,1000";

pub const ABOUT: &str = "Prove a formula for every position, or find one where it fails";

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Prove {
    #[command(flatten)]
    game: GameArgs,

    /// A Python file that defines `second_wins(position)`, `grundy(position)` or both
    #[arg(value_hint = ValueHint::FilePath)]
    claim: String,

    /// The first position that the claim is about [default: 0 for every number]
    #[arg(long, value_name = "A[,B]", allow_hyphen_values = true)]
    from: Option<Point>,

    /// The last position that the claim is about [default: 2^60 - 1 for every number]
    #[arg(long, value_name = "A[,B]", allow_hyphen_values = true)]
    to: Option<Point>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    mover: PlayerArg,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Prove {
    pub fn run(self) -> Outcome {
        let budget = self.limits.budget()?;
        let mut session = self.game.load(&budget)?;
        let (from, to, player) = (self.from.map(Into::into), self.to.map(Into::into), Some(self.mover.player));
        let question = ProveClaim { from, to, player, ..ProveClaim::in_file(&self.claim)? };
        let proof = with_progress(&budget, || session.ask(question, &budget))?;
        let (verdict, status) = match proof.verdict {
            ProofVerdict::Proved => ("proved", Status::Done),
            ProofVerdict::Refuted => ("refuted", Status::Negative),
            ProofVerdict::Unknown => ("unknown", Status::Negative),
        };
        let out = &mut io::stdout().lock();
        if self.json {
            json_line(out, &proof)?
        } else {
            writeln!(out, "{verdict}: {}", proof.reason)?
        }
        Ok(status)
    }
}
