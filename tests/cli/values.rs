//! `grundy value` and `grundy calc`, and the sums that `solve` decides by values.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::program::{run, run_on};

fn value(game: &str, flags: &[&str]) -> Value {
    run(&[&["value", game, "--json"], flags].concat()).json()
}

fn calc(expression: &str) -> Value {
    run(&["calc", "--json", expression]).json()
}

#[test]
fn a_position_and_its_expression_print_alike() {
    let board = value("examples/domineering.py", &["--at", r#"["...","..."]"#]);
    assert_eq!(board, calc("{2|-1/2}"));
    let figures = ["outcome", "temperature", "mean", "left_stop", "right_stop"].map(|key| board[key].clone());
    assert_eq!(figures, ["N", "5/4", "3/4", "2", "-1/2"]);
    assert_eq!(calc("-1/2")["value"], "-1/2");
    assert_eq!(run_on(&["calc", "-", "--json"], "\u{feff}^ +\r\n^\r\n").json()["value"], "^2");
    assert_eq!(value("nim", &["--at", "5", "--at", "6"])["value"], "*3");
    assert_eq!(value("examples/cutcake.py", &["--at", "4,9", "--at", "8,1"])["value"], "-6");
    run(&["calc", "{1|2} + 1/3"]).fails(2, &["column 9", "power of 2", "^^^"]);
}

#[test]
fn the_options_that_go_are_explained() {
    let ran = run(&["value", "examples/toads-and-frogs.py", "--at", "T.TFTFF", "--at", "TT..FF", "--explain"]);
    assert!(["Left (Toads)", "reversible", "^2"].iter().all(|words| ran.ok().contains(words)), "{ran:?}");
}

#[test]
fn a_game_without_values_says_why() {
    run(&["value", "nim", "--at", "1", "--misere"]).fails(2, &["misère"]);
    run(&["value", "examples/deque.py", "--at", "1,2"]).fails(2, &["scoring"]);
    run(&["value", "examples/tic-tac-toe.py", "--at", "XX.OO...."]).fails(2, &["ends the"]);
    run(&["value", "soldiers", "--at", r#"["G--R"]"#]).fails(2, &["has no value"]);
}

#[test]
fn a_symmetry_that_changes_values_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("integers.py");
    let moves = "def moves(n, player):\n    return [n - 1 + 2 * player] if (n < 0 if player else n > 0) else []\n";
    fs::write(&rules, format!("from grundy import symmetry\n@symmetry\ndef sign(n):\n    return min(n, 1)\n{moves}"))
        .unwrap();
    for (command, parts) in [("value", &["--at=5"][..]), ("solve", &["--at=5", "--at=-3"])] {
        run(&[&[command, rules.to_str().unwrap()], parts].concat()).fails(2, &["symmetry is false", "has the value 1"]);
    }
}

#[test]
fn a_table_shows_values_and_a_plot_the_thermograph() {
    let rows =
        run(&["table", "examples/cutcake.py", "--from", "2,1", "--to", "2,4", "--values", "--json"]).json_lines();
    assert_eq!(rows.iter().map(|row| row["value"].clone()).collect::<Vec<_>>(), ["-1", "0", "0", "1"]);
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("hot.svg");
    run(&["calc", "{2|-1/2}", "--plot", picture.to_str().unwrap()]).ok();
    assert!(fs::read_to_string(picture).unwrap().contains(">5/4<"));
}

#[test]
fn a_thousand_partizan_parts_get_a_winning_move() {
    let strips = ["TT..FF", "T.TFTFF", "TTT..FFF", "TT.F.F", "T..FF", "TT..F", "FT.TF.F"];
    let parts = |strips: Vec<&str>| strips.iter().map(|strip| format!("--at={strip}")).collect::<Vec<_>>();
    let solved = |parts: Vec<String>, player: &str| {
        let command = ["solve", "examples/toads-and-frogs.py", "--json", "--player", player];
        run(&command.into_iter().chain(parts.iter().map(String::as_str)).collect::<Vec<_>>()).json()
    };
    let answer = solved(parts(strips.into_iter().cycle().take(1000).collect()), "0");
    assert_eq!((&answer["winner"], &answer["plies"]), (&json!("first"), &Value::Null));
    let left = answer["move"]["to"].as_array().unwrap().iter().map(|strip| strip.as_str().unwrap());
    assert_eq!(solved(parts(left.collect()), "1")["winner"], "second");
}

#[test]
#[ignore = "needs ../shared, or the folder that GRUNDY_SHARED names"]
fn published_values_agree() {
    let shared = std::env::var("GRUNDY_SHARED").unwrap_or("../shared".to_owned());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(shared).join("classics");
    for row in fs::read_to_string(folder.join("partizan-values.tsv"))
        .unwrap()
        .lines()
        .skip(1)
        .filter(|row| !row.trim().is_empty())
    {
        let [game, position, form, temperature, mean, outcome, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if game.contains("loopy") {
            run(&["calc", form]).fails(2, &["cycles"]);
            continue;
        }
        // The largest boards take minutes in a debug build. The benchmark holds them to a peer.
        if cfg!(debug_assertions) && (position == "5x5" || position.len() > 18 && game == "clobber") {
            continue;
        }
        let (expected, at) = ((form != "-").then(|| calc(form)), format!("--at={position:?}"));
        let found = match game {
            "domineering" => {
                let whole =
                    |(rows, columns): (&str, &str)| vec![".".repeat(columns.parse().unwrap()); rows.parse().unwrap()];
                let rows = position.split_once('x').map_or(position.split('|').map(str::to_owned).collect(), whole);
                let free: u128 = rows.concat().char_indices().map(|(at, cell)| u128::from(cell == '.') << at).sum();
                let flags = format!("--at={free} --set=ROWS={} --set=COLS={}", rows.len(), rows[0].len());
                value("bench/classics/domineering-split.py", &flags.split(' ').collect::<Vec<_>>())
            }
            "toads and frogs" => value(folder.join("toads-and-frogs.py").to_str().unwrap(), &[&at]),
            "clobber" => value("tests/games/clobber-strip.py", &[&at]),
            "cutcake" => value("examples/cutcake.py", &["--at", position]),
            _ => continue,
        };
        assert!(expected.is_none_or(|expected| found == expected), "{row}");
        // The source gives this board the temperature of an integer. It is none, but {{1|-1}|-1}, as `cgt` also finds.
        let temperature = if position == "....|....|##.#|..#." { "0" } else { temperature };
        for (key, figure) in [("temperature", temperature), ("mean", mean), ("outcome", outcome)] {
            assert!(figure == "-" || found[key] == figure, "{row}");
        }
    }
}

#[test]
fn values_take_over_when_the_search_of_a_sum_fills_the_memory() {
    let cakes = "solve examples/cutcake.py --at 3,10 --at 5,10 --at 7,7 --at 8,7 --at 9,4 --json --max-memory 4M";
    let words: Vec<_> = cakes.split(' ').collect();
    let (all, winner) = (run(&words).json(), run(&[&words[..], &["--need", "winner"]].concat()).json());
    assert_eq!((&all["winner"], &all["plies"]), (&winner["winner"], &Value::Null));
}

#[test]
fn a_table_of_winners_adds_the_values_of_pieces() {
    let table = |flag| run(&["table", "examples/cutcake.py", "--from=1,1", "--to=12,12", "--json", flag]).json_lines();
    for (row, valued) in table("--max-memory=100M").iter().zip(table("--values")) {
        let left_wins = valued["value"].as_str().unwrap().parse::<i64>().unwrap() > 0;
        assert_eq!(row["winner"], if left_wins { "first" } else { "second" }, "{row}");
    }
}
