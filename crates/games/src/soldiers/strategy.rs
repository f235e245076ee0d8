//! Who wins in normal play, and how, in time linear in the number of rows.
//!
//! A winner never retreats, so its soldiers that face an enemy only advance, and a won game ends.

use grundy_model::{Budget, Nimber, Player, Result, Winner};
use itertools::Itertools;

use super::grid::{Grid, Step};
use crate::moore::SumSolver;

pub struct Plan {
    pub winner: Winner,
    /// The grid to move in, and the steps.
    pub best_move: Option<(usize, Vec<Step>)>,
    /// The Grundy values of the grids' gaps, where Moore's Nim decides and they are known.
    pub gap_values: Option<Vec<Nimber>>,
}

pub fn plan(grids: &[Grid], side: Player, k: u64, sums: &mut SumSolver, budget: &Budget) -> Result<Plan> {
    let (winner, best_move) = match (waiting_move(grids, side), waiting_move(grids, side.other())) {
        (Some(wait), Some(_)) => (Winner::Draw, Some(wait)),
        // Waiting leaves the enemy only retreats, and each is followed up until there is no room left.
        (Some(wait), None) => (Winner::First, Some(closing_move(grids, side, k).unwrap_or(wait))),
        (None, Some(_)) => (Winner::Second, None),
        (None, None) => return moore_plan(grids, side, k, sums, budget),
    };
    Ok(Plan { winner, best_move, gap_values: None })
}

/// A retreat is undone by advancing as far in the same rows, so only attacks count, and they are Moore's Nim.
fn moore_plan(grids: &[Grid], side: Player, k: u64, sums: &mut SumSolver, budget: &Budget) -> Result<Plan> {
    let gaps = grids.iter().map(|grid| grid.gaps().map(|(_, gap)| gap).collect_vec()).collect_vec();
    let solution = sums.solve(&gaps, k, budget)?;
    let best_move = solution.winning_move.map(|(part, after)| {
        let narrowed = grids[part].gaps().zip(after).filter(|((_, gap), left)| gap != left);
        (part, narrowed.filter_map(|((row, _), left)| attack(&grids[part], row, side, left)).collect())
    });
    Ok(Plan { winner: Winner::first_if(best_move.is_some()), best_move, gap_values: solution.values })
}

/// The step that leaves a gap of `left` in `row`.
fn attack(grid: &Grid, row: usize, side: Player, left: u64) -> Option<Step> {
    let (from, enemy) = grid.rows[row].duel(side)?;
    Some(Step { row, from, to: if enemy > from { enemy - 1 - left as usize } else { enemy + 1 + left as usize } })
}

/// Closes up to k gaps of the first grid that has one.
fn closing_move(grids: &[Grid], side: Player, k: u64) -> Option<(usize, Vec<Step>)> {
    grids.iter().enumerate().find_map(|(part, grid)| {
        let open = grid.gaps().filter(|&(_, gap)| gap > 0).take(usize::try_from(k).unwrap_or(usize::MAX));
        let steps = open.filter_map(|(row, _)| attack(grid, row, side, 0)).collect_vec();
        (!steps.is_empty()).then_some((part, steps))
    })
}

/// One step in `side`'s first free row, if it has one.
fn waiting_move(grids: &[Grid], side: Player) -> Option<(usize, Vec<Step>)> {
    grids.iter().enumerate().find_map(|(part, grid)| {
        let row = grid.free_rows(side).next()?;
        let columns = grid.rows[row].soldiers().map(|soldier| soldier.column).collect_vec();
        let neighbours =
            columns.iter().flat_map(|&from| [from + 1, from.wrapping_sub(1)].map(|to| Step { row, from, to }));
        let mut open = neighbours.filter(|step| step.to < grid.width && !columns.contains(&step.to));
        Some((part, vec![open.next()?]))
    })
}
