//! Test cases within the judge's limits, and simpler ones.

use std::ops::Range;

use grundy_model::{Aim, Error, JudgeLimits, Position, Result, Rng, Start, Starts};
use grundy_text::joined;
use itertools::{Itertools, iproduct};

use super::piece::{Piece, is_non_prime};
use crate::cases::{edited, halvings, only_part, position_of_rows, stretches, without};

/// The size is N.
pub const LIMITS: JudgeLimits = JudgeLimits { size: 30, cases: 10 };

/// The first of each is the one that shrinking leaves.
const PRIMES: &[u8] = b"2357";
const NON_PRIMES: &[u8] = b"46891";

/// A row and a column.
type Square = (usize, usize);
type Rows = Vec<Vec<u8>>;

/// The side of a board, its non-prime cells, and the largest Grundy value of its pieces.
///
/// Random boards seldom have a value above 31. These were found by search, and keep theirs inside any larger board.
const RICH_BOARDS: [(usize, &[Square], u32); 6] = [
    (22, &[(0, 9), (1, 7)], 33),
    // Some of its cuts are worth 40 or more, well above any of its values.
    (23, &[(0, 1), (1, 0), (1, 4)], 34),
    (24, &[(22, 12), (22, 14), (23, 12)], 36),
    (26, &[(0, 19), (1, 16), (1, 20)], 39),
    (28, &[(26, 0), (26, 11)], 48),
    (30, &[(16, 17), (21, 17)], 56),
];

pub fn random(size: u64, aim: Aim, rng: &mut Rng) -> Start {
    let side = size.clamp(1, LIMITS.size) as usize;
    let all = iproduct!(0..side, 0..side);
    let non_prime = match if aim == Aim::Largest { 0 } else { rng.below(32) } {
        0..8 if side >= RICH_BOARDS[0].0 => rich_cells(side, aim, rng),
        0..16 => scattered(2 + rng.below(3), side, rng),
        16 => Vec::new(),
        17 | 18 => scattered(1, side, rng),
        _ => {
            let percent = rng.pick(&[2, 5, 10, 25, 55, 55, 90, 100]);
            all.filter(|_| rng.below(100) < percent).collect()
        }
    };
    // With a single digit of a kind, mistaking that digit changes the whole board.
    let [primes, non_primes] = [PRIMES, NON_PRIMES].map(|digits| match rng.one_in(3) {
        true => &digits[rng.below(digits.len())..][..1],
        false => digits,
    });
    let mut rows: Rows = (0..side).map(|_| (0..side).map(|_| rng.pick(primes)).collect()).collect();
    non_prime.into_iter().for_each(|(row, column)| rows[row][column] = rng.pick(non_primes));
    Start::at(position_of_rows(&rows))
}

/// Few digits are non-prime: with many, nearly every piece is cut down to single cells, and parity decides.
pub fn playable(height: usize, width: usize, rng: &mut Rng) -> Position {
    let (count, non_primes) = (height * width, NON_PRIMES.iter().copied().sorted().collect_vec());
    let wanted = 2 + rng.below(count / 8 + 1);
    let mut cells = (0..count).map(|cell| rng.pick(if cell < wanted { &non_primes } else { PRIMES })).collect_vec();
    rng.shuffle(&mut cells);
    position_of_rows(&cells.chunks(width).map(<[u8]>::to_vec).collect_vec())
}

fn scattered(count: usize, side: usize, rng: &mut Rng) -> Vec<Square> {
    (0..count).map(|_| (rng.below(side), rng.below(side))).collect()
}

/// One of the largest rich boards that fit, turned and placed anywhere, and at times with another cell.
fn rich_cells(side: usize, aim: Aim, rng: &mut Rng) -> Vec<Square> {
    let fitting = RICH_BOARDS.partition_point(|&(own_side, ..)| own_side <= side);
    let is_varied = aim == Aim::Any && rng.one_in(2);
    let (own_side, cells, _) = RICH_BOARDS[fitting - 1 - if is_varied { rng.below(fitting.min(3)) } else { 0 }];
    let [down, across] = [(); 2].map(|()| {
        let (offset, is_mirrored) = (rng.below(side - own_side + 1), rng.one_in(2));
        move |at: usize| offset + if is_mirrored { own_side - 1 - at } else { at }
    });
    let is_turned = rng.one_in(2);
    let place = |(row, column)| if is_turned { (down(column), across(row)) } else { (down(row), across(column)) };
    cells.iter().copied().map(place).chain(scattered(usize::from(is_varied), side, rng)).collect()
}

fn rows_of(case: &Start) -> Result<Rows> {
    let piece = Piece::of(only_part(case)?)?;
    if piece.height() != piece.width {
        return Err(Error::invalid("the judge's format holds only square boards"));
    }
    Ok(piece.rows().map(<[u8]>::to_vec).collect())
}

pub fn write(case: &Start) -> Result<String> {
    let rows = rows_of(case)?;
    let lines = rows.iter().map(|row| joined(row.iter().map(|&digit| char::from(digit)), " "));
    Ok(format!("{}\n{}\n", rows.len(), joined(lines, "\n")))
}

pub fn simpler(case: &Start) -> Result<Starts> {
    let rows = rows_of(case)?;
    let side = rows.len();
    let ends = move |count: usize| [0..count, side - count..side];
    let corners =
        halvings(side as u64 / 2).flat_map(move |count| iproduct!(ends(count as usize), ends(count as usize)));
    let crosses =
        iproduct!(0..side, 0..side).filter(move |_| side > 2).map(|(row, column)| (row..row + 1, column..column + 1));
    let cut_out = |rows: &Rows, (cut_rows, columns): (Range<usize>, Range<usize>)| -> Rows {
        without(rows, cut_rows).iter().map(|row| without(row, columns.clone())).collect()
    };

    let cells_where = |keep: &dyn Fn(u8) -> bool| {
        iproduct!(0..side, 0..side).filter(|&(row, column)| keep(rows[row][column])).collect_vec()
    };
    let odd_primes = cells_where(&|digit| PRIMES[1..].contains(&digit));
    let odd_non_primes = cells_where(&|digit| NON_PRIMES[1..].contains(&digit));
    // All of the cells at once, then fewer and fewer.
    let rewritten = |cells: Vec<Square>, digit: u8| {
        let groups = std::iter::once(0..cells.len()).filter(|all| !all.is_empty()).chain(stretches(cells.len()));
        edited(&rows, groups, move |rows, group| {
            let mut rows = rows.clone();
            cells[group].iter().for_each(|&(row, column)| rows[row][column] = digit);
            rows
        })
    };

    let plain_digit = |&digit: &u8| if is_non_prime(digit) { NON_PRIMES[0] } else { PRIMES[0] };
    let plain: Rows = rows.iter().map(|row| row.iter().map(plain_digit).collect()).collect();

    let boards = Some(plain)
        .filter(|plain| *plain != rows)
        .into_iter()
        .chain(edited(&rows, corners, cut_out))
        .chain(rewritten(odd_primes, PRIMES[0]))
        .chain(rewritten(odd_non_primes, NON_PRIMES[0]))
        .chain(rewritten(cells_where(&is_non_prime), PRIMES[0]))
        .chain(edited(&rows, crosses, cut_out));
    Ok(Box::new(boards.map(|rows| Start::at(position_of_rows(&rows)))))
}

#[cfg(test)]
mod tests {
    use grundy_board_kernel::{Board, solve_all};
    use grundy_model::Budget;

    use super::*;

    #[test]
    fn rich_boards_have_their_values_wherever_they_are_placed() {
        for side in RICH_BOARDS[0].0..=LIMITS.size as usize {
            let &(own_side, _, value) = RICH_BOARDS.iter().rfind(|rich| rich.0 <= side).unwrap();
            let rows = rows_of(&random(side as u64, Aim::Largest, &mut Rng::seeded(side as u64))).unwrap();
            let cells = rows.concat().into_iter().map(is_non_prime).collect_vec();
            let values = solve_all(&[Board::new(side, side, &cells)], &Budget::default()).unwrap();
            let largest = values.iter().next().unwrap().largest;
            assert!(largest == value || own_side < side && largest > value, "side {side}: {largest}");
        }
    }
}
