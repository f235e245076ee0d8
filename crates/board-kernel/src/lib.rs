//! Grundy values of Digits Square Board positions, computed with vectors and threads.
//!
//! A move cuts a piece that has a non-prime cell in two, so a piece's value is the mex, over its
//! cuts, of the XOR of the two parts' values (Sprague-Grundy). The kernel fills a table of every
//! piece of a board. `docs/board-kernel.md` describes the layout and the order of the work.

// The table is shared between threads and read through unaligned vector loads.
#![allow(unsafe_code)]
// Other processors take the scalar path alone.
#![cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(dead_code))]

mod arena;
mod batch;
mod board;
mod closed_form;
mod lanes;
mod layout;
mod marks;
mod plan;
mod planes;
mod row;
mod solve;
mod strips;
mod table;
#[cfg(test)]
mod tests;
mod tiles;
mod values;

pub use board::Board;
use grundy_model::{Budget, Result};
pub use values::{AllValues, Values};

/// Solves each board. The values are exact and do not depend on the vector path or the threads.
///
/// An `h` x `w` board takes about `h²w²(h + w) / 12` steps and `h²w² / 4` bytes. One with fewer
/// than two non-prime cells has a closed form and needs no table.
///
/// # Errors
/// Fails when the budget's time runs out or it is cancelled, and, before any work, when a board's
/// table would not fit in its memory. A board with a value above 254 is solved again with wider
/// cells, and that larger table is checked when the need is found.
pub fn solve_all(boards: &[Board], budget: &Budget) -> Result<AllValues> {
    let path = lanes::path(budget.simd());
    solve::solve_all(boards, budget, path, &plan::Tuning::default())
}
