//! For judges that accept any best move.

use std::collections::BTreeSet;

use grundy_model::{Budget, Ending, Game, Need, Result};

use super::Case;

/// What the judge prints for each move that keeps the result: the score, and the length of play if it tells that.
pub fn verdicts(
    game: &mut dyn Game,
    Case { start, answer, .. }: &Case,
    index: usize,
    budget: &Budget,
) -> Result<Vec<String>> {
    if answer.best_move.is_none() || game.judges_need() != Need::All {
        return Ok(Vec::new());
    }
    let plies = answer.plies.filter(|_| game.judge_reads("plies"));
    let mut verdicts = BTreeSet::new();
    for rated in game.all_moves(start, budget)? {
        if (rated.result, rated.score) != (Ending::for_mover(answer.winner), answer.score.map(Into::into)) {
            continue;
        }
        if let Some(plies) = plies {
            let left = if rated.played.ends.is_some() {
                Some(0)
            } else {
                game.solve(&start.after(&rated.played), budget)?.plies
            };
            // Where it is not known, the move gets the benefit of the doubt.
            if left.is_some_and(|left| left + 1 != plies) {
                continue;
            }
        }
        verdicts.insert(game.verdict(start, &answer.clone().with_move(Some(rated.played)), index, budget)?);
    }
    Ok(verdicts.into_iter().collect())
}
