//! Solves numbers or pairs outward from the lowest, for as long as the time and steps last.

use grundy_budget::Metered;
use grundy_formula::{Case, LARGEST_INPUT, Schema};
use grundy_model::{Budget, Point, Result, Span};
use grundy_text::{Note, Remedy, joined, quote};

use super::oracle::{Attempt, Oracle};
use super::scope::Scope;
use super::survey::{Observation, Survey};

const MOST_SINGLES: usize = 1 << 17;
const MOST_PAIRS: usize = 200 * 200;
const MOST_IN_A_RANGE: usize = (1 << 20) + 1;
/// A game that refuses this many positions in a row has ended, or never began.
const MOST_REFUSALS: usize = 2000;
/// Positions this near the lowest each get this share of the time, so that one with endless play loses no more.
const WATCHED_SHELLS: u64 = 8;
const PATIENCE: f64 = 0.15;
/// After this many of those it is the game that is costly, and no single start.
const MOST_RUNAWAYS: usize = 3;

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

    let (mut observations, mut runaways) = (Vec::new(), Vec::new());
    // Shell by shell, so that what is solved when the time ends is a square.
    let (mut shell, mut refusals) = (0, 0);
    'shells: while shell < rows.max(columns) && observations.len() < most && refusals < MOST_REFUSALS {
        let across = (0..if shell < rows { columns.min(shell + 1) } else { 0 }).map(|b| (shell, b));
        let down = (0..if shell < columns { rows.min(shell) } else { 0 }).map(|a| (a, shell));
        let before = observations.len();
        for (a, b) in down.chain(across) {
            let numbers = [scope.low[0] + a.cast_signed(), scope.low[1] + b.cast_signed(), 0, 0];
            let case = Case { numbers, ..Case::default() };
            let is_watched = shell < WATCHED_SHELLS && runaways.len() < MOST_RUNAWAYS && !observations.is_empty();
            let own = if is_watched { &oracle.slice(PATIENCE)? } else { &slice };
            refusals += 1;
            match oracle.evaluate(schema.position(&case), own)? {
                Attempt::Found(row) => {
                    observations.push(Observation::new(case, shell, row));
                    refusals = 0;
                }
                Attempt::Refused => {}
                Attempt::TooCostly if is_watched => runaways.push((shell, schema.position(&case))),
                Attempt::TooCostly => {
                    observations.truncate(before);
                    break 'shells;
                }
            }
            progress.advance(1);
        }
        shell += 1;
        if schema.is_number() && shell == WATCHED_SHELLS {
            shell = tabulate(oracle, scope.low[0], shell..most as u64, &slice, &mut observations)?;
        }
    }
    let is_complete = shell >= rows.max(columns);
    if !is_complete {
        // In the outermost shells they show only that the time ran out.
        while observations.pop_if(|last| runaways.iter().any(|runaway| runaway.0 == last.size)).is_some() {}
        runaways.retain(|runaway| observations.last().is_some_and(|last| last.size > runaway.0));
    }
    let mut notes: Vec<Note> = Vec::new();
    if !runaways.is_empty() {
        let starts = joined(runaways.iter().map(|runaway| quote(&runaway.1)), ", ");
        notes.push(format!("Left out {starts}, from which play may never end.").into());
    }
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
        has_draws: Default::default(),
        _memory: memory,
    })
}

/// Takes rows from the game's table, which may be far faster than asking one by one. Gives the first shell that it lacks.
fn tabulate(
    oracle: &mut Oracle<'_>,
    low: i64,
    mut shells: std::ops::Range<u64>,
    slice: &Budget,
    solved: &mut Vec<Observation>,
) -> Result<u64> {
    while !shells.is_empty() {
        let [from, to] = [shells.start, (2 * shells.start).max(64).min(shells.end) - 1].map(u64::cast_signed);
        let span = Span::new(Some(Point::Single(low + from)), Point::Single(low + to))?;
        let result = oracle.game.table(&span, oracle.player, slice, &mut |rows| {
            for (row, shell) in rows.iter().zip(&mut shells) {
                let case = Case { numbers: [low + shell.cast_signed(), 0, 0, 0], ..Case::default() };
                solved.push(Observation::new(case, shell, row));
            }
            Ok(())
        });
        if oracle.attempt(result)?.found().is_none() {
            break;
        }
    }
    Ok(shells.start)
}
