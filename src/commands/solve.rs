//! `grundy solve`.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use grundy_api::text::escape_controls;
use grundy_api::{HeldOutput, Session, questions};
use grundy_engine::{Basis, Budget, ErrorKind, Game, MoveResult, Need, Result, Start};

use crate::failure::{Failure, Outcome, Status};
use crate::options::{CheckpointArg, GameArgs, Input, LimitArgs, StartArgs};
use crate::output::Destination;
use crate::progress::with_progress;

const EXAMPLES: &str = r#"Examples:
  grundy solve digits-board input.txt
  grundy solve digits-board --at '["43","12"]' --explain
  grundy solve soldiers --at '["G--R","R-G-"]' --set K=2 --json
  grundy solve examples/benches.py --at 1000000000000 --formula
  grundy solve nim --at 3 --at 5 --misere
  grundy solve examples/chomp.py --at 9,9,9,9,9,9 --need move --json"#;

pub const ABOUT: &str = "Say who wins a position, or each case of a judge's input";

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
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

    /// How much to find; with less than all, the search prunes [default: all with --json, else what the text needs]
    #[arg(long, value_name = "WHAT", value_parser = needs())]
    need: Option<Need>,

    /// Also list every legal move, and whether it wins, loses or draws
    #[arg(long)]
    all_moves: bool,

    /// Answer cases too large to search by the rule that `guess` finds, and say how sure that is
    #[arg(long)]
    formula: bool,

    /// Write the answers to this file [default: $OUTPUT_PATH if set, else standard output]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    #[command(flatten)]
    checkpoint: CheckpointArg,

    #[command(flatten)]
    limits: LimitArgs,
}

fn needs() -> impl TypedValueParser<Value = Need> {
    PossibleValuesParser::new(["winner", "move", "value", "all"]).try_map(|name| name.parse::<Need>())
}

impl Solve {
    pub fn run(self) -> Outcome {
        let judges_path = || std::env::var_os("OUTPUT_PATH").filter(|path| !path.is_empty()).map(PathBuf::from);
        let inputs = self.starts.file().map(PathBuf::as_path).into_iter().chain(self.game.rule_file());
        let inputs = inputs.chain(self.checkpoint.checkpoint.as_deref());
        let destination = Destination::new(self.output.clone().or_else(judges_path), inputs)?;
        let (mut session, input, budget) = self.starts.open(&self.game, &self.limits)?;
        // Nothing is printed before the last case is solved, so an error leaves no half answer.
        let mut out = HeldOutput::new(&budget);
        let starts = self.read(input, session.game(&budget)?, &mut out, &budget)?;
        if starts.is_empty() && out.bytes().is_empty() {
            // Nobody is left to tell if standard error is closed.
            let _ = writeln!(std::io::stderr(), "note: the input has no cases, so there is no answer");
        }
        self.checkpoint.attach(&mut session, &budget)?;
        let basis = with_progress(&budget, || match (self.formula, self.is_detailed()) {
            (true, _) => self.answer_by_formula(session.game(&budget)?, &starts, &mut out, &budget).map(Some),
            (_, true) => self.answer_in_detail(&mut session, &starts, &mut out, &budget).map(|()| None),
            _ => Ok(self.answer(session.game(&budget)?, &starts, &mut out, &budget).map(|()| None)?),
        });
        let basis = basis.map_err(|failure| self.suggesting_formula(failure))?;
        destination.write(out.bytes())?;
        let _ = basis.map(|basis| writeln!(std::io::stderr(), "{basis}"));
        Ok(Status::Done)
    }

    fn suggesting_formula(&self, failure: Failure) -> Failure {
        match failure {
            Failure::Engine(error) if !self.formula && error.remedy().is_some() && error.kind() == ErrorKind::Limit => {
                Failure::WithAnotherWay(error, "or try --formula, which answers by a guessed rule")
            }
            failure => failure,
        }
    }

    fn is_detailed(&self) -> bool {
        self.explain || self.all_moves
    }

    /// The cases, less any that were answered on the way.
    fn read(&self, input: Input, game: &mut Game, out: &mut HeldOutput, budget: &Budget) -> Result<Vec<Start>> {
        match input {
            Input::At(start) => Ok(vec![start]),
            Input::Text(source, player) if self.is_detailed() || self.formula => {
                game.read_shared(&source, player, budget)
            }
            Input::Text(source, player) => {
                game.read_answering(&source, player, budget, |game, starts| self.answer(game, starts, out, budget))
            }
        }
    }

    /// A line for each case.
    fn answer(&self, game: &mut Game, starts: &[Start], out: &mut HeldOutput, budget: &Budget) -> Result<()> {
        if self.json {
            return game.solve_each(starts, self.need.unwrap_or(Need::All), budget, |answer| out.push_answer(&answer));
        }
        let verdicts = match self.need {
            Some(need) => game.judge_for(starts, need, budget)?,
            None => game.judge(starts, budget)?,
        };
        verdicts.iter().try_for_each(|verdict| out.push_line(verdict))
    }

    fn question(&self, start: Start, judges_need: Need) -> questions::Solve {
        let need = self.need.or(Some(if self.json { Need::All } else { judges_need }));
        questions::Solve { need, all_moves: Some(self.all_moves), ..questions::Solve::new(start, self.explain) }
    }

    fn answer_in_detail(
        &self,
        session: &mut Session,
        starts: &[Start],
        out: &mut HeldOutput,
        budget: &Budget,
    ) -> Outcome<()> {
        let judges_need = session.game(budget)?.judges_need();
        for (index, start) in starts.iter().enumerate() {
            let solved = session.ask(self.question(start.clone(), judges_need), budget)?;
            self.write_case(out, (starts, index), &solved, || {
                session.game(budget)?.verdict(start, &solved.answer, index, budget)
            })?;
        }
        Ok(())
    }

    /// Gives the lines that say what the answers rest on.
    fn answer_by_formula(
        &self,
        game: &mut Game,
        starts: &[Start],
        out: &mut HeldOutput,
        budget: &Budget,
    ) -> Outcome<String> {
        let question = self.question(Start::default(), game.judges_need());
        let game = game.by_formula(starts)?;
        let mut game = if self.json { game } else { game.for_the_judge() };
        if self.json || self.is_detailed() {
            for (index, start) in starts.iter().enumerate() {
                let solved = question.by_formula(&mut game, start, budget)?;
                self.write_case(out, (starts, index), &solved, || game.verdict(start, &solved.answer, index, budget))?;
            }
        } else {
            game.judge(starts, self.need, budget)?.iter().try_for_each(|verdict| out.push_line(verdict))?;
        }
        let basis = match game.basis() {
            Basis::Exact => "exact, by search alone",
            Basis::Proved => "proved, by a rule with a proof",
            _ => "fits, by a rule that is not proved, and may be wrong beyond where it was tried",
        };
        let rules = game
            .rules()
            .into_iter()
            .map(|rule| format!("\n  {}\n  It {}.", escape_controls(&rule.text), escape_controls(&rule.standing())));
        Ok(format!("basis: {basis}{}", rules.collect::<String>()))
    }

    fn write_case(
        &self,
        out: &mut HeldOutput,
        (starts, index): (&[Start], usize),
        solved: &questions::Solved,
        verdict: impl FnOnce() -> Result<String>,
    ) -> Outcome<()> {
        if self.json {
            return Ok(out.push_json(solved)?);
        }
        let (verdict, gap) = (verdict()?, if index > 0 { "\n" } else { "" });
        let heading = if starts.len() > 1 { format!("Case {}: ", index + 1) } else { String::new() };
        writeln!(out, "{gap}{heading}{verdict}")?;
        solved.explanation.iter().try_for_each(|explanation| write!(out, "\n{explanation}"))?;
        Ok(solved.moves.iter().try_for_each(|moves| write_moves(out, moves, starts[index].parts.len()))?)
    }
}

/// A line for each move: its result, its score if it has one, and its text.
fn write_moves(out: &mut impl Write, moves: &[MoveResult], parts: usize) -> std::io::Result<()> {
    writeln!(out, "{}", if moves.is_empty() { "\nThere is no legal move." } else { "" })?;
    moves.iter().try_for_each(|MoveResult { played, result, score, .. }| {
        let score = score.map_or(String::new(), |score| format!("{score:>+4}  "));
        let place = if parts > 1 { format!("part {}: ", played.part + 1) } else { String::new() };
        let again = if played.again { " (moves again)" } else { "" };
        writeln!(out, "{:<4}  {score}{place}{}{again}", result.name(), escape_controls(&played.text))
    })
}
