//! The part of a rule file that a program needs, with its settings written in.

use std::collections::BTreeSet;

use grundy_formula::Language;
use grundy_model::{Settings, python_literal};
use grundy_text::joined;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{self as ast, Stmt};
use ruff_python_parser::Parsed;
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::effects::Effects;
use super::excerpt::{Edits, Excerpt, Refusal, refuse};
use super::names::{Import, MODULE, Names, expressions_in, lists, statements_in};
use super::older;
use super::rerun::statements_to_rerun;
use super::spelling::{Imports, Taken};
use super::top_level::{Listing, Statement, Variables, is_import, reach, statements};
use super::traits::Traits;
use super::trimming::Hooks;

const VOCABULARY: &str = "grundy.split grundy.move grundy.case grundy.WIN grundy.LOSS grundy.DRAW";
const INDENT: &str = "    ";

pub struct Rules {
    pub docstring: Option<Excerpt>,
    pub text: Excerpt,
    pub traits: Traits,
    pub hooks: Hooks,
    pub taken: Taken,
    pub imports: Imports,
    /// The library's names that the text uses.
    pub borrowed: BTreeSet<String>,
    pub has_annotations: bool,
}

impl Rules {
    pub fn new(file: &Excerpt, hooks: Hooks, settings: &Settings, language: Language) -> Result<Self, Refusal> {
        let parsed = file.parse()?;
        let body = parsed.suite();
        let names = Names::new(body);
        let (effects, all) = (Effects::new(body, &names), statements(body, file.text(), &names));
        let needed_by = |roots: &[&str]| {
            needed(&all, roots.iter().filter_map(|name| names.global(name)).collect(), &names, &effects)
        };

        let words =
            hooks.output.as_deref().or(["answer", "ANSWERS"].into_iter().find(|name| names.global(name).is_some()));
        let moving: Vec<&str> = ["moves"].into_iter().chain(hooks.symmetry.as_deref()).collect();
        let roots = [&moving[..], &["read"], words.as_slice()].concat();
        let [kept, moving, reading] = [&roots[..], &moving, &["read"]].map(needed_by);
        let bodies = [&kept, &moving, &reading].map(|kept| kept.iter().map(|it| it.stmt).collect::<Vec<_>>());
        let mut traits = Traits::of([&bodies[0], &bodies[1], &bodies[2]], &names, &effects)?;
        traits.globals = kept.iter().flat_map(|it| &it.binds).map(|&id| names.variables[id].name.to_owned()).collect();
        (traits.output, traits.symmetry) = (hooks.output.is_some(), hooks.symmetry.is_some());
        (traits.answer, traits.answer_words) = (words == Some("answer"), words == Some("ANSWERS"));

        if language == Language::Python {
            expressions_in(bodies[0].iter().copied())
                .into_iter()
                .try_for_each(|it| older::require_old_enough(it, &names))?;
            let is_kept = |range| kept.iter().any(|statement| statement.range.contains_range(range));
            parsed
                .unsupported_syntax_errors()
                .iter()
                .find(|it| is_kept(it.range))
                .map_or(Ok(()), older::newer_syntax)?;
        }
        let first = body.first().and_then(Stmt::as_expr_stmt).filter(|first| first.value.is_string_literal_expr());
        let mut rules = Self {
            docstring: first.map(|first| file.part(first.range, &Edits::default().finish())),
            text: Excerpt::default(),
            traits,
            hooks,
            taken: Taken::default(),
            imports: Imports::default(),
            borrowed: BTreeSet::new(),
            has_annotations: statements_in(bodies[0].iter().copied()).into_iter().any(is_annotated),
        };
        let mut edits = Edits::default();
        rules.link(&bodies[0], &names, language, &mut edits)?;
        bodies[0].iter().for_each(|stmt| drop_inner_imports(stmt, &mut edits));
        let constants = rules.traits.constants.iter().filter_map(|name| names.global(name)).collect();
        let reruns = statements_to_rerun(&kept, constants, &names, &effects);
        for (statement, _) in kept.iter().zip(&reruns).filter(|(_, reruns)| **reruns) {
            indent(statement.range, file.text(), &parsed, &mut edits);
        }
        rules.write(file, &kept, &reruns, (edits, settings), &names);
        Ok(rules)
    }

    fn borrow(&mut self, name: &str) -> String {
        self.borrowed.insert(name.to_owned());
        self.taken.spelling(name, None)
    }

    /// Points what the text imports from `grundy`, and what an older Python lacks, at the library.
    fn link(
        &mut self,
        body: &[&Stmt],
        names: &Names<'_>,
        language: Language,
        edits: &mut Edits,
    ) -> Result<(), Refusal> {
        let is_python = language == Language::Python;
        let provided = if is_python {
            format!("{VOCABULARY} {} builtins.print", older::STOOD_IN_FOR)
        } else {
            VOCABULARY.to_owned()
        };
        let (mut links, mut methods) = (Vec::new(), Vec::new());
        for expr in expressions_in(body.iter().copied()) {
            let member = names.meaning(expr, &provided).and_then(|path| Some(path.rsplit_once('.')?.1.to_owned()));
            links.extend(member.map(|member| (expr, member)));
            methods.extend(older::method_as_function(expr, names).filter(|_| is_python));
        }
        let is_respelt = |name: &str| {
            methods.iter().any(|(method, _)| *method == name)
                || links
                    .iter()
                    .any(|(expr, member)| member == name && expr.as_name_expr().is_none_or(|it| it.id != name))
        };
        for variable in &names.variables {
            let mut mentions =
                variable.mentions.iter().filter(|(at, _)| variable.bindings.iter().all(|it| it.at != *at));
            let is_linked = |at: TextSize| links.iter().any(|(expr, _)| expr.start() == at);
            let is_used = mentions.any(|&(at, _)| body.iter().any(|stmt| stmt.range().contains(at)) && !is_linked(at));
            match variable.import() {
                Some(import) if is_used => self.import(import, variable.name, variable.bindings[0].at, names)?,
                Some(_) => {}
                None if variable.bindings.is_empty() => {
                    self.taken.starred.extend((is_used && !names.stars.is_empty()).then(|| variable.name.to_owned()));
                }
                None if variable.scope == MODULE || is_respelt(variable.name) => {
                    self.taken.globals.insert(variable.name.to_owned(), None);
                }
                None => {}
            }
        }
        names
            .stars
            .iter()
            .filter(|module| !lists("grundy typing", module))
            .for_each(|module| self.imports.add_star(module));
        links.into_iter().for_each(|(expr, member)| edits.replace(expr, self.borrow(&member)));
        methods.into_iter().for_each(|(method, edit)| edit(&self.borrow(&method), edits));
        Ok(())
    }

    fn import(&mut self, import: &Import, bound: &str, at: TextSize, names: &Names<'_>) -> Result<(), Refusal> {
        let earlier = self.taken.globals.insert(bound.to_owned(), Some(import.clone())).flatten();
        let global = names.global(bound).map(|id| names.variables[id].import());
        if earlier.is_some_and(|earlier| earlier != *import) || global.is_some_and(|global| global != Some(import)) {
            let message = format!("`{bound}` has two meanings, and a program has all its imports at the top");
            return refuse(TextRange::at(at, TextSize::of(bound)), message, "import it under another name");
        }
        self.imports.add(import.clone(), bound);
        Ok(())
    }

    fn write(
        &mut self,
        file: &Excerpt,
        kept: &[Statement<'_>],
        reruns: &[bool],
        (edits, settings): (Edits, &Settings),
        names: &Names<'_>,
    ) {
        let (edits, given) = (edits.finish(), self.taken.spelling("given", None));
        let (mut once, mut again) = (Listing::default(), Listing::default());
        let (mut bound, mut rebound) = (Variables::new(), Vec::new());
        for (statement, &reruns) in kept.iter().zip(reruns) {
            let mut text = file.part(statement.range, &edits);
            for name in statement.binds.iter().filter(|&&id| bound.insert(id)).map(|&id| names.variables[id].name) {
                let by_case = self.traits.constants.contains(name).then(|| format!("{given}.get(\"{name}\", {name})"));
                for value in settings.get(name).map(python_literal).into_iter().chain(by_case) {
                    let indent = if reruns { INDENT } else { "" };
                    text.push_str(&format!("\n{indent}{name} = {}({name}, {value})", self.borrow("replaced")));
                }
                rebound.extend(reruns.then_some(name));
            }
            if reruns { &mut again } else { &mut once }.push(statement, &text);
        }
        self.text = once.text;
        if !rebound.is_empty() {
            let function = self.taken.spelling("set_constants", None);
            let purpose = "The top-level code that depends on what a case brings.";
            let head = format!(
                "def {function}({given}):\n{INDENT}\"\"\"{purpose}\"\"\"\n{INDENT}global {}",
                joined(rebound, ", ")
            );
            self.text.push_str(&format!("\n\n{head}\n"));
            self.text.push(&again.text);
            self.text.push_str(&format!("\n\n{function}({{}})\n"));
        } else {
            self.traits.constants.clear();
        }
    }
}

/// The statements that bind `roots` or what those need, and those that may change any of it.
fn needed<'a>(all: &[Statement<'a>], mut roots: Variables, names: &Names<'_>, effects: &Effects) -> Vec<Statement<'a>> {
    let data: Variables =
        all.iter().filter(|it| !it.stmt.is_function_def_stmt()).flat_map(|it| &it.binds).copied().collect();
    let changing = all.iter().filter(|it| !it.stmt.is_function_def_stmt() && effects.changes(it.stmt.range(), names));
    // Through another name too, which is why it is all that the statement's own names are made from.
    let mut changing: Vec<_> = changing.map(|it| (it, &reach(all, it.mentions.iter().copied()) & &data)).collect();
    let mut kept_for_changes = Vec::new();
    loop {
        roots = reach(all, roots);
        let Some(found) = changing.iter().position(|(_, changed)| !changed.is_disjoint(&roots)) else { break };
        let (statement, _) = changing.swap_remove(found);
        roots.extend(&statement.mentions);
        kept_for_changes.push(statement.range);
    }
    all.iter().filter(|it| !it.binds.is_disjoint(&roots) || kept_for_changes.contains(&it.range)).cloned().collect()
}

fn is_annotated(stmt: &Stmt) -> bool {
    match stmt {
        Stmt::FunctionDef(it) => it.returns.is_some() || it.parameters.iter().any(|it| it.annotation().is_some()),
        _ => stmt.is_ann_assign_stmt(),
    }
}

fn drop_inner_imports(stmt: &Stmt, edits: &mut Edits) {
    statements_in([stmt]).into_iter().filter(|inner| is_import(inner)).for_each(|inner| edits.replace(inner, "pass"));
}

/// Indents the lines in `range`, but not those within a string.
fn indent(range: TextRange, text: &str, parsed: &Parsed<ast::ModModule>, edits: &mut Edits) {
    let is_text = |kind| matches!(kind, TokenKind::String | TokenKind::FStringMiddle);
    let strings: Vec<_> =
        parsed.tokens().iter().filter(|it| range.contains_range(it.range()) && is_text(it.kind())).collect();
    edits.insert(range.start(), INDENT);
    for (offset, _) in
        text[range].match_indices('\n').filter(|&(offset, _)| !text[range][offset + 1..].starts_with('\n'))
    {
        let line_break = range.start() + TextSize::new(offset as u32);
        if !strings.iter().any(|string| string.range().contains(line_break)) {
            edits.insert(line_break + TextSize::new(1), INDENT);
        }
    }
}
