//! Shows the free rows, or the gaps in binary, and the grid after the best move.

use grundy_model::{Answer, Explanation, Player, Winner};
use grundy_text::{joined, shorten};
use itertools::Itertools;

use super::grid::{Grid, colour, move_text};
use super::strategy::Plan;
use crate::moore;

const ROWS_DRAWN: usize = 100;
const COLUMNS_DRAWN: usize = 200;

pub fn explain(answer: Answer, plan: Plan, grids: &[Grid], side: Player, k: u64) -> Explanation {
    let mut explanation = Explanation::new(answer);
    let (mover, enemy) = (colour(side), colour(side.other()));
    let row_name = |part: usize, row: usize| match grids.len() {
        1 => format!("row {}", row + 1),
        _ => format!("grid {}, row {}", part + 1, row + 1),
    };
    explanation.say(format!(
        "{mover} is to move, with k = {k}. A row is free for a side if it holds only that side's soldiers and an empty \
         cell: a side with a free row can always move."
    ));
    grids.iter().for_each(|grid| explanation.show(draw(grid, |row| row_note(grid, row))));

    let free_rows = |side| {
        let rows = grids.iter().enumerate().flat_map(|(part, grid)| grid.free_rows(side).map(move |row| (part, row)));
        shorten(&joined(rows.take(ROWS_DRAWN).map(|(part, row)| row_name(part, row)), "; "), 200)
    };
    let hunt = |hunter: &str, rows: &str, prey: &str| {
        format!(
            "Only {hunter} has a free row ({rows}), so {hunter} wins. {hunter} closes every gap, then waits in the free \
             row. {prey} can only retreat, is followed each time, and runs out of room."
        )
    };
    match (free_rows(side).as_str(), free_rows(side.other()).as_str()) {
        ("", "") => {
            explanation.say(format!(
                "Neither side has a free row. A retreat gains nothing, as the enemy follows by the same distances. What \
                 is left is Moore's Nim on the gaps between the two colours: the player to move loses exactly when, in \
                 binary, every column sum is a multiple of k + 1 = {}.",
                k + 1
            ));
            for (part, grid) in grids.iter().enumerate() {
                let (rows, gaps): (Vec<usize>, Vec<u64>) = grid.gaps().unzip();
                moore::explain_columns(&mut explanation, &gaps, k, |gap| format!("{}: gap", row_name(part, rows[gap])));
            }
            if grids.len() > 1 {
                explanation.say(moore::sum_reason(plan.gap_values));
            }
            explanation.say(format!("So {} wins.", if plan.winner == Winner::First { mover } else { enemy }));
        }
        (own, "") => explanation.say(hunt(mover, own, enemy)),
        ("", theirs) => explanation.say(hunt(enemy, theirs, mover)),
        (own, theirs) => explanation.say(format!(
            "{mover} has a free row ({own}), and so has {enemy} ({theirs}). Neither can run out of moves: it is a draw."
        )),
    }

    if let Some((part, steps)) = plan.best_move
        && let Some(after) = grids[part].after(&steps)
    {
        let purpose = if plan.winner == Winner::Draw { "holds the draw" } else { "wins" };
        let place = if grids.len() > 1 { format!(" in grid {}", part + 1) } else { String::new() };
        let text = shorten(&move_text(&steps), 2000);
        explanation.say(format!("This move{place} {purpose} (columns count from 1): {text}. The grid after it:"));
        explanation.show(draw(&after, |row| {
            let moved = if steps.iter().any(|step| step.row == row) { "  <- moved" } else { "" };
            row_note(&after, row) + moved
        }));
    }
    explanation
}

fn row_note(grid: &Grid, row: usize) -> String {
    let alone = Grid { width: grid.width, rows: vec![grid.rows[row]] };
    let free_side = [Player::Zero, Player::One].into_iter().find(|&side| alone.free_rows(side).next().is_some());
    match (free_side, alone.gaps().next()) {
        (Some(side), _) => format!("free for {}", colour(side)),
        (None, Some((_, gap))) => format!("gap {gap}"),
        (None, None) => String::new(),
    }
}

/// Numbered rows, each followed by its note.
pub fn draw(grid: &Grid, note: impl Fn(usize) -> String) -> Vec<String> {
    let number_width = grid.rows.len().min(ROWS_DRAWN).to_string().len();
    let line = |row: usize| {
        let cells = shorten(&grid.rows[row].text(grid.width), COLUMNS_DRAWN);
        format!("{:>number_width$}  {cells}  {}", row + 1, note(row)).trim_end().to_owned()
    };
    let mut lines = (0..grid.rows.len().min(ROWS_DRAWN)).map(line).collect_vec();
    if grid.rows.len() > ROWS_DRAWN {
        lines.push(format!("... and {} more", grid.rows.len() - ROWS_DRAWN));
    }
    lines
}
