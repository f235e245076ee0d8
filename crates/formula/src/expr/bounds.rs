//! Where an expression's values lie, by interval arithmetic.
//!
//! Python's numbers have no limit, but C++'s do. The bounds tell the C++ where it needs 128 bits or care with signs,
//! and rule out an expression that it could not compute exactly.

use super::range::Range;
use super::tree::{Expr, Node, Var};

/// The range of each variable.
#[derive(Clone, Copy, Debug)]
pub struct Ranges {
    pub input: Range,
    pub item: Range,
    pub argument: Range,
}

impl Ranges {
    pub fn new(signed: bool) -> Self {
        let input = Range::input(signed);
        Self { input, item: input, argument: input }
    }

    /// `None` if C++ could not compute `expr` exactly.
    pub fn of(self, expr: &Expr) -> Option<Range> {
        Some(match expr.node() {
            Node::Int(value) => Range::only(*value),
            Node::Bool(_) => Range::TRUTH,
            Node::Char(code) => Range::only((*code).into()),
            Node::Var(Var::Number(_)) => self.input,
            Node::Var(Var::Item) => self.item,
            Node::Var(Var::Index) => Range::INDEX,
            Node::Var(Var::Argument) => self.argument,
            Node::Not(inner) | Node::Among(inner, _) => self.of(inner).and(Some(Range::TRUTH))?,
            Node::Binary(op, left, right) => op.range(self.of(left)?, self.of(right)?)?,
            Node::Apply(helper, inner) => helper.range(self.of(inner)?)?,
            Node::If(test, then, otherwise) => self.of(test).and(self.of(then))?.hull(self.of(otherwise)?),
            Node::Lookup(table, index) => {
                self.of(index).and(table.iter().map(|&entry| Range::only(entry)).reduce(Range::hull))?
            }
            Node::Fold(fold, list, body) => fold.range(Self { item: list.range(self.input), ..self }.of(body)?)?,
            Node::IsTerm(_, inner) => self.of(inner)?.narrow().and(Some(Range::TRUTH))?,
            Node::CountTerms(terms, inner) => {
                self.of(inner)?.narrow().and(Some(Range { low: 0, high: terms.terms().len() as i128 }))?
            }
            Node::Call(body, inner) => Self { argument: self.of(inner)?.narrow()?, ..self }.of(body)?.narrow()?,
            // A recurrence is only ever built from cases that stay near the argument, or add a little to this.
            Node::Recur(inner) => {
                let high = 2 * self.argument.magnitude() + (1 << 16);
                self.of(inner).and(Some(Range { low: -high, high }))?
            }
        })
    }
}
