//! Test cases within the judge's limits, and simpler ones.

use std::ops::Range;

use grundy_model::{Aim, JudgeLimits, Position, Result, Rng, Start, Starts};
use itertools::Itertools;

use super::grid::Grid;
use crate::cases::{any_k, edited, extent, heaps, lower_ks, only_part, position_of_rows, stretches, with_k, without};

/// The size bounds n, m and k.
pub const LIMITS: JudgeLimits = JudgeLimits { size: 100, cases: 1 };

const EMPTY: u8 = b'-';
/// Every way to fill a row.
const CREWS: [&[u8]; 7] = [b"", b"G", b"R", b"GG", b"RR", b"GR", b"RG"];

type Rows = Vec<Vec<u8>>;

/// A grid and its k.
pub fn random(size: u64, aim: Aim, fixed_k: Option<u64>, rng: &mut Rng) -> (Position, u64) {
    let size = size.clamp(1, LIMITS.size);
    let height = extent(size, aim, rng);
    // Only in one or two columns can soldiers of one side fill a row.
    let widest = if aim == Aim::Any && rng.one_in(8) { size.min(2) } else { size };
    let width = extent(widest, aim, rng) as usize;
    let k = fixed_k.unwrap_or_else(|| any_k(height, size, aim, rng));

    // In a uniform grid both sides soon have a free row, so most rows here are duels or empty.
    let duels = if width < 2 { 0 } else { extent(height, aim, rng) as usize };
    let gaps = heaps::random(duels, width.saturating_sub(2) as u64, k, rng);
    let mut rows: Rows = gaps.into_iter().map(|gap| duel(gap as usize, width, rng)).collect();
    rows.resize(height as usize, vec![EMPTY; width]);
    rng.shuffle(&mut rows);
    let others = rng.pick(&[0, 0, 0, 0, 1, 2, 3, rows.len()]);
    rows.iter_mut().take(others).for_each(|row| *row = scattered(rng.pick(&CREWS), width, rng));
    rng.shuffle(&mut rows);
    (position_of_rows(&rows), k)
}

fn duel(gap: usize, width: usize, rng: &mut Rng) -> Vec<u8> {
    let (mut row, left) = (vec![EMPTY; width], rng.below(width - gap - 1));
    [row[left], row[left + gap + 1]] = rng.pick(&[*b"GR", *b"RG"]);
    row
}

/// Every row has both colours, since a free row would decide the game at once.
pub fn playable(height: usize, width: usize, rng: &mut Rng) -> Position {
    position_of_rows(&(0..height).map(|_| scattered(b"GR", width, rng)).collect_vec())
}

fn scattered(crew: &[u8], width: usize, rng: &mut Rng) -> Vec<u8> {
    let mut row = crew.to_vec();
    row.resize(width, EMPTY);
    rng.shuffle(&mut row);
    row
}

fn rows_of(case: &Start) -> Result<Vec<String>> {
    let grid = Grid::of(only_part(case)?)?;
    Ok(grid.rows.iter().map(|row| row.text(grid.width)).collect())
}

pub fn write(case: &Start, k: u64) -> Result<String> {
    let rows = rows_of(case)?;
    Ok(format!("{} {} {k}\n{}\n", rows.len(), rows[0].len(), rows.join("\n")))
}

pub fn simpler(case: &Start, k: u64, fixed_k: Option<u64>) -> Result<Starts> {
    let rows: Rows = rows_of(case)?.into_iter().map(String::into_bytes).collect();
    let (height, width) = (rows.len(), rows[0].len());
    let narrower = |rows: &Rows, columns: Range<usize>| rows.iter().map(|row| without(row, columns.clone())).collect();
    let soldiers = (0..height).cartesian_product(0..width).filter(|&(row, column)| rows[row][column] != EMPTY);
    let gaps = rows.iter().map(|row| gap_of(row) as u64).collect_vec();

    let grids = edited(&rows, stretches(height), |rows, stretch| without(rows, stretch))
        .chain([with_gaps(&rows, gaps.clone())].into_iter().filter(|aligned| *aligned != rows).collect_vec())
        .chain(edited(&rows, stretches(width), narrower))
        .chain(edited(&rows, heaps::lower(gaps), with_gaps))
        .chain(edited(&rows, soldiers.collect_vec().into_iter(), |rows, (row, column)| {
            let mut fewer = rows.clone();
            fewer[row][column] = EMPTY;
            fewer
        }));
    let lower_k = edited(&rows, lower_ks(k, fixed_k), |rows, k| with_k(position_of_rows(rows), k));
    Ok(Box::new(lower_k.chain(grids.map(move |rows| with_k(position_of_rows(&rows), k)))))
}

/// The cells between a row's two soldiers; 0 if it has fewer.
fn gap_of(row: &[u8]) -> usize {
    row.iter().positions(|&cell| cell != EMPTY).collect_tuple().map_or(0, |(left, right)| right - left - 1)
}

/// Each row's soldiers, moved to the left edge with this gap between them.
fn with_gaps(rows: &Rows, gaps: Vec<u64>) -> Rows {
    let place = |(row, gap): (&Vec<u8>, u64)| {
        let mut placed = vec![EMPTY; row.len()];
        for (&soldier, column) in row.iter().filter(|&&cell| cell != EMPTY).zip([0, gap as usize + 1]) {
            placed[column] = soldier;
        }
        placed
    };
    rows.iter().zip(gaps).map(place).collect()
}
