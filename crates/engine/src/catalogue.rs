//! The list of built-in games.

use grundy_model::{Builtin, Error, Result, Settings};
use grundy_text::{joined, quote};
use serde::Serialize;
use ts_rs::TS;

fn builtins() -> impl Iterator<Item = &'static Builtin> {
    grundy_games::CATALOGUE.iter().chain([
        &grundy_heaps::SUBTRACTION,
        &grundy_heaps::OCTAL,
        &grundy_heaps::GRUNDYS_GAME,
    ])
}

/// A built-in game, as `grundy games` lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct GameInfo {
    /// `nim`, or `octal:CODE` for a game that takes an argument.
    pub name: &'static str,
    /// The rules in a sentence.
    pub summary: &'static str,
    /// A position, as text that parses as a [`crate::Position`].
    pub example: &'static str,
    /// The names of the constants that settings may replace.
    #[ts(as = "Vec<String>")]
    pub settings: &'static [&'static str],
}

/// The built-in games.
///
/// ```
/// assert!(grundy_engine::games().any(|game| game.name == "nim"));
/// ```
pub fn games() -> impl Iterator<Item = GameInfo> {
    builtins().map(|&Builtin { name, summary, example, settings, .. }| GameInfo { name, summary, example, settings })
}

/// The built-in game that `name` calls for, and its argument.
pub(crate) fn find(name: &str) -> Option<(&'static Builtin, &str)> {
    builtins().find_map(|builtin| match (builtin.name.split_once(':'), name.split_once(':')) {
        (Some((family, _)), Some((asked, argument))) if family == asked => Some((builtin, argument)),
        (None, None) if builtin.name == name => Some((builtin, "")),
        _ => None,
    })
}

pub(crate) fn unknown_game(name: &str, what: &str) -> Error {
    Error::invalid(format!("there is no {what} named {}", quote(name)))
        .with_hint(format!("the built-in games are {}", joined(games().map(|game| game.name), ", ")))
}

pub(crate) fn require_known_settings(builtin: &Builtin, settings: &Settings) -> Result<()> {
    let Some(unknown) = settings.keys().find(|name| !builtin.settings.contains(&name.as_str())) else { return Ok(()) };
    let hint = match builtin.settings {
        [] => "it has no settings".to_owned(),
        known => format!("it has: {}", joined(known, ", ")),
    };
    Err(Error::invalid(format!("{} has no setting {}", builtin.name, quote(unknown))).with_hint(hint))
}
