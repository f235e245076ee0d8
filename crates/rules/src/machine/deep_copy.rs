//! `copy.deepcopy`. What the original holds twice, the copy holds twice.

use std::collections::HashMap;

use super::{Machine, Outcome};
use crate::heap::{Kind, Value};

impl Machine {
    pub(super) fn deep_copy(&mut self, value: Value) -> Outcome {
        self.copy_within(value, &mut HashMap::new())
    }

    /// Nothing here collects garbage, so an address names an object throughout.
    fn copy_within(&mut self, value: Value, copies: &mut HashMap<u64, Value>) -> Outcome {
        let kind = value.kind();
        if let Some(&copy) = copies.get(&value.bits()) {
            return Ok(copy);
        }
        let copy = match kind {
            Kind::Generator | Kind::Keys | Kind::Values | Kind::Items => {
                return self.mistyped(value, "a '{}' cannot be copied", "make a list of it first");
            }
            _ if kind.is_tuple() => self.heap.array_from(kind, value)?,
            _ if kind.is_array() || kind.is_dict() || kind == Kind::Set => self.copy(value)?,
            _ => return Ok(value),
        };
        copies.insert(value.bits(), copy);
        self.afford(copies.len() * 48)?;
        self.nested(|machine| {
            if kind.is_dict() {
                for (index, entry) in copy.entries_from(0) {
                    copy.set_value_at(index, machine.copy_within(entry.value, copies)?);
                }
            } else if kind != Kind::Set {
                for (index, item) in value.iter().enumerate().filter(|(_, item)| item.is_object()) {
                    copy.set_item(index, machine.copy_within(item, copies)?);
                }
            }
            Ok(copy)
        })
    }
}
