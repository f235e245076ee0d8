//! Making inputs, and checking a solution.

use std::ffi::OsString;
use std::time::Duration;

use grundy_engine::{
    Budget, CheckOptions, CheckReport, Counterexample, Coverage, Explanation, Game, GenOptions, Generated, MAX_INPUTS,
    Result, Shrinking, Test, Verdict,
};

use crate::support::{FILES, assert_json, builtin, fields};

fields!(GenOptions { seed: Option<u64>, size: Option<u64> });
fields!(CheckOptions { inputs: GenOptions, cases: u64, timeout: Duration });
fields!(CheckOptions { ignore_case: bool, shrink_time: Option<Duration> });
fields!(CheckReport { verdict: Verdict, cases: u64, seed: u64 });
fields!(CheckReport { coverage: Coverage, counterexample: Option<Counterexample> });
fields!(Coverage { distinct: u64, smallest_size: u64, largest_size: u64, judge_size: Option<u64> });
fields!(Coverage { wins: u64, losses: u64, draws: u64, skipped: u64, skipped_by_clock: u64 });
fields!(Counterexample { input: String, expected: String, got: String, stderr: String, reason: String });
fields!(Counterexample { positions: usize, explained_case: usize, explanation: Option<Explanation> });
fields!(Counterexample { notes: Vec<String>, shrinking: Shrinking });
fields!(Shrinking { from_bytes: usize, finished: bool });
fields!(Test { input: String, expected: String, size: u64 });
fields!(Generated { seed: u64, coverage: Coverage });

const _: fn(&mut Game, Vec<OsString>, &CheckOptions, &Budget) -> Result<CheckReport> = Game::check;
const _: fn(&mut Game, &GenOptions, &Budget) -> Result<(Test, Generated)> = Game::generate;
const _: fn(&mut Game, &GenOptions, u64, &Budget, fn(Test) -> Result<()>) -> Result<Generated> = Game::generate_set;

fn seeded() -> GenOptions {
    let mut options = GenOptions::default();
    (options.seed, options.size) = (Some(1), Some(2));
    options
}

#[test]
fn the_defaults_stay() {
    let CheckOptions { inputs, cases, timeout, ignore_case, shrink_time, .. } = CheckOptions::default();
    assert_eq!((inputs.seed, inputs.size, shrink_time), (None, None, None));
    assert_eq!((cases, timeout, ignore_case, MAX_INPUTS), (1000, Duration::from_secs(10), false, 1_000_000_u64));
    assert_json!(Coverage::default(), {"distinct": 0, "judge_size": null});
}

#[test]
fn a_seed_gives_the_same_inputs() {
    let (budget, mut sizes) = (Budget::default(), Vec::new());
    let (test, generated) = builtin("nim").generate(&seeded(), &budget).unwrap();
    assert_json!(test, {"input": "2\n2\n0 3\n2\n2 2\n", "expected": "First\nSecond\n", "size": 2});
    assert_eq!((generated.seed, generated.coverage.judge_size), (1, Some(100)));
    let sink = |test: Test| {
        sizes.push(test.size);
        Ok(())
    };
    let generated = builtin("nim").generate_set(&seeded(), 2, &budget, sink).unwrap();
    assert_eq!((sizes, generated.coverage.distinct), (vec![1, 2], 2));
    assert!(builtin("nim").generate_set(&seeded(), MAX_INPUTS + 1, &budget, |_| Ok(())).is_err());
}

#[test]
#[cfg_attr(not(unix), ignore = "the solution is a shell script")]
fn a_solution_is_checked() {
    let (script, mut options) = (format!("{FILES}/nim.sh"), CheckOptions::default());
    (options.inputs, options.cases, options.shrink_time) = (seeded(), 5, Some(Duration::from_secs(100)));
    let check =
        |options: &_| builtin("nim").check(["sh", &script, "first", "second"], options, &Budget::default()).unwrap();
    let report = check(&options);
    let found = report.counterexample.as_ref().unwrap();
    assert_json!(report, {
        "verdict": "wrong", "cases": 1, "seed": 1, "distinct": 1, "smallest_size": 1, "largest_size": 1,
        "judge_size": 100, "wins": 1, "losses": 0, "draws": 0, "skipped": 0, "skipped_by_clock": 0,
        "input": "1\n1\n0\n", "expected": "Second\n", "got": "second\n", "stderr": "", "reason": found.reason,
        "positions": 1, "explained_case": 0, "explanation": found.explanation.as_ref().unwrap().to_string(),
        "notes": [found.notes[0]], "shrinking": {"from_bytes": 6, "finished": true}
    });
    assert_json!(found, {"input": found.input});
    assert_json!(found.shrinking, {"finished": true});

    options.ignore_case = true;
    let report = check(&options);
    assert_eq!((report.verdict, report.cases, report.counterexample), (Verdict::Agrees, 5, None));
}
