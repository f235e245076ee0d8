//! `grundy export` and `grundy solve --formula`: what they print, and what they write.

use std::fs;

use serde_json::json;

use crate::program::{Ran, feed, grundy, run};

/// A rule file's sets keep their order of insertion, so this is 3 for the solver and 2 for CPython.
const FIRST_OF_A_SET: &str = "next(iter({3, 2}))";
const ONE_NUMBER_AN_INPUT: &str =
    "def read(words):\n    yield int(words[0])\ndef sample(size):\n    return size\ndef write(n):\n    return str(n)";

/// With a timeout that no busy machine reaches.
fn export(arguments: &[&str]) -> Ran {
    run(&[&["export", "--timeout", "600"], arguments].concat())
}

fn exported(game: &str, language: &str, flags: &[&str]) -> serde_json::Value {
    export(&[&[game, "--lang", language, "--json", "--checks", "30"], flags].concat()).json()
}

#[test]
fn every_built_in_game_exports_a_checked_program() {
    for (game, flags) in [
        ("digits-board", &[][..]),
        ("soldiers", &[]),
        ("soldiers", &["--player", "1"]),
        ("nim", &[]),
        ("nim", &["--misere"]),
        ("moore-nim", &[]),
        ("moore-nim", &["--misere"]),
    ] {
        for language in ["python", "cpp"] {
            let export = exported(game, language, flags);
            assert_eq!((&export["basis"], &export["checked"]), (&json!("exact"), &json!(30)), "{game} {flags:?}");
        }
    }
    assert_eq!(exported("subtraction:1-4,9", "python", &["--misere", "--method", "search"])["checked"], 30);
    assert_eq!(exported("octal:0.77", "python", &[])["basis"], "proved");
    export(&["soldiers", "--misere", "--lang", "cpp"]).fails(2, &["no program for misère play"]);
}

#[test]
fn the_program_goes_to_its_file_and_the_report_to_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("benches.cpp");
    let flags = ["--output", path.to_str().unwrap(), "--input", "examples/benches.txt", "--checks", "20"];
    let ran = export(&[&["examples/benches.py", "--lang", "cpp"], &flags[..]].concat());
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(0), ""), "{ran:?}");
    assert!(ran.stderr.starts_with("basis: proved") && ran.stderr.contains("\nchecked: 21 inputs\ntime: "), "{ran:?}");
    let source = fs::read_to_string(path).unwrap();
    assert!(source.contains("// Method: proved.") && source.contains("Value moves(Value seats)"));
}

#[test]
fn a_program_that_disagrees_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let [game, program] = ["game.py", "program.py"].map(|name| folder.path().join(name).display().to_string());
    let rules = format!("def moves(n):\n    return range(n % {FIRST_OF_A_SET})\n{ONE_NUMBER_AN_INPUT}");
    fs::write(&game, rules).and_then(|()| fs::write(&program, "earlier work")).unwrap();
    export(&[&game, "--lang", "python", "--method", "search", "--output", &program]).fails(
        2,
        &["disagrees with the solver", "input:\n    2\n", "the solver:\n    First", "the program:\n    Second"],
    );
    assert_eq!(fs::read_to_string(program).unwrap(), "earlier work");
}

#[test]
fn a_slow_run_ends_the_check_with_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.py").display().to_string();
    let endless_in_cpython = format!("while {FIRST_OF_A_SET} == 2:\n        pass");
    fs::write(&game, format!("def moves(n):\n    {endless_in_cpython}\n    return range(n)\n{ONE_NUMBER_AN_INPUT}"))
        .unwrap();
    let ran = run(&["export", &game, "--lang", "python", "--method", "search", "--timeout", "0.25"]);
    let note = "note: The program took over 0.25 s on a made-up input, where the check ended. --timeout allows more.\n";
    assert!(ran.code == Some(0) && ran.stderr.contains("checked: 0 inputs\n") && ran.stderr.ends_with(note), "{ran:?}");
}

#[test]
fn without_a_compiler_nothing_is_checked() {
    for language in ["cpp", "python"] {
        let ran = feed(grundy(&["export", "nim", "--lang", language, "--json"]).env("PATH", "/nowhere"), "");
        let export: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!((ran.code, &export["checked"]), (Some(0), &json!(0)));
        assert!(ran.stderr.contains("is installed, so the program was not checked"), "{ran:?}");
    }
}

#[test]
fn only_the_flag_lets_an_answer_rest_on_a_rule() {
    let solve = |heap: &str, flags: &[&str]| {
        run(&[&["solve", "examples/stick-game.py", "--json", "--at", heap], flags].concat())
    };
    solve("7000000000001", &["--max-memory", "20M"]).fails(3, &["--formula"]);
    assert_eq!(solve("8", &[]).json()["basis"], "exact");
    for (heap, basis) in [("8", "exact"), ("7000000000001", "proved")] {
        let ran = solve(heap, &["--formula"]);
        let answer: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!((&answer["basis"], &answer["grundy"]), (&json!(basis), &json!(1)));
        assert_eq!(answer["move"]["to"][0].as_u64(), Some(heap.parse::<u64>().unwrap() - 1));
        assert!(ran.stderr.starts_with(&format!("basis: {basis}")), "{ran:?}");
    }
}
