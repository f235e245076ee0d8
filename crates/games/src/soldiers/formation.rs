//! A grid as data for a picture, part-way through a move: its gaps, its free rows, and where each soldier may go.

use grundy_model::{Budget, Ending, Error, Player, Result, Start};
use grundy_text::counted;
use serde::Serialize;
use ts_rs::TS;

use super::grid::{Grid, Step, move_text};
use super::rules::SoldierRules;
use super::strategy::plan;
use crate::moore::{SumSolver, column_sums};
use crate::settings::k_from;

/// Every destination is rated in time linear in the rows, so larger grids are refused.
const MOST_CELLS: usize = 40_000;

/// One grid in normal play, after the steps chosen so far. Rows and columns count from 0.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Formation {
    pub rows: Vec<FormationRow>,
    /// For each bit of the gaps, highest first, how many gaps have it set.
    #[ts(type = "number[]")]
    pub column_sums: Vec<u64>,
    /// The column sums modulo k + 1.
    #[ts(type = "number[]")]
    pub remainders: Vec<u64>,
    /// The steps as one move, unless there are none.
    pub text: Option<String>,
    pub result: Option<Ending>,
    /// The steps that may be added.
    pub destinations: Vec<Destination>,
    /// The steps of a best move from before any step, where the mover wins or draws.
    pub best: Vec<Destination>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct FormationRow {
    pub cells: String,
    /// The empty cells between the two colours, if the row has both.
    #[ts(type = "number | null")]
    pub gap: Option<u64>,
    /// The player who can move in this row for ever.
    pub free_for: Option<Player>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Destination {
    pub row: usize,
    pub from: usize,
    pub to: usize,
    /// For the mover, if the move ends with this step.
    pub result: Ending,
}

impl Destination {
    fn new(Step { row, from, to }: Step, result: Ending) -> Self {
        Self { row, from, to, result }
    }
}

impl Formation {
    /// K is the start's own. Fails unless `steps` are empty or a legal move.
    pub fn new(start: &Start, steps: &[Step], budget: &Budget) -> Result<Self> {
        let [part] = &start.parts[..] else { return Err(Error::invalid("a formation is of exactly one grid")) };
        let (grid, side) = (Grid::of(part)?, start.player);
        if grid.width * grid.rows.len() > MOST_CELLS {
            return Err(Error::limit(format!("a grid to look at may have at most {}", counted(MOST_CELLS, "cell"))));
        }
        let rules = SoldierRules { k: k_from(&start.settings, 1)?, misere: false };
        let now = if steps.is_empty() { Some(grid.clone()) } else { rules.after(&grid, side, steps) };
        let now = now.ok_or_else(|| Error::invalid("the steps are not a legal move"))?;

        let mut sums = SumSolver::default();
        let mut plan_for = |grid: &Grid, side| plan(std::slice::from_ref(grid), side, rules.k, &mut sums, budget);
        let before = plan_for(&grid, side)?;
        let best = before.best_move.into_iter().flat_map(|(_, steps)| steps);
        let best = best.map(|step| Destination::new(step, Ending::for_mover(before.winner))).collect();
        let mut result_of =
            |after: &Grid| plan_for(after, side.other()).map(|plan| Ending::for_last_mover(plan.winner));
        let mut destinations = Vec::new();
        for step in rules.further_steps(&grid, side, steps) {
            budget.check()?;
            if let Some(after) = now.after(&[step]) {
                destinations.push(Destination::new(step, result_of(&after)?));
            }
        }

        let column_sums = column_sums(&now.gaps().map(|(_, gap)| gap).collect::<Vec<_>>());
        Ok(Self {
            rows: rows_of(&now),
            remainders: column_sums.iter().map(|sum| sum % (rules.k + 1)).collect(),
            column_sums,
            text: (!steps.is_empty()).then(|| move_text(steps)),
            result: (!steps.is_empty()).then(|| result_of(&now)).transpose()?,
            destinations,
            best,
        })
    }
}

fn rows_of(grid: &Grid) -> Vec<FormationRow> {
    let plain = grid.rows.iter().map(|row| FormationRow { cells: row.text(grid.width), gap: None, free_for: None });
    let mut rows: Vec<FormationRow> = plain.collect();
    grid.gaps().for_each(|(row, gap)| rows[row].gap = Some(gap));
    for side in [Player::Zero, Player::One] {
        grid.free_rows(side).for_each(|row| rows[row].free_for = Some(side));
    }
    rows
}
