//! `grundy guess`.

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use grundy_api::questions::{FindRule, Seconds, WordedClues};
use grundy_api::text::{escape_controls, joined};
use grundy_engine::{GuessOptions, Point, Rule, RuleStatus};

use crate::failure::{Outcome, Status};
use crate::options::{GameArgs, LimitArgs, PlayerArg, parse_seconds};
use crate::output::json_line;
use crate::progress::with_progress;

const EXAMPLES: &str = "Examples:
  grundy guess examples/wythoff.py
  grundy guess examples/chessboard-game.py --from 1,1 --to 15,15
  grundy guess octal:0.77 --json";

pub const ABOUT: &str = "Find the formula behind a game, as a sentence and as Python and C++";

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Guess {
    #[command(flatten)]
    game: GameArgs,

    /// The first position that the rule is about [default with --to: 0 or 0,0]
    #[arg(long, value_name = "A[,B]", allow_hyphen_values = true)]
    from: Option<Point>,

    /// The last position that the rule is about [default: no end]
    #[arg(long, value_name = "A[,B]", allow_hyphen_values = true)]
    to: Option<Point>,

    /// The seed of the random positions
    #[arg(long, value_name = "N", default_value_t = GuessOptions::default().seed)]
    seed: u64,

    /// How long to spend on solving positions [default: 2, or 4 with --to]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    solve_time: Option<Duration>,

    /// Print one JSON object a rule
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    mover: PlayerArg,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Guess {
    pub fn run(self) -> Outcome {
        let question = FindRule {
            from: self.from.map(Into::into),
            to: self.to.map(Into::into),
            player: Some(self.mover.player),
            seed: Some(self.seed),
            solve_time: self.solve_time.map(Seconds),
        };
        let budget = self.limits.budget()?;
        let mut session = self.game.load(&budget)?;
        let guess = with_progress(&budget, || session.ask(question, &budget))?;

        let out = &mut io::stdout().lock();
        if self.json {
            guess.rules.iter().try_for_each(|rule| json_line(out, rule))?;
            // Every line of JSON is a rule, so the rest counts as a message.
            let _ = print_remarks(&mut io::stderr(), guess.clues.as_ref(), &guess.notes);
        } else {
            print_rules(out, &guess.rules)?;
            if !guess.rules.is_empty() && !guess.notes.is_empty() {
                writeln!(out)?;
            }
            print_remarks(out, guess.clues.as_ref(), &guess.notes)?;
        }
        Ok(if guess.rules.is_empty() { Status::Negative } else { Status::Done })
    }
}

/// The sentences come first, so that they share a screen.
fn print_rules(out: &mut impl Write, rules: &[Rule]) -> io::Result<()> {
    let sentences = rules.iter().map(|rule| {
        let status = if rule.status == RuleStatus::Proved { "proved" } else { "fits" };
        format!("{}\n  {status} {}\n", rule.text, rule.evidence)
    });
    let python = rules.iter().map(|rule| format!("# Python: {}\n{}", rule.about.name(), rule.python));
    let cpp = rules.iter().map(|rule| format!("// C++: {}\n{}", rule.about.name(), rule.cpp));
    write!(out, "{}", joined(sentences.chain(python).chain(cpp), "\n"))
}

fn print_remarks(out: &mut impl Write, clues: Option<&WordedClues>, notes: &[String]) -> io::Result<()> {
    if let Some(clues) = clues {
        writeln!(out, "{}", clues.text)?;
        if !notes.is_empty() {
            writeln!(out)?;
        }
    }
    notes.iter().try_for_each(|note| writeln!(out, "note: {}", escape_controls(note)))
}
