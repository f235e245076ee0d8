//! A rule file under one set of settings, as the solvers see it.

use std::sync::Arc;

use grundy_model::{Budget, Constants, Convention, Error, ErrorKind, Player, Position, Result, Rng};
use grundy_search::{Encoding, Key, Marks, MoveList, Recipe, Rules, Symmetric};
use grundy_text::{Remedy, shorten};

use crate::form::FunctionId;
use crate::heap::{Kind, Value, truth};
use crate::machine::{Engine, Fidelity, Letters, Machine, Outcome, Role, Tiers, interpret};
use crate::program::Program;
use crate::syntax::PRELUDE;

/// Characters of a position that an error shows.
const SHOWN: usize = 400;

/// All that it takes to make an instance, or the same one again.
struct Setup {
    program: Arc<Program>,
    settings: Constants,
    engine: Engine,
    letters: Letters,
}

pub(crate) struct Instance {
    setup: Arc<Setup>,
    pub machine: Box<Machine>,
    /// The functions that list the moves of an int, a tuple, a string, and any other position.
    expanders: [FunctionId; 4],
}

impl Instance {
    /// Runs the top-level code.
    pub fn new(program: &Arc<Program>, settings: Constants, engine: Engine, budget: &Budget) -> Result<Instance> {
        let setup = Setup { program: program.clone(), settings, engine, letters: Letters::default() };
        Self::of(Arc::new(setup), false, budget)
    }

    fn of(setup: Arc<Setup>, is_copy: bool, budget: &Budget) -> Result<Instance> {
        let &Setup { ref program, ref settings, engine, ref letters } = &*setup;
        #[cfg(feature = "jit")]
        let tiers = Tiers::new(program.functions(), engine, Some(Box::new(crate::jit::Jit::default())));
        #[cfg(not(feature = "jit"))]
        let tiers = Tiers::new(program.functions(), engine, None);
        let mut machine = Box::new(Machine::new(program.clone(), tiers, letters.clone(), budget));
        let mut unsettled = Vec::new();
        for (name, value) in settings {
            unsettled.extend(program.constant(name)?.map(|slot| (slot, value.clone())));
        }
        machine.is_muted = is_copy;
        machine.session(budget, |machine| {
            (machine.rng, machine.unsettled) = (Some(Rng::seeded(0)), unsettled.clone());
            machine.run(program.module.top_level(), &[Value::NONE; 2])?;
            if let Some(&(slot, _)) = machine.unsettled.first() {
                machine.locate(program.module.globals[slot as usize].span);
                machine.global(slot)?;
            }
            let misere = match settings.get("MISERE") {
                Some(given) => machine.import(&given.value, Fidelity::Position)?,
                None => machine.defined("MISERE").unwrap_or(Value::FALSE),
            };
            program.global("MISERE").into_iter().for_each(|slot| machine.globals[slot as usize] = misere);
            machine.convention = convention(machine, truth(misere))?;
            machine.freeze()
        })?;
        (machine.rng, machine.is_muted) = (None, false);
        let sides = if machine.convention.partizan { "_sides" } else { "" };
        let expanders = ["_int", "_tuple", "_text", ""].map(|kind| PRELUDE.id(&format!("_expand{kind}{sides}")));
        Ok(Instance { setup, machine, expanders })
    }

    /// The function that lists the moves of any position.
    pub fn expander(&self) -> FunctionId {
        self.expanders[3]
    }

    #[inline]
    fn list_moves(
        &mut self,
        key: Key,
        player: Player,
        out: &mut MoveList,
        marks: Option<&mut Marks>,
        budget: &Budget,
    ) -> Result<()> {
        self.machine.sink.swap(out);
        let outcome = self.run_moves(key, player, marks, budget);
        self.machine.sink.swap(out);
        outcome
    }

    #[inline]
    fn run_moves(&mut self, key: Key, player: Player, mut marks: Option<&mut Marks>, budget: &Budget) -> Result<()> {
        let expanders = self.expanders;
        let listed = self.machine.session(budget, |machine| {
            let position = machine.position_of(key)?;
            let frame = [Value::NONE, Value::NONE, position, Value::size(player.index())];
            let used = 3 + usize::from(machine.convention.partizan);
            let kind = match position.kind() {
                _ if position.is_small() => 0,
                Kind::Tuple => 1,
                Kind::Str => 2,
                _ => 3,
            };
            let (expander, frame) = (expanders[kind], &frame[..used]);
            // Compiled code does not work out names.
            let outcome = match &mut marks {
                _ if machine.sink.names.is_some() => interpret(machine, expander, frame),
                Some(marks) => machine.with_marks(marks, |machine| machine.run(expander, frame)),
                None => machine.run(expander, frame),
            };
            outcome.inspect_err(|_| machine.blame(machine.program.moves))
        });
        listed.map(drop).map_err(|error| {
            let side = self.convention().partizan.then_some(player);
            self.with_position(error, "listing the moves", key, side)
        })
    }

    #[cold]
    fn with_position(&mut self, error: Error, doing: &str, key: Key, side: Option<Player>) -> Error {
        // The budget that ran out must not stop the position from being shown.
        let position = self.machine.session(&Budget::default(), |machine| {
            let position = machine.position_of(key)?;
            // Shared parts can make a position's text far larger than the position.
            match machine.repr_within(position, 100 * SHOWN) {
                Ok(_) => machine.export(position, Fidelity::Position).map(|position| position.to_string()),
                Err(start) => Ok(start),
            }
        });
        let (Ok(position), false) = (position, error.kind() == ErrorKind::Cancelled) else { return error };
        let side = side.map_or(String::new(), |side| format!(" for player {}", side.index()));
        error.with_note(format!("while {doing} of the position {}{side}", shorten(&position, SHOWN)))
    }
}

fn convention(machine: &mut Machine, misere: bool) -> Outcome<Convention> {
    let program = machine.program.clone();
    let scoring = machine.defined("SCORING").is_some_and(truth);
    if misere && scoring {
        program.global("SCORING").into_iter().for_each(|slot| machine.blame(slot));
        return machine.raise(Error::invalid("a scoring game cannot be misère").with_remedy(Remedy::ScoringOrMisere));
    }
    let moves = machine.global(program.moves).inspect_err(|_| machine.blame(program.moves))?;
    let own = Some(moves)
        .filter(|moves| moves.is(Kind::Function))
        .map(Value::aux)
        .filter(|&id| !program.module.is_builtin(id));
    // Behind `@cache` stands a built-in function, so the `def` gives the parameters.
    let id = own.or(program.module.globals[program.moves as usize].definition);
    match id.map(|id| (program.function(id).required(), program.function(id).positional)) {
        Some((required @ ..=2, 1..)) => Ok(Convention { partizan: required == 2, misere, scoring }),
        _ => {
            machine.blame(program.moves);
            let hint =
                "write `def moves(position):`, or `def moves(position, player):` if the sides have different moves";
            machine.fail("`moves` must be a function of a position, and perhaps of the player", hint)
        }
    }
}

impl Rules for Instance {
    fn convention(&self) -> Convention {
        self.machine.convention
    }

    fn key(&mut self, position: &Position, budget: &Budget) -> Result<Key> {
        self.machine.session(budget, |machine| {
            machine.import(position, Fidelity::Position).and_then(|value| machine.key(value))
        })
    }

    fn position(&mut self, key: Key, budget: &Budget) -> Result<Position> {
        self.machine.session(budget, |machine| {
            machine.position_of(key).and_then(|value| machine.export(value, Fidelity::Position))
        })
    }

    #[inline]
    fn expand(&mut self, key: Key, player: Player, out: &mut MoveList, budget: &Budget) -> Result<()> {
        self.list_moves(key, player, out, None, budget)
    }

    #[inline]
    fn expand_marking(&mut self, key: Key, out: &mut MoveList, marks: &mut Marks, budget: &Budget) -> Result<()> {
        self.list_moves(key, Player::Zero, out, Some(marks), budget)
    }

    fn names(&mut self, key: Key, player: Player, count: usize, budget: &Budget) -> Result<Vec<Option<String>>> {
        self.machine.sink.collect_names(count);
        let outcome = self.run_moves(key, player, None, budget);
        let names = self.machine.sink.names.take();
        outcome.map(|()| names.unwrap_or_default())
    }

    fn encode(&self, key: Key, out: &mut Encoding) {
        self.machine.encode(key, out);
    }

    fn renew(&mut self, budget: &Budget) -> Result<()> {
        *self = Self::of(self.setup.clone(), true, budget)?;
        Ok(())
    }

    fn recipe(&self) -> Recipe {
        let setup = self.setup.clone();
        Box::new(move |budget| Ok(Box::new(Symmetric(Self::of(setup.clone(), true, budget)?))))
    }

    #[inline]
    fn has_symmetry(&self) -> bool {
        self.machine.declared(Role::Symmetry).is_some()
    }

    fn representative(&mut self, key: Key, budget: &Budget) -> Result<Key> {
        let Some(function) = self.machine.declared(Role::Symmetry) else { return Ok(key) };
        let found = self.machine.session(budget, |machine| {
            let position = machine.position_of(key)?;
            let found = machine.call(function, &[position], Value::NONE).and_then(|found| match found.kind() {
                Kind::Split => machine.fail("a representative is one position, not a `split`", "split in `moves`"),
                Kind::None if position != Value::NONE => {
                    machine.fail("the function under `@symmetry` returned nothing", "end it with `return`")
                }
                _ => machine.key(found),
            });
            found.inspect_err(|_| machine.blame_role(Role::Symmetry))
        });
        found.map_err(|error| self.with_position(error, "finding the representative", key, None))
    }
}
