//! Finds out, by trying, what the positions of a game and a claim look like.

use std::time::Duration;

use grundy_budget::Metered;
use grundy_logic::track::MOST_FIELDS;
use grundy_model::{Budget, Claim, Claimed, Error, Game, Player, Position, Result, Rng, Shape, Start};
use grundy_text::Remedy;
use itertools::Itertools;

use crate::region::Region;

const STEPS: u64 = 1 << 20;
const TIME: Duration = Duration::from_secs(10);

fn examples(shape: &Shape) -> [Position; 3] {
    [[5, 2, 3], [2, 3, 5], [3, 3, 3]].map(|fields| shape.position(&mut fields.into_iter().cycle()))
}

/// The inner error says why the positions have no one shape. The outer one is a fault of the claim or of `sample`.
pub(crate) fn find(
    game: &mut dyn Game,
    claim: &mut dyn Claim,
    player: Player,
    budget: &Budget,
) -> Result<Result<Shape>> {
    let budget = &budget.child_of_steps(STEPS, Some(TIME), None)?;
    let unfit = || Error::invalid(format!("a proof needs positions of one to {MOST_FIELDS} numbers, always as many"));
    let mut samples = Vec::new();
    if let Some(sampler) = game.as_sampler() {
        let mut rng = Rng::seeded(1);
        for size in (1..=6).flat_map(|size| [size; 5]) {
            samples.extend(sampler.sample(size, &mut rng, budget)?.parts);
        }
    }
    if let Ok(Some(shape)) = samples.iter().map(Shape::of).all_equal_value() {
        return Ok(Ok(shape));
    }
    let is_row = |sample: &Position| matches!(sample, Position::Tuple(items) if items.iter().all(|it| matches!(it, Position::Int(_))));
    if !samples.iter().all(is_row) {
        return Ok(Err(unfit().with_note("the game's samples are of another kind")));
    }
    let function = if claim.defines(Claimed::Grundy) { Claimed::Grundy } else { Claimed::SecondWins };
    let (mut shapes, mut games_error, mut claims_error) = (Vec::new(), None, None);
    for shape in [Shape::Int].into_iter().chain((2..=MOST_FIELDS).map(|len| Shape::Tuple(vec![Shape::Int; len]))) {
        let mut suits =
            |example: &Position| match game.moves(&Start::at(example.clone()).with_player(player), 8, budget) {
                Ok(moves) => {
                    // Code for pairs may read only the first two items of anything, but its moves give pairs.
                    let stays =
                        moves.iter().flat_map(|played| &played.to).any(|part| Shape::of(part).as_ref() == Some(&shape));
                    let value =
                        claim.value(function, example, budget).map_err(|error| claims_error.get_or_insert(error));
                    value.is_ok() && (shapes.is_empty() || stays)
                }
                Err(error) => {
                    games_error.get_or_insert(error);
                    false
                }
            };
        if examples(&shape).iter().any(&mut suits) {
            shapes.push(shape);
        }
    }
    match (&shapes[..], claims_error, games_error) {
        ([only] | [only @ Shape::Int, ..], ..) => Ok(Ok(only.clone())),
        ([_, ..], ..) => Ok(Err(unfit()
            .with_note("the game and the claim take tuples of several lengths")
            .with_hint("to prove it for one length, begin the claim with a line such as `a, b, c = position`"))),
        (_, Some(error), _) => Err(error),
        (_, _, error) => {
            let note = "the proof tried small numbers and tuples of numbers, and none is a position";
            Ok(Err(error.unwrap_or_else(unfit).with_note(note).with_remedy(Remedy::RangeOrSample)))
        }
    }
}

/// Fails if a range is of numbers and the game takes only pairs, or the like.
pub(crate) fn require(
    range: &Region,
    game: &mut dyn Game,
    claim: &mut dyn Claim,
    player: Player,
    budget: &Budget,
) -> Result<()> {
    let Ok(Ok(shape)) = find(game, claim, player, budget) else { return Ok(()) };
    let kind = |shape: &Shape| match shape.fields().len() {
        1 => "single numbers".to_owned(),
        2 => "pairs".to_owned(),
        count => format!("tuples of {count} numbers"),
    };
    let (given, own) = (kind(&range.shape), kind(&shape));
    if given == own {
        Ok(())
    } else {
        Err(Error::invalid(format!("the range is of {given}, and the positions are {own}")))
    }
}
