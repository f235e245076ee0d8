//! A loaded game and a budget, as Python objects. The package checks the arguments before they come here.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, TryLockError};
use std::time::Duration;

use grundy_engine::{
    Answer, CheckOptions, Ending, Error, Game, GuessOptions, Limits, Options, Player, Point, Result, Simd, Source,
    Span, Start,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::columns::Columns;
use crate::failure::{exception, released};
use crate::values::{Reader, all_to_python};

/// How long a thread sleeps before it asks again for a game that another is using.
const TURN_WAIT: Duration = Duration::from_micros(200);

type Pairs<'py> = Vec<(String, Bound<'py, PyAny>)>;

#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Budget(grundy_engine::Budget);

#[pymethods]
impl Budget {
    #[new]
    fn new(py: Python<'_>, threads: Option<usize>, max_memory: Option<u64>, max_time: Option<f64>) -> PyResult<Self> {
        let mut limits = Limits::default();
        (limits.threads, limits.max_memory, limits.max_time) = (threads, max_memory, max_time.map(duration));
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
    game: Mutex<Option<Game>>,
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
        work: impl FnOnce(&mut Game) -> Result<T> + Send,
    ) -> PyResult<T> {
        released(py, || {
            loop {
                match self.game.try_lock() {
                    Ok(mut game) => return work(game.as_mut().expect("a closed game is not used")),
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
        let game = released(py, || match rules {
            Some(rules) => Game::from_rules(Source::new(name, rules), &options, &budget.0),
            None => Game::load(name, &options, &budget.0),
        })?;
        let (partizan, misere, scoring) = (game.is_partizan(), game.is_misere(), game.is_scoring());
        Ok(Self { game: Mutex::new(Some(game)), partizan, misere, scoring })
    }

    /// Lets go of the game's checkpoint, however long a traceback keeps this object.
    fn close(&self) {
        if let Ok(mut game) = self.game.try_lock() {
            *game = None;
        }
    }

    fn solve<'py>(
        &self,
        parts: &Bound<'py, PyAny>,
        second: bool,
        settings: Pairs<'_>,
        budget: &Budget,
    ) -> PyResult<Bound<'py, PyAny>> {
        let start = start(parts, second, settings)?;
        fields(parts.py(), &self.with(parts.py(), budget, |game| game.solve(&start, &budget.0))?)
    }

    fn explain(
        &self,
        parts: &Bound<'_, PyAny>,
        second: bool,
        settings: Pairs<'_>,
        budget: &Budget,
    ) -> PyResult<String> {
        let start = start(parts, second, settings)?;
        self.with(parts.py(), budget, |game| Ok(game.explain(&start, &budget.0)?.to_string()))
    }

    fn judge(&self, py: Python<'_>, input: &str, second: bool, budget: &Budget) -> PyResult<Vec<String>> {
        self.with(py, budget, |game| {
            let starts = game.read(&Source::new("the input", input), player(second), &budget.0)?;
            game.judge(&starts, &budget.0)
        })
    }

    fn table(&self, py: Python<'_>, first: Option<End>, to: End, second: bool, budget: &Budget) -> PyResult<Columns> {
        self.with(py, budget, |game| {
            Columns::of(game, &Span::new(first.map(point), point(to))?, player(second), &budget.0)
        })
    }

    fn period(
        &self,
        py: Python<'_>,
        to: Option<u64>,
        checkpoint: Option<PathBuf>,
        budget: &Budget,
    ) -> PyResult<String> {
        self.with(py, budget, |game| {
            checkpoint.map_or(Ok(()), |path| game.use_checkpoint(path, &budget.0))?;
            json(&game.period(to, &budget.0)?)
        })
    }

    fn heaps_computed(&self, py: Python<'_>, budget: &Budget) -> PyResult<u64> {
        self.with(py, budget, |game| Ok(game.heaps_computed()))
    }

    fn guess(&self, py: Python<'_>, asked: GuessArguments, budget: &Budget) -> PyResult<String> {
        let mut options = GuessOptions::default();
        (options.from, options.to) = (asked.from_.map(point), asked.to.map(point));
        (options.player, options.solve_time) = (player(asked.second), asked.solve_time.map(duration));
        options.seed = asked.seed.unwrap_or(options.seed);
        self.with(py, budget, |game| json(&game.guess(&options, &budget.0)?.reworded(crate::remedies::in_keywords)))
    }

    fn check(&self, py: Python<'_>, asked: CheckArguments, budget: &Budget) -> PyResult<String> {
        let mut options = CheckOptions::default();
        (options.inputs.size, options.inputs.seed) = (asked.size, asked.seed);
        (options.cases, options.timeout) = (asked.cases, duration(asked.timeout));
        (options.ignore_case, options.shrink_time) = (asked.ignore_case, asked.shrink_time.map(duration));
        self.with(py, budget, |game| {
            json(&game.check(&asked.command, &options, &budget.0)?.reworded(crate::remedies::in_keywords))
        })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct GuessArguments {
    from_: Option<End>,
    to: Option<End>,
    seed: Option<u64>,
    second: bool,
    solve_time: Option<f64>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct CheckArguments {
    command: Vec<OsString>,
    cases: u64,
    size: Option<u64>,
    seed: Option<u64>,
    timeout: f64,
    ignore_case: bool,
    shrink_time: Option<f64>,
}

/// An end of a range: a number, and the second of a pair.
pub(crate) type End = (i64, Option<i64>);

pub(crate) fn point((first, second): End) -> Point {
    second.map_or(Point::Single(first), |second| Point::Pair(first, second))
}

fn player(second: bool) -> Player {
    if second { Player::One } else { Player::Zero }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

fn start(parts: &Bound<'_, PyAny>, second: bool, settings: Pairs<'_>) -> PyResult<Start> {
    let mut reader = Reader::new();
    let mut start = Start::sum(reader.parts(parts)?).with_player(player(second));
    start.settings = reader.settings(settings)?;
    Ok(start)
}

/// The fields of the package's `Answer`, and last those of its `Move`.
fn fields<'py>(py: Python<'py>, answer: &Answer) -> PyResult<Bound<'py, PyAny>> {
    let ending = |ending| match ending {
        Ending::Win => "win",
        Ending::Loss => "loss",
        Ending::Draw => "draw",
    };
    let best = match &answer.best_move {
        Some(best) => Some((&best.text, all_to_python(py, &best.to)?, best.ends.map(ending), best.part, best.points)),
        None => None,
    };
    (answer.winner.name(), answer.grundy.map(|value| value.0), answer.score, answer.plies, best).into_bound_py_any(py)
}

fn json(result: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(result).map_err(|cause| Error::invalid(format!("cannot hand over the result: {cause}")))
}
