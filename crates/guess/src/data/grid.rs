//! Solves numbers or pairs outward from the lowest, for as long as the time and steps last.

use grundy_budget::Metered;
use grundy_formula::{Case, LARGEST_INPUT, Schema};
use grundy_model::{Budget, Point, Result, Span};
use grundy_text::{Note, Remedy};

use super::oracle::{Attempt, Oracle};
use super::scope::Scope;
use super::survey::{Observation, Survey};

const MOST_SINGLES: usize = 1 << 17;
const MOST_PAIRS: usize = 200 * 200;
const MOST_IN_A_RANGE: usize = (1 << 20) + 1;
/// A game that refuses this many positions in a row has ended, or never began.
const MOST_REFUSALS: usize = 2000;

pub(super) fn survey(
    oracle: &mut Oracle<'_>,
    mut schema: Schema,
    scope: Scope,
    inner: Option<Scope>,
) -> Result<Survey> {
    schema.signed = scope.low.iter().any(|&low| low < 0);
    let is_bounded = scope.high[0] < LARGEST_INPUT;
    let length =
        |place: usize| if place < schema.number_count() { scope.high[place].abs_diff(scope.low[place]) + 1 } else { 1 };
    let (rows, columns) = (length(0), length(1));
    let most = match (is_bounded, schema.is_pair()) {
        (true, _) => MOST_IN_A_RANGE,
        (false, true) => MOST_PAIRS,
        (false, false) => MOST_SINGLES,
    };
    let affordable = oracle.budget.memory_left() / 4 / size_of::<Observation>() as u64;
    let most = rows.saturating_mul(columns).min(most as u64).min(affordable.max(1)) as usize;
    let memory = oracle.budget.reserve((most * size_of::<Observation>()) as u64, "the solved positions")?;
    let progress = oracle.budget.progress("positions", 0);
    let slice = oracle.slice(1.0)?;

    let mut observations = Vec::new();
    if schema.is_number() {
        tabulate(oracle, scope.low[0], most, &slice, &mut observations)?;
    }
    // Shell by shell, so that what is solved when the time ends is a square.
    let (mut shell, mut refusals) = (observations.len() as u64, 0);
    'shells: while shell < rows.max(columns) && observations.len() < most && refusals < MOST_REFUSALS {
        let across = (0..if shell < rows { columns.min(shell + 1) } else { 0 }).map(|b| (shell, b));
        let down = (0..if shell < columns { rows.min(shell) } else { 0 }).map(|a| (a, shell));
        let before = observations.len();
        for (a, b) in down.chain(across) {
            let numbers = [scope.low[0] + a.cast_signed(), scope.low[1] + b.cast_signed(), 0, 0];
            let case = Case { numbers, ..Case::default() };
            refusals += 1;
            match oracle.evaluate(schema.position(&case), &slice)? {
                Attempt::Found(row) => {
                    observations.push(Observation::new(case, shell, row));
                    refusals = 0;
                }
                Attempt::Refused => {}
                Attempt::TooCostly => {
                    observations.truncate(before);
                    break 'shells;
                }
            }
            progress.advance(1);
        }
        shell += 1;
    }
    let is_complete = shell >= rows.max(columns);
    let mut notes = Vec::new();
    if is_bounded && !is_complete && refusals < MOST_REFUSALS {
        notes.push(match observations.len() < most {
            true => Note::with_remedy("Only the start of the range was solved.", Remedy::LongerSolving),
            false => format!("Only the first {} positions of the range were solved.", observations.len()).into(),
        });
    }
    Ok(Survey {
        schema,
        scope,
        inner_scope: inner,
        observations,
        is_complete,
        profile: None,
        probes: Vec::new(),
        notes,
        _memory: memory,
    })
}

/// Takes rows from the game's table, which may be far faster than asking one by one, until something stops it.
fn tabulate(
    oracle: &mut Oracle<'_>,
    low: i64,
    count: usize,
    slice: &Budget,
    solved: &mut Vec<Observation>,
) -> Result<()> {
    while solved.len() < count {
        let (from, to) = (solved.len() as i64, (2 * solved.len()).max(64).min(count) as i64 - 1);
        let span = Span::new(Some(Point::Single(low + from)), Point::Single(low + to))?;
        let result = oracle.game.table(&span, oracle.player, slice, &mut |rows| {
            for row in rows.iter() {
                let case = Case { numbers: [low + solved.len() as i64, 0, 0, 0], ..Case::default() };
                solved.push(Observation::new(case, solved.len() as u64, row));
            }
            Ok(())
        });
        if oracle.attempt(result)?.found().is_none() {
            break;
        }
    }
    Ok(())
}
