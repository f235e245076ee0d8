//! The top-level statements of a text: which of them some names need, and their text with its comments.

use std::collections::BTreeSet;

use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::excerpt::Excerpt;
use super::names::{Names, VariableId};

pub type Variables = BTreeSet<VariableId>;

#[derive(Clone)]
pub struct Statement<'a> {
    pub stmt: &'a Stmt,
    /// With the comment lines just above it, and a comment after it.
    pub range: TextRange,
    pub binds: Variables,
    pub mentions: Variables,
    follows_a_blank_line: bool,
}

/// All but imports, which a program has at its top, and strings that stand alone.
pub fn statements<'a>(body: &'a [Stmt], text: &str, names: &Names<'_>) -> Vec<Statement<'a>> {
    let ends = [TextSize::new(0)].into_iter().chain(body.iter().map(Ranged::end));
    let is_code = |(stmt, _): &(&Stmt, TextSize)| match stmt {
        Stmt::Expr(it) => !it.value.is_string_literal_expr(),
        _ => !is_import(stmt),
    };
    let statement = |(stmt, after): (&'a Stmt, TextSize)| {
        let (start, end) = (stmt.start().to_usize(), stmt.end().to_usize());
        let above = text[after.to_usize()..start].split_inclusive('\n').skip(usize::from(after > 0.into()));
        let above: Vec<_> = above.collect();
        let comments: usize = above.iter().rev().take_while(|line| line.starts_with('#')).map(|line| line.len()).sum();
        let rest = text[end..].lines().next().filter(|rest| rest.trim_start().starts_with('#')).unwrap_or("");
        let mentions = names.globals_in(stmt.range());
        let is_bound = |id: &VariableId| names.variables[*id].bindings.iter().any(|it| stmt.range().contains(it.at));
        Statement {
            stmt,
            range: TextRange::new(TextSize::new((start - comments) as u32), stmt.end() + TextSize::of(rest)),
            binds: mentions.iter().copied().filter(is_bound).collect(),
            mentions,
            follows_a_blank_line: text[..start - comments].ends_with("\n\n"),
        }
    };
    body.iter().zip(ends).filter(is_code).map(statement).collect()
}

pub fn is_import(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Import(_) | Stmt::ImportFrom(_))
}

/// `roots`, and every variable that the statements which bind them mention, and so on.
pub fn reach(statements: &[Statement<'_>], roots: impl IntoIterator<Item = VariableId>) -> Variables {
    let mut reached: Variables = roots.into_iter().collect();
    loop {
        let count = reached.len();
        for statement in statements.iter().chain(statements.iter().rev()) {
            if !statement.binds.is_disjoint(&reached) {
                reached.extend(&statement.mentions);
            }
        }
        if reached.len() == count {
            return reached;
        }
    }
}

/// Statements one after the other, with the blank lines that are usual in Python.
#[derive(Default)]
pub struct Listing {
    pub text: Excerpt,
    follows_a_definition: bool,
}

impl Listing {
    pub fn push(&mut self, statement: &Statement<'_>, text: &Excerpt) {
        let is_definition = matches!(statement.stmt, Stmt::FunctionDef(_) | Stmt::ClassDef(_));
        let blank_lines = match is_definition || self.follows_a_definition {
            _ if self.text.text().is_empty() => 0,
            true => 2,
            false => usize::from(statement.follows_a_blank_line),
        };
        self.text.push_str(&"\n".repeat(blank_lines));
        self.text.push(text);
        self.text.push_str("\n");
        self.follows_a_definition = is_definition;
    }
}
