//! The fields of named tuples.
//!
//! Equal tuples are one position, so a position cannot keep its class. A record is therefore a plain tuple, and the
//! place of a field follows from its name and the tuple's length.

use std::collections::HashMap;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt};

use super::span;
use crate::problem::Problem;

/// For each field's name, its place in the records of each length.
#[derive(Default)]
pub(crate) struct Records(HashMap<String, HashMap<usize, usize>>);

impl Records {
    pub(super) fn find(suite: &[Stmt], problems: &mut Vec<Problem>) -> Records {
        let mut finder = Finder { records: Records::default(), problems };
        suite.iter().filter(|stmt| !super::bindings::is_main_block(stmt)).for_each(|stmt| finder.visit_stmt(stmt));
        finder.records
    }

    pub(super) fn has(&self, field: &str) -> bool {
        self.0.contains_key(field)
    }

    pub fn place(&self, field: &str, length: usize) -> Option<usize> {
        self.0.get(field)?.get(&length).copied()
    }

    /// The field's place, if that is the same in every record.
    pub(super) fn only_place(&self, field: &str) -> Option<usize> {
        let mut places = self.0.get(field)?.values();
        places.next().copied().filter(|first| places.all(|place| place == first))
    }
}

struct Finder<'a> {
    records: Records,
    problems: &'a mut Vec<Problem>,
}

fn fields_of(expr: &Expr) -> Option<Vec<&str>> {
    fn text(expr: &Expr) -> Option<&str> {
        Some(expr.as_string_literal_expr()?.value.to_str())
    }
    let call = expr.as_call_expr()?;
    let name = match &*call.func {
        Expr::Attribute(member) => member.attr.as_str(),
        other => other.as_name_expr()?.id.as_str(),
    };
    match call.arguments.find_argument_value("field_names", 1).filter(|_| name == "namedtuple")? {
        Expr::List(list) => list.iter().map(text).collect(),
        Expr::Tuple(tuple) => tuple.iter().map(text).collect(),
        other => Some(text(other)?.split(',').flat_map(str::split_whitespace).collect()),
    }
}

impl Visitor<'_> for Finder<'_> {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        // The depth of these is not bounded, since they are refused.
        if !matches!(stmt, Stmt::Match(_) | Stmt::ClassDef(_)) {
            visitor::walk_stmt(self, stmt);
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let fields = fields_of(expr).unwrap_or_default();
        for (place, &field) in fields.iter().enumerate() {
            if *self.records.0.entry(field.to_owned()).or_default().entry(fields.len()).or_insert(place) != place {
                let message = format!("the field `{field}` has two places in named tuples of {} fields", fields.len());
                self.problems.push(Problem::new(message).at(span(expr)).hint("rename it, or give it the same place"));
            }
        }
        visitor::walk_expr(self, expr);
    }
}
