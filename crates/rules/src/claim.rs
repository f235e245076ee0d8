//! A file that says who wins a game, or what its values are.

use std::sync::Arc;

use grundy_logic::{Logic, Set};
use grundy_model::{Budget, Claim, Claimed, Domain, Error, Position, Result, Rng, Source};
use grundy_text::shorten;

use crate::heap::Value;
use crate::machine::{Engine, Fidelity, Letters, Machine, Outcome, Tiers};
use crate::program::Program;
use crate::symbolic;

/// It defines `second_wins(position)`, `grundy(position)` or both, in the language of rule files.
pub struct ClaimFile(Box<Machine>);

impl ClaimFile {
    /// Checks the file and runs its top-level code.
    pub fn new(source: Source, budget: &Budget) -> Result<ClaimFile> {
        let names = [Claimed::SecondWins, Claimed::Grundy].map(Claimed::name);
        let program = Arc::new(Program::defining(source, &names, |file| {
            Error::invalid(format!("{file} defines neither `second_wins` nor `grundy`"))
                .with_hint("add `def second_wins(position):`, and return whether the player to move loses")
        })?);
        let tiers = Tiers::new(program.functions(), Engine::Interpreter, None);
        let mut machine = Box::new(Machine::new(program.clone(), tiers, Letters::default(), budget));
        machine.rng = Some(Rng::seeded(0));
        machine.session(budget, |machine| {
            machine.run(program.module.top_level(), &[Value::NONE; 2]).and_then(|_| machine.freeze())
        })?;
        machine.rng = None;
        Ok(ClaimFile(machine))
    }

    /// An error with no line of its own points at the function.
    fn with<T>(
        &mut self,
        function: Claimed,
        budget: &Budget,
        mut work: impl FnMut(&mut Machine, Value) -> Outcome<T>,
    ) -> Result<T> {
        let slot = self.0.program.global(function.name()).expect("the caller asked whether it is defined");
        self.0.session(budget, |machine| {
            machine.global(slot).and_then(|function| work(machine, function)).inspect_err(|_| machine.blame(slot))
        })
    }
}

impl Claim for ClaimFile {
    fn defines(&self, function: Claimed) -> bool {
        self.0.defined(function.name()).is_some()
    }

    fn value(&mut self, function: Claimed, position: &Position, budget: &Budget) -> Result<i128> {
        let value = self.with(function, budget, |machine, callee| {
            let position = machine.import(position, Fidelity::Position)?;
            let result = machine.call(callee, &[position], Value::NONE)?;
            match result.int128() {
                Some(value) => Ok(if function == Claimed::SecondWins { (value != 0).into() } else { value }),
                None => {
                    let hint = if result == Value::NONE {
                        "end it with `return`"
                    } else {
                        "return a test, such as `n % 3 == 0`, or a whole number"
                    };
                    machine.mistyped(result, "a claim gives a bool or an int, not '{}'", hint)
                }
            }
        });
        let value = value.map_err(|error| match error.message().contains("is missing its argument") {
            true => {
                error.with_hint("a claim gets the whole position as one argument; unpack it with `a, b = position`")
            }
            false => error,
        });
        value.map_err(|error| error.with_note(format!("at the position {}", shorten(&position.to_string(), 400))))
    }

    fn graph(&mut self, function: Claimed, logic: &mut Logic, domain: &Domain, budget: &Budget) -> Result<Set> {
        let is_test = function == Claimed::SecondWins;
        self.with(function, budget, |machine, callee| symbolic::graph(machine, logic, domain, callee, is_test))
    }
}
