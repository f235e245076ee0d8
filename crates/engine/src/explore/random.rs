//! Random grids of a given shape that make a good game.

use grundy_games::{DIGITS_BOARD, SOLDIERS, non_prime_digits};
use grundy_model::{Error, Position, Result, Rng};
use grundy_text::quote;

const LONGEST_SIDE: usize = 200;

/// A board of digits or a grid of soldiers, by the game's name.
pub fn random_grid(game: &str, height: usize, width: usize, seed: u64) -> Result<Position> {
    if !(1..=LONGEST_SIDE).contains(&height) || !(1..=LONGEST_SIDE).contains(&width) {
        return Err(Error::invalid(format!("a random grid has 1 to {LONGEST_SIDE} rows and columns")));
    }
    let rng = &mut Rng::seeded(seed);
    let cells = match game {
        _ if game == DIGITS_BOARD.name => digits(height * width, rng),
        _ if game == SOLDIERS.name => (0..height).flat_map(|_| duel(width, rng)).collect(),
        _ => return Err(Error::invalid(format!("{} is not played on a grid", quote(game)))),
    };
    Ok(Position::tuple(cells.chunks(width).map(String::from_iter)))
}

/// Few digits are non-prime: with many, nearly every piece is cut down to single cells, and parity decides.
fn digits(count: usize, rng: &mut Rng) -> Vec<char> {
    let (non_primes, primes): (Vec<char>, Vec<char>) =
        ('1'..='9').partition(|&digit| non_prime_digits().contains(digit));
    let wanted = 2 + rng.below(count / 8 + 1);
    let mut cells: Vec<char> =
        (0..count).map(|cell| rng.pick(if cell < wanted { &non_primes } else { &primes })).collect();
    rng.shuffle(&mut cells);
    cells
}

/// A row with both colours, since a free row would decide the game at once.
fn duel(width: usize, rng: &mut Rng) -> Vec<char> {
    let mut cells = vec!['G', 'R'];
    cells.resize(width, '-');
    rng.shuffle(&mut cells);
    cells
}
