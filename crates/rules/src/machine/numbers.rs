//! Ints: 64 bits, with Python's rounding, and an error in place of a wrap.

use super::{Machine, Outcome};
use crate::heap::{INT_RANGE, Kind, Value};

impl Machine {
    #[inline]
    pub(super) fn integer(&mut self, value: Value) -> Outcome<i64> {
        match value.int() {
            Some(n) => Ok(n),
            None => {
                let hint = if value.is(Kind::Float) { "use `//` or `int(...)`" } else { "an int is needed here" };
                self.mistyped(value, "'{}' object cannot be interpreted as an integer", hint)
            }
        }
    }

    #[inline]
    pub(super) fn checked(&mut self, result: Option<i64>) -> Outcome {
        match result {
            Some(n) => self.heap.int(n),
            None => self.fail("integer overflow: the result does not fit in 64 bits", INT_RANGE),
        }
    }

    fn both_ints(&mut self, a: Value, b: Value, symbol: &str) -> Outcome<(i64, i64)> {
        a.int().zip(b.int()).map_or_else(|| self.bad_operands(a, b, symbol), Ok)
    }

    pub(super) fn divide(&mut self, a: Value, b: Value) -> Outcome {
        let Some((a, b)) = a.int().zip(b.int().filter(|&b| b != 0)) else { return self.float_operator(a, b, "//") };
        self.checked(a.checked_div(b).map(|quotient| quotient - i64::from(a % b != 0 && (a < 0) != (b < 0))))
    }

    pub(super) fn modulo(&mut self, a: Value, b: Value) -> Outcome {
        if a.is(Kind::Str) {
            return self.percent_format(a, b);
        }
        let Some((a, b)) = a.int().zip(b.int().filter(|&b| b != 0)) else { return self.float_operator(a, b, "%") };
        let rest = a.wrapping_rem(b);
        self.heap.int(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
    }

    pub(super) fn power(&mut self, a: Value, b: Value) -> Outcome {
        let (Some(base), Some(exponent @ 0..)) = (a.int(), b.int()) else { return self.float_operator(a, b, "**") };
        // Past 64 only the parity matters: every base but -1, 0 and 1 has overflowed.
        self.checked(base.checked_pow(exponent.min(64 + exponent % 2) as u32))
    }

    fn shift(&mut self, a: Value, b: Value, symbol: &str) -> Outcome<(i64, i64)> {
        match self.both_ints(a, b, symbol)? {
            (_, ..0) => self.fail("negative shift count", "shift the other way"),
            pair => Ok(pair),
        }
    }

    pub(super) fn shift_left(&mut self, a: Value, b: Value) -> Outcome {
        let (n, count) = self.shift(a, b, "<<")?;
        self.checked(i64::try_from(i128::from(n) << count.min(64)).ok())
    }

    pub(super) fn shift_right(&mut self, a: Value, b: Value) -> Outcome {
        let (n, count) = self.shift(a, b, ">>")?;
        self.heap.int(n >> count.min(63))
    }

    fn unary(&mut self, value: Value, symbol: &str, operation: fn(i64) -> Option<i64>) -> Outcome {
        match value.int() {
            Some(n) => self.checked(operation(n)),
            None => self.mistyped(value, &format!("bad operand type for {symbol}: '{{}}'"), "an int is needed here"),
        }
    }

    fn signed(
        &mut self,
        value: Value,
        symbol: &str,
        on_int: fn(i64) -> Option<i64>,
        on_float: fn(f64) -> f64,
    ) -> Outcome {
        match value.number().filter(|_| value.is(Kind::Float)) {
            Some(x) => self.float(on_float(x)),
            None => self.unary(value, symbol, on_int),
        }
    }

    pub(super) fn negate(&mut self, value: Value) -> Outcome {
        if value.is(Kind::Counter) {
            let empty = self.new_counter()?;
            return self.subtract(empty, value);
        }
        self.signed(value, "unary -", i64::checked_neg, |x| -x)
    }

    pub(super) fn positive(&mut self, value: Value) -> Outcome {
        if value.is(Kind::Counter) {
            let empty = self.new_counter()?;
            return self.add(value, empty);
        }
        self.signed(value, "unary +", Some, |x| x)
    }

    pub(super) fn invert(&mut self, value: Value) -> Outcome {
        self.unary(value, "unary ~", |n| Some(!n))
    }

    pub(super) fn absolute(&mut self, value: Value) -> Outcome {
        self.signed(value, "abs()", i64::checked_abs, f64::abs)
    }

    pub(super) fn as_int(&mut self, value: Value) -> Outcome {
        let n = self.integer(value)?;
        self.heap.int(n)
    }

    pub(super) fn as_step(&mut self, value: Value) -> Outcome {
        match self.integer(value)? {
            0 => self.fail("the step of a range must not be zero", "use a positive or a negative step"),
            step => self.heap.int(step),
        }
    }

    /// A range's counter. Its bounds are there for the compiler.
    pub(super) fn between(&mut self, n: Value, _least: Value, _greatest: Value) -> Outcome {
        Ok(n)
    }

    /// Whether a range's counter has yet to reach `stop`.
    pub(super) fn before(&mut self, n: Value, stop: Value, step: Value) -> Outcome {
        let (n, stop) = (n.stored_int(), stop.stored_int());
        Ok(Value::bool(if step.stored_int() > 0 { n < stop } else { n > stop }))
    }

    /// A counter that would overflow has passed every possible stop.
    pub(super) fn advance(&mut self, n: Value, step: Value) -> Outcome {
        self.heap.int(n.stored_int().saturating_add(step.stored_int()))
    }

    pub(super) fn gcd(&mut self, a: Value, b: Value) -> Outcome {
        let (mut a, mut b) = (self.integer(a)?.unsigned_abs(), self.integer(b)?.unsigned_abs());
        if a != 0 && b != 0 {
            let twos = (a | b).trailing_zeros();
            a >>= a.trailing_zeros();
            while b != 0 {
                b >>= b.trailing_zeros();
                (a, b) = (a.min(b), a.abs_diff(b));
            }
            a <<= twos;
        }
        self.checked(i64::try_from(a | b).ok())
    }

    pub(super) fn isqrt(&mut self, n: Value) -> Outcome {
        match self.integer(n)?.checked_isqrt() {
            Some(root) => Ok(Value::small(root)),
            None => self.fail("isqrt() of a negative number", "test the sign first"),
        }
    }

    pub(super) fn power_modulo(&mut self, base: Value, exponent: Value, modulus: Value) -> Outcome {
        let (base, exponent, signed) = (self.integer(base)?, self.integer(exponent)?, self.integer(modulus)?);
        let modulus = i128::from(signed).abs();
        if modulus == 0 {
            return self.fail("the modulus of pow() must not be zero", "test the modulus first");
        }
        let mut base = i128::from(base).rem_euclid(modulus);
        if exponent < 0 {
            let (mut a, mut b, mut x, mut y) = (base, modulus, 1, 0);
            while b != 0 {
                (a, b, x, y) = (b, a % b, y, x - a / b * y);
            }
            if a != 1 {
                return self.fail("the base has no inverse for this modulus", "they must share no factor");
            }
            base = x.rem_euclid(modulus);
        }
        let (mut result, mut exponent) = (1 % modulus, exponent.unsigned_abs());
        while exponent > 0 {
            if exponent & 1 == 1 {
                result = result * base % modulus;
            }
            (base, exponent) = (base * base % modulus, exponent >> 1);
        }
        self.heap.int((if signed < 0 && result != 0 { result - modulus } else { result }) as i64)
    }

    pub(super) fn bit_count(&mut self, n: Value) -> Outcome {
        self.receiver(n, n.int().is_some(), "bit_count")?;
        Ok(Value::small(n.stored_int().unsigned_abs().count_ones().into()))
    }

    pub(super) fn bit_length(&mut self, n: Value) -> Outcome {
        self.receiver(n, n.int().is_some(), "bit_length")?;
        Ok(Value::small((64 - n.stored_int().unsigned_abs().leading_zeros()).into()))
    }

    pub(super) fn parse_int(&mut self, value: Value, base: Value) -> Outcome {
        if let (Some(n), Value::ABSENT) = (value.int(), base) {
            return self.heap.int(n);
        }
        if let (Some(x), Value::ABSENT) = (value.number(), base) {
            return self.int_of(x.trunc());
        }
        if !value.is(Kind::Str) {
            let hint = "it takes a number, or a string and perhaps a base";
            return self.mistyped(value, "int() cannot convert '{}'", hint);
        }
        let base = match if base == Value::ABSENT { 10 } else { self.integer(base)? } {
            base @ (0 | 2..=36) => base as u32,
            _ => return self.fail("the base of int() must be 0, or from 2 to 36", "leave it out for decimal"),
        };
        match read_digits(value.string().trim_matches(super::strings::is_space), base) {
            Some(n) => self.checked(i64::try_from(n).ok()),
            None => {
                let message = format!("invalid literal for int() with base {base}: {}", self.brief(value));
                self.fail(message, "the text must be a whole number")
            }
        }
    }

    /// A random int from `low` to `high`, both included.
    pub(super) fn random(&mut self, low: Value, high: Value) -> Outcome {
        let (low, high) = (self.integer(low)?, self.integer(high)?);
        if low > high {
            return self.fail("there is nothing to choose from", "the range or the sequence is empty");
        }
        let Some(rng) = &mut self.rng else {
            return self.fail("`moves` must not use `random`", "a position has the same moves every time");
        };
        let n = rng.between(low, high);
        if !rng.choices().is_empty() {
            // The choice and its bound are in lists that double, and a case keeps a copy.
            self.scratch(5 * size_of::<u64>())?;
        }
        self.heap.int(n)
    }
}

/// A number too large for an `i64` stays too large.
fn read_digits(text: &str, mut base: u32) -> Option<i128> {
    let mut digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    for (prefix, implied) in [("0b", 2), ("0o", 8), ("0x", 16)] {
        if (base == 0 || base == implied) && digits.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(prefix)) {
            (digits, base) = (digits[2..].strip_prefix('_').unwrap_or(&digits[2..]), implied);
            break;
        }
    }
    if digits.split('_').any(str::is_empty) {
        return None;
    }
    let radix = if base == 0 { 10 } else { base };
    let add_digit =
        |n: i128, digit: char| Some((n * i128::from(radix) + i128::from(digit.to_digit(radix)?)).min(1 << 64));
    let n = digits.chars().filter(|&digit| digit != '_').try_fold(0, add_digit)?;
    (base != 0 || n == 0 || !digits.starts_with('0')).then_some(if text.starts_with('-') { -n } else { n })
}
