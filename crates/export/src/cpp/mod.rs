//! Translates a program from Python to C++17.
//!
//! Every variable is a `Value`, whose operators have Python's meaning. So the C++ follows the Python line by line, and
//! needs no types that a rule file does not have. Ints, the usual case, are tested for first and inline.

mod calls;
mod closures;
mod code;
mod expressions;
mod functions;
mod layout;
mod library;
mod records;
mod signature;
mod statements;
#[cfg(test)]
mod tests;
mod translator;

use std::collections::BTreeSet;

use grundy_text::joined;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_python_parser::Parsed;
use ruff_text_size::{Ranged, TextSize};

pub use code::comment;
use code::{Code, member_name};
use layout::{Lines, block, squeezed, text_of};
use library::{LIBRARY, Uses};
use translator::{Translated, Translator, is_constant};

use crate::script::Program;
use crate::script::names::{VariableId, items_of};

const HEADERS: &str =
    "algorithm cctype cmath cstdio cstdlib cstring new string string_view tuple type_traits utility vector";

const STACK_HEADER: &str = "#if defined(__linux__) && defined(__GLIBC__)\n#include <ucontext.h>\n#endif\n";
const SIGNPOST: &str =
    "// First come the helpers that give C++ the meaning of Python. The game is in `namespace rules`, after them.";

/// If it would be longer than `room`, the helpers lose their comments and spaces.
pub fn translate(program: &Program, room: usize) -> Translated<String> {
    let parsed = program.text.parse()?;
    // The first pass finds which of the library's names are in the way of the user's.
    let all: Uses = LIBRARY.offers.keys().cloned().collect();
    let (_, used) = rules_text(program, &parsed, [&all, &all])?;
    let (rules, uses) = rules_text(program, &parsed, [&used, &LIBRARY.names(&used)])?;
    let docstring = parsed.suite().first().and_then(|first| first.as_expr_stmt()?.value.as_string_literal_expr());
    let docstring = docstring.map(|it| statements::docstring(it.value.to_str())).unwrap_or_default();
    let headers: String = HEADERS.split(' ').map(|header| format!("#include <{header}>\n")).collect();
    let head = format!("{}{headers}{STACK_HEADER}\n{SIGNPOST}\nnamespace python {{\n\n", text_of(&docstring));
    let mut helpers = LIBRARY.text(&uses);
    if head.len() + helpers.len() + rules.len() > room {
        helpers = squeezed(&helpers);
    }
    Ok(head + &helpers + &rules)
}

/// All that follows the library, and what it uses of that.
fn rules_text(program: &Program, parsed: &Parsed<ast::ModModule>, taken: [&Uses; 2]) -> Translated<(String, Uses)> {
    let (text, body) = (program.text.text(), parsed.suite());
    let mut translator = Translator::new(body, &LIBRARY.offers, taken);
    for token in parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment) {
        let line = text[..token.start().to_usize()].rfind('\n').map_or(0, |at| at + 1);
        translator.comments.push_back((TextSize::new(line as u32), text[token.range()][1..].trim().to_owned()));
    }
    let worded: Vec<_> = program.wording.iter().filter_map(|name| translator.names.global(name)).collect();
    let is_wording = |stmt: &&Stmt| {
        worded.iter().any(|&id| translator.names.variables[id].bindings.iter().any(|it| stmt.range().contains(it.at)))
    };
    translator.wording = body.iter().filter(is_wording).map(Ranged::range).collect();

    let definitions = translator.module(body)?;
    let entry =
        translator.names.global(&program.entry).map(|id| translator.spelling(id).to_owned()).unwrap_or_default();
    let run = format!(
        "python::{}([] {{ python::rules::top_level(), python::rules::{entry}(); }});",
        translator.helper("run_on_a_large_stack")
    );
    let main = block("int main()", vec![run, "std::fflush(stdout);".to_owned(), "std::_Exit(0);".to_owned()], "");
    let fields = translator.records.accessors(&translator.fields);
    let text = format!(
        "{fields}\nnamespace rules {{\n\n{definitions}\n}}  // namespace rules\n}}  // namespace python\n\n{}",
        text_of(&main)
    );
    Ok((text, translator.uses))
}

impl<'a> Translator<'a> {
    /// Definitions stay in their order. Other top-level statements go into a function after them.
    fn module(&mut self, body: &'a [Stmt]) -> Translated<String> {
        let (mut paragraphs, mut top_level) = (Vec::<Lines>::new(), Lines::new());
        let (mut defined, mut announced, mut is_apart) = (BTreeSet::new(), BTreeSet::new(), true);
        let is_code = |stmt: &&Stmt| {
            !matches!(stmt, Stmt::Import(_) | Stmt::ImportFrom(_))
                && !stmt.as_expr_stmt().is_some_and(|it| it.value.is_literal_expr())
        };
        for stmt in body.iter().filter(is_code) {
            let is_own = |id: &VariableId| {
                !self.names.variables[*id].bindings.is_empty() && self.names.variables[*id].import().is_none()
            };
            let globals: Vec<_> = self.names.globals_in(stmt.range()).into_iter().filter(is_own).collect();
            let is_bound =
                |id: &VariableId| self.names.variables[*id].bindings.iter().any(|it| stmt.range().contains(it.at));
            let new: Vec<_> = globals.iter().copied().filter(|id| is_bound(id) && defined.insert(*id)).collect();
            let (mut titles, mut comments): (Lines, Lines) =
                self.comments_before(stmt).into_iter().partition(|it| it.starts_with("// ----"));
            let (mut lines, is_function) = (
                Lines::new(),
                stmt.as_function_def_stmt()
                    .is_some_and(|it| self.plain_functions.contains(&self.names.id_of(&it.name))),
            );
            for &id in globals.iter().filter(|&id| is_function && !defined.contains(id) && announced.insert(*id)) {
                lines.push(self.announcement(id)?);
            }
            let first_global = |it: &&ast::StmtAssign| new.len() == 1 && matches!(it.targets[..], [Expr::Name(_)]);
            match (stmt, stmt.as_assign_stmt().filter(first_global)) {
                (Stmt::FunctionDef(function), _) if is_function => {
                    let has_defaults = !announced.contains(&self.names.id_of(&function.name));
                    lines.extend(comments.into_iter().chain(self.plain_function(function, has_defaults)?));
                }
                (_, Some(_)) if self.records.of(new[0]).is_some() => {
                    lines.extend(comments.into_iter().chain([self.constructor(new[0], true)]))
                }
                (_, Some(assignment)) if self.is_written_out(&assignment.value) => {
                    comments.push(format!(
                        "Value {} = {};",
                        self.spelling(new[0]).to_owned(),
                        self.expr(&assignment.value)?.text
                    ));
                    lines.extend(comments);
                }
                _ => top_level.extend(comments.into_iter().chain(self.statement(stmt)?)),
            }
            let is_declared =
                |id: &VariableId| !lines.is_empty() && (self.plain_functions.contains(id) || !is_function);
            let undeclared = joined(new.iter().filter(|id| !is_declared(id)).map(|&id| self.spelling(id)), ", ");
            lines.splice(..0, (!undeclared.is_empty()).then(|| format!("Value {undeclared};")));
            let is_titled = !titles.is_empty();
            paragraphs.extend(is_titled.then(|| std::mem::take(&mut titles)));
            match paragraphs.last_mut() {
                _ if lines.is_empty() => is_apart |= is_titled,
                Some(last) if !is_apart && !is_titled && !is_function => last.extend(lines),
                _ => (paragraphs.push(lines), is_apart = is_function).0,
            }
        }
        paragraphs.push(block("void top_level()", top_level, ""));
        Ok(joined(paragraphs.iter().map(|lines| text_of(lines)), "\n"))
    }

    /// The declaration of something that is used above its definition.
    fn announcement(&mut self, id: VariableId) -> Translated<String> {
        Ok(match self.names.variables[id].definition().filter(|_| self.plain_functions.contains(&id)) {
            Some(function) => self.prototype(function, true)? + ";",
            None if self.records.of(id).is_some() => self.constructor(id, false),
            None => format!("extern Value {};", self.spelling(id)),
        })
    }

    /// The function that makes a named tuple.
    fn constructor(&mut self, id: VariableId, has_body: bool) -> String {
        let fields = self.records.of(id).into_iter().flat_map(|record| &record.fields);
        let fields: Vec<_> = fields.map(|field| member_name(field)).collect();
        let head = format!(
            "Value {}({})",
            self.spelling(id),
            joined(fields.iter().map(|field| format!("Value {field}")), ", ")
        );
        let made = self.call_helper("tuple_of", [Code::braces(fields.into_iter().map(Code::value))]);
        if has_body { format!("{head} {{ return {}; }}", made.text) } else { head + ";" }
    }

    /// Whether it can be worked out before `main`, as it reads nothing.
    fn is_written_out(&self, value: &Expr) -> bool {
        let all = |items: &[Expr]| items.iter().all(|item| self.is_written_out(item));
        match value {
            Expr::Dict(it) => it.items.iter().all(|it| {
                it.key.as_ref().is_some_and(|key| self.is_written_out(key)) && self.is_written_out(&it.value)
            }),
            Expr::Set(it) => all(&it.elts),
            _ => items_of(value).map_or_else(|| is_constant(value, &self.names), all),
        }
    }
}
