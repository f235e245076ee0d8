//! Builds a program and runs it beside the solver, before anyone else gets it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use grundy_budget::Metered;
use grundy_check::{CheckOptions, Counterexample, End, Run, check_as_read, describe_exit, run_once};
use grundy_formula::Language;
use grundy_model::{Budget, Error, ErrorKind, Game, Need, Result};
use grundy_text::{Note, Remedy, escape_lines, shorten};

use crate::report::ExportOptions;

const COMPILERS: [&str; 3] = ["g++", "clang++", "c++"];
const INTERPRETERS: [&str; 2] = ["python3", "python"];
/// It names the interpreter itself, since what the path leads to may be a slow script.
const ASK_FOR_PYTHON: &str = "import sys; assert sys.version_info >= (3, 8); print(sys.executable)";
const TIME_TO_BUILD: Duration = Duration::from_secs(120);
const TIME_TO_SHRINK: Duration = Duration::from_secs(3);
const TIME_ON_THE_INPUT: Duration = Duration::from_secs(30);
const TIME_TO_SOLVE_THE_INPUT: Duration = Duration::from_secs(2);
const LONGEST_SHOWN: usize = 2000;

#[derive(Default)]
pub struct Trial {
    pub checked: u64,
    pub seconds: Option<f64>,
    pub notes: Vec<Note>,
    failure: Option<Error>,
}

type Command = Vec<OsString>;

fn has_succeeded(run: &Run) -> bool {
    matches!(run.end, End::Exit(status) if status.success())
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().to_owned()
}

/// Indented, under its title.
fn shown(title: &str, text: &str) -> String {
    format!("{title}:\n{}", textwrap::indent(&escape_lines(&shorten(text.trim_end(), LONGEST_SHOWN)), "    "))
}

impl Trial {
    pub fn of(game: &mut dyn Game, code: &str, options: &ExportOptions, budget: &Budget) -> Result<Self> {
        let mut trial = Self::default();
        if options.checks == 0 && options.input.is_none() {
            return Ok(trial);
        }
        if cfg!(target_family = "wasm") {
            trial
                .notes
                .push("A browser cannot run it. The installed program checks what it exports.".to_owned().into());
            return Ok(trial);
        }
        let folder = tempfile::Builder::new().prefix("grundy-export-").tempdir();
        let folder = folder.map_err(|cause| Error::invalid(format!("cannot make a temporary folder: {cause}")))?;
        let Some(command) = build(code, options.language, folder.path(), budget)? else {
            let lacking = if options.language == Language::Cpp {
                "C++ compiler (g++, clang++ or c++)"
            } else {
                "Python 3.8 or later"
            };
            trial.notes.push(format!("No {lacking} is installed, so the program was not checked.").into());
            return Ok(trial);
        };
        trial.on_made_up_inputs(game, &command, options, budget)?;
        if trial.has_passed() {
            trial.on_the_input(game, &command, options, budget)?;
        }
        Ok(trial)
    }

    pub fn has_passed(&self) -> bool {
        self.failure.is_none()
    }

    pub fn passed(mut self) -> Result<Self> {
        self.failure.take().map_or(Ok(self), Err)
    }

    fn on_made_up_inputs(
        &mut self,
        game: &mut dyn Game,
        command: &Command,
        options: &ExportOptions,
        budget: &Budget,
    ) -> Result<()> {
        if options.checks == 0 {
            return Ok(());
        }
        if game.as_sampler().is_none() || game.as_writer().is_none() {
            self.notes.push(
                "The game has no `sample` or no `write`, so no inputs could be made up to check the program on."
                    .to_owned()
                    .into(),
            );
            return Ok(());
        }
        let mut asked = CheckOptions::default();
        (asked.cases, asked.inputs.seed, asked.timeout) = (options.checks, Some(1), options.timeout);
        asked.shrink_time = Some(TIME_TO_SHRINK);
        asked.any_best_move = game.judges_need() == Need::All && !game.as_judge().is_some_and(|judge| judge.spans(&[]));
        let report = check_as_read(game, command, (&asked, options.player), budget)
            .map_err(|error| error.with_note("this was while making up inputs to check the program on".to_owned()))?;
        self.checked = report.cases - u64::from(report.counterexample.is_some());
        match report.counterexample {
            Some(_) if report.verdict == grundy_check::Verdict::Timeout => {
                let seconds = options.timeout.as_secs_f64();
                let fact = format!("The program took over {seconds} s on a made-up input, where the check ended.");
                self.notes.push(Note::with_remedy(fact, Remedy::LongerTimeout));
            }
            Some(Counterexample { input, expected, got, stderr, reason, .. }) => {
                self.failure = Some(disagreement(
                    &reason,
                    [("input", &input), ("the solver", &expected), ("the program", &got), ("its errors", &stderr)],
                ));
            }
            None => {}
        }
        Ok(())
    }

    fn on_the_input(
        &mut self,
        game: &mut dyn Game,
        command: &Command,
        options: &ExportOptions,
        budget: &Budget,
    ) -> Result<()> {
        let Some((input, reader)) = options.input.as_ref().zip(game.as_reader()) else { return Ok(()) };
        let starts = reader.read(input, options.player, budget)?;
        let run = run_once(command, input.text(), TIME_ON_THE_INPUT, budget)?;
        let (got, stderr) = (text_of(&run.output), text_of(&run.stderr));
        let expected = match game.judge(
            &starts,
            None,
            &budget.child(Some(TIME_TO_SOLVE_THE_INPUT), Some(budget.memory_left().min(1 << 30)))?,
        ) {
            Err(error) if error.kind() == ErrorKind::Limit => budget.check().map(|()| None)?,
            solved => Some(solved?.join("\n")),
        };
        let texts = [
            ("input", input.name()),
            ("the solver", expected.as_deref().unwrap_or_default()),
            ("the program", &got),
            ("its errors", &stderr),
        ];
        match (run.end, &expected) {
            (End::Exit(status), _) if !status.success() => {
                self.failure = Some(disagreement(&describe_exit(status), texts))
            }
            (End::Exit(_), Some(expected)) if expected.split_whitespace().eq(got.split_whitespace()) => {
                self.checked += 1
            }
            (End::Exit(_), Some(_)) if game.judges_need() == Need::All => {
                self.notes.push(
                    format!(
                        "On {} the program's words are not the solver's. It may name another best move.",
                        input.name()
                    )
                    .into(),
                );
            }
            (End::Exit(_), Some(_)) => self.failure = Some(disagreement("the words differ", texts)),
            (End::Exit(_), None) => {}
            _ => self.notes.push(
                format!("The program did not finish {} in {} s.", input.name(), TIME_ON_THE_INPUT.as_secs()).into(),
            ),
        }
        self.seconds = has_succeeded(&run).then_some(run.duration.as_secs_f64());
        Ok(())
    }
}

fn disagreement(reason: &str, texts: [(&str, &str); 4]) -> Error {
    let error = Error::invalid(format!("the program disagrees with the solver, so it is not handed over: {reason}"));
    let error = texts
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .fold(error, |error, (title, text)| error.with_note(shown(title, text)));
    error.with_hint("see whether the rules depend on the order of a set, or `read` on how the input is typed")
}

/// The command that runs the program, or `None` if the language's tools are missing.
fn build(code: &str, language: Language, folder: &Path, budget: &Budget) -> Result<Option<Command>> {
    let (source, program) =
        (folder.join(if language == Language::Cpp { "main.cpp" } else { "main.py" }), folder.join("main.exe"));
    std::fs::write(&source, code).map_err(|cause| Error::invalid(format!("cannot write a temporary file: {cause}")))?;
    let run = |words: &[&str], paths: &[&Path]| {
        let command: Command = words.iter().map(OsString::from).chain(paths.iter().map(OsString::from)).collect();
        run_once(&command, "", TIME_TO_BUILD, budget)
    };
    let answer_of = |words: &[&str]| run(words, &[]).ok().filter(has_succeeded).map(|run| text_of(&run.output));
    if language == Language::Python {
        let python = INTERPRETERS.into_iter().find_map(|name| answer_of(&[name, "-I", "-c", ASK_FOR_PYTHON]));
        return budget
            .check()
            .map(|()| python.map(|python| vec![python.into(), "-I".into(), "-S".into(), source.into()]));
    }
    let Some(compiler) = COMPILERS.into_iter().find(|name| answer_of(&[name, "--version"]).is_some()) else {
        return budget.check().map(|()| None);
    };
    let built = run(&[compiler, "-std=c++17", "-O2", "-o"], &[&program, &source])?;
    match has_succeeded(&built) {
        true => Ok(Some(vec![program.into()])),
        false => Err(Error::invalid(format!("{compiler} could not build the program, so it is not handed over"))
            .with_note(shown("its errors", &text_of(&built.stderr)))
            .with_hint("if a name of the rules is one that C++ has a use for, choose another; or export Python")),
    }
}
