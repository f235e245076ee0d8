//! Floats: arithmetic, order and rounding, with CPython's results.
//!
//! Only a file that shows a source of floats may hold one. In any other, the compiler knows that `n + 1` is an int.

use std::cmp::Ordering;

use super::{Machine, Outcome};
use crate::heap::{Kind, Value};

/// The least float above every int.
const PAST_INTS: f64 = i128::MAX as f64;

/// The int that a float equals, if there is one.
fn whole(x: f64) -> Option<i128> {
    (x.fract() == 0.0 && (-PAST_INTS..PAST_INTS).contains(&x)).then_some(x as i128)
}

pub(super) fn equal_int(value: Value) -> Option<i128> {
    value.int128().or_else(|| whole(value.number()?))
}

/// Exact, even for an int that no float equals. The outer `None` says that one of them is no number.
pub(super) fn number_order(a: Value, b: Value) -> Option<Option<Ordering>> {
    let exactly = |value: Value| equal_int(value).map_or((true, 0), |n| (false, n));
    Some(a.number()?.partial_cmp(&b.number()?).map(|order| order.then_with(|| exactly(a).cmp(&exactly(b)))))
}

/// The float nearest to the true quotient. `b` is not 0.
fn quotient(a: i128, b: i128) -> f64 {
    let (top, bottom) = (a.unsigned_abs(), b.unsigned_abs());
    if top == 0 || (top | bottom) >> f64::MANTISSA_DIGITS == 0 {
        return a as f64 / b as f64;
    }
    // Long division to 64 bits or more, of which the last says whether anything is left over.
    let (mut digits, mut rest, mut unit) = (top / bottom, top % bottom, 1.0);
    while digits >> 64 == 0 {
        let goes = 2 * rest >= bottom;
        (digits, rest, unit) = (2 * digits + u128::from(goes), 2 * rest - u128::from(goes) * bottom, unit / 2.0);
    }
    let size = (digits | u128::from(rest != 0)) as f64 * unit;
    if (a < 0) == (b < 0) { size } else { -size }
}

/// The quotient, rounded down, and a remainder with the sign of `b`.
fn floor_division(a: f64, b: f64) -> (f64, f64) {
    let rest = a % b;
    let is_past = rest != 0.0 && (rest < 0.0) != (b < 0.0);
    let near = (a - rest) / b - f64::from(is_past);
    let quotient =
        if near == 0.0 { 0_f64.copysign(a / b) } else { near.floor() + f64::from(near - near.floor() > 0.5) };
    (quotient, if is_past { rest + b } else { rest.copysign(b) })
}

/// Rounds the exact decimal value, with ties to even.
fn rounded(x: f64, places: i64) -> f64 {
    let parsed = |text: String| text.parse().expect("it was printed as a float");
    match usize::try_from(places) {
        _ if !x.is_finite() || places > 340 => x,
        Ok(places) => parsed(format!("{x:.places$}")),
        Err(_) => match (format!("{:.0}", x.abs().trunc()).len() as i64).saturating_add(places) {
            kept @ 1.. => parsed(format!("{x:.*e}", kept as usize - 1)),
            0 if x.abs() > parsed(format!("5e{}", -1 - places)) => parsed(format!("1e{}", -places)).copysign(x),
            _ => 0_f64.copysign(x),
        },
    }
}

fn read_float(text: &str) -> Option<f64> {
    let is_digit = |at: Option<char>| at.is_some_and(|c| c.is_ascii_digit());
    let joins = |(at, _)| is_digit(text[..at].chars().next_back()) && is_digit(text[at + 1..].chars().next());
    text.match_indices('_').all(joins).then(|| text.replace('_', "").parse().ok())?
}

impl Machine {
    pub(super) fn float(&mut self, x: f64) -> Outcome {
        if !self.has_floats {
            let hint = "write a float in the file, as in `2.0 ** n`";
            return self.fail("this would be a float, in a file that shows none", hint);
        }
        self.heap.float(x)
    }

    pub(super) fn number(&mut self, value: Value) -> Outcome<f64> {
        value.number().map_or_else(|| self.mistyped(value, "a number is needed here, not '{}'", "use `float(...)`"), Ok)
    }

    /// An operator whose operands are not both ints.
    #[cold]
    pub(super) fn float_operator(&mut self, left: Value, right: Value, symbol: &str) -> Outcome {
        let Some((a, b)) = left.number().zip(right.number()) else { return self.bad_operands(left, right, symbol) };
        let result = match symbol {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "**" => return self.float_power(a, b),
            _ if b == 0.0 => return self.fail("division by zero", "test the divisor first"),
            "/" => left.int128().zip(right.int128()).map_or(a / b, |(a, b)| quotient(a, b)),
            "//" => floor_division(a, b).0,
            _ => floor_division(a, b).1,
        };
        self.float(result)
    }

    pub(super) fn true_divide(&mut self, a: Value, b: Value) -> Outcome {
        self.float_operator(a, b, "/")
    }

    fn float_power(&mut self, base: f64, exponent: f64) -> Outcome {
        match super::libm::pow(base, exponent) {
            power if power.is_finite() || !base.is_finite() || !exponent.is_finite() => self.float(power),
            _ if base == 0.0 => self.fail("zero cannot be raised to a negative power", "test the base first"),
            power if power.is_nan() => self.fail("this power is a complex number, not a float", "test the sign first"),
            _ => self.fail("overflow: the power is too large for a float", "compare logarithms instead"),
        }
    }

    pub(super) fn parse_float(&mut self, value: Value) -> Outcome {
        if !value.is(Kind::Str) {
            return self.number(value).and_then(|x| self.float(x));
        }
        match read_float(self.display(value)?.trim_matches(char::is_whitespace)) {
            Some(x) => self.float(x),
            None => {
                let message = format!("could not convert string to float: {}", self.brief(value));
                self.fail(message, "the text must be a number, such as `2.5` or `inf`")
            }
        }
    }

    /// A float that has no fraction, as an int.
    pub(super) fn int_of(&mut self, x: f64) -> Outcome {
        match x.is_finite() {
            true => self.checked(whole(x)),
            false => self.fail(format!("cannot convert {x} to an int"), "test it with `math.isfinite` first"),
        }
    }

    /// `floor`, `ceil` or `trunc`.
    pub(super) fn make_whole(&mut self, value: Value, method: Value) -> Outcome {
        if let Some(n) = value.int128() {
            return self.heap.int128(n);
        }
        let x = self.number(value)?;
        self.int_of(match method.text().get(0) {
            'f' => x.floor(),
            'c' => x.ceil(),
            _ => x.trunc(),
        })
    }

    pub(super) fn round(&mut self, value: Value, places: Value) -> Outcome {
        let x = self.number(value)?;
        match (value.int128(), (places != Value::NONE).then(|| self.integer(places)).transpose()?) {
            (Some(n), None | Some(0..)) => self.heap.int128(n),
            (Some(_), Some(..-38)) => Ok(Value::ZERO),
            (Some(n), Some(places)) => {
                let unit = 10_i128.pow(places.unsigned_abs() as u32);
                let (units, rest) = (n.div_euclid(unit), n.rem_euclid(unit));
                self.checked((units + i128::from(rest + (units & 1) > unit - rest)).checked_mul(unit))
            }
            (None, None) => self.int_of(x.round_ties_even()),
            (None, Some(places)) => match rounded(x, places) {
                near if near.is_finite() == x.is_finite() => self.float(near),
                _ => self.fail("overflow: the rounded value is too large for a float", "round to more places"),
            },
        }
    }

    /// The int that a number stands for in a position or in points.
    pub(super) fn whole_number<T: TryFrom<i128>>(&mut self, value: Value, what: &str) -> Outcome<T> {
        let Some(whole) = equal_int(value).and_then(|n| n.try_into().ok()) else {
            let message =
                format!("{what} must be a whole number of {} bits, not {}", 8 * size_of::<T>(), self.brief(value));
            return self.fail(
                message,
                if value.is(Kind::Float) { "use `//`, `int(...)` or `round(...)`" } else { "use smaller numbers" },
            );
        };
        Ok(whole)
    }

    /// The position with an int for each float. It is not copied if it has none.
    #[inline(never)]
    pub(super) fn without_floats(&mut self, position: Value) -> Outcome {
        let kind = position.kind();
        if kind == Kind::Float {
            return self.whole_number(position, "a number in a position").and_then(|n| self.heap.int128(n));
        }
        if !(kind <= Kind::Split || kind.is_set()) || position.kept_hash().is_some() || position.is_bit_set() {
            return Ok(position);
        }
        if !kind.is_set() && !position.iter().any(Value::is_object) {
            return Ok(position);
        }
        // What keeps its hash holds no float. Hashing meets each shared part once, as the walk below would not.
        if self.hash_word::<true>(position).map(|_| position.kept_hash().is_some())? {
            return Ok(position);
        }
        let old: Vec<_> =
            if kind.is_set() { position.entries().map(|it| it.key).collect() } else { position.iter().collect() };
        let new =
            self.nested(|machine| old.iter().map(|&item| machine.without_floats(item)).collect::<Outcome<Vec<_>>>())?;
        match kind.is_set() {
            _ if new == old => Ok(position),
            true => {
                self.heap.array(Kind::Tuple, &new).and_then(|all| self.make_set(all)).and_then(|set| self.seal_set(set))
            }
            false => self.heap.array(Kind::Tuple, &new),
        }
    }
}
