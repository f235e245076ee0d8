//! A loaded game and a budget, as Python objects. The package checks the arguments before they come here.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, TryLockError};
use std::time::Duration;

use grundy_api::questions::{CheckSolution, ExportProgram, FindPeriod, FindRule, ProveClaim, Seconds, Solve};
use grundy_api::{Rules, Session, Setup, from_json};
use grundy_engine::{
    Answer, Basis, Ending, Error, Limits, Move, MoveResult, Need, Options, Player, Point, Result, Simd, Source, Span,
    Start,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::canonical::Form;
use crate::columns::Columns;
use crate::failure::{exception, released};
use crate::values::{Reader, all_to_python};

/// How long a thread sleeps before it asks again for a game that another is using.
const TURN_WAIT: Duration = Duration::from_micros(200);

type Pairs<'py> = Vec<(String, Bound<'py, PyAny>)>;

#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Budget(pub grundy_engine::Budget);

#[pymethods]
impl Budget {
    #[new]
    fn new(py: Python<'_>, threads: Option<usize>, max_memory: Option<u64>, max_time: Option<f64>) -> PyResult<Self> {
        let mut limits = Limits::default();
        (limits.threads, limits.max_memory, limits.max_time) =
            (threads, max_memory, max_time.map(|seconds| Seconds::from(seconds).0));
        limits.simd = Simd::from_env().map_err(|error| exception(py, &error))?;
        grundy_engine::Budget::new(&limits).map(Self).map_err(|error| exception(py, &error))
    }

    /// A budget on the same clock, which can be cancelled alone.
    fn attempt(&self, py: Python<'_>) -> PyResult<Self> {
        self.0.child(None, None).map(Self).map_err(|error| exception(py, &error))
    }

    fn cancel(&self) {
        self.0.cancel();
    }
}

#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Engine {
    /// `None` once it is closed.
    session: Mutex<Option<Session>>,
    #[pyo3(get)]
    partizan: bool,
    #[pyo3(get)]
    misere: bool,
    #[pyo3(get)]
    scoring: bool,
}

impl Engine {
    /// Waits for the game without the interpreter's lock, and within the budget, so that Ctrl-C ends the wait.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        budget: &Budget,
        work: impl FnOnce(&mut Session) -> Result<T> + Send,
    ) -> PyResult<T> {
        released(py, || {
            loop {
                match self.session.try_lock() {
                    Ok(mut session) => return work(session.as_mut().expect("a closed game is not used")),
                    Err(TryLockError::WouldBlock) => budget.0.check().map(|()| std::thread::sleep(TURN_WAIT))?,
                    Err(TryLockError::Poisoned(_)) => panic!("the game failed in another thread"),
                }
            }
        })
    }
}

#[pymethods]
impl Engine {
    /// Without `rules`, `name` is as on the command line.
    #[new]
    fn new(
        py: Python<'_>,
        name: &str,
        rules: Option<&str>,
        settings: Pairs<'_>,
        misere: bool,
        budget: &Budget,
    ) -> PyResult<Self> {
        let mut options = Options::default().misere(misere);
        options.settings = Reader::new().settings(settings)?;
        let rules =
            rules.map_or_else(|| Rules::NameOrPath(name.to_owned()), |text| Rules::Text(Source::new(name, text)));
        let mut session = Session::new(Setup { rules, options }, crate::remedies::in_keywords);
        let (partizan, misere, scoring) = released(py, || {
            session.game(&budget.0).map(|game| (game.is_partizan(), game.is_misere(), game.is_scoring()))
        })?;
        Ok(Self { session: Mutex::new(Some(session)), partizan, misere, scoring })
    }

    /// Lets go of the game's checkpoint, however long a traceback keeps this object.
    fn close(&self) {
        if let Ok(mut session) = self.session.try_lock() {
            *session = None;
        }
    }

    fn solve<'py>(
        &self,
        parts: &Bound<'py, PyAny>,
        second: bool,
        settings: Pairs<'_>,
        need: Option<&str>,
        formula: bool,
        budget: &Budget,
    ) -> PyResult<Bound<'py, PyAny>> {
        let question = Solve { formula: Some(formula), ..Solve::new(start(parts, second, settings)?, false) };
        let solved = self.with(parts.py(), budget, |session| {
            session.ask(Solve { need: need_named(need)?, ..question }, &budget.0)
        })?;
        fields(parts.py(), &solved.answer)
    }

    fn value(&self, parts: &Bound<'_, PyAny>, settings: Pairs<'_>, budget: &Budget) -> PyResult<Form> {
        let start = start(parts, false, settings)?;
        self.with(parts.py(), budget, |session| session.game(&budget.0)?.value(&start, &budget.0).map(Form))
    }

    fn explain_value(&self, parts: &Bound<'_, PyAny>, settings: Pairs<'_>, budget: &Budget) -> PyResult<String> {
        let start = start(parts, false, settings)?;
        self.with(parts.py(), budget, |session| {
            Ok(session.game(&budget.0)?.explain_value(&start, &budget.0)?.to_string())
        })
    }

    fn all_moves<'py>(
        &self,
        parts: &Bound<'py, PyAny>,
        second: bool,
        settings: Pairs<'_>,
        budget: &Budget,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, start) = (parts.py(), start(parts, second, settings)?);
        let moves = self.with(py, budget, |session| session.game(&budget.0)?.all_moves(&start, &budget.0))?;
        let fields = |MoveResult { played, result, score, .. }: &MoveResult| {
            (move_fields(py, played)?, result.name(), score).into_bound_py_any(py)
        };
        moves.iter().map(fields).collect()
    }

    fn explain(
        &self,
        parts: &Bound<'_, PyAny>,
        second: bool,
        settings: Pairs<'_>,
        need: Option<&str>,
        budget: &Budget,
    ) -> PyResult<String> {
        let question = Solve::new(start(parts, second, settings)?, true);
        self.with(parts.py(), budget, |session| {
            Ok(session.ask(Solve { need: need_named(need)?, ..question }, &budget.0)?.explanation.unwrap_or_default())
        })
    }

    fn judge(
        &self,
        py: Python<'_>,
        input: &str,
        second: bool,
        need: Option<&str>,
        formula: bool,
        budget: &Budget,
    ) -> PyResult<(Vec<String>, &'static str)> {
        self.with(py, budget, |session| {
            let game = session.game(&budget.0)?;
            let starts = game.read_shared(&Source::new("the input", input), player(second), &budget.0)?;
            if formula {
                let mut game = game.by_formula(&starts)?;
                return Ok((game.judge(&starts, need_named(need)?, &budget.0)?, game.basis().name()));
            }
            let verdicts = match need_named(need)? {
                Some(need) => game.judge_for(&starts, need, &budget.0),
                None => game.judge(&starts, &budget.0),
            };
            Ok((verdicts?, Basis::Exact.name()))
        })
    }

    fn table(&self, py: Python<'_>, first: Option<End>, to: End, second: bool, budget: &Budget) -> PyResult<Columns> {
        self.with(py, budget, |session| {
            let span = Span::new(first.map(point), point(to))?;
            grundy_api::Columns::of(session.game(&budget.0)?, &span, player(second), &budget.0).map(Columns)
        })
    }

    fn heaps_computed(&self, py: Python<'_>, budget: &Budget) -> PyResult<u64> {
        self.with(py, budget, |session| Ok(session.game(&budget.0)?.heaps_computed()))
    }

    /// This and the calls below take a request's JSON, beside what JSON may not give, and return the answer's.
    fn period(&self, py: Python<'_>, request: &str, checkpoint: Option<PathBuf>, budget: &Budget) -> PyResult<String> {
        self.with(py, budget, |session| {
            checkpoint.map_or(Ok(()), |path| session.game(&budget.0)?.use_checkpoint(path, &budget.0))?;
            json(&session.ask(from_json::<FindPeriod>(request.as_bytes())?, &budget.0)?)
        })
    }

    fn guess(&self, py: Python<'_>, request: &str, solve_time: Option<f64>, budget: &Budget) -> PyResult<String> {
        self.with(py, budget, |session| {
            let question = FindRule { solve_time: solve_time.map(Seconds::from), ..from_json(request.as_bytes())? };
            json(&session.ask(question, &budget.0)?)
        })
    }

    fn prove(&self, py: Python<'_>, request: &str, name: String, budget: &Budget) -> PyResult<String> {
        self.with(py, budget, |session| {
            json(&session.ask(ProveClaim { name: Some(name), ..from_json(request.as_bytes())? }, &budget.0)?)
        })
    }

    fn export(&self, py: Python<'_>, request: &str, budget: &Budget) -> PyResult<String> {
        self.with(py, budget, |session| json(&session.ask(from_json::<ExportProgram>(request.as_bytes())?, &budget.0)?))
    }

    fn check(&self, py: Python<'_>, request: &str, command: Vec<OsString>, budget: &Budget) -> PyResult<String> {
        self.with(py, budget, |session| {
            json(&session.ask(CheckSolution { command, ..from_json(request.as_bytes())? }, &budget.0)?)
        })
    }
}

/// An end of a range: a number, and the second of a pair.
pub(crate) type End = (i64, Option<i64>);

pub(crate) fn point((first, second): End) -> Point {
    second.map_or(Point::Single(first), |second| Point::Pair(first, second))
}

fn player(second: bool) -> Player {
    if second { Player::One } else { Player::Zero }
}

fn need_named(name: Option<&str>) -> Result<Option<Need>> {
    name.map(str::parse).transpose()
}

fn start(parts: &Bound<'_, PyAny>, second: bool, settings: Pairs<'_>) -> PyResult<Start> {
    let mut reader = Reader::new();
    let mut start = Start::sum(reader.parts(parts)?).with_player(player(second));
    start.settings = reader.settings(settings)?;
    Ok(start)
}

/// The fields of the package's `Answer`, and last those of its `Move`.
fn fields<'py>(py: Python<'py>, answer: &Answer) -> PyResult<Bound<'py, PyAny>> {
    let best = answer.best_move.as_ref().map(|best| move_fields(py, best)).transpose()?;
    (answer.winner.name(), answer.grundy.map(|value| value.0), answer.score, answer.plies, answer.basis.name(), best)
        .into_bound_py_any(py)
}

fn move_fields<'py>(py: Python<'py>, played: &Move) -> PyResult<Bound<'py, PyAny>> {
    let Move { text, to, ends, part, points, again, .. } = played;
    (text, all_to_python(py, to)?, ends.map(Ending::name), part, points, again).into_bound_py_any(py)
}

pub(crate) fn json(result: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(result).map_err(|cause| Error::invalid(format!("cannot hand over the result: {cause}")))
}
