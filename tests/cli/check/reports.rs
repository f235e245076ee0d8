//! What `check` accepts as an answer, and what it says.

use std::fs;

use tempfile::TempDir;

use super::{GRUNDY, check, report, text};

#[test]
fn agreeing_says_what_was_tried_and_claims_no_proof() {
    // `solve` answers in the file that OUTPUT_PATH names.
    let ran = check(&["soldiers", "--cases", "30"], &[GRUNDY, "solve", "soldiers"]);
    assert!(ran.ok().starts_with("agrees on 30 inputs of sizes 1 to 100\n"), "{ran:?}");
    assert!(ran.stdout.contains("Other inputs may still fail."));
}

#[test]
fn a_failure_shows_both_answers_the_reason_and_the_seed() {
    let folder = TempDir::new().unwrap();
    let saved = folder.path().join("failing.txt");
    let ran = check(&["nim", "--save", saved.to_str().unwrap()], &[GRUNDY, "solve", "nim", "--misere"]);
    assert_eq!(ran.code, Some(1));
    let parts = [
        "wrong: expected `Second` but got `First`\n",
        "Input:\n    1\n    1\n    0\n",
        "Expected:\n    Second\n",
        "Got:\n    First\n",
        "Bouton's theorem",
        "--seed 1 ",
    ];
    parts.iter().for_each(|part| assert!(ran.stdout.contains(part), "{part:?} is not in:\n{}", ran.stdout));
    assert_eq!(fs::read_to_string(saved).unwrap(), "1\n1\n0\n");
}

#[test]
fn the_report_does_not_depend_on_the_threads() {
    let command = [GRUNDY, "solve", "soldiers", "--player", "1"];
    let [one, five] =
        ["1", "5"].map(|threads| report(&["soldiers", "--shrink-time", "120", "--threads", threads], &command));
    assert_eq!(one["verdict"], "wrong");
    assert_eq!(one, five);
}

#[test]
fn a_set_k_holds_while_shrinking() {
    let report = report(&["moore-nim", "--set", "K=3"], &[GRUNDY, "solve", "moore-nim", "--misere"]);
    assert_eq!(text(&report, "input"), "1\n1 3\n0\n");
}

#[cfg(unix)]
#[test]
fn case_matters_unless_it_is_ignored() {
    let command = ["sh", "-c", r#""$0" solve nim --output - | tr 'A-Z\n' 'a-z '"#, GRUNDY];
    let strict = report(&["nim"], &command);
    assert!(strict["notes"][0].as_str().unwrap().contains("--ignore-case"), "{strict}");
    assert_eq!(report(&["nim", "--cases", "10", "--ignore-case"], &command)["verdict"], "agrees");
}

#[test]
fn bad_usage_exits_2() {
    check(&["nim"], &["./no-such-program"]).fails(2, &["cannot run `./no-such-program`"]);
    check(&["nim"], &["python3 solution.py"]).fails(2, &["without a shell"]);
    check(&["nim"], &["Cargo.toml"]).fails(2, &["./a.out"]);
    check(&["nim"], &[]).fails(2, &["COMMAND"]);
    check(&["nim", "--cases", "0"], &[GRUNDY]).fails(2, &["--cases"]);
    check(&["nim", "--size", "0"], &[GRUNDY]).fails(2, &["--size"]);
    check(&["nim", "--save", "no/such/folder"], &[GRUNDY]).fails(2, &["cannot write"]);
}

#[test]
fn saving_never_replaces_the_solution() {
    let folder = TempDir::new().unwrap();
    let solution = folder.path().join("solution.py");
    fs::write(&solution, "print(1)").unwrap();
    let path = solution.to_str().unwrap();
    check(&["nim", "--save", path], &["python3", path]).fails(2, &["cannot write"]);
    assert_eq!(fs::read_to_string(solution).unwrap(), "print(1)");
}
