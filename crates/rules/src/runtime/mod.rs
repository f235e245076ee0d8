//! What running code needs: one game's state, and every operation on values with Python's meaning.

mod alarm;
mod alphabet;
mod calls;
mod compare;
mod exchange;
mod format;
mod hashing;
mod iteration;
mod lists;
mod moves;
mod numbers;
mod operators;
mod positions;
mod prims;
mod repr;
mod sequences;
mod sets;
mod sorting;
mod strings;
mod tables;
mod various;

use std::sync::Arc;

use grundy_budget::Metered;
use grundy_model::{Budget, Convention, Error, Position, Rng, Start};

use crate::Engine;
use crate::heap::{self, Copier, Fault, Kind, Meter, Space, Value};
use crate::problem::Problem;
use crate::program::Program;
use crate::syntax::Span;
pub(crate) use calls::*;
pub(crate) use compare::truth;
pub(crate) use exchange::{Fidelity, Origin};
pub(crate) use moves::{Sink, ending_word};
pub(crate) use numbers::INT_RANGE;
pub(crate) use positions::*;
pub(crate) use prims::Prim;

pub(crate) type Outcome<T = Value> = Result<T, Fault>;

/// How deep values may nest where they are compared, hashed or printed.
const MAX_NESTING: u32 = 500;

/// A rule file with one set of settings.
pub(crate) struct Machine {
    pub heap: Space,
    pub stack: Stack,
    pub sink: Sink,
    pub globals: Vec<Value>,
    /// Whether the top-level code has ended, and with it all change to constants.
    pub frozen: bool,
    pub convention: Convention,
    pub program: Arc<Program>,
    pub budget: Budget,
    /// Settings that have not replaced their constants yet.
    pub unsettled: Vec<(u32, Position)>,
    pub rng: Option<Rng>,
    /// What `read` has yielded.
    pub starts: Vec<Start>,
    /// Set for the budget once there is machine code.
    alarm: Option<alarm::Alarm>,
    lasting: Space,
    /// Counts memory outside the spaces.
    meter: Meter,
    copier: Copier,
    positions: Positions,
    nesting: u32,
    handed_out: usize,
    error: Option<Error>,
    error_span: Span,
}

impl Machine {
    pub fn new(program: Arc<Program>, engine: Engine, budget: &Budget) -> Machine {
        Machine {
            heap: Space::temporary(Meter::new(budget)),
            stack: Stack::new(&program, engine),
            sink: Sink::default(),
            globals: vec![Value::UNBOUND; program.module.globals.len()],
            frozen: false,
            convention: Convention::default(),
            program,
            budget: budget.clone(),
            unsettled: Vec::new(),
            rng: None,
            starts: Vec::new(),
            alarm: None,
            lasting: Space::permanent(Meter::new(budget)),
            meter: Meter::new(budget),
            copier: Copier::default(),
            positions: Positions::default(),
            nesting: 0,
            handed_out: 0,
            error: None,
            error_span: Span::default(),
        }
    }

    /// Does some work under `budget`. No temporary value outlives it.
    #[inline]
    pub fn session<T>(&mut self, budget: &Budget, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Result<T, Error> {
        if !std::ptr::eq(budget.stop_flag(), self.budget.stop_flag()) {
            self.switch_to(budget)?;
        }
        self.stack.begin(&self.budget);
        self.handed_out = 0;
        let outcome = guarded(self, work);
        self.heap.clear();
        outcome.map_err(|Fault| self.take_error())
    }

    #[cold]
    fn switch_to(&mut self, budget: &Budget) -> Result<(), Error> {
        if self.alarm.is_some() {
            self.alarm = Some(alarm::Alarm::set(budget)?);
        }
        self.budget = budget.clone();
        for meter in [&mut self.heap.meter, &mut self.lasting.meter, &mut self.meter] {
            meter.switch_to(budget);
        }
        Ok(())
    }

    /// Must come before any machine code runs.
    pub fn set_alarm(&mut self) -> Outcome<()> {
        if self.alarm.is_none() {
            self.alarm = Some(alarm::Alarm::set(&self.budget).or_else(|error| self.raise(error))?);
        }
        Ok(())
    }

    #[cold]
    fn take_error(&mut self) -> Error {
        self.nesting = 0;
        let error = self.error.take().or_else(|| self.budget.check().err());
        let error = error.unwrap_or_else(|| self.budget.outgrown(heap::WHAT));
        Problem::from(error).at(std::mem::take(&mut self.error_span)).into_error(&self.program.source)
    }

    /// Makes the constants permanent, once the top-level code has run.
    pub fn freeze(&mut self) -> Outcome<()> {
        self.frozen = true;
        self.stack.tiers.forget();
        self.copier.evacuate(&mut self.globals, &mut self.lasting)
    }

    /// Blames the innermost line of the rule file that a fault passes.
    pub fn locate(&mut self, span: Span) {
        if self.error_span.is_empty() {
            self.error_span = span;
        }
    }

    #[cold]
    pub fn raise<T>(&mut self, error: Error) -> Outcome<T> {
        self.error = Some(error);
        Err(Fault)
    }

    #[cold]
    pub fn fail<T>(&mut self, message: impl Into<String>, hint: impl Into<String>) -> Outcome<T> {
        self.raise(Error::invalid(message).with_hint(hint))
    }

    /// A type error: `message` has `{}` where the value's type goes.
    #[cold]
    pub fn mistyped<T>(&mut self, value: Value, message: &str, hint: &str) -> Outcome<T> {
        self.fail(message.replace("{}", self.type_name(value)), hint)
    }

    /// Fails unless `has` says that the object has this method.
    #[inline]
    fn receiver(&mut self, object: Value, has: bool, method: &str) -> Outcome<()> {
        if has {
            return Ok(());
        }
        let hint = match object.kind() {
            Kind::Tuple | Kind::Str => "tuples and strings never change; copy one with `list(...)` first",
            Kind::FrozenSet => "a frozenset never changes; use `|` and `-`, or copy it with `set(...)`",
            _ => "check what stands before the dot",
        };
        self.mistyped(object, &format!("'{{}}' object has no attribute '{method}'"), hint)
    }

    #[inline]
    fn changeable(&mut self, object: Value) -> Outcome<()> {
        if object.is_permanent() { self.changed_a_constant(self.type_name(object)) } else { Ok(()) }
    }

    #[cold]
    fn changed_a_constant<T>(&mut self, what: &str) -> Outcome<T> {
        self.fail(
            format!("this {what} is a constant, and only top-level code may change it"),
            "work on a copy; to remember results use `functools.cache`, and for a test case's own data `case(...)`",
        )
    }

    /// Fails once the work is cancelled or out of time.
    #[inline]
    pub fn tick(&self) -> Outcome<()> {
        if self.budget.must_stop() { Err(Fault) } else { Ok(()) }
    }

    /// Fails if a scratch buffer of this size would pass the memory limit.
    fn afford(&self, bytes: usize) -> Outcome<()> {
        if bytes < 1 << 16 || bytes as u64 <= self.budget.memory_left() { Ok(()) } else { Err(Fault) }
    }

    /// Counts memory that the session hands to its caller, in all.
    fn scratch(&mut self, bytes: usize) -> Outcome<()> {
        self.handed_out = self.handed_out.saturating_add(bytes);
        self.afford(self.handed_out)
    }

    /// Goes one level into a value. Shared parts can make a walk endless, so it also checks the clock.
    #[inline]
    fn nested<T>(&mut self, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
        self.tick()?;
        if self.nesting >= MAX_NESTING {
            let message = format!("a value is nested more than {MAX_NESTING} levels deep");
            return self.raise(Error::limit(message).with_hint("use a flat tuple, and put no list inside itself"));
        }
        self.nesting += 1;
        let outcome = if self.nesting.is_multiple_of(16) {
            stacker::maybe_grow(96 << 10, 1 << 20, || work(self))
        } else {
            work(self)
        };
        self.nesting -= 1;
        outcome
    }
}

/// Turns a panic, which would be a fault of ours, into an error. None may unwind through compiled code.
#[inline]
pub(crate) fn guarded<T>(machine: &mut Machine, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(machine))) {
        Ok(outcome) => outcome,
        Err(_) => machine.fail("internal error while running the rule file", "please report this as a bug in grundy"),
    }
}
