//! Compiles hot functions to machine code, and chooses for each call between that and the interpreter.
#![allow(unsafe_code, reason = "this is the boundary with compiled code")]

mod backend;
mod calls;
mod containers;
mod emit;
mod function;
mod helpers;
mod marks;
mod numbers;
mod operation;
mod values;

use std::collections::HashMap;

use crate::Engine;
use crate::heap::{Fault, Value};
use crate::interpreter::interpret;
use crate::runtime::{Machine, Outcome};
use crate::syntax::FunctionId;
use backend::Backend;

/// Takes a function's first registers, and returns `None` for a fault.
type Entry = unsafe extern "C" fn(&mut Machine, *const Value, FunctionId) -> Option<Value>;

/// Longer functions stay with the interpreter, since compiling cannot be cancelled.
const LONGEST: usize = 8000;

#[derive(Clone, Copy)]
enum Tier {
    /// With the steps that it has run.
    Interpreted(usize),
    Compiled,
    /// It is too long, or there is no back end for this processor.
    Refused,
}

pub(crate) struct Tiers {
    engine: Engine,
    tiers: Vec<Tier>,
    /// What compiled code calls for each function. It never moves.
    entries: Box<[Entry]>,
    /// Versions that start in the middle of a call, at a loop's head.
    loop_entries: HashMap<(FunctionId, usize), Option<Entry>>,
    backend: Option<Backend>,
}

impl Tiers {
    pub fn new(functions: usize, engine: Engine) -> Tiers {
        let (tiers, entries) = (vec![Tier::Interpreted(0); functions], vec![helpers::run as Entry; functions].into());
        Tiers { engine, tiers, entries, loop_entries: HashMap::new(), backend: None }
    }

    /// Drops all machine code. None of it may be running.
    pub fn forget(&mut self) {
        if self.backend.is_some() {
            *self = Tiers::new(self.tiers.len(), self.engine);
        }
    }

    #[inline]
    pub fn warm(&mut self, id: FunctionId, steps: usize) {
        if let Tier::Interpreted(total) = &mut self.tiers[id as usize] {
            *total = total.saturating_add(steps);
        }
    }

    /// Whether code of this length has run long enough to be worth compiling.
    #[inline]
    fn is_hot(&self, steps: usize, length: usize) -> bool {
        match self.engine {
            Engine::Adaptive => steps >= 20_000 + 200 * length,
            Engine::Hasty => steps >= 10,
            Engine::Compiler => true,
            Engine::Interpreter => false,
        }
    }
}

#[inline]
pub(crate) fn run(machine: &mut Machine, id: FunctionId, frame: &[Value]) -> Outcome {
    match machine.stack.tiers.tiers[id as usize] {
        // SAFETY: the entry was compiled for this machine and function, whose frame this is.
        Tier::Compiled => unsafe { machine.stack.tiers.entries[id as usize](machine, frame.as_ptr(), id).ok_or(Fault) },
        Tier::Interpreted(steps) if machine.stack.tiers.is_hot(steps, machine.program.code(id).instrs.len()) => {
            compile_and_run(machine, id, frame)
        }
        _ => interpret(machine, id, frame),
    }
}

#[cold]
fn compile_and_run(machine: &mut Machine, id: FunctionId, frame: &[Value]) -> Outcome {
    let entry = compile(machine, id, None)?;
    let tiers = &mut machine.stack.tiers;
    tiers.tiers[id as usize] = if entry.is_some() { Tier::Compiled } else { Tier::Refused };
    tiers.entries[id as usize] = entry.unwrap_or(helpers::run);
    run(machine, id, frame)
}

/// Finishes in machine code a call that has run `steps` steps, and is at the `Poll` at `at`.
#[inline]
pub(crate) fn take_over(
    machine: &mut Machine,
    (id, length): (FunctionId, usize),
    (at, steps): (usize, usize),
    registers: &[Value],
) -> Option<Outcome> {
    // The next call needs a version of its own, so a call that may soon end is not worth one.
    if at == 0 || !machine.stack.tiers.is_hot(steps / 4, length) {
        return None;
    }
    let entry = match machine.stack.tiers.loop_entries.get(&(id, at)) {
        Some(&known) => known?,
        None => match compile(machine, id, Some(at)) {
            Ok(entry) => (*machine.stack.tiers.loop_entries.entry((id, at)).or_insert(entry))?,
            Err(fault) => return Some(Err(fault)),
        },
    };
    // SAFETY: the entry was compiled for this machine and place, and reads only live registers.
    Some(unsafe { entry(machine, registers.as_ptr(), id) }.ok_or(Fault))
}

#[cold]
#[inline(never)]
fn compile(machine: &mut Machine, id: FunctionId, at_loop: Option<usize>) -> Outcome<Option<Entry>> {
    if machine.program.code(id).instrs.len() > LONGEST {
        return Ok(None);
    }
    machine.tick()?;
    machine.set_alarm()?;
    Ok(stacker::maybe_grow(1 << 20, 4 << 20, || {
        let mut backend = machine.stack.tiers.backend.take().or_else(Backend::new)?;
        // Code that runs lives in the back end, so not even a panic may drop it.
        let compiling = std::panic::AssertUnwindSafe(|| backend.compile(machine, id, at_loop));
        let entry = std::panic::catch_unwind(compiling).ok().flatten();
        machine.stack.tiers.backend = Some(backend);
        debug_assert!(entry.is_some(), "the compiler failed");
        entry
    }))
}
