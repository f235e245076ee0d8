//! The literal rules: 1 to k soldiers all attack or all retreat.

use std::ops::{ControlFlow, Range};

use grundy_model::{Convention, Player, Position, Result};
use grundy_search::{LiteralRules, MoveVisitor};
use itertools::Itertools;

use super::grid::{Grid, Step, move_text};
use crate::picks::pick_up_to;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoldierRules {
    pub k: u64,
    pub misere: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Attack,
    Retreat,
}

/// Where one soldier may go under one order, if no friend is in the way.
struct Reach {
    row: usize,
    from: usize,
    /// Includes `from`.
    columns: Range<usize>,
    has_enemy: bool,
}

impl Reach {
    fn step(&self, option: usize) -> Step {
        let to = self.columns.start + option;
        Step { row: self.row, from: self.from, to: if to < self.from { to } else { to + 1 } }
    }
}

fn reaches(grid: &Grid, side: Player, order: Order) -> Vec<Reach> {
    let mut reaches = Vec::new();
    for (row, cells) in grid.rows.iter().enumerate().filter(|(_, cells)| cells.soldiers().count() < grid.width) {
        for from in cells.soldiers().filter(|soldier| soldier.side == side).map(|soldier| soldier.column) {
            let enemy = cells.duel(side).map(|(_, enemy)| enemy);
            let columns = match (enemy, order) {
                (None, _) => 0..grid.width,
                (Some(enemy), Order::Attack) if enemy > from => from..enemy,
                (Some(enemy), Order::Attack) => enemy + 1..from + 1,
                (Some(enemy), Order::Retreat) if enemy > from => 0..from + 1,
                (Some(_), Order::Retreat) => from..grid.width,
            };
            reaches.push(Reach { row, from, columns, has_enemy: enemy.is_some() });
        }
    }
    reaches
}

impl SoldierRules {
    /// The grid after `steps`, if they are a legal move for `side`.
    pub fn after(&self, grid: &Grid, side: Player, steps: &[Step]) -> Option<Grid> {
        let obeys = |order| {
            let reaches = reaches(grid, side, order);
            steps.iter().all(|step| {
                let found = reaches.binary_search_by_key(&(step.row, step.from), |reach| (reach.row, reach.from));
                step.to != step.from && found.is_ok_and(|soldier| reaches[soldier].columns.contains(&step.to))
            })
        };
        let legal = (1..=self.k).contains(&(steps.len() as u64))
            && steps.iter().map(|step| (step.row, step.from)).all_unique()
            && (obeys(Order::Attack) || obeys(Order::Retreat));
        legal.then(|| grid.after(steps))?
    }

    /// Every step that may be added to `steps`, which are a legal move or none. They are in the order of the grid.
    pub fn further_steps(&self, grid: &Grid, side: Player, steps: &[Step]) -> Vec<Step> {
        let Some(now) = grid.after(steps).filter(|_| (steps.len() as u64) < self.k) else { return Vec::new() };
        let mut further = Vec::new();
        for order in [Order::Attack, Order::Retreat] {
            let reaches = reaches(grid, side, order);
            let step_of = |reach: &Reach| steps.iter().find(|step| (step.row, step.from) == (reach.row, reach.from));
            if reaches.iter().any(|reach| step_of(reach).is_some_and(|step| !reach.columns.contains(&step.to))) {
                continue;
            }
            for reach in reaches.iter().filter(|reach| step_of(reach).is_none()) {
                let row = Grid { width: grid.width, rows: vec![now.rows[reach.row]] };
                let options = (0..reach.columns.len() - 1).map(|option| reach.step(option));
                further.extend(options.filter(|&step| row.after(&[Step { row: 0, ..step }]).is_some()));
            }
        }
        further.sort_by_key(|step| (step.row, step.from, step.to));
        further.dedup();
        further
    }
}

impl LiteralRules for SoldierRules {
    fn convention(&self) -> Convention {
        Convention { partizan: true, misere: self.misere, scoring: false }
    }

    fn visit_moves(&self, part: &Position, player: Player, visit: &mut MoveVisitor<'_>) -> Result<()> {
        let grid = Grid::of(part)?;
        let _ = [Order::Attack, Order::Retreat].into_iter().try_for_each(|order| {
            let reaches = reaches(&grid, player, order);
            let option_counts = reaches.iter().map(|reach| reach.columns.len() as u64 - 1).collect_vec();
            pick_up_to(self.k, &option_counts, |picked| {
                let steps =
                    picked.iter().map(|&(soldier, option)| reaches[soldier].step(option as usize)).collect_vec();
                // A move that faces no enemy was already listed as an attack.
                let is_new = order == Order::Attack || picked.iter().any(|&(soldier, _)| reaches[soldier].has_enemy);
                match grid.after(&steps).filter(|_| is_new) {
                    Some(after) => visit(vec![after.position()], &|| move_text(&steps)),
                    None => ControlFlow::Continue(()),
                }
            })
        });
        Ok(())
    }
}
