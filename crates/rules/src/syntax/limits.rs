//! The stated limits on a rule file, checked before anything recurses on it.

use grundy_model::Error;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_python_parser::{Mode, lexer};

use super::{Checked, span};
use crate::form::Span;
use crate::problem::Problem;

pub(crate) const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 200;
/// The tokens that may stand between two commas, added up over the open brackets.
const MAX_OPEN_TOKENS: usize = 5000;
pub(super) const MAX_VARIABLES: usize = 1000;
pub(super) const MAX_ARGUMENTS: usize = 255;

pub(crate) fn too_long() -> Error {
    Error::limit("a rule file may be at most 1 MiB long").with_hint("bring large data in through `read` and `case`")
}

pub(super) fn check_size(source: &str) -> Checked<()> {
    if source.len() > MAX_BYTES {
        return Err(too_long().into());
    }
    match source.find('\0') {
        Some(at) => Err(Problem::new("the rule file holds a NUL character")
            .at(Span { start: at as u32, end: at as u32 + 1 })
            .hint("save it as UTF-8 text")),
        None => Ok(()),
    }
}

pub(super) fn too_deep() -> Problem {
    Problem::from(Error::limit(format!("the code is nested more than {MAX_DEPTH} levels deep")))
        .hint("give the inner parts names, or move them into a function")
}

/// A rough bound from the tokens alone, which spares the parser a very deep descent.
pub(super) fn check_tokens(source: &str) -> Checked<()> {
    let mut lexer = lexer::lex(source, Mode::Module);
    let mut outer = Vec::new();
    let (mut base, mut open, mut prefixes) = (0, 0, 0);
    loop {
        open += 1;
        match lexer.next_token() {
            TokenKind::EndOfFile => return Ok(()),
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                outer.push(base);
                base = open;
            }
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                (open, base) = (base, outer.pop().unwrap_or(0));
            }
            TokenKind::Comma | TokenKind::Semi => open = base,
            TokenKind::Newline => (open, prefixes) = (base, 0),
            TokenKind::Comment | TokenKind::NonLogicalNewline | TokenKind::String => open -= 1,
            TokenKind::Lambda | TokenKind::Yield => prefixes += 1,
            _ => {}
        }
        if open + prefixes > MAX_OPEN_TOKENS {
            return Err(too_deep());
        }
    }
}

pub(super) fn check_depth(suite: &[Stmt]) -> Checked<()> {
    let mut check = DepthCheck { depth: 0, deepest: None };
    check.visit_body(suite);
    check.deepest.map_or(Ok(()), |span| Err(too_deep().at(span)))
}

struct DepthCheck {
    depth: usize,
    deepest: Option<Span>,
}

impl DepthCheck {
    fn enter(&mut self, span: Span, levels: usize, walk: impl FnOnce(&mut DepthCheck)) {
        self.depth += levels;
        if self.depth > MAX_DEPTH {
            self.deepest.get_or_insert(span);
        } else if self.deepest.is_none() {
            walk(self);
        }
        self.depth -= levels;
    }
}

/// Each `for` and `if` of a comprehension becomes a nested statement.
fn clauses(generators: &[ast::Comprehension]) -> usize {
    generators.iter().map(|clause| 1 + clause.ifs.len()).sum()
}

impl Visitor<'_> for DepthCheck {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        let decorators = stmt.as_function_def_stmt().map_or(0, |def| def.decorator_list.len());
        self.enter(span(stmt), 1 + decorators, |check| match stmt {
            Stmt::Match(_) | Stmt::ClassDef(_) => {}
            // The library's walk visits each `elif` test twice.
            Stmt::If(branch) => {
                check.visit_expr(&branch.test);
                check.visit_body(&branch.body);
                for clause in &branch.elif_else_clauses {
                    check.visit_elif_else_clause(clause);
                }
            }
            _ => visitor::walk_stmt(check, stmt),
        });
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let levels = match expr {
            Expr::ListComp(it) => clauses(&it.generators),
            Expr::SetComp(it) => clauses(&it.generators),
            Expr::DictComp(it) => clauses(&it.generators),
            Expr::Generator(it) => clauses(&it.generators),
            _ => 1,
        };
        self.enter(span(expr), levels, |check| visitor::walk_expr(check, expr));
    }

    fn visit_interpolated_string_element(&mut self, element: &ast::InterpolatedStringElement) {
        self.enter(span(element), 1, |check| visitor::walk_interpolated_string_element(check, element));
    }
}
