//! Holds every path, schedule and threshold to the definition of the game.

mod limits;
mod values;

use grundy_budget::{Limits, Simd};
use grundy_model::{Budget, Rng};

use crate::lanes::emulated::Emulated;
use crate::layout::LINE;
use crate::plan::Tuning;
use crate::row::Path;
use crate::{AllValues, lanes, marks, planes};

/// The tests leak their boards and expected cuts, to pass them round freely.
type Board = crate::Board<'static>;
type Values = crate::Values<'static>;

/// The rules as written: every piece, every cut, and the mex.
fn by_definition(board: &Board) -> Values {
    let (height, width) = (board.height, board.width);
    let at = |top: usize, bottom: usize, left: usize, right: usize| {
        ((top * (height + 1) + bottom) * (width + 1) + left) * (width + 1) + right
    };
    // Every span comes after those inside it.
    let spans = |len: usize| (1..=len).flat_map(move |end| (0..end).rev().map(move |start| (start, end)));
    let mut value = vec![0u32; at(height, height, width, width) + 1];
    let (mut last, mut row_cuts, mut column_cuts) = (Values::default(), Vec::new(), Vec::new());
    for (top, bottom) in spans(height) {
        for (left, right) in spans(width) {
            if !(top..bottom).any(|row| board.non_prime[row * width..][left..right].contains(&true)) {
                continue;
            }
            let across = |line| (value[at(top, line, left, right)], value[at(line, bottom, left, right)]);
            let down = |line| (value[at(top, bottom, left, line)], value[at(top, bottom, line, right)]);
            row_cuts = (top + 1..bottom).map(across).collect();
            column_cuts = (left + 1..right).map(down).collect();
            let mut seen = vec![false; 2 * (height + width)];
            for (a, b) in row_cuts.iter().chain(&column_cuts) {
                seen[(a ^ b) as usize] = true;
            }
            last.whole = seen.iter().take_while(|&&seen| seen).count() as u32;
            last.largest = last.largest.max(last.whole);
            value[at(top, bottom, left, right)] = last.whole;
        }
    }
    Values { row_cuts: row_cuts.leak(), column_cuts: column_cuts.leak(), ..last }
}

fn listed(values: &AllValues) -> Vec<crate::Values<'_>> {
    values.iter().collect()
}

fn random_board(height: usize, width: usize, per_mille: usize, seed: u64) -> Board {
    let mut rng = Rng::seeded(seed);
    Board::new(height, width, (0..height * width).map(|_| rng.below(1000) < per_mille).collect::<Vec<_>>().leak())
}

fn board_with(height: usize, width: usize, non_prime: &[(usize, usize)]) -> Board {
    let cells = (0..height * width).map(|cell| non_prime.contains(&(cell / width, cell % width)));
    Board::new(height, width, cells.collect::<Vec<_>>().leak())
}

fn budget(threads: usize, max_memory: Option<u64>) -> Budget {
    let mut limits = Limits::default();
    (limits.threads, limits.max_memory) = (Some(threads), max_memory);
    Budget::new(&limits).unwrap()
}

/// The vector paths that this processor has.
fn real_paths() -> Vec<(String, Path<u8>)> {
    let vectors = Simd::supported().filter(|&simd| simd != Simd::Scalar);
    vectors.map(|simd| (simd.to_string(), lanes::vector_path(simd).expect("a supported path"))).collect()
}

/// Those, the scalar path, and the logic of the narrowest and widest vectors.
fn all_paths() -> Vec<(String, Path<u8>)> {
    // SAFETY: emulated vectors need no particular instructions.
    let (narrow, wide) = unsafe { (planes::path::<Emulated<16>>(), planes::path::<Emulated<64>>()) };
    let portable = [("scalar", marks::path()), ("16 lanes", narrow), ("64 lanes", wide)];
    portable.map(|(name, path)| (name.to_owned(), path)).into_iter().chain(real_paths()).collect()
}

/// Sends every board through the table, and starts threads for any amount of work.
fn forced() -> Tuning {
    Tuning { closed_forms: false, thread_cuts: 1, run_len: LINE, ..Tuning::default() }
}

#[track_caller]
fn assert_paths_give(
    expected: &[crate::Values],
    boards: &[Board],
    paths: &[(String, Path<u8>)],
    threads: usize,
    tuning: &Tuning,
) {
    for (name, path) in paths {
        let values = crate::solve::solve_all(boards, &budget(threads, None), *path, tuning).unwrap();
        assert_eq!(listed(&values), expected, "{name} on {threads} threads with {tuning:?}");
    }
}
