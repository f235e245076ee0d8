//! The search, and all else that is put around a rule file, cut down to what one game needs.

use std::collections::BTreeSet;

use grundy_formula::Language;
use grundy_model::Player;
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::excerpt::{Edits, Excerpt};
use super::names::{Import, MODULE, Names, expressions_in, statements_in};
use super::rules::Rules;
use super::spelling::Imports;
use super::top_level::{Listing, is_import, reach, statements};

const PYTHON_ONLY: [&str; 2] =
    [include_str!("../../library/program/game.py"), include_str!("../../library/program/older.py")];
const SETTINGS: &str = include_str!("../../library/program/settings.py");
const SEARCH: [&str; 5] = [
    include_str!("../../library/program/walk.py"),
    include_str!("../../library/program/nimbers.py"),
    include_str!("../../library/program/minimax.py"),
    include_str!("../../library/program/results.py"),
    include_str!("../../library/program/judge.py"),
];
/// A statement that parts the sections.
const BREAK: &str = "\n...\n";
/// What both languages have of their own, under the same names.
const NATIVE: &str = ".game";

pub const ENTRY: &str = "solve_input";
pub const DEEP_ENTRY: &str = "run_on_a_large_stack";

/// The attributes of `HAS` in `hooks.py` that are true.
pub type Features = BTreeSet<&'static str>;

/// What goes before the rules, then the rule's code, and then the search.
pub struct Sections(pub [Excerpt; 3]);

pub fn sections(
    rules: &Rules,
    rule: &str,
    features: &Features,
    player: Player,
    language: Language,
    imports: &mut Imports,
) -> Sections {
    let own: &[&str] = if language == Language::Python { &PYTHON_ONLY } else { &[] };
    let text = [own, &[SETTINGS, BREAK, rule, BREAK], &SEARCH].concat().join("\n");
    let text = plain(&settled(&text, features), features, player);
    let parsed = text.parse().expect("the library is Python");
    let names = Names::new(parsed.suite());
    let all = statements(parsed.suite(), text.text(), &names);
    let entries = [ENTRY].into_iter().chain(rules.traits.recursion.then_some(DEEP_ENTRY));
    let roots: Vec<&str> = rules.borrowed.iter().map(String::as_str).chain(entries).collect();
    let needed = reach(&all, roots.iter().filter_map(|name| names.global(name)));

    let mut edits = Edits::default();
    for &id in &needed {
        let variable = &names.variables[id];
        let import = match variable.import() {
            None if variable.bindings.is_empty() => Some(Import::member("builtins", variable.name)),
            import => import.cloned(),
        };
        let spelling = match (variable.name, &import) {
            ("representative", _) => rules.hooks.symmetry.clone().unwrap_or_default(),
            ("whole_output", _) => rules.hooks.output.clone().unwrap_or_default(),
            (name @ ("moves" | "read" | "answer" | "ANSWERS"), _) => name.to_owned(),
            // A constant that is a variable of the rule.
            (name, _) if variable.bindings.is_empty() && name.contains(char::is_uppercase) => name.to_owned(),
            (name, Some(import)) if import.module.starts_with('.') => rules.taken.spelling(name, None),
            (name, import) => rules.taken.spelling(name, import.as_ref()),
        };
        match import {
            Some(Import { module, .. }) if module == NATIVE => {
                imports.add(Import::member("grundy", variable.name), &spelling)
            }
            Some(Import { module, .. })
                if module.starts_with('.') || module == "builtins" && spelling == variable.name => {}
            Some(import) => imports.add(import, &spelling),
            None => {}
        }
        for &(at, _) in variable.mentions.iter().filter(|_| variable.scope == MODULE && spelling != variable.name) {
            edits.replace(TextRange::at(at, ruff_text_size::TextSize::of(variable.name)), &spelling);
        }
    }
    for name in roots.into_iter().filter(|name| language == Language::Cpp && !matches!(*name, ENTRY | "replaced")) {
        imports.add(Import::member("grundy", name), &rules.taken.spelling(name, None));
    }

    let (edits, mut listings, mut section) = (edits.finish(), <[Listing; 3]>::default(), 0);
    for statement in &all {
        section += usize::from(statement.stmt.as_expr_stmt().is_some_and(|it| it.value.is_ellipsis_literal_expr()));
        if !statement.binds.is_disjoint(&needed) {
            listings[section].push(statement, &text.part(statement.range, &edits));
        }
    }
    Sections(listings.map(|listing| listing.text))
}

/// The text with each `if HAS...:` replaced by the branch that is taken.
fn settled(text: &str, features: &Features) -> String {
    struct Branch {
        indent: usize,
        is_taken: bool,
    }
    let holds = |test: &str| {
        let is_true =
            |term: &str| features.contains(term.rsplit('.').next().unwrap_or_default()) != term.starts_with("not ");
        test.split(" or ").any(|all| all.split(" and ").all(is_true))
    };
    let (mut out, mut open) = (String::new(), Vec::<Branch>::new());
    for line in text.lines() {
        let (code, mut closed) = (line.trim_start(), None);
        let indent = line.len() - code.len();
        while let Some(branch) = open.pop_if(|branch| !code.is_empty() && branch.indent >= indent) {
            closed = Some(branch).filter(|branch| branch.indent == indent);
        }
        match (code.strip_prefix("if ").and_then(|test| test.strip_suffix(':')), closed) {
            (Some(test), _) if test.contains("HAS.") => open.push(Branch { indent, is_taken: holds(test) }),
            (_, Some(branch)) if code == "else:" => open.push(Branch { indent, is_taken: !branch.is_taken }),
            _ if code.is_empty() => out.push('\n'),
            _ if open.iter().all(|branch| branch.is_taken) => {
                let code = line[4 * open.len()..].split("  # type: ").next().unwrap_or_default();
                out.extend([code, "\n"]);
            }
            _ => {}
        }
    }
    out
}

/// Without annotations, and without the imports between its own modules.
fn plain(text: &str, features: &Features, player: Player) -> Excerpt {
    let text = Excerpt::from(text.to_owned());
    let parsed = text.parse().expect("the library is Python");
    let (mut edits, names) = (Edits::default(), Names::new(parsed.suite()));
    let is_defined = |name: &str| {
        names.global(name).is_some_and(|id| {
            names.variables[id].bindings.iter().any(|it| !matches!(it.origin, super::names::Origin::Import(_)))
        })
    };
    for stmt in statements_in(parsed.suite()) {
        match stmt {
            Stmt::FunctionDef(it) => {
                it.returns.iter().for_each(|returns| edits.delete(it.parameters.end(), returns.end()));
                for parameter in it.parameters.iter().filter(|parameter| parameter.annotation().is_some()) {
                    let end = parameter.default().map_or(parameter.end(), Ranged::start);
                    edits.replace(
                        TextRange::new(parameter.name().end(), end),
                        if parameter.default().is_some() { "=" } else { "" },
                    );
                }
            }
            Stmt::AnnAssign(it) => edits.delete(it.target.end(), it.annotation.end()),
            Stmt::ImportFrom(it) if it.level > 0 && is_import(stmt) => {
                let lacking = it.names.iter().filter(|alias| !is_defined(&alias.name));
                let module = it.module.as_deref().unwrap_or_default();
                edits.replace(
                    it,
                    lacking.map(|alias| format!("from .{module} import {}\n", alias.name)).collect::<String>(),
                );
            }
            _ => {}
        }
    }
    for name in expressions_in(parsed.suite()).into_iter().filter_map(Expr::as_name_expr) {
        match name.id.as_str() {
            "key_of" if !features.contains("symmetry") => edits.replace(name, "frozen"),
            "FIRST_PLAYER" => edits.replace(name, player.index().to_string()),
            _ => {}
        }
    }
    text.edited(edits)
}
