//! Chooses how each function runs.

use crate::heap::Value;
use crate::runtime::{Machine, Outcome};
use crate::syntax::FunctionId;

pub(crate) struct Tiers;

impl Tiers {
    pub fn forget(&mut self) {}

    pub fn new(_: usize, _: crate::Engine) -> Tiers {
        Tiers
    }

    pub fn warm(&mut self, _: FunctionId, _: usize) {}
}

pub(crate) fn run(machine: &mut Machine, id: FunctionId, frame: &[Value]) -> Outcome {
    crate::interpreter::interpret(machine, id, frame)
}

pub(crate) fn take_over(_: &mut Machine, _: FunctionId, _: usize, _: &[Value]) -> Option<Outcome> {
    None
}
