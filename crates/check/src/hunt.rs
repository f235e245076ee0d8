//! A whole check: try inputs until one fails, shrink it, and say why it fails.

use std::ffi::OsString;
use std::time::Duration;

use grundy_budget::Metered;
use grundy_model::{Budget, ErrorKind, Game, Need, Player, Result, Source};
use grundy_text::{Note, Remedy};

use crate::command::{Failing, Pool};
use crate::compare::{Fault, FaultKind, first_difference};
use crate::inputs::{Input, InputSpec, Maker, grant};
use crate::options::{CheckOptions, require_count};
use crate::report::{CheckReport, Counterexample, Shrinking, Verdict};
use crate::shrink::shrink;

const TIME_TO_EXPLAIN: Duration = Duration::from_secs(5);

/// Runs `command`, a program and its arguments, on the game's inputs. None of its processes outlives the call.
pub fn check(
    game: &mut dyn Game,
    command: &[OsString],
    options: &CheckOptions,
    budget: &Budget,
) -> Result<CheckReport> {
    require_count(options.cases)?;
    let mut pool = Pool::new(command, options, budget)?;
    let (seed, progress) = (options.inputs.seed_or_new(), budget.progress("inputs", options.cases));
    let mut maker = Maker::new(game, seed, options.inputs.size, budget)?;

    let mut orders = InputSpec::for_a_check(options.cases, maker.largest_size()).enumerate();
    let next = || {
        let Some((number, order)) = orders.next() else { return Ok(None) };
        let input = match options.any_best_move || options.reading_for.is_some() {
            true => maker.input_as_judged(order, options, budget)?,
            false => maker.input(order, budget)?,
        };
        progress.advance(1);
        Ok(Some((number, input)))
    };
    let found = pool.first_failure(next, |_| true, budget).map_err(|error| match error.kind() {
        ErrorKind::Limit => error.with_note(format!("the command had agreed on {} of the inputs", pool.passed())),
        _ => error,
    })?;
    drop(progress);

    let cases = found.as_ref().map_or(options.cases, |failing| failing.number as u64 + 1);
    let coverage = maker.coverage(cases);
    let Some(first) = found else {
        return Ok(CheckReport { verdict: Verdict::Agrees, cases, seed, coverage, counterexample: None });
    };
    let (failing, shrinking) = shrink(game, &mut pool, first, options, budget);
    let verdict = failing.fault.kind.verdict();
    let counterexample = Some(describe(game, failing, shrinking, options, budget));
    // A failure is worth reporting after the time is up, but not after the caller has left.
    match budget.check() {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        _ => Ok(CheckReport { verdict, cases, seed, coverage, counterexample }),
    }
}

/// Like [`check`], for a program made from the game itself: the right answers are those for the cases that the game reads
/// from each input, whatever `sample` meant.
pub fn check_as_read(
    game: &mut dyn Game,
    command: &[OsString],
    (options, player): (&CheckOptions, Player),
    budget: &Budget,
) -> Result<CheckReport> {
    check(game, command, &CheckOptions { reading_for: Some(player), ..options.clone() }, budget)
}

fn describe(
    game: &mut dyn Game,
    failing: Failing,
    shrinking: Shrinking,
    options: &CheckOptions,
    budget: &Budget,
) -> Counterexample {
    let Failing { input, fault: Fault { kind, reason, case, got, stderr, mut notes, .. }, .. } = failing;
    let mut explanation = None;
    if let (Ok(budget), None) = (grant(budget, Some(TIME_TO_EXPLAIN)), options.reading_for) {
        explanation = game.explain(&input.cases[case].start, Need::Winner, &budget).ok();
        if kind == FaultKind::WrongWords
            && !options.any_best_move
            && let Ok(lenient) = input.clone().with_any_best_move(game, &budget)
            && first_difference(got.as_bytes(), &lenient.answers, &lenient.others, options.ignore_case).is_none()
        {
            notes.push(Note::with_remedy("the command gave another best move;", Remedy::AnyBestMove));
        }
        notes.extend(misread(game, &input, &budget).map(Note::from));
    }
    let (expected, positions, input) = (input.expected(), input.cases.len(), input.text);
    Counterexample {
        input,
        expected,
        got,
        stderr,
        reason,
        positions,
        explained_case: case,
        explanation,
        notes: Note::all_worded(&notes, |_| None),
        unworded_notes: notes,
        shrinking,
    }
}

/// A warning if the game's own reader does not get the expected answers from the input.
fn misread(game: &mut dyn Game, input: &Input, budget: &Budget) -> Option<String> {
    let starts = game.as_reader()?.read(&Source::new("the input", input.text.as_str()), Player::Zero, budget);
    let cause = match starts.and_then(|starts| game.judge(&starts, None, budget)) {
        Ok(answers) if answers != input.answers => "it gives other answers".to_owned(),
        Err(error) if error.kind() == ErrorKind::Invalid => error.message().to_owned(),
        _ => return None,
    };
    Some(format!("the game's `read` and `write` disagree on this input, so the fault may be in them: {cause}"))
}
