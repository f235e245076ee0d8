//! The heap games: subtraction games, octal games and Grundy's game.
//!
//! `rules` holds the literal moves, `kernel` computes Grundy values from heap 0 upward, `period` proves that they
//! repeat, and `sequence` drives the two. `game` puts all of it behind [`grundy_model::Game`].

mod checkpoint;
mod explain;
mod game;
mod kernel;
mod names;
mod period;
mod rule_file;
mod rules;
mod sequence;
mod store;
#[cfg(test)]
mod tests;

use grundy_model::Builtin;

pub use crate::checkpoint::checkpoint_file;
use crate::game::HeapGame;
use crate::rules::HeapRules;

pub const SUBTRACTION: Builtin = Builtin {
    name: "subtraction:SET",
    summary: "Take a number of stones that is in the set, as in subtraction:1,3,4.",
    example: "7",
    settings: &[],
    load: |set, options| Ok(Box::new(HeapGame::new(names::subtraction(set)?, options))),
};

pub const OCTAL: Builtin = Builtin {
    name: "octal:CODE",
    summary: "Take stones and split the heap as an octal code allows, as in octal:0.77.",
    example: "7",
    settings: &[],
    load: |code, options| Ok(Box::new(HeapGame::new(names::octal(code)?, options))),
};

pub const GRUNDYS_GAME: Builtin = Builtin {
    name: "grundys-game",
    summary: "Split a heap into two heaps of different sizes.",
    example: "7",
    settings: &[],
    load: |_, options| Ok(Box::new(HeapGame::new(HeapRules::grundys_game(), options))),
};
