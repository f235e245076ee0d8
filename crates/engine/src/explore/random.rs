//! Random grids of a given shape that make a good game.

use grundy_model::{Options, Position, Result};

/// A board of digits or a grid of soldiers, by the game's name.
pub fn random_grid(game: &str, height: usize, width: usize, seed: u64) -> Result<Position> {
    crate::Game::builtin(game, &Options::default())?.random_grid(height, width, seed)
}
