//! `grundy play`, from piped lines.

use crate::program::{run, run_on};

#[track_caller]
fn assert_in_order(transcript: &str, phrases: &[&str]) {
    phrases.iter().fold(transcript, |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("{phrase:?} is missing or early in:\n{transcript}")).1
    });
}

#[test]
fn following_the_hints_wins() {
    let ran = run_on(&["play", "nim", "--at", "1", "--at", "2"], "hint\r\npart 2: take 1\r\n1\r\n");
    let phrases =
        ["3. part 2: take 2", "You can win. Play part 2: take 1", "Second (engine) plays", "First (you) wins."];
    assert_in_order(ran.ok(), &phrases);
}

#[test]
fn undo_takes_back_a_lost_game() {
    let ran = run_on(&["play", "nim", "--at", "5"], "take 1\nundo\n5\n");
    assert_in_order(ran.ok(), &["Second (engine) wins.", "Taken back.", "5. take 5", "First (you) wins."]);
}

#[test]
fn a_mistake_costs_only_its_line() {
    let ran =
        run_on(&["play", "digits-board", "--at", "['44']"], "undo\n9\n0\npart 7: x\n\x1b[2J\ncut right of column 1\n");
    assert_eq!(ran.code, Some(0));
    assert_in_order(&ran.stderr, &["no move to take back", "no move 9", "from 1", "no such part", "not a legal move"]);
    assert!(ran.stdout.contains("First (you) wins.") && !(ran.stdout + &ran.stderr).contains('\x1b'));
}

#[test]
fn sides_can_be_chosen_and_swapped() {
    let second = run(&["play", "soldiers", "examples/soldiers.txt", "--side", "second"]);
    assert_in_order(second.ok(), &["First (Green, engine) plays", "Second (Red, you) to move"]);
    assert_in_order(run_on(&["play", "nim", "--at", "5"], "swap\n").ok(), &["First (engine) wins."]);
    assert_in_order(run_on(&["play", "nim", "--at", "2", "--side", "both"], "1\n1\n").ok(), &["Second (you) wins."]);
}

#[test]
fn the_engine_plays_every_kind_of_game_to_its_end() {
    for (game, ending) in [
        ("examples/tic-tac-toe.py --at .........", "The game is a draw."),
        ("examples/cat-and-mouse.py --at 1,2", "go on for ever"),
        ("examples/deque.py --at 10,100,10", "Second (Jiro, engine) wins."),
        ("examples/chomp.py --at 3,3", "First (Alice, engine) wins."),
        ("examples/misere-nim.py --at 1,", "Second (Bob, engine) wins."),
        ("digits-board examples/digits-board.txt --case 2", "First (engine) wins."),
        ("soldiers --at ['-G--R-','R-----']", "Second (Red, engine) wins."),
        ("moore-nim --at 3,5,6 --set K=2", "First (engine) wins."),
    ] {
        let arguments: Vec<&str> = ["play", "--side", "neither"].into_iter().chain(game.split(' ')).collect();
        assert_in_order(run(&arguments).ok(), &[ending]);
    }
}

#[test]
fn a_position_with_countless_moves_is_playable() {
    let ran = run_on(&["play", "nim", "--at", "1000000000000000000"], "take 1000000000000000000\n");
    assert_in_order(ran.ok(), &["There are more", "First (you) wins."]);
}

#[test]
fn a_bad_start_is_refused_before_play() {
    run(&["play", "nim", "--at", "3", "--at", "x"]).fails(2, &["whole number"]);
    run(&["play", "digits-board", "examples/digits-board.txt", "--case", "3"]).fails(2, &["2 cases"]);
}
