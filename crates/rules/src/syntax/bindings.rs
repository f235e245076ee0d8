//! Finds the names that one scope binds, as Python does before it runs a function.

use std::collections::HashMap;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::{library, span};
use crate::form::Span;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Import {
    /// A module, with the names that it offers.
    Module(&'static str, &'static str),
    /// A module, and one of those names.
    Member(&'static str, &'static str),
}

pub(super) struct Binding {
    pub name: String,
    pub span: Span,
    pub count: usize,
    /// Set if this import is all that binds the name.
    pub import: Option<Import>,
    pub is_dormant: bool,
    /// Whether any other binding of the name takes its place.
    gives_way: bool,
}

#[derive(Default)]
pub(super) struct Bindings {
    pub found: Vec<Binding>,
    pub nonlocal: Vec<String>,
    places: HashMap<String, usize>,
}

impl Bindings {
    pub fn bind(&mut self, name: &str, at: &impl Ranged, import: Option<Import>) {
        let new =
            Binding { name: name.to_owned(), span: span(at), count: 1, import, is_dormant: false, gives_way: false };
        match self.places.get(name).map(|&place| &mut self.found[place]) {
            Some(known) if known.gives_way => *known = new,
            Some(known) => {
                known.count += 1;
                known.import = known.import.filter(|&first| Some(first) == import);
            }
            None => {
                self.places.insert(name.to_owned(), self.found.len());
                self.found.push(new);
            }
        }
    }

    fn bind_by_star(&mut self, module: &'static str, member: &'static str, at: &impl Ranged) {
        let gives_way = library::gives_way(member);
        let is_taken = self.places.get(member).is_some_and(|&place| !self.found[place].gives_way);
        // Files that star-import `math` have always had the built-in `pow`, which keeps ints exact.
        if !(gives_way && is_taken || (module, member) == ("math", "pow")) {
            self.bind(member, at, Some(Import::Member(module, member)));
            self.found[self.places[member]].gives_way = gives_way;
        }
    }

    /// Adds the names that only these statements, which never run, would bind.
    pub fn add_dormant(&mut self, suite: &[Stmt]) {
        let mut dormant = Bindings::default();
        dormant.visit_body(suite);
        for binding in dormant.found.into_iter().filter(|it| !library::lists(library::BUILTINS, &it.name)) {
            if !self.places.contains_key(&binding.name) {
                self.places.insert(binding.name.clone(), self.found.len());
                self.found.push(Binding { is_dormant: true, ..binding });
            }
        }
    }
}

/// The first release knew no `__name__`, so a file that ran then and tests it has set it.
pub(super) fn sets_module_name(stmt: &Stmt) -> bool {
    let is_name = |target: &Expr| target.as_name_expr().is_some_and(|name| name.id == "__name__");
    stmt.as_assign_stmt().is_some_and(|assignment| assignment.targets.iter().any(is_name))
}

/// Whether it is `if __name__ == "__main__":`, with nothing for the other case.
pub(super) fn is_main_block(stmt: &Stmt) -> bool {
    let Some(branch) = stmt.as_if_stmt().filter(|branch| branch.elif_else_clauses.is_empty()) else { return false };
    let is_pair = |name: &Expr, text: &Expr| {
        name.as_name_expr().is_some_and(|name| name.id == "__name__")
            && text.as_string_literal_expr().is_some_and(|text| text.value.to_str() == "__main__")
    };
    branch.test.as_compare_expr().is_some_and(|test| match (&test.ops[..], &test.comparators[..]) {
        ([ast::CmpOp::Eq], [right]) => is_pair(&test.left, right) || is_pair(right, &test.left),
        _ => false,
    })
}

pub(super) fn bound_name(alias: &ast::Alias) -> &str {
    alias.asname.as_ref().unwrap_or(&alias.name)
}

impl Visitor<'_> for Bindings {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::FunctionDef(def) => {
                self.bind(&def.name, &def.name, None);
                self.visit_parameters(&def.parameters);
            }
            // These are refused when their turn comes, which an unknown name should not forestall.
            Stmt::ClassDef(class) => self.bind(&class.name, &class.name, None),
            Stmt::Match(_) => {}
            Stmt::Nonlocal(names) => self.nonlocal.extend(names.names.iter().map(ToString::to_string)),
            Stmt::Import(import) => {
                for alias in &import.names {
                    let module = library::module(&alias.name);
                    let import = module.map(|(name, members)| Import::Module(name, members));
                    self.bind(bound_name(alias), alias, import);
                }
            }
            Stmt::ImportFrom(import) => {
                let module = import.module.as_ref().and_then(|name| library::module(name));
                let (module, members) = module.unwrap_or_default();
                let members = members.split_terminator(' ');
                for alias in &import.names {
                    if alias.name.as_str() == "*" {
                        members.clone().for_each(|name| self.bind_by_star(module, name, alias));
                    } else {
                        let member = members.clone().find(|&name| name == alias.name.as_str());
                        self.bind(bound_name(alias), alias, member.map(|member| Import::Member(module, member)));
                    }
                }
            }
            _ => visitor::walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Name(name) if !name.ctx.is_load() => self.bind(&name.id, name, None),
            Expr::Lambda(lambda) => lambda.parameters.iter().for_each(|all| self.visit_parameters(all)),
            _ => visitor::walk_expr(self, expr),
        }
    }

    /// A comprehension's targets are its own, but `:=` inside it binds out here.
    fn visit_comprehension(&mut self, clause: &ast::Comprehension) {
        self.visit_expr(&clause.iter);
        clause.ifs.iter().for_each(|test| self.visit_expr(test));
    }

    fn visit_annotation(&mut self, _: &Expr) {}
}
