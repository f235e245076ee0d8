//! A formula as a whole piece of source, ready to paste.

use grundy_text::joined;

use super::code::Writer;
use super::library::{self, Language};
use crate::formula::{About, Formula};
use crate::schema::{Field, Schema};
use crate::trees::{TreeConstant, TreeStart};

/// Source that defines a function of one position, named as [`About::name`] says.
pub fn source(formula: &Formula, language: Language) -> String {
    if language == Language::Python {
        return with_python_library(python_function(formula));
    }
    let mut writer = Writer::new(language, &formula.schema);
    let statements = writer.statements(&formula.expr, formula.about == About::SecondWins);
    cpp(formula.about, &formula.schema, &writer, statements)
}

/// The Python function alone.
pub(super) fn python_function(Formula { expr, about, schema }: &Formula) -> String {
    let mut writer = Writer::new(Language::Python, schema);
    let statements = writer.statements(expr, *about == About::SecondWins);
    python(*about, schema, &writer, statements)
}

pub(super) fn indented(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| if line.is_empty() { line } else { format!("    {line}") })
}

fn mentions(statements: &[String], name: &str) -> bool {
    statements.iter().any(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name))
}

fn python(about: About, schema: &Schema, writer: &Writer<'_>, statements: Vec<String>) -> String {
    let mut body = Vec::new();
    let names = schema.field_names();
    let mut parameter = if schema.is_tuple() { "position" } else { names[0] }.to_owned();
    if schema.is_tuple() {
        let given = ["position"].into_iter().chain(schema.constants.iter().map(|(name, _)| name.as_str()));
        body.push(format!("{} = {}", schema.pattern(), joined(given, ", ")));
    }
    parameter.extend(schema.constants.iter().map(|(name, value)| format!(", {name}={value}")));
    if schema.strings.is_some() {
        parameter = "strings".to_owned();
        body.push(r#"s = "\n".join(strings)"#.to_owned());
    }
    if let Some(constant) = &schema.tree_constant {
        parameter = format!("position, {}", constant.name);
    }
    let optional = names.iter().zip(schema.fields()).filter(|(_, field)| **field == Field::Optional);
    body.extend(optional.map(|(name, _)| format!("{name} = -1 if {name} is None else {name}")));
    if mentions(&statements, "items") {
        let is_plain =
            !schema.is_nested() && schema.constants.is_empty() && !schema.fields().contains(&Field::Optional);
        body.push(match schema.sequence() {
            Some(Field::Set) => "items = sorted(items)".to_owned(),
            Some(Field::Tree) => match &schema.tree_constant {
                None => "items = depths_of(items)".to_owned(),
                Some(TreeConstant { name, start: TreeStart::Root, .. }) => {
                    format!("items = depths_from({name}, position)")
                }
                Some(TreeConstant { name, first, .. }) => format!("items = depths_from({name}, {first})"),
            },
            Some(_) => "items = list(items)".to_owned(),
            None if is_plain => "items = list(position)".to_owned(),
            None => format!("items = [{}]", joined(&names, ", ")),
        });
    }
    // Nested, so that the two rules of a game can share a file.
    for function in &writer.functions {
        body.extend((!body.is_empty() && body.last() != Some(&String::new())).then(String::new));
        body.push(format!("def {}(m):", function.name));
        body.extend(indented(function.statements.clone()).chain([String::new()]));
    }
    body.extend(statements);
    format!("def {}({parameter}):\n{}", about.name(), joined(indented(body), "\n"))
}

/// `main`, after the imports and helpers that it needs.
pub(super) fn with_python_library(main: String) -> String {
    let (imports, functions) = library::needed_by(&main, Language::Python);
    let imports = imports.join("\n");
    let parts = [imports].into_iter().filter(|text| !text.is_empty()).chain(functions).chain([main]);
    joined(parts, "\n\n\n") + "\n"
}

fn cpp_type(field: Field) -> &'static str {
    match field {
        Field::Int | Field::Bool | Field::Optional => "long long",
        Field::List | Field::Set | Field::Tree => "std::vector<long long>",
        Field::Text => "std::string",
    }
}

fn cpp_function(is_truth: bool, name: &str, parameter: &str, statements: Vec<String>) -> String {
    let result = if is_truth { "bool" } else { "long long" };
    format!("{result} {name}({parameter}) {{\n{}\n}}", joined(indented(statements), "\n"))
}

fn cpp(about: About, schema: &Schema, writer: &Writer<'_>, statements: Vec<String>) -> String {
    let names = schema.field_names();
    let all: Vec<_> = schema.fields().iter().copied().zip(names.iter().copied()).collect();
    let own = &all[..all.len() - schema.constants.len()];
    let declared = |field, name| match field {
        Field::List | Field::Text | Field::Tree => format!("const {}& {name}", cpp_type(field)),
        _ => format!("{} {name}", cpp_type(field)),
    };
    let mut body = Vec::new();
    let mut parameter = match (own, schema.sequence()) {
        (&[(field, name)], _) => declared(field, name),
        (_, None) => declared(Field::List, "position"),
        _ => format!("const std::tuple<{}>& position", joined(own.iter().map(|field| cpp_type(field.0)), ", ")),
    };
    parameter.extend(schema.constants.iter().map(|(name, value)| format!(", long long {name} = {value}")));
    let lists_fields = schema.sequence().is_none() && mentions(&statements, "items");
    let is_used = |name| mentions(&statements, name) || lists_fields && own.len() < all.len();
    for (index, &(field, name)) in all.iter().enumerate().filter(|(_, (_, name))| is_used(name)) {
        let source = match (index.checked_sub(own.len()), schema.sequence()) {
            (Some(constant), _) => Some(schema.constants[constant].0.clone()),
            _ if own.len() == 1 => None,
            (_, None) => Some(format!("position[{index}]")),
            _ => Some(format!("std::get<{index}>(position)")),
        };
        body.extend(source.map(|source| format!("{} = {source};", declared(field, name))));
        body.extend((field == Field::Set).then(|| "std::sort(items.begin(), items.end());".to_owned()));
    }
    if lists_fields {
        let source =
            if own.len() < all.len() { format!("{{{}}}", joined(&names, ", ")) } else { "position".to_owned() };
        body.push(format!("{} = {source};", declared(Field::List, "items")));
    }
    body.extend(statements);
    let own = writer.functions.iter().map(|f| cpp_function(f.is_truth, &f.name, "long long m", f.statements.clone()));
    let name = about.name();
    let code = joined(own.chain([cpp_function(about == About::SecondWins, name, &parameter, body)]), "\n\n");
    let (includes, functions) = library::needed_by(&code, Language::Cpp);
    let includes = if includes.is_empty() { String::new() } else { includes.join("\n") + "\n\n" };
    if functions.is_empty() && writer.functions.is_empty() {
        return format!("{includes}{code}\n");
    }
    // The namespace keeps the helpers apart from the user's own, and from those of the game's other rule.
    let code = joined(functions.into_iter().chain([code]), "\n\n");
    format!("{includes}namespace {name}_rule {{\n{code}\n}}\nusing {name}_rule::{name};\n")
}
