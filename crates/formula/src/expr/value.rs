//! Evaluates an expression. The Python and the C++ are tested against this.

use super::op::Op;
use super::tree::{Expr, Node, Var};
use crate::case::Case;

#[derive(Clone, Copy)]
struct Bindings<'a> {
    case: &'a Case,
    item: i64,
    index: i64,
    argument: i64,
    function: Option<&'a Expr>,
}

impl Expr {
    /// `None` where a step leaves 64 bits.
    #[inline]
    pub fn value(&self, case: &Case) -> Option<i64> {
        self.value_on_item(case, 0, 0)
    }

    /// The value of a fold's body.
    #[inline]
    pub fn value_on_item(&self, case: &Case, item: i64, index: i64) -> Option<i64> {
        self.value_under(Bindings { case, item, index, argument: 0, function: None })
    }

    /// The value of the function whose body is `self`.
    #[inline]
    pub fn value_at(&self, argument: i64) -> Option<i64> {
        self.value_under(Bindings { case: &Case::default(), item: 0, index: 0, argument, function: Some(self) })
    }

    fn value_under(&self, bindings: Bindings<'_>) -> Option<i64> {
        let value = |expr: &Self| expr.value_under(bindings);
        let call = |body: &Self, argument| body.value_under(Bindings { argument, function: Some(body), ..bindings });
        Some(match self.node() {
            Node::Int(number) => *number,
            Node::Bool(truth) => (*truth).into(),
            Node::Char(code) => (*code).into(),
            Node::Var(Var::Number(place)) => bindings.case.numbers[*place],
            Node::Var(Var::Item) => bindings.item,
            Node::Var(Var::Index) => bindings.index,
            Node::Var(Var::Argument) => bindings.argument,
            Node::Not(inner) => (value(inner)? == 0).into(),
            Node::Binary(op, left, right) => match (op, value(left)?) {
                (Op::Both, 0) => 0,
                (Op::Either, 1) => 1,
                (_, left) => op.value(left, value(right)?)?,
            },
            Node::Apply(helper, inner) => helper.value(value(inner)?)?,
            Node::If(test, then, otherwise) => value(if value(test)? != 0 { then } else { otherwise })?,
            Node::Among(inner, values) => values.contains(&value(inner)?).into(),
            Node::Lookup(table, index) => *table.get(usize::try_from(value(index)?).ok()?)?,
            Node::Fold(fold, list, body) => {
                let mut items = list.items(&bindings.case.items);
                for (index, item) in (0..).zip(&mut items) {
                    *item = body.value_under(Bindings { item: *item, index, ..bindings })?;
                }
                fold.value(&items)?
            }
            Node::IsTerm(terms, inner) => {
                value(inner).map(|number| terms.terms().binary_search(&number).is_ok())?.into()
            }
            Node::CountTerms(terms, inner) => {
                value(inner).map(|number| terms.terms().partition_point(|&term| term <= number))? as i64
            }
            Node::Call(body, inner) => call(body, value(inner)?)?,
            Node::Recur(inner) => call(bindings.function?, value(inner)?)?,
        })
    }
}
