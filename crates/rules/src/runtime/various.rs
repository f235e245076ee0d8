//! Cells, types, fields, assertions and settings.

use grundy_model::Error;

use super::{Fidelity, Machine, Outcome};
use crate::heap::{Kind, Value};

impl Machine {
    pub(super) fn get_cell(&mut self, cell: Value, name: Value) -> Outcome {
        match cell.items()[0] {
            Value::UNBOUND => self.unbound(name),
            value => Ok(value),
        }
    }

    pub(super) fn set_cell(&mut self, cell: Value, value: Value) -> Outcome {
        self.changeable(cell)?;
        cell.items_mut()[0] = value;
        Ok(Value::NONE)
    }

    /// The kinds of a type's instances, if the value is a type.
    pub(super) fn class_of(&self, class: Value) -> Option<&'static [Kind]> {
        if !class.is(Kind::Function) || !self.program.is_builtin(class.aux()) {
            return None;
        }
        Some(match self.program.function(class.aux()).name.as_str() {
            "int" => &[Kind::Int, Kind::Bool],
            "bool" => &[Kind::Bool],
            "str" => &[Kind::Str],
            "tuple" => &[Kind::Tuple, Kind::Split, Kind::Move, Kind::Case],
            "list" => &[Kind::List],
            "set" => &[Kind::Set],
            "frozenset" => &[Kind::FrozenSet],
            "dict" => &[Kind::Dict, Kind::DefaultDict, Kind::Counter],
            "defaultdict" => &[Kind::DefaultDict],
            "Counter" => &[Kind::Counter],
            "deque" => &[Kind::Deque],
            "range" => &[Kind::Range],
            _ => return None,
        })
    }

    /// Whether the value is a type, `None`, or several of those that `|` has joined.
    pub(super) fn is_type(&self, value: Value) -> bool {
        let is_plain = |value: &Value| *value == Value::NONE || self.class_of(*value).is_some();
        is_plain(&value)
            || value.is(Kind::Tuple)
                && value.items().iter().all(is_plain)
                && value.items().iter().any(|&it| it != Value::NONE)
    }

    pub(super) fn is_instance(&mut self, value: Value, class: Value) -> Outcome {
        if let Some(kinds) = self.class_of(class) {
            return Ok(Value::bool(kinds.contains(&value.kind())));
        }
        if !class.is(Kind::Tuple) {
            return self.fail("isinstance() needs a type or a tuple of types", "write `isinstance(value, (int, str))`");
        }
        for &class in class.items() {
            let matches = match class {
                Value::NONE => value == class,
                _ => self.nested(|machine| machine.is_instance(value, class))? == Value::TRUE,
            };
            if matches {
                return Ok(Value::TRUE);
            }
        }
        Ok(Value::FALSE)
    }

    pub(super) fn is_generator(&mut self, value: Value) -> Outcome {
        Ok(Value::bool(value.is(Kind::Generator)))
    }

    /// Fails unless the object is of a class that has this method.
    pub(super) fn require(&mut self, object: Value, class: Value, method: Value) -> Outcome {
        if self.is_instance(object, class)? == Value::FALSE {
            self.receiver(object, false, &method.string())?;
        }
        Ok(object)
    }

    pub(super) fn attribute(&mut self, object: Value, name: Value) -> Outcome {
        let name = name.string();
        let fields: &[&str] = match object.kind() {
            Kind::Deque if name == "maxlen" => return Ok(object.limit().map_or(Value::NONE, Value::size)),
            Kind::Move => &["to", "name", "points"],
            Kind::Case => &["start", "player", "constants"],
            Kind::Verdict => &["winner", "grundy", "score", "plies", "player", "move"],
            _ => &[],
        };
        match fields.iter().position(|&field| field == name) {
            Some(index) => Ok(object.items()[index]),
            None => self.receiver(object, false, &name).map(|()| Value::NONE),
        }
    }

    pub(super) fn fail_with(&mut self, message: Value, hint: Value) -> Outcome {
        self.fail(message.string(), hint.string())
    }

    pub(super) fn assert_failed(&mut self, message: Value) -> Outcome {
        let detail = if message == Value::NONE { String::new() } else { format!(": {}", self.display(message)?) };
        self.raise(Error::invalid(format!("assertion failed{}", grundy_text::shorten(&detail, 1000))))
    }

    /// Follows each top-level statement: replaces the constants that have just got their first value.
    pub(super) fn settle(&mut self) -> Outcome {
        while let Some(due) = self.unsettled.iter().position(|&(slot, _)| self.globals[slot as usize] != Value::UNBOUND)
        {
            let (slot, setting) = self.unsettled.swap_remove(due);
            let given = self.import(&setting, Fidelity::Exact)?;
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

    /// For the primitives that only tell the compiler a type, which the caller has made sure of.
    pub(super) fn itself(&mut self, value: Value) -> Outcome {
        Ok(value)
    }

    pub(super) fn never_run(&mut self, _: Value) -> Outcome {
        unreachable!("lowering replaces this primitive")
    }

    pub(super) fn never_run_pair(&mut self, source: Value, _: Value) -> Outcome {
        self.never_run(source)
    }
}
