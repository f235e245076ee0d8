//! How a built-in game presents itself to the list of games.

use crate::{Game, Options, Result};

/// Makes a game from what follows the colon in its name, if anything.
pub type Loader = fn(argument: &str, options: &Options) -> Result<Box<dyn Game>>;

/// One entry in the list of built-in games.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    /// `nim`, or `octal:CODE` for a game that takes an argument.
    pub name: &'static str,
    /// The rules in a sentence.
    pub summary: &'static str,
    /// A position, as text that parses as a [`crate::Position`].
    pub example: &'static str,
    /// The names of the constants that settings may replace.
    pub settings: &'static [&'static str],
    pub load: Loader,
}
