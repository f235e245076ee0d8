//! Works out an operation on constants while compiling, as in `ROWS - 1` or `MASKS[2]`.

use super::Prim::{self, *};
use crate::heap::{Kind, Value};

/// The items of a constant tuple or list, which can no longer change.
pub(super) fn items_of(array: Value) -> Option<impl Iterator<Item = Value>> {
    ((array.is(Kind::Tuple) || array.is(Kind::List)) && array.is_permanent()).then(|| array.iter())
}

/// `None` leaves it to the run, which is always right, and does so for every error.
pub(super) fn fold(prim: Prim, operands: &[Value]) -> Option<Value> {
    if let Some(&array) = operands.first().filter(|&&first| items_of(first).is_some()) {
        return match (prim, operands) {
            (Len, _) => Some(Value::size(array.len())),
            (Index | Field, [_, index]) => array.get(usize::try_from(index.int()?).ok()?),
            (Unpack, [_, count]) => (*count == Value::size(array.len())).then_some(array),
            _ => None,
        };
    }
    if !operands.iter().all(|operand| operand.is_small()) {
        return None;
    }
    let (a, b) = (operands.first()?.int()?, operands.last()?.int()?);
    Value::try_small(match prim {
        Eq => return Some(Value::bool(a == b)),
        Lt => return Some(Value::bool(a < b)),
        Le => return Some(Value::bool(a <= b)),
        Gt => return Some(Value::bool(a > b)),
        Ge => return Some(Value::bool(a >= b)),
        Add | AddInPlace => a + b,
        Sub | SubInPlace => a - b,
        Mul | MulInPlace => a.checked_mul(b)?,
        Div if b > 0 => a.div_euclid(b),
        Mod if b > 0 => a.rem_euclid(b),
        Shl if (0..63).contains(&b) => a.checked_mul(1 << b)?,
        Shr if (0..63).contains(&b) => a >> b,
        And | AndInPlace => a & b,
        Or | OrInPlace => a | b,
        Xor | XorInPlace => a ^ b,
        Min => a.min(b),
        Max => a.max(b),
        Neg => -a,
        Invert => !a,
        Abs => a.abs(),
        _ => return None,
    })
}
