//! Right solutions agree, and realistically wrong ones are caught on a small input.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::{report, text};
use crate::program::run_on;

/// A mistake, the verdict that it earns, and the most bytes that its shrunk input may have.
pub type Mistake = (&'static str, &'static str, usize);

pub fn compile(source: &str, flags: &[&str], folder: &TempDir) -> String {
    let (source, program) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(source), folder.path().join("solution"));
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++17", "-O2", "-w", "-o"]).args([&program, &source]).args(flags);
    assert!(compiler.status().expect("these tests need g++").success());
    program.to_str().unwrap().to_owned()
}

/// Requires the verdict, a small input that is valid, and the answers that `solve` gives for it.
#[track_caller]
pub fn assert_caught(game: &[&str], command: &[&str], verdict: &str, most_bytes: usize) -> String {
    // With time to finish, shrinking gives the same input however busy the machine is.
    let report = report(&[game, &["--shrink-time", "120"]].concat(), command);
    let input = text(&report, "input");
    assert_eq!(report["verdict"], verdict, "{command:?}: {report}");
    assert!(input.len() <= most_bytes, "{command:?}: {} bytes:\n{input}", input.len());
    assert_eq!(run_on(&[&["solve"], game].concat(), input).ok(), report["expected"], "{command:?}");
    input.to_owned()
}

pub fn try_all(game: &[&str], source: &str, flags: &[&str], mistakes: &[Mistake]) {
    let folder = TempDir::new().unwrap();
    let program = compile(&format!("tests/solutions/{source}"), flags, &folder);
    assert_eq!(report(&[game, &["--cases", "200"]].concat(), &[&program])["verdict"], "agrees");
    for &(mistake, verdict, most_bytes) in mistakes {
        assert_caught(game, &[&program, mistake], verdict, most_bytes);
    }
}

#[test]
fn nim() {
    let mistakes =
        [("total-not-cleared", "wrong", 10), ("32-bit-heaps", "wrong", 15), ("room-for-99-heaps", "wrong", 220)];
    try_all(&["nim"], "nim.cpp", &[], &mistakes);
}

#[test]
fn misere_nim() {
    let mistakes = [
        ("misere-as-normal", "wrong", 6),
        ("misere-as-opposite", "wrong", 8),
        ("misere-forgets-empty-heaps", "wrong", 6),
    ];
    try_all(&["nim", "--misere"], "nim.cpp", &["-DMISERE"], &mistakes);
}

#[test]
fn moore_nim() {
    let mistakes =
        [("xor", "wrong", 12), ("modulo-k", "wrong", 12), ("30-bits", "wrong", 17), ("at-most-k", "wrong", 18)];
    try_all(&["moore-nim"], "moore_nim.cpp", &[], &mistakes);
}

#[test]
fn soldiers() {
    let mistakes = [
        ("xor", "wrong", 18),
        ("full-row-is-free", "wrong", 9),
        ("only-width-1-is-full", "wrong", 12),
        ("green-is-on-the-left", "wrong", 14),
        ("no-draws", "wrong", 12),
        ("6-bits", "wrong", 74),
        ("no-room-for-terminator", "crash", 109),
    ];
    try_all(&["soldiers"], "soldiers.cpp", &[], &mistakes);
}

#[test]
fn digits_board() {
    let mistakes = [
        ("1-is-prime", "wrong", 22),
        ("9-is-prime", "wrong", 22),
        ("memo-not-cleared", "wrong", 42),
        ("memo-kept-for-equal-sizes", "wrong", 42),
        ("mex-mask-of-16", "wrong", 1000),
        ("mex-array-of-40", "crash", 1400),
        ("mex-array-of-50", "crash", 1805),
    ];
    try_all(&["digits-board"], "digits_board.cpp", &[], &mistakes);
}

#[test]
fn the_baseline_board_solution_agrees() {
    let folder = TempDir::new().unwrap();
    let report =
        report(&["digits-board", "--cases", "200"], &[&compile("bench/baselines/digits_board.cpp", &[], &folder)]);
    assert_eq!(
        (text(&report, "verdict"), &report["cases"], &report["largest_size"]),
        ("agrees", &200.into(), &30.into())
    );
}

/// A solution that was published as accepted. They are other people's, and are not in the repository.
fn published(name: &str) -> String {
    let shared = std::env::var("GRUNDY_SHARED").unwrap_or("../shared".to_owned());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(shared).join("baselines").join(name);
    assert!(path.is_file(), "{} is absent", path.display());
    path.to_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs ../shared, or the folder that GRUNDY_SHARED names"]
fn the_published_soldiers_solution_is_wrong_on_a_tiny_grid() {
    let solution = published("soldiers_published.py");
    let input = assert_caught(&["soldiers"], &["python3", &solution], "wrong", 18);
    assert!(input.matches(['G', 'R', '-']).count() <= 6, "{input}");
}

#[test]
#[ignore = "needs ../shared, or the folder that GRUNDY_SHARED names"]
fn the_published_board_solution_crashes() {
    let solution = published("digits_board_published.py");
    let report = report(&["digits-board", "--timeout", "60", "--shrink-time", "1"], &["python3", &solution]);
    assert_eq!(report["verdict"], "crash");
    assert!(text(&report, "stderr").contains("IndexError"), "{report}");
}
