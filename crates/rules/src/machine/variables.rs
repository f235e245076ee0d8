//! Variables outside the registers: the cells of closures, and top-level names with the settings that replace them.

use super::exchange::Fidelity;
use super::{Machine, Outcome};
use crate::heap::{Kind, Value};
use crate::syntax::PRELUDE;

/// What a decorator declares a function to be. These are the last globals, and have no names.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Symmetry,
    Output,
    Picture,
}

impl Role {
    /// The prelude names each by its place here.
    pub(super) const ALL: [Role; 3] = [Role::Symmetry, Role::Output, Role::Picture];
}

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

    #[inline]
    pub fn declared(&self, role: Role) -> Option<Value> {
        Some(self.globals[self.slot_of(role)]).filter(|&function| function != Value::UNBOUND)
    }

    #[inline]
    fn slot_of(&self, role: Role) -> usize {
        self.globals.len() - Role::ALL.len() + role as usize
    }

    /// Points an error that has no line yet at the function in this role.
    pub fn blame_role(&mut self, role: Role) {
        let id = self.declared(role).map(Value::aux);
        let own = self.program.module.globals.iter().find(|global| global.definition == id);
        self.locate(own.map(|global| global.span).unwrap_or_default());
    }

    pub(super) fn declare(&mut self, function: Value, role: Value) -> Outcome {
        let role = Role::ALL[role.stored_int() as usize];
        let (name, heading, to_join) = match role {
            Role::Symmetry => {
                ("symmetry", "representative(position)", "join them, as in `min(mirrored(p), turned(p), p)`")
            }
            Role::Output => ("output", "whole(starts, results)", "join them"),
            Role::Picture => ("picture", "rows(position)", "join them"),
        };
        if !function.is(Kind::Function) {
            let hint = format!("write `@{name}` above `def {heading}:`");
            return self.mistyped(function, &format!("`{name}` needs a function, not '{{}}'"), &hint);
        }
        if self.frozen {
            return self
                .fail(format!("`@{name}` belongs on a top-level function"), "move the function out of this one");
        }
        if self.declared(role).is_some() {
            return self.fail(format!("a game has only one `@{name}`"), to_join);
        }
        let slot = self.slot_of(role);
        self.globals[slot] = function;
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
