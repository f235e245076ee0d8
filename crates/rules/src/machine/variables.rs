//! Variables outside the registers: the cells of closures, and top-level names with the settings that replace them.

use super::exchange::Fidelity;
use super::{Machine, Outcome};
use crate::heap::{Kind, Value};
use crate::syntax::PRELUDE;

impl Machine {
    pub(super) fn get_cell(&mut self, cell: Value, name: Value) -> Outcome {
        match cell.item(0) {
            Value::UNBOUND => self.unbound(name),
            value => Ok(value),
        }
    }

    pub(super) fn set_cell(&mut self, cell: Value, value: Value) -> Outcome {
        self.changeable(cell)?;
        cell.set_item(0, value);
        Ok(Value::NONE)
    }

    /// The value of a top-level name, if it has one.
    pub fn defined(&self, name: &str) -> Option<Value> {
        self.program.global(name).map(|slot| self.globals[slot as usize]).filter(|&value| value != Value::UNBOUND)
    }

    pub fn global(&mut self, slot: u32) -> Outcome {
        let global = &self.program.module.globals[slot as usize];
        match (self.globals[slot as usize], global.builtin) {
            (Value::UNBOUND, Some(id)) => Ok(PRELUDE.objects[id as usize]),
            (Value::UNBOUND, None) => self.unbound(global.name),
            (value, _) => Ok(value),
        }
    }

    pub fn set_global(&mut self, slot: u32, value: Value) -> Outcome {
        if self.frozen {
            return self.changed_a_constant("name");
        }
        self.globals[slot as usize] = value;
        Ok(Value::NONE)
    }

    /// The function under `@symmetry`. It is the last global, and has no name.
    #[inline]
    pub fn symmetry(&self) -> Option<Value> {
        self.globals.last().copied().filter(|&function| function != Value::UNBOUND)
    }

    pub(super) fn declare_symmetry(&mut self, function: Value) -> Outcome {
        if !function.is(Kind::Function) {
            let hint = "write `@symmetry` above `def representative(position):`";
            return self.mistyped(function, "`symmetry` needs a function, not '{}'", hint);
        }
        if self.frozen {
            return self.fail("`@symmetry` belongs on a top-level function", "move the function out of this one");
        }
        if self.symmetry().is_some() {
            return self.fail("a game has only one `@symmetry`", "join them, as in `min(mirrored(p), turned(p), p)`");
        }
        self.globals[self.program.module.globals.len()] = function;
        self.symmetry_span = self
            .program
            .module
            .globals
            .iter()
            .find(|global| global.definition == Some(function.aux()))
            .map(|global| global.span)
            .unwrap_or_default();
        Ok(function)
    }

    pub fn unbound(&mut self, name: Value) -> Outcome {
        let hint = "give it one first; a name that a function assigns is local to that function";
        self.fail(format!("`{}` has no value yet", name.string()), hint)
    }

    /// Follows each top-level statement: replaces the constants that have just got their first value.
    pub(super) fn settle(&mut self) -> Outcome {
        while let Some(due) = self.unsettled.iter().position(|&(slot, _)| self.globals[slot as usize] != Value::UNBOUND)
        {
            let (slot, setting) = self.unsettled.swap_remove(due);
            let given = self.import(&setting.value, Fidelity::Exact)?;
            let is_collection = given.kind().is_array() || given.kind().is_set();
            self.globals[slot as usize] = match self.globals[slot as usize].kind() {
                Kind::List => self.make_list(given)?,
                Kind::Set => self.make_set(given)?,
                Kind::FrozenSet if is_collection => self.make_set(given)?.recast(Kind::FrozenSet),
                // `{}` is read as a set.
                kind if kind.is_dict() && given.is(Kind::FrozenSet) && given.len() == 0 => self.new_dict()?,
                _ => given,
            };
        }
        Ok(Value::NONE)
    }
}
