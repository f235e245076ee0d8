//! `grundy gen`.

use std::collections::HashMap;
use std::fs;

use tempfile::TempDir;

use super::text;
use crate::program::{run, run_on};

/// The inputs and answers of a new test set.
pub fn test_set(game: &[&str], count: usize) -> Vec<[String; 2]> {
    let folder = TempDir::new().unwrap();
    let out = ["--out", folder.path().to_str().unwrap(), "--count", &count.to_string(), "--seed", "3"];
    let ran = run(&[&["gen"], game, &out].concat());
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 * count);
    let read = |number, ending| fs::read_to_string(folder.path().join(format!("{number:03}.{ending}"))).unwrap();
    (1..=count).map(|number| [read(number, "in"), read(number, "out")]).collect()
}

/// The share of the answers that are `word`, in percent.
pub fn share(tests: &[[String; 2]], word: &str) -> usize {
    let answers = || tests.iter().flat_map(|[_, answers]| answers.lines());
    100 * answers().filter(|answer| *answer == word).count() / answers().count()
}

#[test]
fn a_seed_gives_these_bytes_everywhere() {
    let inputs = [
        ("nim", "1\n2\n9 9\n"),
        ("moore-nim", "1\n3 2\n9 9 9\n"),
        ("soldiers", "2 4 4\nG--R\n-GR-\n"),
        ("digits-board", "1\n4\n3 5 2 2\n2 7 3 2\n7 2 3 3\n2 2 5 7\n"),
    ];
    for (game, input) in inputs {
        assert_eq!(run(&["gen", game, "--size", "4", "--seed", "7"]).ok(), input);
    }
}

#[test]
fn a_new_seed_is_reported_and_repeats_the_input() {
    let first = run(&["gen", "soldiers", "--json"]).json();
    assert_eq!(run(&["gen", "soldiers", "--seed", &first["seed"].to_string()]).ok(), text(&first, "input"));
    assert!(run(&["gen", "nim"]).stderr.contains("--seed"));
}

#[test]
fn test_sets_have_fair_shares_and_the_answers_of_solve() {
    for (game, outcomes) in [("nim", 2), ("moore-nim", 2), ("digits-board", 2), ("soldiers", 3)] {
        let tests = test_set(&[game], 40);
        for [input, answers] in &tests {
            assert_eq!(run_on(&["solve", game], input).ok(), answers);
        }
        for word in &["First", "Second", "Draw"][..outcomes] {
            assert!(share(&tests, word) >= 80 / outcomes, "{game} {word}: {}%", share(&tests, word));
        }
    }
}

#[test]
fn the_judges_limits_are_met_and_not_passed() {
    let games = ["soldiers", "digits-board", "nim", "moore-nim"];
    let sets = HashMap::from(games.map(|game| (game, test_set(&[game, "--size", "1000"], 8))));
    let largest_numbers = |game: &str, line: usize| {
        let numbers = |[input, _]: &[String; 2]| -> Vec<u64> {
            input.lines().nth(line).unwrap().split(' ').map(|word| word.parse().unwrap()).collect()
        };
        sets[game].iter().map(numbers).collect::<Vec<_>>()
    };
    let limits = [
        ("soldiers", 0, vec![100; 3]),
        ("digits-board", 0, vec![10]),
        ("digits-board", 1, vec![30]),
        ("nim", 0, vec![20]),
        ("nim", 1, vec![100]),
        ("moore-nim", 1, vec![100; 2]),
    ];
    for (game, line, limits) in limits {
        assert_eq!(largest_numbers(game, line).into_iter().max(), Some(limits), "{game}");
    }
    assert_eq!(largest_numbers("nim", 2).concat().into_iter().max(), Some(10_u64.pow(18)));
    assert!(run(&["gen", "digits-board", "--size", "31", "--seed", "1"]).stderr.contains("no size above 30"));
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = TempDir::new().unwrap();
    let precious = folder.path().join("002.out");
    fs::write(&precious, "mine").unwrap();
    let arguments = ["gen", "nim", "--count", "3", "--out", folder.path().to_str().unwrap(), "--force"];
    run(&arguments[..6]).fails(2, &["002.out", "--force"]);
    assert_eq!((fs::read_dir(&folder).unwrap().count(), fs::read_to_string(&precious).unwrap()), (1, "mine".into()));
    run(&arguments).ok();
    assert_ne!(fs::read_to_string(&precious).unwrap(), "mine");
    run(&["gen", "nim", "--count", "3"]).fails(2, &["--out"]);
    run(&["gen", "nim", "--out", precious.to_str().unwrap()]).fails(2, &["cannot write"]);
}
