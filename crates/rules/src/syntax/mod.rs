//! From source text to a checked tree. All that is outside the subset is refused here.
//!
//! The parser takes all of Python, so a construct that the subset lacks gets a message of its own. It is recursive, so
//! [`limits`] bounds the depth of a text before it sees it.

mod bindings;
mod expressions;
mod functions;
mod library;
mod limits;
mod scopes;
mod statements;
mod tree;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::form::{FunctionId, Span};
use crate::heap::{Fault, Kind, Space, Value};
use crate::problem::Problem;
pub(crate) use library::nearest;
pub(crate) use limits::{MAX_BYTES, too_long};
use scopes::Scope;
pub(crate) use tree::*;

type Checked<T> = Result<T, Problem>;

/// A checked source file.
pub(crate) struct Module {
    /// The top-level code of a rule file is the last.
    functions: Vec<Function>,
    /// The id of `functions[0]`. Those below it are the prelude's.
    first_id: FunctionId,
    pub globals: Vec<Global>,
    /// The fields that it reads of any value.
    pub attributes: HashSet<String>,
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
            None => &PRELUDE.module.functions[id as usize],
        }
    }
}

/// The built-in functions, which are written in the language itself so that they can be inlined.
pub(crate) struct Prelude {
    module: Module,
    names: HashMap<String, FunctionId>,
    /// A function object for each top-level function.
    pub objects: Vec<Value>,
    /// The function that `cache` returns.
    pub cached: FunctionId,
}

impl Prelude {
    pub fn id(&self, name: &str) -> FunctionId {
        self.names[name]
    }
}

pub(crate) static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| {
    let source = concat!(
        include_str!("../prelude/builtins.rules"),
        include_str!("../prelude/methods.rules"),
        include_str!("../prelude/modules.rules"),
        include_str!("../prelude/hooks.rules"),
    );
    with_stack_for(source, || load_prelude(source)).expect("the prelude is valid")
});

fn load_prelude(source: &str) -> Checked<Prelude> {
    let suite = parse(source)?;
    let definitions: Vec<_> = suite.iter().filter_map(ast::Stmt::as_function_def_stmt).collect();
    let names = definitions.iter().map(|def| def.name.to_string()).zip(0..).collect();
    let mut checker = Checker::new(&names, 0);
    checker.functions.resize_with(definitions.len(), Function::default);
    let mut objects = Vec::new();
    for (id, definition) in (0..).zip(definitions) {
        checker.definition(id, definition)?;
        objects.push(checker.literals.closure(Kind::Function, id, 0)?);
    }
    let cached = checker.functions.iter().position(|function| function.name == "cached").expect("`cache` defines it");
    Ok(Prelude { module: checker.finish(), names, objects, cached: cached as FunctionId })
}

/// Checks a rule file, whose byte-order mark is already gone.
pub(crate) fn check(source: &str) -> Checked<Module> {
    limits::check_size(source)?;
    with_stack_for(source, || {
        limits::check_tokens(source)?;
        let suite = parse(source)?;
        limits::check_depth(&suite)?;
        let mut checker = Checker::new(&PRELUDE.names, PRELUDE.module.functions.len() as u32);
        let top = checker.top_level(&suite)?;
        checker.functions.push(top);
        Ok(checker.finish())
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

struct Checker<'a> {
    builtins: &'a HashMap<String, FunctionId>,
    /// The id of `functions[0]`, which is 0 only in the prelude.
    first_id: FunctionId,
    functions: Vec<Function>,
    globals: Vec<Global>,
    literals: Space,
    strings: HashMap<String, Value>,
    /// The top level, then the functions around the code being checked.
    scopes: Vec<Scope>,
    nodes: usize,
    attributes: HashSet<String>,
}

impl<'a> Checker<'a> {
    fn new(builtins: &'a HashMap<String, FunctionId>, first_id: FunctionId) -> Checker<'a> {
        Checker {
            builtins,
            first_id,
            functions: Vec::new(),
            globals: Vec::new(),
            literals: Space::common(),
            strings: HashMap::new(),
            scopes: vec![Scope::default()],
            nodes: 0,
            attributes: HashSet::new(),
        }
    }

    fn finish(self) -> Module {
        Module {
            functions: self.functions,
            first_id: self.first_id,
            globals: self.globals,
            attributes: self.attributes,
            _literals: self.literals,
        }
    }

    fn in_prelude(&self) -> bool {
        self.first_id == 0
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
        let value = self.literals.string(text)?;
        self.strings.insert(text.to_owned(), value);
        Ok(value)
    }
}
