//! The built-in functions, which are written in the language itself so that they can be inlined.
//!
//! A run uses few of them, so each is checked when it is first needed. Ids are handed out beforehand from the text
//! alone: one for each top-level function, then one for each function that may be nested in it.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

#[cfg(test)]
use super::library;
use super::tree::Function;
use super::{Checked, Checker, Module, parse};
use crate::form::FunctionId;
use crate::heap::{Kind, Space, Value};

const SOURCE: &str = concat!(
    include_str!("../prelude/builtins.rules"),
    include_str!("../prelude/methods.rules"),
    include_str!("../prelude/text.rules"),
    include_str!("../prelude/modules.rules"),
    include_str!("../prelude/math.rules"),
    include_str!("../prelude/itertools.rules"),
    include_str!("../prelude/ordered.rules"),
    include_str!("../prelude/operator.rules"),
    include_str!("../prelude/hooks.rules"),
);

/// A top-level function.
struct Part {
    id: FunctionId,
    /// What follows `def `.
    text: &'static str,
    checked: OnceLock<Box<Module>>,
}

pub(crate) struct Prelude {
    parts: Vec<Part>,
    /// For each id, its part.
    owners: Vec<u16>,
    pub(super) names: HashMap<&'static str, FunctionId>,
    /// A function object for each id.
    pub objects: Vec<Value>,
    /// The function that `cache` returns.
    pub cached: FunctionId,
    _objects: Space,
}

pub(crate) static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| {
    let (mut parts, mut owners, mut names) = (Vec::new(), Vec::new(), HashMap::with_capacity(512));
    for text in SOURCE.split("\ndef ").skip(1) {
        let id = owners.len() as FunctionId;
        owners.extend(std::iter::repeat_n(parts.len() as u16, 1 + most_nested(text)));
        names.insert(text.split_once('(').expect("a `def` has parameters").0, id);
        parts.push(Part { id, text, checked: OnceLock::new() });
    }
    let mut space = Space::common();
    let object = |id| space.closure(Kind::Function, id as FunctionId, 0).expect("the prelude is small");
    let objects = (0..owners.len()).map(object).collect();
    Prelude { parts, owners, cached: names["cache"] + 1, names, objects, _objects: space }
});

fn most_nested(text: &str) -> usize {
    text.as_bytes().windows(4).filter(|word| matches!(*word, b"for " | b"def " | b"lamb")).count()
}

impl Prelude {
    pub fn id(&self, name: &str) -> FunctionId {
        self.names[name]
    }

    /// The first id that is left for a rule file.
    pub(super) fn end(&self) -> FunctionId {
        self.owners.len() as FunctionId
    }

    fn part(&self, id: FunctionId) -> &Part {
        &self.parts[usize::from(self.owners[id as usize])]
    }

    pub fn is_top_level(&self, id: FunctionId) -> bool {
        self.part(id).id == id
    }

    pub(super) fn function(&self, id: FunctionId) -> &Function {
        let part = self.part(id);
        let load = || stacker::maybe_grow(256 << 10, 1 << 20, || part.check()).expect("the prelude is valid");
        &part.checked.get_or_init(|| Box::new(load())).functions[(id - part.id) as usize]
    }
}

impl Part {
    fn check(&self) -> Checked<Module> {
        let suite = parse(&format!("def {}", self.text))?;
        let mut checker = Checker::new(self.id);
        let id = checker.new_function();
        checker.definition(id, suite[0].as_function_def_stmt().expect("it starts with `def`"))?;
        checker.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_function_is_valid_and_has_ids_enough() {
        assert_eq!(PRELUDE.names.len(), PRELUDE.parts.len(), "a name is defined twice");
        for part in &PRELUDE.parts {
            let checked = part.check().unwrap_or_else(|problem| panic!("{problem:?} in {}", part.text));
            assert!(checked.functions.len() <= 1 + most_nested(part.text), "{}", part.text);
        }
        assert_eq!(PRELUDE.function(PRELUDE.cached).name, "cached");
    }

    #[test]
    fn all_that_is_offered_is_there() {
        for (module, members) in library::MODULES.into_iter().chain([("", library::BUILTINS)]) {
            for name in members.split(' ') {
                assert!(Checker::new(PRELUDE.end()).member(module, name).is_ok(), "{module}.{name}");
            }
        }
    }
}
