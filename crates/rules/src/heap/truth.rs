//! Which values count as true.

use super::range::IntRange;
use super::value::{Kind, Value};

#[inline]
pub(crate) fn truth(value: Value) -> bool {
    if !value.is_object() {
        return !matches!(value, Value::FALSE | Value::ZERO | Value::NONE);
    }
    match value.kind() {
        Kind::Range => IntRange::of(value).len() > 0,
        Kind::Keys | Kind::Values | Kind::Items => value.item(0).len() > 0,
        // An int in an object is too large to be 0.
        Kind::Function | Kind::Int => true,
        Kind::Float => value.number() != Some(0.0),
        _ => value.len() != 0,
    }
}
