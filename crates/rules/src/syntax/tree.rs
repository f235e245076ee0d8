//! The checked syntax tree: only the subset, with every name resolved.

use crate::form::{FunctionId, Prim, Span};
use crate::heap::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Local {
    pub function: FunctionId,
    pub index: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Variable {
    Local(Local),
    Global(u32),
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Const(Value),
    Variable(Variable),
    Builtin(FunctionId),
    /// The rule file's `moves`, as built-in code names it.
    Moves,
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    /// An entry without a key is `**value`.
    Dict(Vec<(Option<Expr>, Expr)>),
    Starred(Box<Expr>),
    Prim(Prim, Vec<Expr>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    /// The test, then the two values.
    If(Box<[Expr; 3]>),
    Call(Box<Call>),
    /// A `def`, lambda or comprehension, with the defaults that are not literals.
    Function(FunctionId, Vec<Expr>),
    Named(Variable, Box<Expr>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    pub prim: Prim,
    pub negated: bool,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub callee: Expr,
    pub arguments: Vec<Expr>,
    /// A keyword without a name is `**value`.
    pub keywords: Vec<(Option<Value>, Expr)>,
}

#[derive(Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum StmtKind {
    Expr(Expr),
    /// A target is a variable, an `Index` or `Slice`, or a tuple of targets.
    Assign(Vec<Expr>, Expr),
    Update(Expr, Prim, Expr),
    Delete(Expr),
    If(Vec<(Expr, Block)>, Block),
    While(Expr, Block, Block),
    For {
        target: Expr,
        source: Expr,
        body: Block,
        otherwise: Block,
    },
    Break,
    Continue,
    Return(Expr),
    Yield(Expr),
    YieldFrom(Expr),
}

#[derive(Debug, Default)]
pub(crate) struct Block {
    pub stmts: Vec<Stmt>,
    /// Nodes in it, which guides inlining.
    pub size: usize,
    pub yields: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DefaultValue {
    Required,
    Literal(Value),
    /// The index among the defaults in the function object.
    Stored(usize),
}

#[derive(Debug)]
pub(crate) struct LocalInfo {
    pub name: Value,
    /// Whether anything but the call gives it a value, or deletes it.
    pub assigned: bool,
}

/// The parameters are the first locals: positional ones, keyword-only ones, `*rest`, `**named`.
#[derive(Debug, Default)]
pub(crate) struct Function {
    pub name: String,
    pub locals: Vec<LocalInfo>,
    pub positional_only: usize,
    pub positional: usize,
    /// One for each positional or keyword-only parameter.
    pub defaults: Vec<DefaultValue>,
    pub has_rest: bool,
    pub has_named: bool,
    /// Variables of outer functions that it, or a function inside it, uses.
    pub captures: Vec<Local>,
    pub is_generator: bool,
    pub body: Block,
}

impl Function {
    pub fn parameters(&self) -> usize {
        self.defaults.len() + usize::from(self.has_rest) + usize::from(self.has_named)
    }

    /// The parameter that a keyword names.
    pub fn keyword_index(&self, name: Value) -> Option<usize> {
        (self.positional_only..self.defaults.len()).find(|&index| self.locals[index].name.text() == name.text())
    }

    pub fn required(&self) -> usize {
        self.defaults[..self.positional].iter().filter(|d| **d == DefaultValue::Required).count()
    }
}

#[derive(Debug)]
pub(crate) struct Global {
    pub name: Value,
    /// The last top-level `def` of this name.
    pub definition: Option<FunctionId>,
    /// That `def` is undecorated and the name's only binding, so calls can be inlined.
    pub fixed: bool,
    /// The built-in that the name means until it is bound.
    pub builtin: Option<FunctionId>,
    /// Only the block under `if __name__ == "__main__":` binds it, so it never has a value.
    pub is_dormant: bool,
    /// Where it is first bound.
    pub span: Span,
}
