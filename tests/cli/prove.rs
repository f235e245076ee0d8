//! `grundy prove`: what it prints, and the claims that come with the project.

use serde_json::json;

use crate::program::run;

/// These take seconds, so only the benchmark runs them.
const SLOW: [&str; 4] = ["fibonacci-nim", "lieges-of-legendre", "nimble", "stair-game"];

#[test]
fn each_claim_is_proved_by_the_command_at_its_top() {
    let folders = ["examples/claims", "tests/games/claims"].map(|folder| std::fs::read_dir(folder).unwrap());
    let files: Vec<_> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 25);
    for file in files.iter().filter(|file| SLOW.iter().all(|slow| file.file_stem().unwrap() != *slow)) {
        let text = std::fs::read_to_string(file).unwrap();
        let words: Vec<_> = text.lines().next().unwrap().trim_matches('"').split(' ').skip(1).collect();
        assert!(run(&words).ok().starts_with("proved: the claim holds at every position from "), "{file:?}");
    }
}

#[test]
fn only_a_proof_exits_with_0() {
    let prove =
        |game, flags: &[&str]| run(&[&["prove", game, "examples/claims/stick-game.py", "--json"], flags].concat());
    let proved = prove("examples/stick-game.py", &["--to", "99"]).json();
    assert_eq!(
        (&proved["verdict"], &proved["up_to"], &proved["counterexample"]),
        (&json!("proved"), &json!(99), &json!(null))
    );
    for (game, flags, verdict, counterexample) in [
        ("examples/stick-game.py", &["--set", "MOVES=1,3,4,700"][..], "refuted", json!(700)),
        ("examples/stick-game.py", &["--max-memory", "100K"], "unknown", json!(null)),
        ("examples/subtract-a-square.py", &[], "refuted", json!(5)),
    ] {
        let ran = prove(game, flags);
        let proof: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
        assert_eq!(
            (ran.code, &proof["verdict"], &proof["counterexample"]),
            (Some(1), &json!(verdict), &counterexample)
        );
    }
}

#[test]
fn bad_requests_are_refused() {
    let (game, claim) = ("examples/stick-game.py", "examples/claims/stick-game.py");
    run(&["prove", game, "missing.py"]).fails(2, &["no claim file", "missing.py"]);
    run(&["prove", game, game]).fails(2, &["neither `second_wins` nor `grundy`"]);
    run(&["prove", "nim", claim]).fails(2, &["rule file"]);
    run(&["prove", game, claim, "--misere"]).fails(2, &["`grundy`", "normal play"]);
    run(&["prove", game, claim, "--from", "9", "--to", "3"]).fails(2, &["is empty"]);
    run(&["prove", game, claim, "--to", "2000000000000000000"]).fails(3, &["60 bits"]);
    run(&["prove", game, "examples/claims/wythoff.py"]).fails(2, &["wythoff.py, line"]);
}

#[test]
fn a_range_of_another_shape_is_named() {
    let ran = run(&["prove", "examples/wythoff.py", "examples/claims/wythoff.py", "--to", "100"]);
    assert_eq!(ran.code, Some(2));
    assert!(ran.stderr.contains("the range is of single numbers, and the positions are pairs"), "{ran:?}");
}
