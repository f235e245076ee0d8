//! Commands that misbehave get the right verdict and leave nothing running.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::NamedTempFile;

use super::{GRUNDY, check, report, text};
use crate::program::grundy;

/// Answers rightly, on standard output.
const SOLVE: &str = r#""$0" solve nim --output -"#;

fn script_report(options: &[&str], script: &str) -> Value {
    report(&[&["nim", "--cases", "4", "--shrink-time", "0.2"], options].concat(), &["sh", "-c", script, GRUNDY])
}

fn verdict_of(script: &str) -> String {
    text(&script_report(&[], script), "verdict").to_owned()
}

/// A file to which a script adds the ids of the processes that it starts.
struct Ids(NamedTempFile);

impl Ids {
    fn new() -> Self {
        Self(NamedTempFile::new().unwrap())
    }

    /// Shell text that starts a long sleep in the background, after `prefix`, and waits until it has begun.
    fn sleeper(&self, prefix: &str, redirections: &str) -> String {
        let ids = self.0.path().display();
        let sleep = format!("sh -c 'echo $$ >> {ids}; exec sleep 600'");
        format!("{prefix} {sleep} {redirections} & until grep -qx $! {ids}; do sleep 0.01; done;")
    }

    fn all(&self) -> Vec<String> {
        fs::read_to_string(self.0.path()).unwrap().lines().map(str::to_owned).collect()
    }

    #[track_caller]
    fn assert_all_ended(&self) {
        assert!(!self.all().is_empty());
        for id in self.all() {
            let state = match fs::read_to_string(format!("/proc/{id}/stat")) {
                Ok(stat) => stat.rsplit(") ").next().unwrap().to_owned(),
                Err(_) if cfg!(target_os = "linux") => String::new(),
                Err(_) => {
                    let listing = Command::new("ps").args(["-o", "stat=", "-p", &id]).output().unwrap();
                    String::from_utf8(listing.stdout).unwrap()
                }
            };
            assert!(state.is_empty() || state.starts_with(['Z', 'X']), "{id} is still running: {state}");
        }
    }
}

#[test]
fn a_hang_is_a_timeout() {
    let ids = Ids::new();
    let report =
        script_report(&["--timeout", "2"], &format!("{} {SOLVE}; exec >&- 2>&-; wait", ids.sleeper("", ">&- 2>&-")));
    assert_eq!(report["verdict"], "timeout");
    ids.assert_all_ended();
}

#[test]
fn a_flood_is_wrong_and_is_cut_short() {
    for script in ["yes", "cat /dev/zero", r#"yes > "$OUTPUT_PATH""#] {
        let report = script_report(&[], script);
        assert_eq!((text(&report, "verdict"), text(&report, "reason")), ("wrong", "the command wrote more than 16M"));
        assert!(text(&report, "got").len() <= 64 << 10);
    }
}

#[test]
fn chatter_beside_the_answer_does_no_harm() {
    assert_eq!(verdict_of(&format!("head -c 40000000 /dev/zero >&2; {SOLVE}")), "agrees");
    assert_eq!(verdict_of(r#""$0" solve nim; head -c 40000000 /dev/zero"#), "agrees");
    assert_eq!(verdict_of(&format!(r#": > "$OUTPUT_PATH"; {SOLVE}"#)), "agrees");
    assert_eq!(verdict_of(&format!(r#"mkfifo "$OUTPUT_PATH"; {SOLVE}"#)), "agrees");
}

#[test]
fn of_a_long_standard_error_both_ends_are_kept() {
    let report = script_report(&[], "echo first >&2; yes | head -c 1000000 >&2; echo last >&2; exit 3");
    let stderr = text(&report, "stderr");
    assert!(stderr.starts_with("first\n") && stderr.ends_with("last\n") && stderr.len() < 20_000);
    assert_eq!(report["reason"], "the command exited with code 3");
}

#[test]
fn a_command_need_not_read_its_input() {
    let report = report(&["soldiers", "--cases", "20"], &["echo", "Second"]);
    assert_eq!((text(&report, "verdict"), text(&report, "got")), ("wrong", "Second\n"));
}

#[test]
fn bytes_that_are_not_text_are_shown_escaped() {
    let ran = check(&["nim"], &["sh", "-c", r"printf '\377\033[2J\000\r!'; printf '\033]0;x\007\302\233' >&2"]);
    assert_eq!(ran.code, Some(1));
    assert!(ran.stdout.contains(r"\xff\u{1b}[2J\u{0}\r!") && ran.stdout.contains(r"\u{1b}]0;x\u{7}\u{9b}"), "{ran:?}");
    assert!(ran.stdout.chars().all(|character| character == '\n' || !character.is_control()));
}

#[test]
fn death_by_a_signal_is_a_crash_even_after_the_right_answer() {
    let report = script_report(&[], &format!("{SOLVE}; kill -s TERM $$"));
    assert_eq!(report["verdict"], "crash");
    assert!(text(&report, "reason").contains("SIGTERM"));
}

#[test]
fn shrinking_keeps_the_way_of_failing() {
    // Every simpler input is answered wrongly, which must not replace the crash.
    let script = r#"input=$(cat); [ ${#input} -gt 12 ] && { : > "$1"; exit 7; }
        [ -e "$1" ] && echo Neither || echo "$input" | "$0" solve nim"#;
    let folder = tempfile::TempDir::new().unwrap();
    let flag = folder.path().join("crashed");
    let report = report(&["nim", "--threads", "1"], &["sh", "-c", script, GRUNDY, flag.to_str().unwrap()]);
    assert_eq!(report["reason"], "the command exited with code 7");
    assert!(text(&report, "input").len() > 13);
}

#[test]
fn children_left_behind_are_killed_and_not_waited_for() {
    let mut ways = vec![("", ""), ("", ">/dev/null 2>&1")];
    if cfg!(target_os = "linux") {
        ways.extend([("setsid", ""), ("setsid", ">/dev/null 2>&1"), ("setsid env -u OUTPUT_PATH", "")]);
    }
    for (prefix, redirections) in ways {
        let ids = Ids::new();
        assert_eq!(verdict_of(&format!("{} {SOLVE}", ids.sleeper(prefix, redirections))), "agrees", "{prefix}");
        ids.assert_all_ended();
    }
}

fn send(signal: &str, to: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {signal} {}", to.id())]).status().unwrap().success());
}

impl Ids {
    fn wait_for(&self, count: usize) {
        let started = Instant::now();
        while self.all().len() < count {
            assert!(started.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

/// A check of one input, whose command hangs until the file `go` is there. `setup` comes before it in a shell.
fn waiting_check(ids: &Ids, go: &Path, setup: &str) -> Child {
    let script = format!(
        "[ -e {0} ] || {{ {1} until [ -e {0} ]; do sleep 0.05; done; }}; {SOLVE}",
        go.display(),
        ids.sleeper("", "")
    );
    let check = format!(r#"{setup} exec "$0" check nim --cases 1 --timeout 600 -- sh -c "$1" "$0""#);
    let child = Command::new("sh").args(["-c", &check, GRUNDY, &script]).stdout(Stdio::null()).spawn().unwrap();
    ids.wait_for(1);
    child
}

#[test]
fn a_suspended_check_leaves_nothing_running_and_goes_on_afterwards() {
    let (ids, folder) = (Ids::new(), tempfile::TempDir::new().unwrap());
    let mut child = waiting_check(&ids, &folder.path().join("go"), "");
    send("TSTP", &child);
    let state = || Command::new("ps").args(["-o", "state=", "-p", &child.id().to_string()]).output().unwrap().stdout;
    assert!((0..6000).any(|_| state().starts_with(b"T") || {
        std::thread::sleep(Duration::from_millis(10));
        false
    }));
    ids.assert_all_ended();
    std::fs::write(folder.path().join("go"), "").unwrap();
    send("CONT", &child);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_check_under_nohup_outlives_its_terminal() {
    let (ids, folder) = (Ids::new(), tempfile::TempDir::new().unwrap());
    let mut child = waiting_check(&ids, &folder.path().join("go"), "trap '' HUP;");
    send("HUP", &child);
    std::fs::write(folder.path().join("go"), "").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_interrupt_kills_the_commands() {
    let escape = if cfg!(target_os = "linux") { "setsid env -u OUTPUT_PATH" } else { "" };
    for signal in ["INT", "TERM", "HUP", "QUIT"] {
        let ids = Ids::new();
        let script =
            format!("trap '' INT TERM HUP QUIT; {} {} wait", ids.sleeper("", ""), ids.sleeper(escape, ">&- 2>&-"));
        let mut command = grundy(&["check", "nim", "--threads", "2", "--timeout", "600", "--", "sh", "-c", &script]);
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        ids.wait_for(4);
        send(signal, &child);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        ids.assert_all_ended();
    }
}

#[test]
fn the_time_limit_of_the_whole_check_exits_3() {
    check(&["nim", "--max-time", "0.5"], &["sleep", "600"]).fails(3, &["time limit"]);
}
