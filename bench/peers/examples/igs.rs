//! `igs METHOD ORDER ROWS COLS` prints the Grundy value of an empty Cram board.

use std::collections::HashMap;
use std::error::Error;

use igs::games::cram::{Cram, LessMovesFirst, SmallerComponentsFirst};
use igs::moves::DecomposableGameMoveSorter;
use igs::solver::Solver;
use igs::solver::br::BRDecomposableGameSolver;
use igs::solver::lvb::LVBDecomposableGameSolver;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, method, order, rows, cols] = &arguments[..] else { return Err("usage: igs METHOD ORDER ROWS COLS".into()) };
    let game = Cram::new(cols.parse()?, rows.parse()?);
    let value = match order.as_str() {
        "smaller" => solve(&game, method, SmallerComponentsFirst),
        "fewer-moves" => solve(&game, method, LessMovesFirst),
        _ => None,
    };
    println!("{}", value.ok_or("igs has no such method or order")?);
    Ok(())
}

fn solve(game: &Cram, method: &str, order: impl DecomposableGameMoveSorter<Cram>) -> Option<u8> {
    let mut solver = Solver::new(game, HashMap::new(), (), order, ());
    match method {
        "LVB" => Some(solver.nimber_of_initial_lvb()),
        "BR" => Some(solver.nimber_of_initial_br()),
        "BR-aspiration" => Some(solver.nimber_of_initial_br_aspset()),
        _ => None,
    }
}
