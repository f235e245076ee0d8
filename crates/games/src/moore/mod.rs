//! Moore's Nim, the theory behind `nim`, `moore-nim` and `soldiers`: a move shrinks 1 to k heaps.

mod columns;
mod rules;
mod sum;
mod theorem;

pub use columns::{column_sums, explain_columns, sum_reason};
pub use rules::{MooreRules, heaps_of, move_text, position_of};
pub use sum::SumSolver;
pub use theorem::{is_balanced, misere_move, mover_wins_misere, winning_move};
