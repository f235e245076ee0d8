//! `grundy solve`: its arguments, JSON and destinations.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::program::{feed, grundy, run, run_on};

const BOARDS: &str = "2\n3\n2 7 5\n2 7 5\n7 7 7\n2\n4 3\n1 2\n";

fn known_cases(game: &str) -> Vec<Value> {
    let text = fs::read_to_string(format!("{}/tests/cases/{game}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn known_boards_have_their_values() {
    for case in known_cases("digits-board") {
        let answer = run(&["solve", "digits-board", "--at", &case["rows"].to_string(), "--json"]).json();
        assert_eq!(answer["grundy"], case["grundy"], "{}", case["note"]);
        assert_eq!(answer["move"].is_null(), case["grundy"] == 0);
    }
}

#[test]
fn known_grids_have_their_answers() {
    for case in known_cases("soldiers") {
        let rows: Vec<&str> = case["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let input = format!("{} {} {}\n{}\n", rows.len(), rows[0].len(), case["k"], rows.join("\n"));
        assert_eq!(run_on(&["solve", "soldiers"], input).ok().trim_end(), case["answer"], "{}", case["note"]);
    }
}

#[test]
fn a_judges_input_gets_a_word_a_case() {
    assert_eq!(run_on(&["solve", "digits-board"], BOARDS).ok(), "Second\nFirst\n");
    let from_powershell: Vec<u8> =
        format!("\u{feff}{}", BOARDS.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_on(&["solve", "digits-board", "-"], from_powershell).ok(), "Second\nFirst\n");
}

#[test]
fn json_has_the_value_and_a_best_move() {
    let best_move = json!({"text": "take 2", "to": [3, 3], "ends": null, "part": 1});
    let expected =
        json!({"winner": "first", "grundy": 6, "score": null, "plies": null, "move": best_move, "basis": "exact"});
    assert_eq!(run(&["solve", "nim", "--at", "3", "--at", "5", "--json"]).json_lines(), [expected]);
    assert_eq!(run(&["solve", "nim", "--at", "3", "--at", "3", "--json"]).json()["move"], json!(null));
}

#[test]
fn rules_and_the_mover_can_be_changed() {
    assert_eq!(run(&["solve", "soldiers", "--at", "G-", "--player", "1"]).ok(), "Second\n");
    assert_eq!(run(&["solve", "moore-nim", "--at", "[1,1]", "--set", "K=2"]).ok(), "First\n");
    assert_eq!(run(&["solve", "nim", "--at", "1", "--misere"]).ok(), "Second\n");
    let misere_board = run(&["solve", "digits-board", "--at", "['44']", "--misere", "--json"]).json();
    assert_eq!((&misere_board["winner"], &misere_board["grundy"]), (&json!("second"), &json!(null)));
}

#[test]
fn a_board_is_explained_with_its_cut() {
    let ran = run(&["solve", "digits-board", "--at", r#"["422"]"#, "--explain"]);
    assert!(ran.ok().starts_with("First\n"));
    assert!(ran.ok().contains("    4 | 2 2\n      ^ cut; left: value 0, right: value 0\n"), "{}", ran.stdout);
}

#[test]
fn soldiers_are_explained_by_gaps_or_free_rows() {
    let gaps = run(&["solve", "soldiers", "examples/soldiers.txt", "--explain"]);
    for line in ["row 1: gap  3 = 0 1 1", "column sums 1 2 1", "modulo 3 1 2 1", "<- moved"] {
        assert!(gaps.ok().contains(line), "{line:?} is not in:\n{}", gaps.stdout);
    }
    let free = run(&["solve", "soldiers", "--at", r#"["-R-","-G-"]"#, "--explain", "--json"]).json();
    assert!(free["explanation"].as_str().unwrap().contains("free for Red"));
    assert_eq!(free["winner"], "draw");
}

#[test]
fn answers_go_to_the_output_file_only_when_all_is_well() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    let name = path.to_str().unwrap();
    assert_eq!(feed(grundy(&["solve", "digits-board"]).env("OUTPUT_PATH", name), BOARDS).ok(), "");
    run_on(&["solve", "digits-board", "--output", name], "2\n1\n4\n1\n0\n").fails(2, &["line 5, column 1", "`0`"]);
    run(&["solve", "digits-board", name, "--output", name]).fails(2, &["also the input"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "Second\nFirst\n");
    run(&["solve", "nim", "--at", "1", "--output", &format!("{name}.d/out")]).fails(2, &["folder does not exist"]);
}

#[test]
fn bad_arguments_name_their_cause() {
    run(&["solve", "nim", "--at", "-3"]).fails(2, &["at least 0", "-3"]);
    run(&["solve", "nim", "--at", "007"]).fails(2, &["leading zero", "quotes"]);
    run(&["solve", "nim", "--at", "1", "--set", "K=2"]).fails(2, &["no setting `K`"]);
    run(&["solve", "nimm", "--at", "1"]).fails(2, &["`nimm`", "moore-nim"]);
    run(&["solve", "soldiers", "--at", "GR", "--set", "K=0"]).fails(2, &["at least 1"]);
    run(&["solve", "digits-board", "--at", r#"["43","1"]"#]).fails(2, &["too short", "row 2"]);
    run(&["solve", "digits-board", "missing.txt"]).fails(2, &["cannot read missing.txt"]);
    run(&["solve", "nim", "--at", "1", "--threads", "0"]).fails(2, &["at least 1"]);
    run(&["solve", "nim", "--at", "1", "--player", "2"]).fails(2, &["0 or 1"]);
}

#[test]
fn a_kernel_is_forced_or_refused() {
    let with_kernel = |name| feed(grundy(&["solve", "digits-board"]).env("GRUNDY_SIMD", name), BOARDS);
    assert_eq!(with_kernel("scalar").ok(), "Second\nFirst\n");
    with_kernel("mmx").fails(2, &["`mmx`", "GRUNDY_SIMD"]);
    with_kernel(if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" }).fails(2, &["cannot run"]);
}

#[test]
fn limits_exit_3() {
    let row = |row: usize| {
        (0..150).map(|column| if (row * 7 + column * column) % 5 == 1 { '4' } else { '2' }).collect::<String>()
    };
    let board = format!("1\n150\n{}\n", (0..150).map(row).collect::<Vec<_>>().join("\n"));
    run_on(&["solve", "digits-board", "--max-memory", "1M"], &board).fails(3, &["would need", "limit is 1M"]);
    run_on(&["solve", "digits-board", "--max-time", "0.02"], &board).fails(3, &["time limit of 0.02 s"]);
    run_on(&["solve", "nim", "--max-memory", "1K"], "1\n".repeat(1000)).fails(3, &["standard input"]);
    let many_rows = format!("100000 1 1\n{}", "G\n".repeat(100_000));
    run_on(&["solve", "soldiers", "--max-memory", "2M"], many_rows).fails(3, &["the input outgrew"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in
        [&["table", "nim", "--to", "100000000", "--csv"][..], &["games"], &["completions", "zsh"], &["--help"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = grundy(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{arguments:?}");
    }
}

#[test]
fn every_listed_game_solves_its_example() {
    let games = run(&["games", "--json"]).json_lines();
    for game in games.iter().filter(|game| !game["name"].as_str().unwrap().contains(':')) {
        let (name, example) = (game["name"].as_str().unwrap(), game["example"].as_str().unwrap());
        assert!(run(&["solve", name, "--at", example, "--json"]).json()["winner"].is_string());
        assert!(run(&["games"]).ok().contains(name));
    }
    assert!(run(&["completions", "bash"]).ok().contains("--max-memory"));
}

#[test]
fn an_input_without_cases_is_not_met_with_silence() {
    let ran = run_on(&["solve", "examples/wythoff.py"], "");
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(0), ""));
    assert!(ran.stderr.contains("no cases"));
}
