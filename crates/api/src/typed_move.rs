//! A move that a person gives by where it leads, and not by its name.

use grundy_engine::{Budget, Game, Move, Position, Result, Start};
use grundy_model::MOVES_SEARCHED_BY_NAME;

/// The move in a lone part that is typed as `FROM -> TO`, as `-> TO`, or as the position that it leaves.
pub(crate) fn by_outcome(game: &mut Game, part: &Start, typed: &str, budget: &Budget) -> Result<Option<Move>> {
    let typed = typed.replace('→', "->");
    let is_this_part = |text: &str| text.is_empty() || text.parse().as_ref() == Ok(&part.parts[0]);
    let (has_arrow, to) = match typed.split_once("->") {
        Some((from, to)) if is_this_part(from.trim()) => (true, to),
        _ => (false, typed.as_str()),
    };
    let to: Option<Position> = to.trim().parse().ok();
    // Beside names such as `take 3`, a number alone is more likely an amount than what is left.
    let is_clear = |candidate: &Move| has_arrow || !candidate.named || !matches!(to, Some(Position::Int(_)));
    let leads_there = |candidate: &Move| to.is_some() && candidate.to == to.as_slice() && is_clear(candidate);
    let mut moves = game.moves(part, MOVES_SEARCHED_BY_NAME, budget)?;
    let index =
        moves.iter().position(|candidate| candidate.text == typed).or_else(|| moves.iter().position(leads_there));
    // Its name is what is kept, and that must lead back to it.
    let is_first_of_its_name = |&index: &usize| moves[..index].iter().all(|earlier| earlier.text != moves[index].text);
    Ok(index.filter(is_first_of_its_name).map(|index| moves.swap_remove(index)))
}
