//! `grundy check` and `grundy gen`.

mod aimed;
#[cfg(unix)]
mod bad_commands;
mod generating;
mod reports;
mod rule_files;
mod solutions;

use serde_json::Value;

use crate::program::{Ran, run};

const GRUNDY: &str = env!("CARGO_BIN_EXE_grundy");

/// `grundy check` with a fixed seed. `arguments` is the game and any options.
fn check(arguments: &[&str], command: &[&str]) -> Ran {
    run(&[&["check", "--seed", "1"], arguments, &["--"], command].concat())
}

/// The JSON report, whose verdict must match the exit code.
#[track_caller]
fn report(arguments: &[&str], command: &[&str]) -> Value {
    let ran = check(&[arguments, &["--json"]].concat(), command);
    let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
    assert_eq!(ran.code, Some(i32::from(report["verdict"] != "agrees")), "{ran:?}");
    report
}

#[track_caller]
fn text<'a>(report: &'a Value, key: &str) -> &'a str {
    report[key].as_str().unwrap_or_else(|| panic!("no {key} in {report}"))
}
