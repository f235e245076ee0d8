//! Chooses for each call between the interpreter and machine code.
//!
//! Compiling a function takes far longer than solving a small game, so each starts in the interpreter, which counts its
//! steps. The machine knows the compiler only as a [`CodeGenerator`], and works without one. That costs a dynamic call
//! for each function compiled, and nothing when it runs.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::{Arc, Once};

use grundy_model::{Budget, Result};

use super::bytecode::Bytecode;
use super::interpreter::interpret;
use super::{Machine, Outcome};
use crate::form::FunctionId;
use crate::heap::{Fault, Value};

/// How a rule file's code is run. All give the same answers, and without the feature `jit` all interpret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Interpret each function until it has run for about as long as compiling it takes.
    #[default]
    Adaptive,
    /// The plain interpreter alone.
    Interpreter,
    /// The quick interpreter alone. It stands in for the others that would compile, where nothing can.
    Quick,
    /// Compile each function before it first runs.
    Compiler,
    /// Change over after a few steps, also in the middle of a call.
    Hasty,
}

/// Takes a function's first registers, and returns `None` for a fault.
pub(crate) type NativeFn = unsafe extern "C" fn(&mut Machine, *const Value, FunctionId) -> Option<Value>;

/// Which machine code of a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Version {
    Plain,
    /// With its short loops written out. It takes longer to compile.
    Unrolled,
    /// For the rest of a call, from the `Poll` at this place.
    FromLoop(usize),
}

/// Makes and owns the machine code of one machine.
///
/// # Safety
/// What `compile` gives does what the interpreter would, and stays until `forget` or the generator's end.
pub(crate) unsafe trait CodeGenerator: Send {
    /// `None` if there is no such version.
    fn compile(&mut self, machine: &Machine, id: FunctionId, version: Version) -> Result<Option<NativeFn>>;

    /// The code runs under this budget from now on.
    fn switch_to(&mut self, budget: &Budget) -> Result<()>;

    /// Drops all code, and says whether there was any.
    fn forget(&mut self) -> bool;
}

/// Longer functions stay with the interpreter, since compiling cannot be cancelled.
const LONGEST: usize = 8000;

/// Says once in a run why the rules are slow. It goes where their `print` does.
pub(crate) fn warn_of_interpreting(cause: &str) {
    static ONCE: Once = Once::new();
    // Nobody is left to tell if standard error is closed.
    ONCE.call_once(|| drop(writeln!(io::stderr(), "note: the rules are interpreted, many times more slowly: {cause}")));
}

#[derive(Clone, Copy)]
enum Tier {
    /// With the steps that it has run.
    Interpreted(usize),
    Compiled(NativeFn),
    /// It is too long, or there is no back end for this processor. The quick interpreter runs it.
    Refused,
}

pub(crate) struct Tiers {
    engine: Engine,
    tiers: Vec<Tier>,
    bytecodes: Vec<Option<Arc<Bytecode>>>,
    /// How many more positions are to be served before loops are unrolled.
    sessions_to_unrolling: u32,
    /// Versions that start in the middle of a call, at a loop's head.
    loop_entries: HashMap<(FunctionId, usize), Option<NativeFn>>,
    /// It reads the machine that holds it. It is never moved out, where a panic would drop code that is running.
    generator: RefCell<Option<Box<dyn CodeGenerator>>>,
}

impl Tiers {
    pub fn new(functions: usize, engine: Engine, generator: Option<Box<dyn CodeGenerator>>) -> Tiers {
        let engine = if generator.is_some() || engine == Engine::Interpreter { engine } else { Engine::Quick };
        let first = if engine == Engine::Quick { Tier::Refused } else { Tier::Interpreted(0) };
        let (tiers, generator) = (vec![first; functions], RefCell::new(generator));
        let sessions_to_unrolling = match engine {
            Engine::Adaptive => 50_000,
            Engine::Hasty => 10,
            Engine::Compiler | Engine::Interpreter | Engine::Quick => 0,
        };
        Tiers {
            engine,
            tiers,
            bytecodes: vec![None; functions],
            sessions_to_unrolling,
            loop_entries: HashMap::new(),
            generator,
        }
    }

    /// Drops all machine code. None of it may be running.
    pub(super) fn forget(&mut self) {
        if self.generator.get_mut().as_mut().is_some_and(|generator| generator.forget()) {
            *self = Tiers::new(self.tiers.len(), self.engine, self.generator.take());
        }
    }

    pub(super) fn switch_to(&mut self, budget: &Budget) -> Result<()> {
        self.generator.get_mut().as_mut().map_or(Ok(()), |generator| generator.switch_to(budget))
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
            Engine::Interpreter | Engine::Quick => false,
        }
    }
}

impl Machine {
    #[inline]
    pub(super) fn run_in_tier(&mut self, id: FunctionId, frame: &[Value]) -> Outcome {
        match self.tiers.tiers[id as usize] {
            // SAFETY: the entry was compiled for this machine and function, whose frame this is.
            Tier::Compiled(entry) => unsafe { entry(self, frame.as_ptr(), id).ok_or(Fault) },
            Tier::Interpreted(steps) if self.tiers.is_hot(steps, self.program.code(id).instrs.len()) => {
                self.compile_and_run(id, frame)
            }
            Tier::Interpreted(_) => interpret(self, id, frame),
            Tier::Refused => self.run_quickly(id, frame),
        }
    }

    #[inline(never)]
    fn run_quickly(&mut self, id: FunctionId, frame: &[Value]) -> Outcome {
        let program = self.program.clone();
        let code = program.code(id);
        let bytecode = self.tiers.bytecodes[id as usize].get_or_insert_with(|| Arc::new(Bytecode::new(code))).clone();
        super::quick::run(self, code, &bytecode, frame)
    }

    #[cold]
    fn compile_and_run(&mut self, id: FunctionId, frame: &[Value]) -> Outcome {
        let unrolled = if self.tiers.sessions_to_unrolling == 0 { self.compile(id, Version::Unrolled)? } else { None };
        let entry = if unrolled.is_some() { unrolled } else { self.compile(id, Version::Plain)? };
        self.tiers.tiers[id as usize] = entry.map_or(Tier::Refused, Tier::Compiled);
        self.run_in_tier(id, frame)
    }

    #[inline]
    pub(super) fn count_session(&mut self) -> Outcome<()> {
        let left = self.tiers.sessions_to_unrolling;
        self.tiers.sessions_to_unrolling = left.saturating_sub(1);
        if left == 1 { self.unroll_compiled() } else { Ok(()) }
    }

    #[cold]
    fn unroll_compiled(&mut self) -> Outcome<()> {
        for id in 0..self.tiers.tiers.len() {
            if let Tier::Compiled(_) = self.tiers.tiers[id]
                && let Some(entry) = self.compile(id as FunctionId, Version::Unrolled)?
            {
                self.tiers.tiers[id] = Tier::Compiled(entry);
            }
        }
        Ok(())
    }

    /// Finishes in machine code a call that has run `steps` steps, and is at the `Poll` at `at`.
    #[inline]
    pub(super) fn take_over(
        &mut self,
        (id, length): (FunctionId, usize),
        (at, steps): (usize, usize),
        registers: &[Value],
    ) -> Option<Outcome> {
        // The next call needs a version of its own, so a call that may soon end is not worth one.
        if at == 0 || !self.tiers.is_hot(steps / 4, length) {
            return None;
        }
        let entry = match self.tiers.loop_entries.get(&(id, at)) {
            Some(&known) => known?,
            None => match self.compile(id, Version::FromLoop(at)) {
                Ok(entry) => (*self.tiers.loop_entries.entry((id, at)).or_insert(entry))?,
                Err(fault) => return Some(Err(fault)),
            },
        };
        // SAFETY: the entry was compiled for this machine and place, and reads only live registers.
        Some(unsafe { entry(self, registers.as_ptr(), id) }.ok_or(Fault))
    }

    #[cold]
    #[inline(never)]
    fn compile(&mut self, id: FunctionId, version: Version) -> Outcome<Option<NativeFn>> {
        if self.program.code(id).instrs.len() > LONGEST {
            warn_of_interpreting("a function is too long to compile; move parts of it into helpers");
            return Ok(None);
        }
        self.tick()?;
        let compiled = stacker::maybe_grow(1 << 20, 4 << 20, || {
            self.tiers
                .generator
                .borrow_mut()
                .as_mut()
                .map_or(Ok(None), |generator| generator.compile(self, id, version))
        });
        compiled.or_else(|error| self.raise(error))
    }
}
