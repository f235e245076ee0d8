//! Ints: 128 bits, with Python's rounding, and an error in place of a wrap.

use grundy_model::Rng;

use super::{Machine, Outcome};
use crate::heap::{INT_RANGE, Kind, Value};

/// The quotient rounded toward zero, and what is left. `None` on overflow.
#[inline]
fn divided(a: i128, b: i128) -> Option<(i128, i128)> {
    // The processor divides 64 bits far faster.
    let narrow = i64::try_from(a).ok().zip(i64::try_from(b).ok()).and_then(|(a, b)| a.checked_div(b));
    let quotient = narrow.map(i128::from).or_else(|| a.checked_div(b))?;
    Some((quotient, a - quotient * b))
}

/// Takes factors below a modulus of at most 2^127.
fn product_modulo(a: u128, b: u128, modulus: u128) -> u128 {
    let reduced = |sum: u128| if sum < modulus { sum } else { sum - modulus };
    let by_doubling = |sum, bit: u32| reduced(reduced(2 * sum) + (b >> bit & 1) * a);
    a.checked_mul(b).map_or_else(|| (0..127).rev().fold(0, by_doubling), |product| product % modulus)
}

impl Machine {
    /// An int where 64 bits are plenty, such as a count.
    #[inline]
    pub(super) fn integer(&mut self, value: Value) -> Outcome<i64> {
        let Some(n) = value.int() else {
            let message = format!("the number {} is too large here", self.any_integer(value)?);
            return self.fail(message, "a count or a size must fit in 64 bits");
        };
        Ok(n)
    }

    #[inline]
    pub(super) fn any_integer(&mut self, value: Value) -> Outcome<i128> {
        match value.int128() {
            Some(n) => Ok(n),
            None => {
                let hint = if value.is(Kind::Float) { "use `//` or `int(...)`" } else { "an int is needed here" };
                self.mistyped(value, "'{}' object cannot be interpreted as an integer", hint)
            }
        }
    }

    #[inline]
    pub(super) fn checked(&mut self, result: Option<i128>) -> Outcome {
        match result {
            Some(n) => self.heap.int128(n),
            None => self.overflow(),
        }
    }

    pub(super) fn overflow<T>(&mut self) -> Outcome<T> {
        self.fail("integer overflow: the result does not fit in 128 bits", INT_RANGE)
    }

    pub(super) fn divide(&mut self, a: Value, b: Value) -> Outcome {
        let Some((a, b)) = a.int128().zip(b.int128().filter(|&b| b != 0)) else {
            return self.float_operator(a, b, "//");
        };
        self.checked(divided(a, b).map(|(quotient, rest)| quotient - i128::from(rest != 0 && (a < 0) != (b < 0))))
    }

    pub(super) fn modulo(&mut self, a: Value, b: Value) -> Outcome {
        if a.is(Kind::Str) {
            return self.percent_format(a, b);
        }
        let Some((a, b)) = a.int128().zip(b.int128().filter(|&b| b != 0)) else {
            return self.float_operator(a, b, "%");
        };
        let rest = divided(a, b).map_or(0, |(_, rest)| rest);
        self.heap.int128(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
    }

    pub(super) fn power(&mut self, a: Value, b: Value) -> Outcome {
        let (Some(base), Some(exponent @ 0..)) = (a.int128(), b.int128()) else {
            return self.float_operator(a, b, "**");
        };
        // Past 128 only the parity matters: every base but -1, 0 and 1 has overflowed.
        self.checked(base.checked_pow(exponent.min(128 + exponent % 2) as u32))
    }

    /// The number, and a count of at most 128.
    fn shift(&mut self, a: Value, b: Value, symbol: &str) -> Outcome<(i128, u32)> {
        match a.int128().zip(b.int128()) {
            None => self.bad_operands(a, b, symbol),
            Some((_, ..0)) => self.fail("negative shift count", "shift the other way"),
            Some((n, count)) => Ok((n, count.min(128) as u32)),
        }
    }

    pub(super) fn shift_left(&mut self, a: Value, b: Value) -> Outcome {
        let (n, count) = self.shift(a, b, "<<")?;
        self.checked(if n == 0 { Some(0) } else { n.checked_shl(count).filter(|shifted| shifted >> count == n) })
    }

    pub(super) fn shift_right(&mut self, a: Value, b: Value) -> Outcome {
        let (n, count) = self.shift(a, b, ">>")?;
        self.heap.int128(n >> count.min(127))
    }

    fn unary(&mut self, value: Value, symbol: &str, operation: fn(i128) -> Option<i128>) -> Outcome {
        match value.int128() {
            Some(n) => self.checked(operation(n)),
            None => self.mistyped(value, &format!("bad operand type for {symbol}: '{{}}'"), "an int is needed here"),
        }
    }

    fn signed(
        &mut self,
        value: Value,
        symbol: &str,
        on_int: fn(i128) -> Option<i128>,
        on_float: fn(f64) -> f64,
    ) -> Outcome {
        match value.is(Kind::Float).then(|| value.number()).flatten() {
            Some(x) => self.float(on_float(x)),
            None => self.unary(value, symbol, on_int),
        }
    }

    pub(super) fn negate(&mut self, value: Value) -> Outcome {
        if value.is(Kind::Counter) {
            let empty = self.new_counter()?;
            return self.subtract(empty, value);
        }
        self.signed(value, "unary -", i128::checked_neg, |x| -x)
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
        self.signed(value, "abs()", i128::checked_abs, f64::abs)
    }

    pub(super) fn as_int(&mut self, value: Value) -> Outcome {
        self.any_integer(value).and_then(|n| self.heap.int128(n))
    }

    pub(super) fn as_step(&mut self, value: Value) -> Outcome {
        match self.any_integer(value)? {
            0 => self.fail("the step of a range must not be zero", "use a positive or a negative step"),
            step => self.heap.int128(step),
        }
    }

    /// A range's counter. Its bounds are there for the compiler.
    pub(super) fn between(&mut self, n: Value, _least: Value, _greatest: Value) -> Outcome {
        Ok(n)
    }

    /// Whether a range's counter has yet to reach `stop`.
    pub(super) fn before(&mut self, n: Value, stop: Value, step: Value) -> Outcome {
        let (n, stop) = (n.stored_int128(), stop.stored_int128());
        Ok(Value::bool(if step.stored_int128() > 0 { n < stop } else { n > stop }))
    }

    /// A counter that would overflow has passed every possible stop.
    pub(super) fn advance(&mut self, n: Value, step: Value) -> Outcome {
        self.heap.int128(n.stored_int128().saturating_add(step.stored_int128()))
    }

    pub(super) fn gcd(&mut self, a: Value, b: Value) -> Outcome {
        let (mut a, mut b) = (self.any_integer(a)?.unsigned_abs(), self.any_integer(b)?.unsigned_abs());
        while (a | b) >> 64 != 0 && b != 0 {
            (a, b) = (b, a % b);
        }
        if a != 0 && b != 0 {
            let twos = (a | b).trailing_zeros();
            let (mut odd, mut rest) = (a as u64 >> a.trailing_zeros(), b as u64);
            while rest != 0 {
                rest >>= rest.trailing_zeros();
                (odd, rest) = (odd.min(rest), odd.abs_diff(rest));
            }
            (a, b) = (u128::from(odd) << twos, 0);
        }
        self.checked(i128::try_from(a | b).ok())
    }

    pub(super) fn isqrt(&mut self, n: Value) -> Outcome {
        let whole = self.any_integer(n)?;
        match n.int().map_or_else(|| whole.checked_isqrt(), |n| n.checked_isqrt().map(i128::from)) {
            Some(root) => self.heap.int128(root),
            None => self.fail("isqrt() of a negative number", "test the sign first"),
        }
    }

    pub(super) fn power_modulo(&mut self, base: Value, exponent: Value, modulus: Value) -> Outcome {
        let (base, exponent, signed) =
            (self.any_integer(base)?, self.any_integer(exponent)?, self.any_integer(modulus)?);
        let modulus = signed.unsigned_abs();
        if modulus == 0 {
            return self.fail("the modulus of pow() must not be zero", "test the modulus first");
        }
        let mut base = base.wrapping_rem_euclid(signed).cast_unsigned();
        if exponent < 0 {
            let (mut a, mut b, mut x, mut y) = (base, modulus, 1 % modulus, 0);
            while b != 0 {
                (a, b, x, y) = (b, a % b, y, (x + modulus - product_modulo(a / b % modulus, y, modulus)) % modulus);
            }
            if a != 1 {
                return self.fail("the base has no inverse for this modulus", "they must share no factor");
            }
            base = x;
        }
        let (mut result, mut exponent) = (1 % modulus, exponent.unsigned_abs());
        while exponent > 0 {
            if exponent & 1 == 1 {
                result = product_modulo(result, base, modulus);
            }
            (base, exponent) = (product_modulo(base, base, modulus), exponent >> 1);
        }
        self.heap.int128(result.cast_signed() + if result == 0 { 0 } else { signed.min(0) })
    }

    pub(super) fn bit_count(&mut self, n: Value) -> Outcome {
        self.receiver(n, n.int128().is_some(), "bit_count")?;
        Ok(Value::small(n.stored_int128().unsigned_abs().count_ones().into()))
    }

    pub(super) fn bit_length(&mut self, n: Value) -> Outcome {
        self.receiver(n, n.int128().is_some(), "bit_length")?;
        Ok(Value::small((128 - n.stored_int128().unsigned_abs().leading_zeros()).into()))
    }

    pub(super) fn parse_int(&mut self, value: Value, base: Value) -> Outcome {
        if let (Some(n), Value::ABSENT) = (value.int128(), base) {
            return self.heap.int128(n);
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
            Some(n) => self.checked(n),
            None => {
                let message = format!("invalid literal for int() with base {base}: {}", self.brief(value));
                self.fail(message, "the text must be a whole number")
            }
        }
    }

    /// A random int from `low` to `high`, both included.
    pub(super) fn random(&mut self, low: Value, high: Value) -> Outcome {
        let (low, high) = (self.any_integer(low)?, self.any_integer(high)?);
        if low > high {
            return self.fail("there is nothing to choose from", "the range or the sequence is empty");
        }
        let Some(rng) = &mut self.rng else {
            return self.fail("`moves` must not use `random`", "a position has the same moves every time");
        };
        let n = match (i64::try_from(low), i64::try_from(high)) {
            (Ok(low), Ok(high)) => rng.between(low, high).into(),
            _ => low.wrapping_add_unsigned(wide_choice(rng, high.abs_diff(low))),
        };
        if !rng.choices().is_empty() {
            // The choice and its bound are in lists that double, and a case keeps a copy.
            self.scratch(5 * size_of::<u64>())?;
        }
        self.heap.int128(n)
    }
}

/// A uniform choice from `0..=largest`, as two choices of 64 bits.
fn wide_choice(rng: &mut Rng, largest: u128) -> u128 {
    let [high, low] = [largest >> 64, largest.min(u64::MAX.into())].map(|half| half as u64);
    // A generator that always leans to the largest would never stop drawing.
    let draws = std::iter::repeat_with(|| u128::from(rng.up_to(high)) << 64 | u128::from(rng.up_to(low)));
    draws.take(64).find(|&drawn| drawn <= largest).unwrap_or(largest)
}

/// `None` if the text is no int, and `Some(None)` if it is too large.
fn read_digits(text: &str, mut base: u32) -> Option<Option<i128>> {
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
        |size: u128, digit: char| Some(size.saturating_mul(radix.into()).saturating_add(digit.to_digit(radix)?.into()));
    let size = digits.chars().filter(|&digit| digit != '_').try_fold(0, add_digit)?;
    let n = if text.starts_with('-') { 0_i128.checked_sub_unsigned(size) } else { size.try_into().ok() };
    (base != 0 || size == 0 || !digits.starts_with('0')).then_some(n)
}
