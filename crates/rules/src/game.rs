//! A rule file as a game: the core's solvers, run on the instance that a start's settings call for.

use std::io::{ErrorKind as Io, Read};
use std::sync::Arc;

use grundy_model::{
    Answer, Budget, Convention, Error, ErrorKind, Explanation, Game, Move, Options, Player, Position, Result, Rng, Row,
    Sampling, Settings, Source, Start,
};
use grundy_search::{Rules, Solver};
use grundy_text::quote;

use crate::Engine;
use crate::instance::Instance;
use crate::program::Program;
use crate::syntax::{MAX_BYTES, too_long};

/// The text of a rule file, or `None` if there is no file at `path`.
pub fn read_file(path: &str) -> Result<Option<Source>> {
    // UTF-16 takes two bytes for most characters.
    let most = 2 * MAX_BYTES + 2;
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes)) {
        Ok(len) if len > most => Err(too_long()),
        Ok(_) => Source::decode(path, bytes).map(Some),
        Err(cause) if cause.kind() == Io::NotFound => Ok(None),
        Err(cause) => Err(Error::invalid(format!("cannot read the rule file {}: {cause}", quote(path)))),
    }
}

struct Loaded {
    /// What the start added to the game's settings.
    extra: Settings,
    instance: Instance,
    solver: Solver,
}

/// A game that a rule file describes.
pub struct RuleFile {
    program: Arc<Program>,
    settings: Settings,
    engine: Engine,
    convention: Convention,
    /// The game as it was loaded, and the last case that had settings of its own.
    loaded: [Option<Loaded>; 2],
}

impl RuleFile {
    /// Checks the file and runs its top-level code.
    pub fn new(source: Source, options: &Options, engine: Engine, budget: &Budget) -> Result<RuleFile> {
        let program = Arc::new(Program::new(source)?);
        let mut settings = options.settings.clone();
        if options.misere {
            settings.insert("MISERE".to_owned(), Position::Bool(true));
        }
        let mut game = RuleFile { program, settings, engine, convention: Convention::default(), loaded: [None, None] };
        game.convention = game.with(&Settings::new(), budget, |instance, _| Ok(instance.convention()))?;
        Ok(game)
    }

    fn with<T>(
        &mut self,
        extra: &Settings,
        budget: &Budget,
        work: impl FnOnce(&mut Instance, &mut Solver) -> Result<T>,
    ) -> Result<T> {
        let slot = &mut self.loaded[usize::from(!extra.is_empty())];
        slot.take_if(|loaded| loaded.extra != *extra);
        let loaded = match slot {
            Some(loaded) => loaded,
            None => {
                let mut settings = self.settings.clone();
                settings.extend(extra.clone());
                let instance = Instance::new(&self.program, &settings, self.engine, budget)?;
                slot.insert(Loaded { extra: extra.clone(), instance, solver: Solver::default() })
            }
        };
        let outcome = work(&mut loaded.instance, &mut loaded.solver);
        // What filled the memory would leave no room for the next question.
        if outcome.as_ref().is_err_and(|error| error.kind() != ErrorKind::Invalid) {
            *slot = None;
        }
        outcome
    }

    fn defines(&self, name: &str) -> bool {
        self.program.global(name).is_some()
    }

    fn require(&self, name: &str, hint: &str) -> Result<()> {
        let missing = || Error::invalid(format!("{} does not define `{name}`", self.program.source.name()));
        if self.defines(name) { Ok(()) } else { Err(missing().with_hint(hint)) }
    }
}

impl Game for RuleFile {
    fn convention(&self) -> Convention {
        self.convention
    }

    fn solve(&mut self, start: &Start, budget: &Budget) -> Result<Answer> {
        self.with(&start.settings, budget, |rules, solver| solver.solve(rules, start, budget))
    }

    fn evaluate(&mut self, start: &Start, budget: &Budget) -> Result<Row> {
        self.with(&start.settings, budget, |rules, solver| Ok(Row::from(&solver.evaluate(rules, start, budget)?)))
    }

    fn explain(&mut self, start: &Start, budget: &Budget) -> Result<Explanation> {
        self.with(&start.settings, budget, |rules, solver| solver.explain(rules, start, budget))
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        self.with(&start.settings, budget, |rules, _| Solver::moves(rules, start, limit, budget))
    }

    fn reply(&mut self, start: &Start, budget: &Budget) -> Result<Option<Move>> {
        self.with(&start.settings, budget, |rules, solver| solver.reply(rules, start, budget))
    }

    fn require_reader(&self) -> Result<()> {
        self.require("read", "give a position with --at, or define `read(words)` for a judge's input")
    }

    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        self.require_reader()?;
        self.with(&Settings::new(), budget, |instance, _| instance.read(input, player, budget))
    }

    fn verdict(&mut self, start: &Start, answer: &Answer, index: usize, budget: &Budget) -> Result<String> {
        self.with(&start.settings, budget, |instance, _| instance.verdict(start, answer, index, budget))
    }

    fn judge(&mut self, starts: &[Start], budget: &Budget) -> Result<Vec<String>> {
        let needs_move = self.defines("answer");
        let cases = starts.iter().enumerate().map(|(index, start)| {
            self.with(&start.settings, budget, |rules, solver| {
                let answer =
                    if needs_move { solver.solve(rules, start, budget) } else { solver.evaluate(rules, start, budget) };
                rules.verdict(start, &answer?, index, budget)
            })
        });
        cases.collect()
    }

    fn sampling(&self) -> Sampling {
        let write_all = self.defines("write_all");
        Sampling { sample: self.defines("sample"), write: write_all || self.defines("write"), write_all }
    }

    fn sample(&mut self, size: u64, rng: &mut Rng, budget: &Budget) -> Result<Start> {
        self.require("sample", "add `def sample(size):`, which returns a random start")?;
        self.with(&Settings::new(), budget, |instance, _| instance.sample(size, rng, budget))
    }

    fn write(&mut self, starts: &[Start], budget: &Budget) -> Result<String> {
        if let [start] = starts
            && (self.defines("write") || !self.defines("write_all"))
        {
            self.require("write", "add `def write(start):`, which returns a judge's whole input")?;
            return self.with(&start.settings, budget, |instance, _| instance.write(start, budget));
        }
        self.require("write_all", "add `def write_all(starts):`, which returns one input with several cases")?;
        self.with(&Settings::new(), budget, |instance, _| instance.write_all(starts, budget))
    }
}
