//! Heap games: `grundy period`, checkpoints, b-files and plots.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;

use crate::program::{Ran, grundy, run, run_on};

const HUGE: &str = "1000000000000000000";
/// Seconds after which a broken program is stopped. No test that passes waits for them.
const WATCHDOG: &str = "900";

/// Runs a command whose arguments hold no spaces, with a path as the last.
fn run_with(command: &str, path: &Path) -> Ran {
    run(&command.split(' ').chain(path.to_str()).collect::<Vec<_>>())
}

fn run_line(command: &str) -> Ran {
    run(&command.split(' ').collect::<Vec<_>>())
}

#[test]
fn a_period_is_proved_or_said_not_to_be() {
    let expected = json!({
        "proved": true, "preperiod": 0, "period": 7, "computed": 11,
        "periodic_part": [0, 1, 0, 1, 2, 3, 2], "exceptions": [],
    });
    assert_eq!(run_line("period subtraction:1,3,4 --json").json(), expected);
    // Kayles repeats visibly long before the theorem applies.
    let early = run_line("period octal:.77 --to 166 --json");
    assert_eq!(early.code, Some(1));
    assert!(early.stdout.starts_with(r#"{"proved":false,"preperiod":null,"period":null,"computed":167,"#));
    let stopped = run_line("period grundys-game --max-memory 20K");
    assert!(stopped.code == Some(3) && stopped.stdout.starts_with("No period is proved by the first "), "{stopped:?}");
    // How far it gets in the time is up to the machine.
    let late = run_line("period grundys-game --max-time 0.01");
    assert!(late.code == Some(3) && late.stderr.contains("time limit"), "{late:?}");
}

#[test]
fn the_manuals_transcript_is_real() {
    let transcript = format!("$ grundy period octal:0.77\n{}```", run_line("period octal:0.77").ok());
    assert!(include_str!("../../docs/heap-games.md").contains(&transcript), "{transcript}");
}

#[test]
fn other_games_and_bad_names_are_refused() {
    for command in ["period nim", "period octal:0.77 --misere", "table nim --to 3 --every-value"] {
        run_line(command).fails(2, &["octal:CODE", "in normal play"]);
    }
    run_line("period octal:0.78").fails(2, &["`8` is not a digit from 0 to 7"]);
    run_line("period octal:0.77 --to -1").fails(2, &["from 0"]);
    run_line("table subtraction:0,1 --to 5").fails(2, &["`0` is not a whole number from 1"]);
    run_line("table grundys-game --to 5,5").fails(2, &["one heap, not a pair"]);
    run_line("table grundys-game --from -1 --to 5").fails(2, &["at least 0"]);
}

#[test]
fn huge_heaps_need_a_proved_period() {
    let answer = run(&["solve", "subtraction:1,2", "--at", HUGE, "--json"]).json();
    assert_eq!((&answer["grundy"], &answer["move"]["to"]), (&json!(1), &json!([999_999_999_999_999_999_u64])));
    assert_eq!(run_on(&["solve", "octal:0.77"], format!("2\n2\n{HUGE} {HUGE}\n1\n{HUGE}\n")).ok(), "Second\nFirst\n");
    let summary = run(&["table", "subtraction:1", "--to", HUGE, "--summary", "--json"]).json();
    assert_eq!(summary["sum"], json!(500_000_000_000_000_000_u64));
    run(&["solve", "octal:0.16", "--at", HUGE, "--max-memory", "100K"]).fails(3, &["memory", "no period was proved"]);
    run(&["solve", "octal:0.77", "--at", HUGE, "--misere"]).fails(3, &["misère play", "memory"]);
    run(&["table", "octal:0.77", "--to", HUGE, "--every-value"]).fails(3, &["would need"]);
}

#[test]
fn a_b_file_has_a_number_and_a_value_a_line() {
    assert_eq!(run_line("table grundys-game --from 3 --to 6 --bfile").ok(), "3 1\n4 0\n5 2\n6 1\n");
    run_line("table moore-nim --to 2,2 --bfile").fails(2, &["not pairs"]);
    run_line("table octal:0.77 --to 5 --misere --bfile").fails(2, &["no Grundy value"]);
}

#[test]
fn a_plot_has_the_format_that_its_name_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    let [svg, png, other] = ["a.svg", "a.PNG", "a.jpg"].map(|name| folder.path().join(name));
    assert_eq!(run_with("table octal:0.77 --to 3000000 --plot", &svg).ok(), "");
    let text = fs::read_to_string(&svg).unwrap();
    assert!(text.starts_with("<svg ") && text.contains("<title>octal:0.77</title>") && text.len() < 200_000);
    assert_eq!(run_with("table moore-nim --to 7,7 --summary --json --plot", &png).json()["count"], 64);
    assert!(fs::read(&png).unwrap().starts_with(b"\x89PNG"));
    run_with("table nim --to 5 --plot", &other).fails(2, &[".svg or .png"]);
    run_with("table nim --from -1 --to 5 --plot", &svg).fails(2, &["at least 0"]);
    assert_eq!(fs::read_to_string(&svg).unwrap(), text);
}

#[test]
fn a_plot_read_off_the_period_is_that_of_every_value() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let drawn = |arguments: &str| {
        run_with(&format!("table {arguments} --plot"), &path).ok();
        fs::read_to_string(&path).unwrap()
    };
    for table in ["octal:0.77 --to 300", "octal:0.77 --from 9 --to 20000", "subtraction:1-700 --to 400000"] {
        assert!(drawn(table) == drawn(&format!("{table} --every-value")), "{table}");
    }
    assert!(drawn(&format!("octal:0.77 --to {} --max-time {WATCHDOG}", i64::MAX)).contains("Grundy value"));
}

#[test]
fn exceptions_are_printed_beside_a_long_period() {
    let found = run_line("period subtraction:3,11,244 --json").json();
    let (printed, [heap, value]) =
        (run_line("period subtraction:3,11,244"), [0, 1].map(|at| &found["exceptions"][0][at]));
    assert!(found["period"].as_u64() > Some(200) && printed.ok().contains(&format!("G({heap})={value}")));
}

#[test]
fn answers_never_replace_the_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, link] = ["run.ckpt", "link"].map(|name| folder.path().join(name));
    let solve = |output| run_with(&format!("solve octal:0.6 --at 9 --checkpoint {} --output", saved.display()), output);
    solve(&saved).fails(2, &["also the input"]);
    run_with("solve octal:0.6 --at 9 --checkpoint", &saved).ok();
    fs::hard_link(&saved, &link).unwrap();
    solve(&link).fails(2, &["also the input"]);
}

#[test]
fn a_killed_run_resumes_with_the_same_values() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.ckpt");
    let mut endless = grundy(&["period", "octal:0.161", "--max-time", WATCHDOG, "--threads", "1", "--checkpoint"]);
    let mut child = endless.arg(&path).stdout(Stdio::null()).spawn().unwrap();
    let size = || fs::metadata(&path).map_or(0, |file| file.len());
    while size() < 1000 {
        assert_eq!(child.try_wait().unwrap(), None, "it ended before it saved");
        std::thread::sleep(Duration::from_millis(10));
    }
    let rival = run_with("period octal:0.161 --to 9 --checkpoint", &path);
    child.kill().unwrap();
    child.wait().unwrap();
    rival.fails(2, &["run.ckpt", "in use by another run"]);

    let saved = size();
    let table = format!("table octal:0.161 --from {} --to {} --bfile", saved - 1000, saved + 5000);
    assert_eq!(run_with(&format!("{table} --checkpoint"), &path).ok(), run_line(&table).ok());
    assert!(size() > saved);
    run_with("solve octal:0.6 --at 9 --checkpoint", &path).fails(2, &["it is for `octal:0.161`"]);
    run_with("period octal:0.6 --checkpoint", folder.path()).fails(2, &["not a regular file"]);
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_failed_save_keeps_the_last_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.ckpt");
    run_with("solve octal:0.16 --at 99 --checkpoint", &path).ok();
    let before = fs::read(&path).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -f 1; exec \"$0\" period octal:0.16 --checkpoint \"$1\""]);
    let ran = crate::program::feed(shell.arg(env!("CARGO_BIN_EXE_grundy")).arg(&path), "");
    ran.fails(2, &["cannot save the checkpoint", "it still holds the first 100 heaps"]);
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (before, 1));
}
