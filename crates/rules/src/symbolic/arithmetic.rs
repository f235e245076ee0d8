//! Operations on ints and bools that depend on the position.

use grundy_logic::{BitOperation, Number, Numeration, Set};

use super::runner::{Run, Runner, beyond};
use super::symbol::{Cases, FEW, Symbol};
use crate::form::Prim;
use crate::heap::{Kind, Value, character};

/// Five squares of a smaller number fit the ints of a rule file.
const LARGEST_SIDE: i128 = 1 << 62;
const CHEAP_FACTOR: u128 = 64;

impl Runner<'_> {
    /// `None` if the operation is not one on numbers, or not one that sums and comparisons can express.
    pub(super) fn on_numbers(&mut self, prim: Prim, operands: &[Symbol], guard: Set) -> Run<Option<Cases>> {
        let result = match (prim, operands) {
            (Prim::Isqrt, [Symbol::FiveSquares(side)]) => Some(self.root_of_five_squares(guard, side)?),
            (Prim::Bin, [Symbol::Int(n)]) => Some(Symbol::Digits(n.clone())),
            (
                Prim::Count,
                [Symbol::Digits(n), Symbol::Known(digit), Symbol::Known(Value::NONE), Symbol::Known(Value::NONE)],
            ) if *digit == character(b'1') => self.unary(Prim::BitCount, &Symbol::Int(n.clone()), guard)?,
            (Prim::ToInt, [n, Symbol::Known(Value::ABSENT)]) | (Prim::Whole, [n, _]) if n.is_number() => {
                self.unary(Prim::Pos, n, guard)?
            }
            _ if !operands.iter().all(Symbol::is_number) => None,
            // The bounds always hold. In a loop that is run at once, they rule out rounds that never come.
            (Prim::Between, [n, least, most]) => {
                let [above, below] = [[least, n], [n, most]].map(|[a, b]| self.compare(Prim::Le, a, b, guard));
                let within = self.logic.and(above?, below?);
                return Ok(Some(vec![(self.logic.and(guard, within), n.clone())]));
            }
            (Prim::Before, [n, stop, step]) if let Some(step) = step.known_int() => {
                Some(Symbol::bool(self.compare(if step > 0 { Prim::Lt } else { Prim::Gt }, n, stop, guard)?))
            }
            (Prim::Range, [start, stop, step]) if let Some(step) = step.known_int().filter(|&step| step != 0) => {
                Some(Symbol::Range(self.number(guard, start)?, self.number(guard, stop)?, step))
            }
            (Prim::Div | Prim::Mod, [_, divisor]) if divisor.known_int() == Some(0) => {
                return Ok(Some(self.raises(guard)));
            }
            (_, [n]) => self.unary(prim, n, guard)?,
            (_, [one, other]) => self.binary(prim, one, other, guard)?,
            _ => None,
        };
        Ok(result.map(|result| vec![(guard, result)]))
    }

    pub(super) fn compare(&mut self, prim: Prim, one: &Symbol, other: &Symbol, guard: Set) -> Run<Set> {
        let (one, other) = (self.number(guard, one)?, self.number(guard, other)?);
        Ok(match prim {
            Prim::Eq => self.logic.equal(&one, &other)?,
            Prim::Lt => self.logic.less(&one, &other)?,
            Prim::Le => self.logic.at_most(&one, &other)?,
            Prim::Gt => self.logic.less(&other, &one)?,
            _ => self.logic.at_most(&other, &one)?,
        })
    }

    fn choose(&mut self, guard: Set, test: Set, yes: Number, no: Number) -> Run<Number> {
        let cases = [(self.logic.and(guard, test), yes), (self.logic.and(guard, !test), no)];
        match cases {
            [(_, only), (Set::NONE, _)] | [(Set::NONE, _), (_, only)] => Ok(only),
            cases => Ok(self.logic.by_cases(&cases)?),
        }
    }

    fn size(&mut self, guard: Set, n: Number) -> Run<Number> {
        let is_negative = self.logic.less(&n, &0.into())?;
        self.choose(guard, is_negative, n.times(-1)?, n)
    }

    fn unary(&mut self, prim: Prim, n: &Symbol, guard: Set) -> Run<Option<Symbol>> {
        use Prim::*;
        if !matches!(prim, Pos | AsInt | AsSmall | Neg | Invert | Abs | BitLength | BitCount) {
            return Ok(None);
        }
        let n = self.number(guard, n)?;
        let result = match prim {
            Neg => n.times(-1)?,
            Invert => n.times(-1)?.shifted(-1)?,
            Abs => self.size(guard, n)?,
            BitLength => self.size(guard, n).and_then(|size| Ok(self.logic.bit_length(guard, &size)?))?,
            BitCount => self.size(guard, n).and_then(|size| Ok(self.logic.bit_count(guard, &size)?))?,
            _ => n,
        };
        self.int(guard, result).map(Some)
    }

    pub(super) fn binary(&mut self, prim: Prim, left: &Symbol, right: &Symbol, guard: Set) -> Run<Option<Symbol>> {
        use Prim::*;
        let bools = [left, right].iter().filter(|side| side.kind() == Kind::Bool).count();
        match prim {
            Eq | Lt | Le | Gt | Ge => return Ok(Some(Symbol::bool(self.compare(prim, left, right, guard)?))),
            And | Or | Xor | Is if bools == 2 => {
                let (one, other) = (self.truth(None, left)?, self.truth(None, right)?);
                let (yes, no) = match prim {
                    And => (other, Set::NONE),
                    Or => (Set::ALL, other),
                    Xor => (!other, other),
                    _ => (other, !other),
                };
                return Ok(Some(Symbol::bool(self.logic.choose(one, yes, no))));
            }
            Min | Max if bools > 0 => return Ok(None),
            _ => {}
        }
        let (one, other) = (self.number(guard, left)?, self.number(guard, right)?);
        let result = match (prim, one.as_constant(), other.as_constant()) {
            (Add | Advance, ..) => one.plus(&other)?,
            (Sub, ..) => one.minus(&other)?,
            (Mul, Some(factor), _) => return self.multiple(guard, &other, factor),
            (Mul, _, Some(factor)) => return self.multiple(guard, &one, factor),
            (Mul, ..) if one == other.times(5)? => return Ok(Some(Symbol::FiveSquares(other))),
            (Div, _, Some(divisor)) => self.logic.quotient(guard, &one, divisor)?,
            (Mod, _, Some(divisor)) => self.logic.remainder(guard, &one, divisor)?,
            (Shl, _, Some(places @ 0..100)) => return self.multiple(guard, &one, 1 << places),
            (Shr, _, Some(places @ 0..100)) => self.logic.quotient(guard, &one, 1 << places)?,
            (And, ..) => self.logic.bitwise(guard, BitOperation::And, &one, &other)?,
            (Or, ..) => self.logic.bitwise(guard, BitOperation::Or, &one, &other)?,
            (Xor, ..) => self.logic.bitwise(guard, BitOperation::Xor, &one, &other)?,
            (Min | Max, ..) => {
                let is_less = self.logic.less(&one, &other)?;
                self.choose(guard, if prim == Min { is_less } else { !is_less }, one, other)?
            }
            _ => return Ok(None),
        };
        self.int(guard, result).map(Some)
    }

    /// `None` where it is cheaper to multiply each value.
    fn multiple(&mut self, guard: Set, number: &Number, factor: i128) -> Run<Option<Symbol>> {
        let is_costly = number.largest_factor().saturating_mul(factor.unsigned_abs()) > CHEAP_FACTOR;
        if is_costly && self.logic.least_values(guard, number, FEW + 1)?.len() <= FEW {
            return Ok(None);
        }
        self.int(guard, number.times(factor)?).map(Some)
    }

    /// The root of 5 is twice the golden ratio, less 1.
    fn root_of_five_squares(&mut self, guard: Set, side: &Number) -> Run<Symbol> {
        let side = self.size(guard, side.clone())?;
        let fits = self.logic.between(&side, 0, LARGEST_SIDE)?;
        if self.logic.numeration() != Numeration::Zeckendorf || !self.logic.is_subset(guard, fits)? {
            return beyond("a multiple of the root of 5 here");
        }
        let is_zero = self.logic.equal(&side, &0.into())?;
        let positive = self.logic.and(guard, !is_zero);
        let root = self.logic.times_golden_ratio(positive, &side.times(2)?)?.minus(&side)?;
        let root = self.choose(guard, is_zero, 0.into(), root)?;
        self.int(guard, root)
    }
}
