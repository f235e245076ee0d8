//! The expression tree, and the ways to build one.
//!
//! A search builds thousands of expressions from the same few, so subtrees are shared; by `Arc`, since a finished formula
//! may go to another thread. The builders simplify as they go, which keeps the printed formula short.

use std::sync::Arc;

use super::helper::Helper;
use super::list::{Fold, List};
use super::op::Op;
use super::recurrence::Recurrence;

/// Cheap to clone. A truth value counts as 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr(Arc<Node>);

#[derive(Debug, PartialEq, Eq)]
pub enum Node {
    Int(i64),
    Bool(bool),
    /// The code of an ASCII character.
    Char(u8),
    Var(Var),
    Not(Expr),
    Binary(Op, Expr, Expr),
    Apply(Helper, Expr),
    If(Expr, Expr, Expr),
    Among(Expr, Vec<i64>),
    /// The index is always a residue modulo the table's length.
    Lookup(Vec<i64>, Expr),
    /// Folds the values that the body takes over a list.
    Fold(Fold, List, Expr),
    IsTerm(Recurrence, Expr),
    /// How many terms are at most the argument.
    CountTerms(Recurrence, Expr),
    /// A function, given by its body over [`Var::Argument`], and its argument.
    Call(Expr, Expr),
    /// The enclosing function, on a smaller argument.
    Recur(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Var {
    /// One of the position's numbers.
    Number(usize),
    /// The item of the enclosing fold.
    Item,
    /// Its index, from 0.
    Index,
    /// The argument of the enclosing function.
    Argument,
}

impl From<Node> for Expr {
    fn from(node: Node) -> Self {
        Self(Arc::new(node))
    }
}

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        Node::Int(value).into()
    }
}

impl From<bool> for Expr {
    fn from(value: bool) -> Self {
        Node::Bool(value).into()
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Node::Var(var).into()
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

impl Expr {
    /// `value` as a truth value, or as a number.
    pub fn constant(value: i64, is_truth: bool) -> Self {
        if is_truth { (value != 0).into() } else { value.into() }
    }

    #[inline]
    pub fn node(&self) -> &Node {
        &self.0
    }

    /// `self op right`, without the steps that change nothing.
    pub fn op(&self, op: Op, right: impl Into<Self>) -> Self {
        let right = right.into();
        match (op, self.node(), right.node()) {
            (Op::Add | Op::Sub, _, Node::Int(0)) | (Op::Mul | Op::Div, _, Node::Int(1)) => self.clone(),
            (Op::Add, Node::Int(0), _) | (Op::Mul, Node::Int(1), _) => right,
            (Op::Mul, _, Node::Int(0)) => right,
            (
                Op::Add | Op::Sub,
                Node::Binary(first @ (Op::Add | Op::Sub), inner, step),
                &Node::Int(second @ 0..1000),
            ) if let &Node::Int(step @ 0..1000) = step.node() => {
                let signed = |op, value: i64| if op == Op::Add { value } else { -value };
                inner.op(Op::Add, signed(*first, step) + signed(op, second))
            }
            (Op::Add, _, &Node::Int(value @ -1_000_000..0)) => self.op(Op::Sub, -value),
            (Op::Mul, Node::Var(_) | Node::Binary(..), Node::Int(_)) => Node::Binary(op, right, self.clone()).into(),
            _ => Node::Binary(op, self.clone(), right).into(),
        }
    }

    pub fn apply(&self, helper: Helper) -> Self {
        Node::Apply(helper, self.clone()).into()
    }

    pub fn among(&self, values: Vec<i64>) -> Self {
        match values[..] {
            [] => false.into(),
            [only] => self.op(Op::Equal, only),
            _ => Node::Among(self.clone(), values).into(),
        }
    }

    pub fn negated(&self) -> Self {
        match self.node() {
            Node::Bool(value) => (!value).into(),
            Node::Not(inner) => inner.clone(),
            Node::Binary(Op::Both, left, right) => left.negated().op(Op::Either, right.negated()),
            Node::Binary(Op::Either, left, right) => left.negated().op(Op::Both, right.negated()),
            _ => Node::Not(self.clone()).into(),
        }
    }

    /// `then` where `self` holds, else `otherwise`; as a plain `and` or `or` where that reads better.
    pub fn choose(&self, then: Self, otherwise: Self) -> Self {
        let is_chain = |joiner| match otherwise.node() {
            Node::Binary(op @ (Op::Both | Op::Either), ..) => *op != joiner,
            node => matches!(node, Node::If(..)),
        };
        match (then.node(), otherwise.node()) {
            (Node::Bool(true), Node::Bool(false)) => self.clone(),
            (Node::Bool(false), Node::Bool(true)) => self.negated(),
            (Node::Bool(true), _) if !is_chain(Op::Either) => self.op(Op::Either, otherwise),
            (Node::Bool(false), _) if !is_chain(Op::Both) => self.negated().op(Op::Both, otherwise),
            (_, Node::Bool(false)) => self.op(Op::Both, then),
            (_, Node::Bool(true)) => self.negated().op(Op::Either, then),
            _ => Node::If(self.clone(), then, otherwise).into(),
        }
    }

    /// The function whose body is `self`, on `argument`: written in place where that is no longer.
    pub fn called_on(&self, argument: &Self) -> Self {
        let uses = self.count(&|node| *node == Node::Var(Var::Argument));
        match self.count(&|node| matches!(node, Node::Recur(_))) == 0 && uses <= 1 {
            true => self.substituted(Var::Argument, argument),
            false => Node::Call(self.clone(), argument.clone()).into(),
        }
    }

    /// As [`Self::called_on`], but written in place unless it is recursive.
    pub fn inlined_on(&self, argument: &Self) -> Self {
        match self.count(&|node| matches!(node, Node::Recur(_))) {
            0 => self.substituted(Var::Argument, argument),
            _ => self.called_on(argument),
        }
    }

    /// The same with this in place of the position's first number.
    pub fn with_number(&self, number: &Self) -> Self {
        self.substituted(Var::Number(0), number)
    }

    fn substituted(&self, variable: Var, argument: &Self) -> Self {
        let put = |expr: &Self| expr.substituted(variable, argument);
        match self.node() {
            Node::Var(var) if *var == variable => return argument.clone(),
            Node::Int(_) | Node::Bool(_) | Node::Char(_) | Node::Var(_) => return self.clone(),
            Node::Not(inner) => Node::Not(put(inner)),
            Node::Binary(op, left, right) => Node::Binary(*op, put(left), put(right)),
            Node::Apply(helper, inner) => Node::Apply(*helper, put(inner)),
            Node::If(test, then, otherwise) => Node::If(put(test), put(then), put(otherwise)),
            Node::Among(inner, values) => Node::Among(put(inner), values.clone()),
            Node::Lookup(table, index) => Node::Lookup(table.clone(), put(index)),
            Node::Fold(fold, list, body) => Node::Fold(*fold, list.clone(), put(body)),
            Node::IsTerm(terms, inner) => Node::IsTerm(terms.clone(), put(inner)),
            Node::CountTerms(terms, inner) => Node::CountTerms(terms.clone(), put(inner)),
            Node::Call(body, inner) => Node::Call(body.clone(), put(inner)),
            Node::Recur(inner) => Node::Recur(put(inner)),
        }
        .into()
    }

    /// How many nodes satisfy `wanted`, outside the bodies of the functions that it calls.
    pub fn count(&self, wanted: &dyn Fn(&Node) -> bool) -> usize {
        usize::from(wanted(self.node()))
            + match self.node() {
                Node::Int(_) | Node::Bool(_) | Node::Char(_) | Node::Var(_) => 0,
                Node::Binary(_, left, right) => left.count(wanted) + right.count(wanted),
                Node::If(test, then, otherwise) => test.count(wanted) + then.count(wanted) + otherwise.count(wanted),
                Node::Not(inner)
                | Node::Apply(_, inner)
                | Node::Among(inner, _)
                | Node::Lookup(_, inner)
                | Node::Fold(_, _, inner)
                | Node::IsTerm(_, inner)
                | Node::CountTerms(_, inner)
                | Node::Call(_, inner)
                | Node::Recur(inner) => inner.count(wanted),
            }
    }

    pub fn is_truth(&self) -> bool {
        match self.node() {
            Node::Bool(_) | Node::Not(_) | Node::Among(..) | Node::IsTerm(..) => true,
            Node::Binary(op, ..) => op.is_truth(),
            Node::Apply(helper, _) => helper.is_truth(),
            Node::Fold(fold, ..) => fold.is_truth(),
            Node::If(_, inner, _) | Node::Call(inner, _) => inner.is_truth(),
            _ => false,
        }
    }

    /// The tests of a chain of `If` with their results, and the result when none holds.
    pub fn branches(&self) -> (Vec<(&Self, &Self)>, &Self) {
        let (mut branches, mut rest) = (Vec::new(), self);
        while let Node::If(test, then, otherwise) = rest.node() {
            branches.push((test, then));
            rest = otherwise;
        }
        (branches, rest)
    }
}
