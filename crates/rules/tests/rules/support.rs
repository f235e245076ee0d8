use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use grundy_model::{Budget, Error, ErrorKind, Game, Options, Position, Result, Source, Start};
use grundy_rules::{Engine, RuleFile};

pub const ENGINES: [Engine; 4] = [Engine::Interpreter, Engine::Quick, Engine::Compiler, Engine::Hasty];

pub fn repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn load_with(text: &str, options: &Options, engine: Engine, budget: &Budget) -> Result<Box<dyn Game>> {
    Ok(Box::new(RuleFile::new(Source::new("game.py", text), options, engine, budget)?))
}

pub fn load(text: &str, engine: Engine) -> Box<dyn Game> {
    load_with(text, &Options::default(), engine, &Budget::default()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The error of loading a file and solving the position 3.
pub fn error_of(text: &str, engine: Engine, budget: &Budget) -> Error {
    let solved =
        load_with(text, &Options::default(), engine, budget).and_then(|mut game| game.solve(&Start::at(3), budget));
    solved.expect_err(text)
}

/// A rule file whose `moves(n)` yields strings, for each `n` below `count`.
pub struct Probe {
    pub text: String,
    pub count: usize,
}

impl Probe {
    fn run(&self, engine: Engine) -> Vec<Result<Vec<String>>> {
        let mut game = load(&self.text, engine);
        let text = |part: &Position| if let Position::Text(text) = part { text.clone() } else { panic!("{part}") };
        let budget = Budget::new(&limits(600.0, 200)).unwrap();
        let outputs = (0..self.count).map(|n| {
            let moves = game.moves(&Start::at(n as i64), 10_000, &budget)?;
            Ok(moves.iter().map(|found| text(&found.to[0])).collect())
        });
        outputs.collect()
    }
}

pub fn limits(seconds: f64, megabytes: u64) -> grundy_budget::Limits {
    let mut limits = grundy_budget::Limits::default();
    limits.max_time = Some(std::time::Duration::from_secs_f64(seconds));
    limits.max_memory = Some(megabytes << 20);
    limits
}

/// Holds the other engines to the plain interpreter, and all to CPython. `describe` names a probe's case.
/// Returns how many cases gave values, as opposed to errors.
pub fn compare_with_cpython(probes: &[Probe], describe: impl Fn(usize, usize) -> String) -> usize {
    let mut faults = Vec::new();
    let mut ours = Vec::new();
    let mut jobs = Vec::new();
    for (index, probe) in probes.iter().enumerate() {
        let [plain, others @ ..] = ENGINES.map(|engine| probe.run(engine));
        let mut cases = Vec::new();
        for (n, plain) in plain.into_iter().enumerate() {
            let compiled = others.iter().map(|other| &other[n]).find(|&other| *other != plain).unwrap_or(&others[0][n]);
            let error = plain.as_ref().err();
            // CPython has larger ints, and may need very long for them.
            let beyond_us = error.is_some_and(|error| {
                error.kind() == ErrorKind::Limit
                    || ["overflow", "shows none", "complex"].iter().any(|word| error.message().contains(word))
            });
            let is_limit = error.is_some_and(|error| error.kind() == ErrorKind::Limit);
            if plain != *compiled && !is_limit || error.is_some_and(|error| error.message().contains("internal")) {
                faults.push(format!("{}\n  interpreted: {plain:?}\n  compiled:    {compiled:?}", describe(index, n)));
            } else if !beyond_us {
                cases.push(n);
                ours.push((index, n, plain));
            }
        }
        jobs.push(serde_json::json!([probe.text, cases]));
    }
    let theirs = cpython(&serde_json::Value::from(jobs).to_string());
    assert_eq!(ours.len(), theirs.len());
    for ((index, n, ours), theirs) in ours.iter().zip(&theirs) {
        if ours.as_ref().ok() != theirs.as_ref() {
            let ours = ours.as_ref().map_err(Error::message);
            faults.push(format!("{}\n  grundy:  {ours:?}\n  CPython: {theirs:?}", describe(*index, *n)));
        }
    }
    assert!(faults.is_empty(), "{} differences:\n{}", faults.len(), faults[..faults.len().min(20)].join("\n"));
    theirs.iter().flatten().count()
}

fn cpython(jobs: &str) -> Vec<Option<Vec<String>>> {
    let mut child = Command::new("python3")
        .args(["-B", "-W", "ignore"])
        .arg(repository("crates/rules/tests/rules/oracle.py"))
        .env("PYTHONPATH", repository("bench/baselines"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("these tests need python3");
    child.stdin.take().unwrap().write_all(jobs.as_bytes()).unwrap();
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}
