//! Mistakes that only aimed inputs show, and judges that accept any best move.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{report, text};

#[test]
fn a_lost_item_and_a_floor_under_the_score_are_found() {
    let solution = Path::new(env!("CARGO_TARGET_TMPDIR")).join("planted");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/bench/baselines/planted.cpp");
    assert!(Command::new("g++").args([source, "-o"]).arg(&solution).status().unwrap().success());
    for (game, number, mistake) in [
        ("soldiers", "2", "holds 99 rows"),
        ("examples/nim-game-two.py", "12", "holds 29 heaps"),
        ("bench/rules/take-up-to-three.py", "8", "no score below -10000"),
    ] {
        let found = report(&[game, "--shrink-time=0.01"], &[solution.to_str().unwrap(), number, mistake]);
        assert_eq!(found["verdict"], "wrong", "{mistake}");
    }
}

const NAMED_NIM: &str = "import random
from grundy import move
def moves(heaps):
    for i, heap in enumerate(heaps):
        for take in range(1, heap + 1):
            yield move(heaps[:i] + (heap - take,) + heaps[i + 1:], name=f'{i} {take}')
def answer(start, result, index):
    return result.move or 'lost'
def sample(size):
    return tuple(random.randint(1, 7) for _ in range(3))
def write(heaps):
    return ' '.join(map(str, heaps))
";

#[test]
fn any_best_move_passes_and_no_other() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("nim.py");
    fs::write(&path, NAMED_NIM).unwrap();
    let last_win = "read a b c; x=$((a ^ b ^ c)); i=0; out=lost
        for h in $a $b $c; do [ $((h ^ x)) -lt $h ] && out=\"$i $((h - (h ^ x)))\"; i=$((i + 1)); done; echo $out";
    let check = |flags: &[&str], script| {
        report(&[&[path.to_str().unwrap(), "--cases=60"], flags].concat(), &["sh", "-c", script])
    };
    let strict = check(&[], last_win);
    assert!(strict["notes"][0].as_str().unwrap().contains("--any-best-move"), "{strict}");
    assert_eq!(text(&check(&["--any-best-move"], last_win), "verdict"), "agrees");
    let greedy = last_win.replace("$((h - (h ^ x)))", "$h");
    assert_eq!(text(&check(&["--any-best-move"], &greedy), "verdict"), "wrong");
}

fn report_on(rules: &str, flags: &[&str], command: &[&str]) -> serde_json::Value {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("game.py");
    fs::write(&path, rules).unwrap();
    report(&[&[path.to_str().unwrap()], flags].concat(), command)
}

#[test]
fn a_changed_start_that_never_ends_is_no_skipped_start() {
    for search in ["while marks[i % len(marks)] != 0: i += 1", "if 0 not in marks: yield at + 1, marks"] {
        let rules = format!(
            "import random
def moves(position):
    at, marks = position
    i = 0
    {search}
    yield from []
def sample(size): return 0, tuple(random.randint(1, 9) for _ in range(6)) + (0,)
def write(position): return str(position)"
        );
        let found = report_on(&rules, &["--cases=230", "--size=1"], &["echo", "Second"]);
        assert_eq!((text(&found, "verdict"), &found["skipped"]), ("agrees", &0.into()), "{found}");
    }
}

#[test]
fn a_start_with_too_many_moves_to_rate_is_skipped() {
    let rules = "from grundy import move
def moves(n): return [move(0, name=str(way)) for way in range(n)]
def answer(start, result, index): return result.move
def sample(size): return 1 if size < 2 else 100001
def write(n): return str(n)";
    let found = report_on(rules, &["--cases=2", "--size=2", "--any-best-move"], &["echo", "0"]);
    assert_eq!(text(&found, "verdict"), "agrees");
    assert_ne!(found["skipped"], 0);
}
