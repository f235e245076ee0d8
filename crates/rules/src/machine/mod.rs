//! What running code needs: one game's state, and every operation on values with Python's meaning.
//!
//! Each operation is written once, as a method of [`Machine`]. The interpreter calls it always, and compiled code for
//! all but the common cases, so the two agree on rare cases and on every error. The cost is that compiled code reads
//! the machine's fields by their offsets.
#![allow(unsafe_code, reason = "operations borrow the items of objects, and compiled code shares this state")]

mod alphabet;
mod bytecode;
mod calls;
mod cases;
mod classes;
mod compare;
mod decimals;
mod deep_copy;
mod encoding;
mod errors;
mod exchange;
mod floats;
mod format;
mod hashing;
mod interpreter;
mod iteration;
mod libm;
mod lists;
mod math;
mod moves;
mod numbers;
mod operators;
mod positions;
mod prims;
mod quick;
mod repr;
mod rerun;
mod runs;
mod sequences;
mod set_keys;
mod set_order;
mod sets;
mod sorting;
mod steps;
mod strings;
mod tables;
mod tiers;
#[cfg_attr(not(feature = "jit"), allow(dead_code))]
mod unjoined;
mod unpacked;
mod variables;

use std::sync::Arc;

use grundy_budget::Metered;
use grundy_model::{Budget, Constant, Convention, Error, MAX_NESTING, Rng};

use crate::form::Span;
use crate::heap::{Copier, Fault, Meter, Space, Value};
use crate::program::Program;
pub(crate) use alphabet::Letters;
pub(crate) use calls::*;
pub(crate) use cases::{Origin, Recording};
pub(crate) use exchange::Fidelity;
pub(crate) use interpreter::{execute, interpret};
#[cfg(feature = "jit")]
pub(crate) use iteration::STAMP;
pub(crate) use moves::{MoveSink, ending_word};
pub(crate) use positions::*;
pub(crate) use prims::address_of;
use rerun::Rerun;
pub use tiers::Engine;
#[cfg(feature = "jit")]
pub(crate) use tiers::warn_of_interpreting;
pub(crate) use tiers::{CodeGenerator, NativeFn, Tiers, Version};
pub(crate) use variables::Role;

pub(crate) type Outcome<T = Value> = Result<T, Fault>;

/// A rule file with one set of settings.
pub(crate) struct Machine {
    pub heap: Space,
    pub stack: Stack,
    pub sink: MoveSink,
    pub globals: Vec<Value>,
    /// Whether the top-level code has ended, and with it all change to constants.
    pub frozen: bool,
    pub convention: Convention,
    /// See [`floats`].
    pub has_floats: bool,
    pub program: Arc<Program>,
    pub budget: Budget,
    /// Settings that have not replaced their constants yet.
    pub unsettled: Vec<(u32, Arc<Constant>)>,
    pub rng: Option<Rng>,
    /// What `read` has yielded.
    pub recording: Recording,
    /// Whether `print` does nothing, because another instance has said it all.
    pub is_muted: bool,
    tiers: Tiers,
    permanent: Space,
    /// Counts memory outside the spaces.
    meter: Meter,
    copier: Copier,
    positions: PositionKeys,
    nesting: usize,
    /// Whether any set has been hashed, as each in a position is.
    has_hashed_sets: bool,
    collections: u64,
    handed_out: usize,
    rerun: Rerun,
    error: Option<Error>,
    error_span: Span,
}

impl Machine {
    pub fn new(program: Arc<Program>, tiers: Tiers, letters: Letters, budget: &Budget) -> Machine {
        Machine {
            heap: Space::temporary(Meter::new(budget)),
            stack: Stack::new(),
            sink: MoveSink::default(),
            globals: vec![Value::UNBOUND; program.module.globals.len() + Role::ALL.len()],
            frozen: false,
            convention: Convention::default(),
            has_floats: program.module.has_floats,
            program,
            budget: budget.clone(),
            unsettled: Vec::new(),
            rng: None,
            recording: Recording::default(),
            is_muted: false,
            tiers,
            permanent: Space::permanent(Meter::new(budget)),
            meter: Meter::new(budget),
            copier: Copier::default(),
            positions: PositionKeys::new(letters),
            nesting: 0,
            has_hashed_sets: false,
            collections: 0,
            handed_out: 0,
            rerun: Rerun::default(),
            error: None,
            error_span: Span::default(),
        }
    }

    /// Does some work under `budget`. No temporary value outlives it. It may be begun again: see [`rerun`].
    #[inline]
    pub fn session<T>(
        &mut self,
        budget: &Budget,
        mut work: impl FnMut(&mut Machine) -> Outcome<T>,
    ) -> Result<T, Error> {
        if !std::ptr::eq(budget.stop_flag(), self.budget.stop_flag()) {
            self.switch_to(budget)?;
        }
        self.rerun = Rerun::default();
        loop {
            self.stack.begin(&self.budget);
            (self.handed_out, self.positions.unpacked) = Default::default();
            let outcome = guarded(self, |machine| machine.count_session().and_then(|()| work(machine)));
            // SAFETY: the calls have ended, and what outlives a session is permanent or exported.
            unsafe { self.heap.clear() };
            match outcome {
                Err(Fault) if self.prepare_rerun() => {}
                outcome => return outcome.map_err(|Fault| self.take_error()),
            }
        }
    }

    #[cold]
    fn switch_to(&mut self, budget: &Budget) -> Result<(), Error> {
        self.tiers.switch_to(budget)?;
        self.budget = budget.clone();
        for meter in [&mut self.heap.meter, &mut self.permanent.meter, &mut self.meter] {
            meter.switch_to(budget);
        }
        Ok(())
    }

    /// Makes the constants permanent, once the top-level code has run.
    pub fn freeze(&mut self) -> Outcome<()> {
        self.frozen = true;
        self.tiers.forget();
        // SAFETY: no call is open, so only the globals hold temporaries that are still needed.
        unsafe { self.copier.evacuate(&mut self.globals, &mut self.permanent) }
    }

    #[inline]
    fn changeable(&mut self, object: Value) -> Outcome<()> {
        if object.is_permanent() { self.changed_a_constant(self.type_name(object)) } else { Ok(()) }
    }

    #[cold]
    fn changed_a_constant<T>(&mut self, what: &str) -> Outcome<T> {
        let hint =
            "work on a copy; to remember results use `functools.cache`, and for a test case's own data `case(...)`";
        self.fail(format!("this {what} is a constant, and only top-level code may change it"), hint)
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
        let outcome = if self.stack.has_room() { work(self) } else { self.on_new_segment(work) };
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
