//! Checking and generating for games that a rule file describes.

use std::collections::HashSet;
use std::fs;

use tempfile::TempDir;

use super::generating::{share, test_set};
use super::solutions::{assert_caught, compile, try_all};
use super::{GRUNDY, check, report};
use crate::program::{Ran, run};

const NIM: &str = "tests/solutions/nim_rules.py";
const COUNTDOWN: &str = "import random\ndef moves(n):\n    if n > 0:\n        yield n - 1\n";
const WRITE: &str = "def write(n):\n    return str(n)\n";

fn with_rules<T>(parts: &[&str], work: impl FnOnce(&str) -> T) -> T {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("rules.py");
    fs::write(&path, parts.concat()).unwrap();
    work(path.to_str().unwrap())
}

fn generate(parts: &[&str]) -> Ran {
    with_rules(parts, |rules| run(&["gen", rules, "--seed", "1"]))
}

#[test]
fn a_game_with_draws_and_a_graph_in_each_case() {
    let mistakes = [("depth-limit-is-a-draw", "wrong", 40), ("loops-ignored", "wrong", 16)];
    try_all(&["examples/token-on-a-graph.py"], "examples.cpp", &["-DGAME=token_on_a_graph"], &mistakes);
}

#[test]
fn a_game_that_is_seldom_lost() {
    let mistakes = [("unsorted", "wrong", 4), ("rough-ratio", "wrong", 6)];
    try_all(&["examples/wythoff.py"], "examples.cpp", &["-DGAME=wythoff"], &mistakes);
    assert!(share(&test_set(&["examples/wythoff.py"], 30), "0") >= 40);
}

#[test]
fn sizes_with_no_new_start_are_passed_over() {
    let sample = "def sample(size):\n    return min(size, 12)\n";
    let tests = with_rules(&[COUNTDOWN, WRITE, sample], |rules| test_set(&[rules], 40));
    // The first half of the sizes would otherwise go no higher than 4.
    assert!(tests[..20].iter().collect::<HashSet<_>>().len() >= 8, "{tests:?}");
}

#[test]
fn a_scoring_game() {
    try_all(&["examples/deque.py"], "examples.cpp", &["-DGAME=deque"], &[("greedy", "wrong", 12)]);
}

#[test]
fn shrinking_keeps_the_constraints_of_sample() {
    let folder = TempDir::new().unwrap();
    let program = compile("tests/solutions/nim.cpp", &[], &folder);
    assert_eq!(assert_caught(&[NIM], &[&program, "total-not-cleared"], "wrong", 10), "2\n1\n2\n1\n2\n");
    assert_eq!(assert_caught(&[NIM], &[&program, "table-of-31-values"], "crash", 7), "1\n1\n32\n");
}

#[test]
fn the_largest_size_is_where_sample_stops_growing() {
    let sample = "def sample(size):\n    return random.randint(1, min(size, 77))\n";
    let tests = with_rules(&[COUNTDOWN, WRITE, sample], |rules| test_set(&[rules], 4));
    assert_eq!(tests[3], ["77\n", "First\n"]);
    let endless = "def sample(size):\n    return random.randint(1, 10 * size)\n";
    assert_eq!(with_rules(&[COUNTDOWN, WRITE, endless], |rules| test_set(&[rules], 4))[3], ["300\n", "Second\n"]);
}

#[test]
fn every_example_that_writes_inputs_agrees_with_the_reference() {
    let mut checked = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap() {
        let path = entry.unwrap().path();
        let rules = fs::read_to_string(&path).unwrap_or_default();
        if ["def sample", "def write", "def read"].iter().all(|name| rules.contains(name)) {
            let game = path.to_str().unwrap();
            let options = [game, "--cases", "4", "--size", "3", "--timeout", "60"];
            let report = report(&options, &["python3", "bench/baselines/reference.py", game]);
            assert_eq!(report["verdict"], "agrees", "{game}: {report}");
            checked += 1;
        }
    }
    assert!(checked >= 13);
}

#[test]
fn costly_starts_are_skipped_alike_on_any_number_of_threads() {
    let moves = "def moves(n):\n    yield from range(n)\n";
    let sample = "def sample(size):\n    return size if size < 30 else 10 ** 6\n";
    let [one, two] = ["1", "2"].map(|threads| {
        with_rules(&[moves, WRITE, sample], |rules| {
            report(&[rules, "--cases", "8", "--threads", threads], &["echo", "First"])
        })
    });
    assert!(one["verdict"] == "agrees" && one["skipped"].as_u64() > Some(0) && one["skipped_by_clock"] == 0, "{one}");
    assert_eq!(one, two);
}

#[test]
fn faults_of_the_rule_file_are_named() {
    generate(&[COUNTDOWN]).fails(2, &["no `sample` and no `write`"]);
    generate(&[COUNTDOWN, "def sample(size):\n    return 1\n"]).fails(2, &["no `write`"]);
    generate(&[COUNTDOWN, WRITE, "def sample(size):\n    return 1 // (size - 2)\n"]).fails(2, &["line 8", "size 2"]);

    let hooks = "def sample(size):\n    return size\ndef read(words):\n    yield int(words[0]) + 1\n";
    let ran = with_rules(&[COUNTDOWN, WRITE, hooks], |rules| check(&[rules], &[GRUNDY, "solve", rules]));
    assert!(ran.stdout.contains("`read` and `write` disagree"), "{ran:?}");
}
