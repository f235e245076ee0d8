//! Named tuples, and the records of `grundy`. They are plain tuples, and a field is a function that knows its place.

use std::collections::BTreeSet;

use itertools::Itertools;
use ruff_python_ast::{self as ast, Expr, Stmt};

use super::code::member_name;
use crate::script::names::{Names, VariableId, items_of};

pub struct Record {
    /// The variable that holds a named tuple's type.
    pub variable: Option<VariableId>,
    pub fields: Vec<String>,
    /// The C++ that tells it from others.
    test: String,
}

pub struct Records(Vec<Record>);

impl Records {
    pub fn new(body: &[Stmt], names: &Names<'_>) -> Self {
        let own = [("Move", "to name points again"), ("Case", "start player constants")].map(|(kind, fields)| Record {
            variable: None,
            fields: fields.split(' ').map(str::to_owned).collect(),
            test: format!("record.kind == Kind::{kind}"),
        });
        Self(own.into_iter().chain(body.iter().filter_map(|stmt| named_tuple(stmt.as_assign_stmt()?, names))).collect())
    }

    pub fn of(&self, variable: VariableId) -> Option<&Record> {
        self.0.iter().find(|record| record.variable == Some(variable))
    }

    fn places(&self, field: &str) -> impl Iterator<Item = (&str, usize)> {
        self.0
            .iter()
            .filter_map(move |it| Some((it.test.as_str(), it.fields.iter().position(|own| own == field)?)))
            .unique()
    }

    /// Whether some record has the field, and its place can always be told.
    pub fn has(&self, field: &str) -> bool {
        self.places(field).next().is_some() && self.places(field).map(|(test, _)| test).all_unique()
    }

    /// The place of a field that has the same in all named tuples.
    pub fn place_in_tuples(&self, field: &str) -> Option<usize> {
        let tuples = self.0.iter().filter(|record| record.variable.is_some());
        tuples.filter_map(|record| record.fields.iter().position(|own| own == field)).all_equal_value().ok()
    }

    pub fn accessors(&self, fields: &BTreeSet<String>) -> String {
        let accessor = |field: &String| {
            let places: Vec<_> = self.places(field).collect();
            let usual = places.last().map_or(0, |&(_, place)| place);
            let others =
                places.iter().filter(|(_, place)| *place != usual).map(|(test, place)| format!("{test} ? {place} : "));
            format!(
                "Value {}(const Value& record) {{ return record[{}{usual}]; }}\n",
                member_name(field),
                others.format("")
            )
        };
        match fields.is_empty() {
            true => String::new(),
            false => format!("\nnamespace field {{\n{}}}\n", fields.iter().map(accessor).join("")),
        }
    }
}

fn named_tuple(assignment: &ast::StmtAssign, names: &Names<'_>) -> Option<Record> {
    let ([Expr::Name(name)], Expr::Call(call)) = (&assignment.targets[..], &*assignment.value) else { return None };
    let ([_, fields], []) = (&*call.arguments.args, &*call.arguments.keywords) else { return None };
    (names.means(&call.func, "collections.namedtuple") && names.of(name).bindings.len() == 1).then_some(())?;
    let texts = items_of(fields)
        .unwrap_or(std::slice::from_ref(fields))
        .iter()
        .map(|it| Some(it.as_string_literal_expr()?.value.to_str()));
    let text = texts.collect::<Option<Vec<_>>>()?.join(" ").replace(',', " ");
    let fields: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
    Some(Record { variable: Some(names.id_of(name)), test: format!("size_of(record) == {}", fields.len()), fields })
}
