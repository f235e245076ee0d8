//! From source text to a checked tree. All that is outside the subset is refused here.
//!
//! The parser takes all of Python, so a construct that the subset lacks gets a message of its own. It is recursive, so
//! [`limits`] bounds the depth of a text before it sees it.

mod bindings;
mod expressions;
mod functions;
mod library;
mod limits;
mod prelude;
mod records;
mod scopes;
mod statements;
mod tree;

use std::collections::{HashMap, HashSet};

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::form::{FunctionId, Span};
use crate::heap::{Fault, Space, Value};
use crate::problem::Problem;
pub(crate) use library::nearest;
pub(crate) use limits::{MAX_BYTES, too_long};
pub(crate) use prelude::PRELUDE;
pub(crate) use records::Records;
use scopes::Scope;
pub(crate) use tree::*;

type Checked<T> = Result<T, Problem>;

/// The check ends here, since a hint can take a look at every name.
const MOST_REFUSALS: usize = 20;

/// A checked source file.
pub(crate) struct Module {
    /// The top-level code of a rule file is the last.
    functions: Vec<Function>,
    /// The id of `functions[0]`. Those below it are the prelude's.
    first_id: FunctionId,
    pub globals: Vec<Global>,
    /// The fields that it reads of any value.
    pub attributes: HashSet<String>,
    pub records: Records,
    /// Whether it has a float literal, a `/`, a minus in an exponent, or a function that makes floats.
    pub has_floats: bool,
    /// Owns the literals.
    _literals: Space,
}

impl Module {
    pub fn top_level(&self) -> FunctionId {
        self.first_id + self.functions.len() as FunctionId - 1
    }

    pub fn is_builtin(&self, id: FunctionId) -> bool {
        id < self.first_id
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        match id.checked_sub(self.first_id) {
            Some(own) => &self.functions[own as usize],
            None => PRELUDE.function(id),
        }
    }
}

/// Checks a rule file, whose byte-order mark is already gone.
pub(crate) fn check(source: &str) -> Checked<Module> {
    limits::check_size(source)?;
    with_stack_for(source, || {
        limits::check_tokens(source)?;
        let suite = parse(source)?;
        limits::check_depth(&suite)?;
        let mut checker = Checker::new(PRELUDE.end());
        checker.records = Records::find(&suite, &mut checker.problems);
        let top = checker.top_level(&suite)?;
        checker.functions.push(top);
        checker.finish()
    })
}

/// The parser's tree is dropped by recursion, and is at worst as deep as the text is long.
fn with_stack_for<T>(source: &str, work: impl FnOnce() -> T) -> T {
    stacker::grow((4 << 20) + 256 * source.len(), work)
}

fn parse(source: &str) -> Checked<ast::Suite> {
    let parsed = ruff_python_parser::parse_module(source).map_err(|error| {
        let message = error.error.to_string();
        let mut letters = message.chars();
        let first = letters.next().unwrap_or_default().to_ascii_lowercase();
        Problem::new(format!("invalid syntax: {first}{}", letters.as_str()))
            .at(span(&error.location))
            .hint("a rule file is Python; look for a missing bracket, colon or indent")
    })?;
    Ok(parsed.into_suite())
}

fn span(node: &impl Ranged) -> Span {
    Span { start: node.start().into(), end: u32::from(node.end()).max(1) }
}

fn refuse<T>(node: &impl Ranged, message: impl Into<String>, hint: impl Into<String>) -> Checked<T> {
    Err(Problem::new(message).at(span(node)).hint(hint))
}

fn outside<T>(node: &impl Ranged, what: &str, hint: &str) -> Checked<T> {
    refuse(node, format!("rule files do not have {what}"), hint)
}

impl From<Fault> for Problem {
    fn from(_: Fault) -> Problem {
        Problem::new("there is not enough memory for this file's literals")
    }
}

struct Checker {
    /// The id of `functions[0]`.
    first_id: FunctionId,
    functions: Vec<Function>,
    globals: Vec<Global>,
    literals: Space,
    strings: HashMap<String, Value>,
    /// The top level, then the functions around the code being checked.
    scopes: Vec<Scope>,
    nodes: usize,
    attributes: HashSet<String>,
    records: Records,
    has_floats: bool,
    /// The refusals so far.
    problems: Vec<Problem>,
    /// Modules that were refused, whose members need no refusal of their own.
    refused_modules: HashSet<String>,
}

impl Checker {
    fn new(first_id: FunctionId) -> Checker {
        Checker {
            first_id,
            functions: Vec::new(),
            globals: Vec::new(),
            literals: Space::common(),
            strings: HashMap::new(),
            scopes: vec![Scope::default()],
            nodes: 0,
            attributes: HashSet::new(),
            records: Records::default(),
            has_floats: false,
            problems: Vec::new(),
            refused_modules: HashSet::new(),
        }
    }

    fn finish(self) -> Checked<Module> {
        let Checker { functions, first_id, globals, attributes, records, has_floats, literals, problems, .. } = self;
        let module = Module { functions, first_id, globals, attributes, records, has_floats, _literals: literals };
        problems.into_iter().reduce(Problem::and).map_or(Ok(module), Err)
    }

    /// Notes a refusal and goes on, so that one run reports all of them.
    fn recovering<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        if self.problems.len() >= MOST_REFUSALS {
            return None;
        }
        let depth = self.scopes.len();
        match work(self) {
            Ok(checked) => return Some(checked),
            Err(problem) if self.problems.iter().any(|known| known.message() == problem.message()) => {}
            Err(problem) => self.problems.push(problem),
        }
        self.scopes.truncate(depth);
        None
    }

    fn in_prelude(&self) -> bool {
        self.first_id < PRELUDE.end()
    }

    fn span(&self, node: &impl Ranged) -> Span {
        if self.in_prelude() { Span::default() } else { span(node) }
    }

    fn node(&mut self, at: &impl Ranged, kind: ExprKind) -> Expr {
        self.nodes += 1;
        Expr { kind, span: self.span(at) }
    }

    fn string(&mut self, text: &str) -> Checked<Value> {
        if let Some(&known) = self.strings.get(text) {
            return Ok(known);
        }
        let value = self.literals.string(text).map(|text| self.literals.hashed(text))?;
        self.strings.insert(text.to_owned(), value);
        Ok(value)
    }
}
