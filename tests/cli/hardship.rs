//! Under the system's limits nothing is lost, and the message names the real cause.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::program::{Ran, feed};

/// Runs a shell script in `folder`, in which `$0` is the program.
fn shell(folder: &TempDir, script: &str) -> Ran {
    feed(Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_grundy")]).current_dir(folder), "")
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_stub() {
    let commands = [
        ("old.txt", "solve nim --at 900 --all-moves --output old.txt"),
        ("old.svg", "table nim --to 900 --plot old.svg"),
        ("old.txt", "solve nim --at 900 --all-moves --output new.txt"),
        ("001.in", "gen digits-board --size 30 --seed 1 --count 2 --out . --force"),
    ];
    for ((name, command), blocks) in commands.into_iter().flat_map(|command| [(command, 0), (command, 1)]) {
        // The first input of a set is tiny.
        for holder in ["", &format!("exec 3<{name};")].into_iter().filter(|_| blocks == 0 || name != "001.in") {
            let folder = folder_with(&[(name, "old")]);
            shell(&folder, &format!("{holder} ulimit -f {blocks}; $0 {command}"))
                .fails(2, &["cannot write", "too large"]);
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "old", "{command}");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{command}");
        }
    }
}

#[test]
fn standard_output_and_named_pipes_can_be_named() {
    let solve = "$0 solve nim --at 1 --output";
    let script = format!(
        "{solve} /dev/stdout; exec 3>log; {solve} /dev/fd/3; cat log; mkfifo pipe; cat pipe & {solve} pipe; wait"
    );
    assert_eq!(shell(&folder_with(&[]), &script).ok(), "First\n".repeat(3));
}

const QUERIES: &str = "from grundy import case
N, EDGES, SHIFT = 1, (), 0
print('built')
OUT = [[] for _ in range(N + 1)]
for a, b in EDGES:
    OUT[a].append(b)
def moves(v):
    return OUT[v]
def read(words):
    edges = KIND((a, a + 1) for a in range(1, 5000))
    for query in range(600):
        yield case(1 + query // 2, N=5000, EDGES=edges, SHIFT=query % 2)
";

#[test]
fn cases_share_their_constants_and_their_memo() {
    for kind in ["tuple", "list", "set"] {
        let folder = folder_with(&[("queries.py", &QUERIES.replace("KIND", kind))]);
        let ran = shell(&folder, "ulimit -v 400000; $0 solve queries.py --max-memory 20M");
        assert_eq!(ran.stdout, "First\nFirst\nSecond\nSecond\n".repeat(150), "{ran:?}");
        assert_eq!(ran.stderr, "built\n".repeat(3));
    }
}

#[test]
fn a_list_that_changes_between_cases_is_not_taken_for_the_same() {
    let rules = "from grundy import case\nTAKES = ()\ndef moves(n):\n    return [n - t for t in TAKES if t <= n]\n\
                 def read(words):\n    takes = [1]\n    for t in (1, 1, 2):\n        takes[0] = t\n        yield case(2, TAKES=takes)";
    assert_eq!(shell(&folder_with(&[("game.py", rules)]), "$0 solve game.py").ok(), "Second\nSecond\nFirst\n");
}

#[test]
fn a_limit_on_address_space_is_kept_and_named() {
    let folder =
        folder_with(&[("grow.py", "def moves(n):\n    rows = []\n    while True:\n        rows.append([0] * 9999)")]);
    for flags in ["", "--max-memory 8G"] {
        let ran = shell(&folder, &format!("ulimit -v 400000; $0 solve grow.py --at 1 {flags}"));
        ran.fails(3, &["ulimit -v"]);
        assert!(!ran.stderr.contains("--max-memory"), "{ran:?}");
    }
}

#[test]
fn a_flood_of_output_and_of_random_choices_counts_against_the_limit() {
    let rules = "import random\ndef moves(n): return []\ndef write(n): return str(n)\n\
        def sample(size): return sum(random.randint(0, 1) for _ in range(400000))";
    let folder = folder_with(&[("draws.py", rules)]);
    shell(&folder, "$0 gen draws.py --seed 1 --size 1 --max-memory 4M").fails(3, &["too costly", "memory"]);
    let flooded = shell(&folder, "$0 check nim --seed 1 --shrink-time 0.01 --max-memory 32M -- yes");
    assert!(flooded.stdout.contains("the command wrote more than 256K"), "{flooded:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_keeps_its_extended_attributes() {
    let script = r#"python3 -c 'import os; os.setxattr("old", "user.mark", b"kept")' || { echo kept; exit; }
        $0 solve nim --at 1 --output old && python3 -c 'import os; print(os.getxattr("old", "user.mark").decode())'"#;
    assert_eq!(shell(&folder_with(&[("old", "text")]), script).ok(), "kept\n");
}

#[test]
#[cfg(feature = "jit")]
fn forbidden_machine_code_is_said_once() {
    // PR_SET_MDWE, which Linux has from 6.3.
    let forbid = "import ctypes, os, sys\nif ctypes.CDLL(None).prctl(65, 1, 0, 0, 0): sys.exit(77)\nos.execv(sys.argv[1], sys.argv[1:])";
    let rules =
        "def less(n):\n    return less(n - 1) if n % 7 else n\ndef moves(n):\n    return [less(n - 1)] if n else []";
    let folder = folder_with(&[("forbid.py", forbid), ("game.py", rules)]);
    let ran = shell(&folder, "python3 forbid.py $0 solve game.py --at 700000");
    if ran.code != Some(77) {
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("Second\n", 1), "{ran:?}");
        assert!(ran.stderr.contains("interpreted") && ran.stderr.contains("forbids"), "{ran:?}");
    }
}
