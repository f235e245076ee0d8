//! Finds out, by trying, what a game's positions look like and where they begin and end.

use grundy_formula::{Case, Field, LARGEST_INPUT, Schema};
use grundy_model::{Budget, Error, ErrorKind, Point, Position, Result, Span};
use grundy_text::Remedy;
use itertools::{Itertools, iproduct};

use super::oracle::{Attempt, Oracle, admit_question};
use super::scope::Scope;

/// A game with no move this far out is played on a bounded board.
const FAR_NUMBER: i64 = 100_000;
const FAR_PAIR: i64 = 1000;
const ENDLESS_MOVES: usize = 5000;
const LARGEST_BOARD_SCANNED: i64 = 200;

pub(super) fn of_range(from: Option<Point>, to: Option<Point>) -> Result<(Schema, Scope)> {
    let numbers = |point| match point {
        Point::Single(number) => vec![number],
        Point::Pair(first, second) => vec![first, second],
    };
    let (from, to) = match (from, to) {
        (_, Some(to)) => {
            // A guess takes only the start of a range, so one with too many positions to count will do.
            if let Some(error) = Span::new(from, to).err().filter(|error| error.kind() == ErrorKind::Invalid) {
                return Err(error);
            }
            (from.map_or(Vec::new(), numbers), numbers(to))
        }
        (from, None) => {
            let from = from.map_or(vec![0], numbers);
            (from.clone(), vec![LARGEST_INPUT; from.len()])
        }
    };
    if from.iter().chain(&to).any(|number| !(-LARGEST_INPUT..=LARGEST_INPUT).contains(number)) {
        return Err(Error::limit("a guess covers numbers up to 10^18 in size, and this range goes further"));
    }
    let mut scope = Scope::default();
    scope.low[..from.len()].copy_from_slice(&from);
    scope.high[..to.len()].copy_from_slice(&to);
    Ok((Schema::new(&vec![Field::Int; to.len()]), scope))
}

/// For a game without `sample`: examples of the first kind of position whose moves it can list.
pub(super) fn accepted_examples(oracle: &mut Oracle<'_>) -> Result<Vec<Position>> {
    let slice = oracle.slice(0.5)?;
    let mut accepts = |example: &Position| Ok(!matches!(oracle.moves(example.clone(), 1, &slice)?, Attempt::Refused));
    let tuples = |length: u32| {
        (0..3_i64.pow(length)).map(move |code| {
            Position::tuple((0..length).map(|place| [1, 2, 5][(code / 3_i64.pow(place) % 3) as usize]))
        })
    };
    let mut accepted = |examples: Vec<Position>| -> Result<Vec<Position>> {
        examples
            .into_iter()
            .filter_map(|example| accepts(&example).map(|fine: bool| fine.then_some(example)).transpose())
            .collect()
    };
    let numbers = accepted((2..8).map(Position::Int).collect())?;
    if !numbers.is_empty() {
        return Ok(numbers);
    }
    // Code written for strings or grids takes a tuple of numbers too, but finds no move in it.
    let tuples = accepted((1..=4).flat_map(tuples).collect())?;
    let mut reached = Vec::new();
    for tuple in &tuples {
        reached.extend(oracle.moves(tuple.clone(), 8, &slice)?.found().unwrap_or_default());
    }
    if !reached.is_empty() {
        // Code for pairs may read only the first two items of anything, but its moves give pairs.
        let length = |position: &Position| if let Position::Tuple(items) = position { items.len() } else { 0 };
        let only = reached
            .iter()
            .flat_map(|played| &played.to)
            .map(length)
            .all_equal_value()
            .ok()
            .filter(|only| (2..=4).contains(only));
        return Ok(tuples.into_iter().filter(|tuple| only.is_none_or(|only| length(tuple) == only)).collect());
    }
    let cause = oracle.game.moves(&oracle.start(Position::Int(5)), 1, &slice).err();
    let error = match cause {
        Some(error) => error.with_note("the guess tried small numbers and tuples of numbers, and none is a position"),
        None => Error::invalid("cannot tell what this game's positions look like"),
    };
    Err(error.with_remedy(Remedy::RangeOrSample))
}

/// The numbers or pairs on which the game is played, as far as its samples and its moves show.
pub(super) fn natural(oracle: &mut Oracle<'_>, schema: &Schema, samples: &[Case]) -> Result<Scope> {
    let mut scope = Scope::default();
    let places = 0..schema.number_count();
    for place in places.clone() {
        let lowest = samples.iter().map(|case| case.numbers[place]).min().unwrap_or(0);
        scope.low[place] = if lowest < 0 { lowest.max(-30) } else { first_that_ends(oracle, schema, place)? };
    }
    if let Some(board) = board(oracle, schema)? {
        for place in places {
            let numbers = board.iter().chain(samples).map(|case| case.numbers[place]);
            if let Some((low, high)) = numbers.minmax().into_option() {
                (scope.low[place], scope.high[place]) = (low.max(scope.low[place]).min(high), high);
            }
        }
    }
    Ok(scope)
}

/// Code such as `while n % 2 == 0` never ends on 0, and a loop over the powers of `k` never on 1. Nor may play.
fn first_that_ends(oracle: &mut Oracle<'_>, schema: &Schema, place: usize) -> Result<i64> {
    let mut is_costly = false;
    // A game that counts up to a far goal costs as much from every start.
    for low in 0..=2 {
        if is_costly && low == 2 {
            break;
        }
        let mut case = Case { numbers: [3; 4], ..Case::default() };
        case.numbers[place] = low;
        let slice = oracle.slice(0.15)?;
        match oracle.moves(schema.position(&case), ENDLESS_MOVES, &slice)? {
            Attempt::Found(moves) if moves.len() < ENDLESS_MOVES => {
                if !matches!(oracle.evaluate(schema.position(&case), &slice)?, Attempt::TooCostly) {
                    return Ok(low);
                }
                is_costly = true;
            }
            Attempt::Refused => return Ok(low),
            _ => {}
        }
    }
    // Then it is not the edge that is at fault.
    Ok(0)
}

/// For a game with no moves far out: positions that span those its moves lead to.
fn board(oracle: &mut Oracle<'_>, schema: &Schema) -> Result<Option<Vec<Case>>> {
    let slice = oracle.slice(0.25)?;
    let (mut alive, mut dead) = (0, if schema.is_pair() { FAR_PAIR } else { FAR_NUMBER });
    if has_moves_near(oracle, schema, dead, &slice)? {
        return Ok(None);
    }
    while dead - alive > 1 {
        let middle = alive.midpoint(dead);
        *(if has_moves_near(oracle, schema, middle, &slice)? { &mut alive } else { &mut dead }) = middle;
    }
    let sides = if schema.is_pair() { 0..=(2 * dead + 8).min(LARGEST_BOARD_SCANNED) } else { 0..=0 };
    let firsts: Vec<i64> = match schema.is_pair() {
        true => sides.clone().collect(),
        false => (0..32).chain((alive - 32).max(0)..alive + 32).collect(),
    };
    let mut reached = Vec::new();
    for (a, b) in iproduct!(firsts, sides) {
        let case = Case { numbers: [a, b, 0, 0], ..Case::default() };
        let moves = oracle.moves(schema.position(&case), 64, &slice)?.found().unwrap_or_default();
        reached.extend(moves.iter().flat_map(|played| &played.to).filter_map(|part| schema.case(part)));
        // A count up to a goal starts below all that its moves reach, and one down starts above.
        reached.extend((schema.is_number() && !moves.is_empty()).then_some(case));
    }
    // Moves that run on past the last live position, or along an edge, show no board.
    let goes_on =
        schema.is_pair() && reached.iter().any(|case| case.numbers[..2].iter().any(|&number| number > 2 * dead + 4));
    Ok((!goes_on && !reached.is_empty() && admit_question(&slice).is_ok()).then_some(reached))
}

/// Whether any of a few positions from `at` upward has a move. Single ones, such as primes, may have none.
fn has_moves_near(oracle: &mut Oracle<'_>, schema: &Schema, at: i64, slice: &Budget) -> Result<bool> {
    for (a, b) in iproduct!(0..if schema.is_pair() { 4 } else { 32 }, 0..if schema.is_pair() { 4 } else { 1 }) {
        let case = Case { numbers: [at + a, at + b, 0, 0], ..Case::default() };
        match oracle.moves(schema.position(&case), 1, slice)? {
            Attempt::Found(moves) if moves.is_empty() => {}
            Attempt::Refused => {}
            _ => return Ok(true),
        }
    }
    Ok(false)
}
