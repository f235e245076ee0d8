//! Solves numbers or pairs outward from the lowest, for as long as the time lasts.

use grundy_budget::Metered;
use grundy_model::{Budget, Point, Result, Rng, Span};
use grundy_text::{Note, Remedy};

use super::profile::notable_number;
use super::{Attempt, Case, Observation, Oracle, Scope, Shape, Survey};
use crate::expr::LARGEST_INPUT;

const MOST_NUMBERS: usize = 1 << 17;
const MOST_PAIRS: usize = 200 * 200;
const MOST_IN_A_RANGE: usize = (1 << 20) + 1;
/// A game that refuses this many positions in a row has ended, or never began.
const MOST_REFUSALS: usize = 2000;

pub(super) fn survey(oracle: &mut Oracle<'_>, mut shape: Shape, scope: Scope, inner: Option<Scope>) -> Result<Survey> {
    shape.signed = scope.low.iter().any(|&low| low < 0);
    let is_bounded = scope.high[0] < LARGEST_INPUT;
    let length =
        |place: usize| if place < shape.number_count() { scope.high[place].abs_diff(scope.low[place]) + 1 } else { 1 };
    let (rows, columns) = (length(0), length(1));
    let most = match (is_bounded, shape.is_pair()) {
        (true, _) => MOST_IN_A_RANGE,
        (false, true) => MOST_PAIRS,
        (false, false) => MOST_NUMBERS,
    };
    let affordable = oracle.budget.memory_left() / 4 / size_of::<Observation>() as u64;
    let most = rows.saturating_mul(columns).min(most as u64).min(affordable.max(1)) as usize;
    let memory = oracle.budget.reserve((most * size_of::<Observation>()) as u64, "the solved positions")?;
    let progress = oracle.budget.progress("positions", 0);
    let slice = oracle.slice(1.0)?;

    let mut observations = Vec::new();
    if shape.is_number() {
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
            match oracle.evaluate(shape.position(&case), &slice)? {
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
        shape,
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

/// A number or pair up to `2^(level + 1)` times as far out as those solved.
pub(super) fn large_case(survey: &Survey, scope: &Scope, level: u32, rng: &mut Rng) -> Case {
    let solved = survey.observations.last().map_or(1, |seen| seen.size.max(1));
    let reach = solved.saturating_mul(2 << level).min(LARGEST_INPUT.unsigned_abs()).cast_signed();
    let mut case = Case::default();
    let places = survey.shape.number_count();
    // One number of a pair is often small, as a limit on the move is, or close to the other.
    let (odd_one, kind) = (rng.below(places), if places == 2 { rng.below(4) } else { 0 });
    for place in 0..places {
        let reach = if place == odd_one && kind == 1 { 12 } else { reach };
        let (low, high) = (scope.low[place], scope.high[place]);
        case.numbers[place] = low.max(0).min(high) + notable_number(reach.min(high - low.max(0).min(high)), rng);
    }
    if kind == 2 {
        case.numbers[odd_one] = case.numbers[1 - odd_one] + rng.between(-2, 2);
    }
    case
}
