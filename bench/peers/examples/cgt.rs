//! `cgt GAME POSITION` prints a canonical form. A Domineering board is its rows with `|` between them.

use std::error::Error;

use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    match &arguments[..] {
        [_, game, board] if game == "domineering" => print(board.parse::<Domineering>().map_err(|_| "no board")?),
        [_, game, strip] if game == "toads" => print(strip.parse::<ToadsAndFrogs>().map_err(|_| "no strip")?),
        _ => return Err("usage: cgt domineering|toads POSITION".into()),
    }
    Ok(())
}

fn print(position: impl PartizanGame) {
    let table = ParallelTranspositionTable::new();
    println!("{}", position.canonical_form(&table));
    // Freeing the table is no part of the work.
    std::mem::forget(table);
}
