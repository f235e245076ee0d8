//! `--need` and `--all-moves`, on games too large to solve in full.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::program::{Ran, run, run_on};

fn line(command: &str) -> Ran {
    run(&command.split(' ').collect::<Vec<_>>())
}

/// Runs `solve` on a rule file with this text.
fn solve(rules: &str, flags: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.py");
    fs::write(&path, rules).unwrap();
    run(&["solve", path.to_str().unwrap()].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
}

const DOMINEERING: &str = "solve bench/classics/domineering-bits.py --at 0 --set ROWS=5 --set COLS=6";

#[test]
fn an_answer_holds_what_was_needed_and_no_more() {
    for game in ["nim", "examples/subtract-a-square.py"] {
        for (need, has_value, has_move) in
            [("winner", false, false), ("value", true, false), ("move", false, true), ("all", true, true)]
        {
            let answer = line(&format!("solve {game} --at 9 --json --need {need}")).json();
            assert_eq!(answer["winner"], "first");
            assert_eq!((answer["grundy"].is_u64(), answer["move"].is_object()), (has_value, has_move), "{need}");
        }
    }
    line("solve nim --at 9 --need most").fails(2, &["winner, move, value, all"]);
}

#[test]
fn plain_solve_prunes_in_memory_that_cannot_hold_every_position() {
    line(&format!("{DOMINEERING} --max-memory 3M --json")).fails(3, &["memory"]);
    assert_eq!(line(&format!("{DOMINEERING} --max-memory 3M")).ok(), "Second\n");
}

#[test]
fn stored_positions_are_freed_as_the_search_goes_on() {
    let tagged = "def moves(position, player):
    covered = position[1]
    for cell in range(25):
        domino = 3 << cell if player else 33 << cell
        if (cell % 5 < 4 if player else cell < 20) and not covered & domino:
            yield 'a board', covered | domino
";
    solve(tagged, "--at None,0 --max-memory 2M --need all").fails(3, &["memory"]);
    assert_eq!(solve(tagged, "--at None,0 --max-memory 2M").ok(), "Second\n");
}

#[test]
fn a_win_is_found_beside_an_endless_branch() {
    for moves in ["yield WIN\n    yield n + 1", "yield n + 1\n    yield WIN"] {
        assert_eq!(solve(&format!("from grundy import WIN\ndef moves(n):\n    {moves}"), "--at 0").ok(), "First\n");
    }
}

#[test]
fn an_answer_that_reads_the_plies_gets_them_unless_less_is_asked_for() {
    let rules = "MISERE = True\ndef moves(n):\n    return range(n)\ndef answer(s, r, i):\n    return str(r.plies)";
    assert_eq!(solve(rules, "--at 5").ok(), "2\n");
    assert_eq!(solve(rules, "--at 5 --need winner").ok(), "None\n");
}

#[test]
fn every_move_gets_its_result() {
    let moves =
        line("solve examples/tic-tac-toe.py --at X........ --player 1 --all-moves --json").json()["moves"].take();
    let results: Vec<&Value> = moves.as_array().unwrap().iter().map(|rated| &rated["result"]).collect();
    assert_eq!(json!(results), json!(["loss", "loss", "loss", "draw", "loss", "loss", "loss", "loss"]));
    assert_eq!(moves[3]["to"], json!(["X...O...."]));
    assert_eq!(line("solve nim --at 2 --all-moves").ok(), "First\n\nloss  take 1\nwin   take 2\n");
}

#[test]
fn an_explanation_names_the_pruned_method_and_plays_a_line() {
    let ran = line(&format!("{DOMINEERING} --max-memory 3M --explain"));
    for phrase in ["transposition table", " 2. Second:", "First has no move, and loses."] {
        assert!(ran.ok().split_whitespace().collect::<Vec<_>>().join(" ").contains(phrase.trim()), "{ran:?}");
    }
}

#[test]
fn the_engine_takes_its_extra_turns_in_play() {
    let boards = "play bench/classics/dots-and-boxes-again.py --at 4094 --at 4094 --side second";
    let ran = run_on(&boards.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(ran.ok().matches("First (engine) plays").count(), 2, "{ran:?}");
    assert!(ran.ok().contains("First (engine) wins"), "{ran:?}");
}

#[test]
#[ignore = "needs ../shared, or the folder that GRUNDY_SHARED names"]
fn published_outcomes_agree() {
    let shared = std::env::var("GRUNDY_SHARED").unwrap_or("../shared".to_owned());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(shared).join("classics");
    // A row that takes longer is out of reach, and then so are the larger boards of its game.
    let seconds = std::env::var("GRUNDY_OUTCOME_SECONDS").unwrap_or("0.3".to_owned());
    let (mut agreed, mut too_large) = (0, Vec::new());
    for row in fs::read_to_string(folder.join("outcomes.tsv")).unwrap().lines().skip(1) {
        let [_, size, file, flags, key, expected, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let sides: Vec<u32> = size.split('x').map(|side| side.parse().unwrap()).collect();
        let kind = (file.to_owned(), key.to_owned());
        let is_larger = |(other, least): &(_, Vec<u32>)| *other == kind && sides[0] >= least[0] && sides[1] >= least[1];
        if too_large.iter().any(is_larger) {
            continue;
        }
        let need = match key {
            "winner" => "winner",
            "plies" => "all",
            _ => "value",
        };
        let rules = folder.join(file);
        let arguments = ["solve", rules.to_str().unwrap(), "--json", "--need", need, "--max-time", &seconds];
        let ran = run(&arguments.into_iter().chain(flags.split(' ')).collect::<Vec<_>>());
        if ran.code == Some(3) || ran.stderr.contains("overflow") {
            too_large.push((kind, sides));
            continue;
        }
        assert_eq!(ran.json()[key].to_string().trim_matches('"'), expected, "{row}");
        agreed += 1;
    }
    println!("{agreed} rows agree; the least out of reach are {too_large:?}");
    assert!(agreed >= 30);
}
