//! Compiles hot functions to machine code with Cranelift.
//!
//! Code is made for one machine: its constants and addresses are built in, so games with different settings share none.
//! It handles the common cases of an operation behind guards and calls the machine for the rest, so it is never thrown
//! away when a type changes. The cost is a guard wherever a type could not be inferred.
#![allow(unsafe_code, reason = "this is the boundary with compiled code")]

mod alarm;
mod backend;
mod bit_sets;
mod calls;
mod containers;
mod deferring;
mod emit;
mod function;
mod helpers;
mod marks;
mod numbers;
mod operation;
mod values;

use std::panic::{AssertUnwindSafe, catch_unwind};

use grundy_model::{Budget, Result};

use crate::form::FunctionId;
use crate::machine::{CodeGenerator, Machine, NativeFn, Version, warn_of_interpreting};
use alarm::Alarm;
use backend::Backend;

/// It holds nothing until a function is hot, so a small game pays for no thread and no executable memory.
#[derive(Default)]
pub(crate) struct Jit {
    backend: Option<Backend>,
    alarm: Option<Alarm>,
}

// SAFETY: the code lives in the back end, which only `forget` drops. Tests hold it to the interpreter.
unsafe impl CodeGenerator for Jit {
    fn compile(&mut self, machine: &Machine, id: FunctionId, version: Version) -> Result<Option<NativeFn>> {
        if self.alarm.is_none() {
            self.alarm = Some(Alarm::set(&machine.budget)?);
        }
        let compiling = AssertUnwindSafe(|| {
            let backend = match &mut self.backend {
                Some(backend) => backend,
                none => none.insert(Backend::new(machine.program.functions())?),
            };
            backend.compile(machine, id, version)
        });
        let entry = catch_unwind(compiling);
        debug_assert!(entry.is_ok(), "the compiler failed");
        let entry = entry.unwrap_or_else(|_| Err("the compiler failed, which is a bug in grundy".to_owned()));
        Ok(entry.inspect_err(|cause| warn_of_interpreting(cause)).unwrap_or(None))
    }

    fn switch_to(&mut self, budget: &Budget) -> Result<()> {
        self.alarm.as_mut().map_or(Ok(()), |alarm| Alarm::set(budget).map(|new| *alarm = new))
    }

    fn forget(&mut self) -> bool {
        self.backend.take().is_some()
    }
}
