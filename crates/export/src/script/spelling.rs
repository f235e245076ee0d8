//! Keeps the library's names apart from the user's, which never change, and lists what a program imports.

use std::collections::{BTreeMap, BTreeSet};

use grundy_text::joined;
use itertools::Itertools;

use super::names::Import;

/// The names that a rule file has taken.
#[derive(Clone, Default)]
pub struct Taken {
    /// Its top-level names, with what they import.
    pub globals: BTreeMap<String, Option<Import>>,
    /// Those that it may have from a `*` import.
    pub starred: BTreeSet<String>,
}

impl Taken {
    /// How the library spells something that it defines, or else imports.
    pub fn spelling(&self, name: &str, import: Option<&Import>) -> String {
        let is_builtin = import.is_some_and(|import| import.module == "builtins");
        let is_free = |name: &String| match self.globals.get(name) {
            Some(own) => own.is_some() && own.as_ref() == import,
            None => is_builtin || !self.starred.contains(name),
        };
        std::iter::successors(Some(name.to_owned()), |name| Some(format!("{name}_"))).find(is_free).unwrap_or_default()
    }
}

#[derive(Clone, Default)]
pub struct Imports {
    /// Each with the name that it binds.
    named: BTreeSet<(Import, String)>,
    stars: BTreeSet<String>,
}

impl Imports {
    pub fn add(&mut self, import: Import, bound: &str) {
        self.named.insert((import, bound.to_owned()));
    }

    pub fn add_star(&mut self, module: &str) {
        self.stars.insert(module.to_owned());
        // A rule file keeps the built-in.
        if matches!(module, "math" | "operator") {
            self.add(Import::member("builtins", "pow"), "pow");
        }
    }

    pub fn text(&self) -> String {
        let renamed =
            |name: &str, bound: &str| if name == bound { name.to_owned() } else { format!("{name} as {bound}") };
        let (modules, members): (Vec<_>, Vec<_>) = self.named.iter().partition(|(import, _)| import.member.is_none());
        let modules = modules.into_iter().map(|(import, bound)| format!("import {}\n", renamed(&import.module, bound)));
        let stars = self.stars.iter().map(|module| format!("from {module} import *\n"));
        let by_module = members.into_iter().chunk_by(|(import, _)| &import.module);
        let members = by_module.into_iter().map(|(module, members)| {
            let members = members.map(|(import, bound)| renamed(import.member.as_deref().unwrap_or_default(), bound));
            format!("from {module} import {}\n", joined(members, ", "))
        });
        modules.chain(stars).chain(members).collect()
    }
}
