//! Where an expression's values lie, which tells the C++ when it needs 128 bits or care with signs.

use super::{Expr, Node, Var};

/// The code is exact for numbers up to this size.
pub const LARGEST_INPUT: i64 = 1_000_000_000_000_000_000;
/// No list in a computer's memory is longer.
pub(super) const LONGEST_LIST: i128 = 1 << 31;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub const TRUTH: Self = Self { low: 0, high: 1 };
    pub const INDEX: Self = Self { low: 0, high: LONGEST_LIST };

    pub fn only(value: i64) -> Self {
        Self { low: value.into(), high: value.into() }
    }

    /// The numbers of a position.
    pub fn input(signed: bool) -> Self {
        Self { low: if signed { (-LARGEST_INPUT).into() } else { 0 }, high: LARGEST_INPUT.into() }
    }

    /// `None` unless it lies so far within 128 bits that one more sum cannot overflow.
    pub(super) fn checked(low: i128, high: i128) -> Option<Self> {
        Some(Self { low, high }).filter(|range| range.magnitude() < 1 << 124)
    }

    pub fn magnitude(self) -> i128 {
        self.high.max(-self.low)
    }

    /// Whether `long long` is too small.
    pub fn is_wide(self) -> bool {
        self.magnitude() > i64::MAX.into()
    }

    pub(super) fn narrow(self) -> Option<Self> {
        (!self.is_wide()).then_some(self)
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Widened to hold the result of any bitwise operation on its values.
    pub(super) fn with_all_bits(self) -> Self {
        let power = (self.magnitude().unsigned_abs() + 1).next_power_of_two().cast_signed();
        Self { low: if self.low < 0 { -power } else { 0 }, high: power - 1 }
    }
}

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
