//! What a `defaultdict` gives for a missing key.

use std::collections::HashSet;

use super::{Machine, Outcome};
use crate::form::Op;
use crate::heap::{FROZEN, Kind, Value};

impl Machine {
    pub(super) fn default_item(&mut self, dict: Value, key: Value) -> Outcome {
        if dict.has(FROZEN) && !self.program.is_builtin(dict.factory().aux()) && self.refers_to(dict.factory(), dict) {
            return self.fail(
                "this defaultdict is a constant, so it cannot grow, but its default depends on what it holds",
                "add all its keys in top-level code",
            );
        }
        let value = self.pinned(|machine| machine.call(dict.factory(), &[], Value::NONE))?;
        // Reading a constant leaves it as it is, so the default must stay as it is too.
        if dict.has(FROZEN) {
            value.freeze();
        } else {
            self.store(dict, key, value)?;
        }
        Ok(value)
    }

    /// Whether a function, or one that it can call, has a name for `object`.
    fn refers_to(&self, function: Value, object: Value) -> bool {
        let (mut values, mut functions) = (vec![function], Vec::new());
        let (mut values_met, mut functions_met) = (HashSet::new(), HashSet::new());
        loop {
            if let Some(value) = values.pop() {
                if value == object {
                    return true;
                }
                if (value.is(Kind::Function) || value.is(Kind::Cell)) && values_met.insert(value.bits()) {
                    values.extend(value.items());
                    functions.extend(value.is(Kind::Function).then(|| value.aux()));
                }
                continue;
            }
            let Some(id) = functions.pop() else { return false };
            if self.program.is_builtin(id) || !functions_met.insert(id) {
                continue;
            }
            for instr in &self.program.code(id).instrs {
                match instr.op {
                    Op::Global(slot) => values.push(self.globals[slot as usize]),
                    Op::Invoke(id) | Op::Closure(id) => functions.push(id),
                    _ => {}
                }
            }
        }
    }
}
