//! The programs in `solutions/`, which are what the built-in games export.

use grundy_model::{Blueprint, Error, Player, Result};

/// The program of this name in both languages, with some lines of each replaced.
macro_rules! written {
    ($name:literal, $method:expr, $changes:expr) => {{
        let changed = |text: &str| {
            $changes.iter().fold(text.to_owned(), |text, (from, to): &(&str, &str)| text.replace(from, to))
        };
        let python = changed(include_str!(concat!("../solutions/", $name, ".py")));
        Blueprint::Written {
            python,
            cpp: changed(include_str!(concat!("../solutions/", $name, ".cpp"))),
            method: $method,
        }
    }};
}

fn as_misere(misere: bool) -> &'static [(&'static str, &'static str)] {
    if misere { &[("MISERE = False", "MISERE = True"), ("MISERE = false", "MISERE = true")] } else { &[] }
}

fn require_normal_play(misere: bool) -> Result<()> {
    let error = || {
        Error::invalid("this game has no program for misère play")
            .with_hint("write its moves as a rule file, and export that")
    };
    if misere { Err(error()) } else { Ok(()) }
}

pub fn nim(misere: bool) -> Blueprint {
    written!("nim", "Bouton's theorem: the player to move loses when the XOR of the heaps is 0.", as_misere(misere))
}

pub fn moore_nim(misere: bool) -> Blueprint {
    let method = "Moore's theorem: the player to move loses when each bit is set in a multiple of k + 1 heaps.";
    written!("moore_nim", method, as_misere(misere))
}

pub fn digits_board(misere: bool) -> Result<Blueprint> {
    require_normal_play(misere)?;
    Ok(written!("digits_board", "The Grundy value of every piece of the board, from the smallest up.", [("", ""); 0]))
}

pub fn soldiers(misere: bool, player: Player) -> Result<Blueprint> {
    require_normal_play(misere)?;
    let swaps = [("\"G\", \"R\"", "\"R\", \"G\""), ("'G', THEIRS = 'R'", "'R', THEIRS = 'G'")];
    let method =
        "A side with a row to itself can wait for ever. Otherwise it is Moore's Nim on the gaps between the sides.";
    Ok(written!("soldiers", method, swaps[..2 * player.index()]))
}
