//! A rule file as a game: the general solvers, run on the instance that a start's settings call for.

use std::io::{ErrorKind as Io, Read};
use std::sync::Arc;

use grundy_logic::Logic;
use grundy_model::{
    Answer, Block, Blueprint, Budget, Constant, Constants, Convention, Domain, Error, ErrorKind, Explanation,
    Exportable, Game, Goal, Illustration, Judge, Literals, Move, Need, Options, Player, Position, Preset, Reader,
    Relation, Relations, Result, Rng, Sampler, Settings, Solved, Source, Start, Value, Values, Variants, Writer,
    constants_of, offers, origin_of,
};
use grundy_search::{Rules, Solver, Symmetric, Tuning};
use grundy_text::quote;

use crate::instance::Instance;
use crate::machine::{Engine, Origin, Role};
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

/// An explanation opens with the pictures of this many parts.
const MOST_PICTURES: usize = 20;

struct Loaded {
    /// What the start added to the game's settings.
    extra: Constants,
    instance: Symmetric<Instance>,
    solver: Solver,
}

impl Loaded {
    fn serves(&self, start: &Start) -> bool {
        let shared = constants_of(start).iter().filter(|(name, _)| !start.settings.contains_key(*name));
        self.extra.len() == start.settings.len() + shared.clone().count()
            && shared.into_iter().all(|(name, constant)| self.extra.get(name) == Some(constant))
            && start.settings.iter().all(|(name, value)| self.extra.get(name).is_some_and(|own| own.value == *value))
    }
}

fn constants(settings: &Settings, budget: &Budget) -> Result<Constants> {
    settings.iter().map(|(name, value)| Ok((name.clone(), Constant::new(value.clone(), budget)?))).collect()
}

/// A game that a rule file describes.
pub struct RuleFile {
    program: Arc<Program>,
    settings: Constants,
    engine: Engine,
    tuning: Tuning,
    convention: Convention,
    has_output: bool,
    has_met_a_cycle: bool,
    sides: Option<[String; 2]>,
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
        Self::of_program(program, constants(&settings, budget)?, engine, budget)
    }

    fn of_program(program: Arc<Program>, settings: Constants, engine: Engine, budget: &Budget) -> Result<RuleFile> {
        let (tuning, convention, has_output, has_met_a_cycle, sides, loaded) = Default::default();
        let mut game =
            RuleFile { program, settings, engine, tuning, convention, has_output, has_met_a_cycle, sides, loaded };
        (game.convention, game.has_output, game.sides) =
            game.with(&Start::default(), budget, |Symmetric(instance), _| {
                Ok((instance.convention(), instance.machine.declared(Role::Output).is_some(), instance.sides()))
            })?;
        Ok(game)
    }

    /// The same game under other thresholds of the pruned search.
    pub fn tuned(self, tuning: Tuning) -> Self {
        Self { tuning, loaded: [None, None], ..self }
    }

    fn with<T>(
        &mut self,
        start: &Start,
        budget: &Budget,
        work: impl FnOnce(&mut Symmetric<Instance>, &mut Solver) -> Result<T>,
    ) -> Result<T> {
        let slot = &mut self.loaded[usize::from(!start.settings.is_empty() || !constants_of(start).is_empty())];
        slot.take_if(|loaded| !loaded.serves(start));
        let loaded = match slot {
            Some(loaded) => loaded,
            None => {
                let (mut settings, mut extra) = (self.settings.clone(), constants_of(start).clone());
                extra.extend(constants(&start.settings, budget)?);
                settings.extend(extra.clone());
                let instance = Symmetric(Instance::new(&self.program, settings, self.engine, budget)?);
                slot.insert(Loaded { extra, instance, solver: Solver::tuned(self.tuning.clone()) })
            }
        };
        let outcome = work(&mut loaded.instance, &mut loaded.solver);
        self.has_met_a_cycle |= loaded.solver.has_met_a_cycle();
        // What filled the memory would leave no room for the next question.
        if outcome.as_ref().is_err_and(|error| error.kind() != ErrorKind::Invalid) {
            *slot = None;
        }
        outcome
    }

    /// A result shows its fields only as attributes, so one that the file never names is never read.
    fn answer_reads(&self, field: &str) -> bool {
        (self.defines("answer") || self.has_output) && self.program.module.attributes.contains(field)
    }

    fn defines(&self, name: &str) -> bool {
        self.program.global(name).is_some()
    }
}

impl Game for RuleFile {
    fn convention(&self) -> Convention {
        self.convention
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        self.with(start, budget, |rules, _| Solver::moves(rules, start, limit, budget))
    }

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        self.with(start, budget, |rules, solver| solver.answer(rules, start, goal, budget))
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        let mut explanation = self.with(start, budget, |rules, solver| solver.explain(rules, start, need, budget))?;
        let mut figures = Vec::new();
        for part in start.parts.iter().take(MOST_PICTURES) {
            figures.extend(Illustration::picture(self, start, part, budget)?.map(Block::Figure));
        }
        explanation.blocks.splice(..0, figures);
        Ok(explanation)
    }

    offers!(as_judge: Judge, as_illustration: Illustration, as_relations: Relations, as_literals: Literals);
    offers!(as_values: Values, as_variants: Variants, as_exportable: Exportable);

    fn as_reader(&mut self) -> Option<&mut dyn Reader> {
        self.defines("read").then_some(self)
    }

    fn as_writer(&mut self) -> Option<&mut dyn Writer> {
        (self.defines("write") || self.defines("write_all")).then_some(self)
    }

    fn as_sampler(&mut self) -> Option<&mut dyn Sampler> {
        self.defines("sample").then_some(self)
    }
}

impl Reader for RuleFile {
    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        self.with(&Start::default(), budget, |Symmetric(instance), _| instance.read(input, player, budget))
    }
}

impl Judge for RuleFile {
    fn need(&self) -> Need {
        let reads = |field| self.answer_reads(field);
        let prints_score = self.convention.scoring && !self.defines("answer") && !self.defines("ANSWERS");
        if ["move", "plies", "part", "to"].into_iter().any(reads) {
            Need::All
        } else if reads("grundy") || reads("score") || prints_score {
            Need::Value
        } else {
            Need::Winner
        }
    }

    fn reads(&self, field: &str) -> bool {
        self.answer_reads(field)
    }

    fn verdict(&mut self, case: &Solved<'_>, index: usize, budget: &Budget) -> Result<String> {
        self.with(case.start, budget, |Symmetric(instance), _| instance.verdict(case, index, budget))
    }

    fn spans(&self, starts: &[Start]) -> bool {
        self.has_output && starts.iter().all(|start| origin_of::<Origin>(start).is_some())
    }

    fn whole_output(&mut self, cases: &[Solved<'_>], budget: &Budget) -> Result<String> {
        let first = cases.first().map(|case| case.start.with_parts(Vec::new())).unwrap_or_default();
        Ok(self.with(&first, budget, |Symmetric(instance), _| instance.output(cases, budget))?.unwrap_or_default())
    }
}

impl Values for RuleFile {
    fn value(&mut self, start: &Start, budget: &Budget) -> Result<Value> {
        self.with(start, budget, |rules, solver| solver.canonical_form(rules, start, budget))
    }
}

impl Variants for RuleFile {
    fn with_constants_of(&self, start: &Start, budget: &Budget) -> Result<Box<dyn Game>> {
        let mut settings = self.settings.clone();
        settings.extend(constants_of(start).clone().into_iter().chain(constants(&start.settings, budget)?));
        Ok(Box::new(Self::of_program(self.program.clone(), settings, self.engine, budget)?))
    }
}

impl Exportable for RuleFile {
    fn blueprint(&self, _player: Player) -> Result<Blueprint> {
        let settings = self.settings.iter().map(|(name, constant)| (name.clone(), constant.value.clone()));
        Ok(Blueprint::Rules(self.program.source.clone(), settings.collect()))
    }

    fn has_met_a_cycle(&self) -> bool {
        self.has_met_a_cycle
    }
}

impl Illustration for RuleFile {
    fn picture(&mut self, start: &Start, part: &Position, budget: &Budget) -> Result<Option<Vec<String>>> {
        self.with(start, budget, |Symmetric(instance), _| instance.picture(part, budget))
    }

    fn sides(&self) -> Option<[String; 2]> {
        self.sides.clone()
    }
}

impl Writer for RuleFile {
    fn holds_several(&self) -> bool {
        self.defines("write_all")
    }

    fn write(&mut self, starts: &[Start], budget: &Budget) -> Result<String> {
        match starts {
            [start] if self.defines("write") => {
                self.with(start, budget, |Symmetric(instance), _| instance.write(start, budget))
            }
            _ if !self.holds_several() => Err(Error::invalid("the judge's format holds one case")),
            _ => self.with(&Start::default(), budget, |Symmetric(instance), _| instance.write_all(starts, budget)),
        }
    }
}

impl Sampler for RuleFile {
    fn sample(&mut self, size: u64, rng: &mut Rng, budget: &Budget) -> Result<Start> {
        self.with(&Start::default(), budget, |Symmetric(instance), _| instance.sample(size, rng, budget))
    }
}

impl Relations for RuleFile {
    fn relation(&mut self, logic: &mut Logic, domain: &Domain, player: Player, budget: &Budget) -> Result<Relation> {
        // A proof that runs out has filled no memo, so the instance stays.
        self.with(&Start::default(), budget, |Symmetric(instance), _| {
            let side = (instance.expander(), player);
            Ok(instance.machine.session(budget, |machine| {
                crate::symbolic::relation(machine, logic, domain, side)
                    .inspect_err(|_| machine.blame(machine.program.moves))
            }))
        })?
    }
}

impl Literals for RuleFile {
    fn landmarks(&mut self, budget: &Budget) -> Result<Vec<i64>> {
        self.with(&Start::default(), budget, |Symmetric(it), _| {
            Ok(crate::landmarks::landmarks(&it.machine, it.expander()))
        })
    }

    fn preset(&mut self, name: &str, budget: &Budget) -> Result<Option<Preset>> {
        let preset = self.with(&Start::default(), budget, |Symmetric(instance), _| {
            Ok(instance.machine.defined(name).map_or(Preset::Other, |value| match value.int() {
                Some(number) if value.kind() == crate::heap::Kind::Int => Preset::Int(number),
                None if !crate::heap::truth(value) => Preset::Empty,
                _ => Preset::Other,
            }))
        })?;
        Ok((!self.settings.contains_key(name)).then_some(preset))
    }
}
