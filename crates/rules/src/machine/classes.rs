//! The types of values as a rule file sees them: `isinstance`, and what stands after a dot.

use super::{Machine, Outcome};
use crate::heap::{Kind, Value};

impl Machine {
    /// The kinds of a type's instances, if the value is a type.
    pub fn class_of(&self, class: Value) -> Option<&'static [Kind]> {
        if !class.is(Kind::Function) || !self.program.module.is_builtin(class.aux()) {
            return None;
        }
        Some(match self.program.function(class.aux()).name.as_str() {
            "int" => &[Kind::Int, Kind::HugeInt, Kind::Bool],
            "bool" => &[Kind::Bool],
            "float" => &[Kind::Float],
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
        let is_plain = |value: Value| value == Value::NONE || self.class_of(value).is_some();
        is_plain(value)
            || value.is(Kind::Tuple) && value.iter().all(is_plain) && value.iter().any(|it| it != Value::NONE)
    }

    pub(super) fn is_instance(&mut self, value: Value, class: Value) -> Outcome {
        if let Some(kinds) = self.class_of(class) {
            return Ok(Value::bool(kinds.contains(&value.kind())));
        }
        if !class.is(Kind::Tuple) {
            return self.fail("isinstance() needs a type or a tuple of types", "write `isinstance(value, (int, str))`");
        }
        for class in class.iter() {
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
            Kind::Deque if name == "maxlen" => return self.maxlen(object),
            Kind::Move if name == "again" => return Ok(Value::bool(object.len() > 3)),
            Kind::Tuple if let Some(place) = self.program.module.records.place(&name, object.len()) => {
                return Ok(object.item(place));
            }
            Kind::Move => &["to", "name", "points"],
            Kind::Case => &["start", "player", "constants"],
            Kind::Verdict if object.len() == 3 => &["name", "part", "to"],
            Kind::Verdict => &["winner", "grundy", "score", "plies", "player", "move", "part", "to", "winning_moves"],
            _ => &[],
        };
        match fields.iter().position(|&field| field == name) {
            Some(index) => Ok(object.item(index)),
            None => self.receiver(object, false, &name).map(|()| Value::NONE),
        }
    }

    pub(super) fn field_place(&mut self, record: Value, name: Value) -> Outcome {
        let name = name.string();
        match record.is(Kind::Tuple).then(|| self.program.module.records.place(&name, record.len())).flatten() {
            Some(place) => Ok(Value::size(place)),
            None => self.receiver(record, false, &name).map(|()| Value::NONE),
        }
    }

    /// Fails unless `has` says that the object has this method.
    #[inline]
    pub(super) fn receiver(&mut self, object: Value, has: bool, method: &str) -> Outcome<()> {
        if has {
            return Ok(());
        }
        let hint = match object.kind() {
            Kind::Tuple | Kind::Str => "tuples and strings never change; copy one with `list(...)` first",
            Kind::FrozenSet => "a frozenset never changes; use `|` and `-`, or copy it with `set(...)`",
            _ => "check what stands before the dot",
        };
        self.mistyped(object, &format!("'{{}}' object has no attribute '{method}'"), hint)
    }
}
