//! Tries a proof in each numeration, with more and more steps.

use std::time::Duration;

use grundy_budget::Metered;
use grundy_logic::track::{self, VALUE};
use grundy_logic::{Logic, Numeration, Set};
use grundy_model::{Budget, Claim, Claimed, Error, ErrorKind, Game, Player, Position, Result};

use crate::arena::Arena;
use crate::counterexample::{Counterexample, Witness};
use crate::induction::{Induction, having, indicator};
use crate::region::Region;
use crate::termination;

/// Enough for positions of 60 bits, the sums of their fields, and a sign.
pub const WORD_BITS: u32 = 68;
const FIRST_STEPS: u64 = 1 << 22;
const GROWTH: u64 = 8;
/// A step takes far less. The time only ends code of the file's own that never does.
const TIME_A_STEP: Duration = Duration::from_micros(2);

#[derive(Clone, Debug)]
pub struct Task {
    pub region: Region,
    pub player: Player,
    /// The most for one attempt.
    pub steps: u64,
    /// Those to try, in turn.
    pub numerations: Vec<Numeration>,
    /// Of a track. Tests narrow it, so that small games meet its limits.
    pub bits: u32,
    /// Whether the positions at which the rules raise an error are no part of the region.
    pub skips_errors: bool,
    /// Whether the claim's `grundy` has been proved on this region before.
    pub trusts_values: bool,
}

#[derive(Debug)]
pub enum Decision {
    Proved,
    Refuted(Counterexample),
    /// With the reason.
    Unknown(Error),
}

/// What the diagrams say, before the rules and the claim are run.
enum Finding {
    Agrees,
    /// The claim has no value from 0 up here.
    Valueless(Claimed, Position),
    /// It contradicts the moves of `smallest`. It is wrong at `first`, and right at all that can be reached from there.
    Differs {
        function: Claimed,
        smallest: Position,
        first: Position,
        actual: i128,
        is_shallow: bool,
    },
    /// Its `second_wins` is not where its proved `grundy` is 0.
    Inconsistent(Position),
}

fn is_in_rules(error: &Error) -> bool {
    error.kind() == ErrorKind::Invalid
}

/// An error is that of the claim itself, or says that the work was cancelled.
pub fn decide(game: &mut dyn Game, claim: &mut dyn Claim, task: &Task, budget: &Budget) -> Result<Decision> {
    let mut hopeful = task.numerations.clone();
    let mut steps = FIRST_STEPS;
    let mut reasons: [Option<Error>; 2] = [None, None];
    while !hopeful.is_empty() {
        // What little is left would be no real second try.
        steps = if hopeful.len() == 1 || steps > task.steps / 2 { task.steps } else { steps };
        for numeration in hopeful.clone() {
            let time = TIME_A_STEP * u32::try_from(steps).unwrap_or(u32::MAX);
            let attempt = budget
                .child_of_steps(steps, Some(time.max(Duration::from_secs(5))), None)
                .and_then(|slice| examine(game, claim, task, &mut Logic::new(numeration, task.bits, &slice), &slice));
            let error = match attempt {
                Ok(finding) => return confirm(Witness { game, claim, player: task.player, budget }, finding),
                Err(error) => error,
            };
            if let Err(stop) = budget.check() {
                return if stop.kind() == ErrorKind::Limit { Ok(Decision::Unknown(stop)) } else { Err(stop) };
            }
            hopeful.retain(|&other| other != numeration || !is_in_rules(&error) && steps < task.steps);
            reasons[usize::from(numeration == Numeration::Zeckendorf)] = Some(error);
        }
        steps = steps.saturating_mul(GROWTH);
        // What needs Fibonacci digits has shown by now.
        hopeful.truncate(if steps > FIRST_STEPS * GROWTH { 1 } else { 2 });
    }
    let reason = match reasons {
        // Only Fibonacci digits get past that root, so their reason says more.
        [Some(binary), Some(other)] if binary.message().contains("root of 5") => other,
        [binary, other] => binary.or(other).expect("a numeration was tried"),
    };
    Ok(Decision::Unknown(if is_in_rules(&reason) { reason } else { ran_out(&reason) }))
}

fn ran_out(limit: &Error) -> Error {
    let error = Error::limit("the proof grew too large");
    let error = limit.place().into_iter().fold(error, |error, place| error.at(place.clone()));
    match limit.remedy() {
        Some(remedy) if limit.message().contains("memory") => error.with_note(limit.message()).with_remedy(remedy),
        _ => error.with_hint("large divisors, long periods and large values cost the most; a smaller range may help"),
    }
}

fn examine(
    game: &mut dyn Game,
    claim: &mut dyn Claim,
    task: &Task,
    logic: &mut Logic,
    budget: &Budget,
) -> Result<Finding> {
    let function = if claim.defines(Claimed::Grundy) { Claimed::Grundy } else { Claimed::SecondWins };
    let arena = Arena::find(game, task, logic, budget)?;
    let induction = Induction { arena: &arena, function, misere: game.convention().misere };
    induction.require_suitable(logic)?;
    let measure = termination::measure(&arena, logic)?;
    let graph = claim.graph(function, logic, &arena.domain, budget)?;
    if let Some(position) = valueless(&arena, logic, graph)? {
        return Ok(Finding::Valueless(function, position));
    }
    if !task.trusts_values {
        let (values, wrong) = induction.check(logic, graph)?;
        if let Some(smallest) = arena.smallest(logic, wrong)? {
            let first = termination::lowest(wrong, &measure, logic)?;
            let first = logic.and(first, values);
            let tracks = logic.smallest(first)?.expect("a set that is not empty has a lowest position");
            let (first, actual) = (arena.position(&tracks), tracks[VALUE as usize]);
            let is_shallow = induction.looks_one_move_ahead(logic)?;
            return Ok(Finding::Differs { function, smallest, first, actual, is_shallow });
        }
    }
    if function == Claimed::Grundy && claim.defines(Claimed::SecondWins) {
        let (zeros, lost) = (having(logic, graph, 0)?, claim.graph(Claimed::SecondWins, logic, &arena.domain, budget)?);
        let wanted = indicator(logic, arena.region, zeros)?;
        let wrong = logic.and(wanted, !lost);
        if let Some(position) = arena.smallest(logic, wrong)? {
            return Ok(Finding::Inconsistent(position));
        }
    }
    logic.spend(0).map(|()| Finding::Agrees)
}

fn valueless(arena: &Arena, logic: &mut Logic, graph: Set) -> Result<Option<Position>> {
    let has_value = logic.exists(track::only(VALUE), graph, Set::ALL);
    let missing = logic.and(arena.region, !has_value);
    arena.smallest(logic, missing)
}

fn confirm(mut witness: Witness, finding: Finding) -> Result<Decision> {
    let (function, position, actual) = match finding {
        Finding::Agrees => return Ok(Decision::Proved),
        Finding::Valueless(function, position) => {
            witness.compared(function, &position, 0)?;
            let actual = witness.by_search(function, &position)?;
            (function, position, actual)
        }
        Finding::Inconsistent(position) => {
            let value = witness.claim.value(Claimed::Grundy, &position, witness.budget)?;
            (Claimed::SecondWins, position, Some((value == 0).into()))
        }
        Finding::Differs { function, smallest, first, actual, is_shallow } => {
            if smallest != first
                && let Some(actual) = witness.by_search(function, &smallest)?
                && let Some(found) = witness.compared(function, &smallest, actual)?
            {
                return Ok(Decision::Refuted(found));
            }
            let by_moves =
                if is_shallow { witness.by_moves(function, &first)?.filter(|&it| it == actual) } else { None };
            let actual = if by_moves.is_some() { by_moves } else { witness.by_search(function, &first)? };
            (function, first, actual)
        }
    };
    Ok(match actual.map(|actual| witness.compared(function, &position, actual)).transpose()?.flatten() {
        Some(found) => Decision::Refuted(found),
        None => Decision::Unknown(Error::limit(format!(
            "the claim seems wrong at {position}, which is too large to confirm"
        ))),
    })
}
