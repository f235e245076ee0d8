//! The functions of `math` that work on floats.

use super::libm::{acosh, asinh, atanh, erf, erfc, exp, ldexp, log, log2, nextafter, pow, remainder};
use super::{Machine, Outcome};
use crate::heap::{Text, Value};

/// The power of two that leaves a number from 1/2 up to 1, or 0 if there is none.
fn exponent(x: f64) -> i32 {
    match x {
        _ if x.is_normal() => (x.abs().to_bits() >> 52) as i32 - 1022,
        _ if x.is_subnormal() => exponent(ldexp(x, 64)) - 64,
        _ => 0,
    }
}

/// A rounded sum, and exactly what the rounding lost.
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let (large, small) = if a.abs() < b.abs() { (b, a) } else { (a, b) };
    (large + small, small - (large + small - large))
}

/// Keeps the sum as floats that do not overlap (Shewchuk, 1997), and rounds it once.
fn exact_sum(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut pieces: Vec<f64> = Vec::new();
    for mut carried in numbers {
        pieces.retain_mut(|piece| {
            (carried, *piece) = two_sum(carried, *piece);
            *piece != 0.0
        });
        if !carried.is_finite() {
            return carried;
        }
        pieces.extend((carried != 0.0).then_some(carried));
    }
    let (mut sum, mut lost) = (0.0, 0.0);
    while let Some(piece) = pieces.pop_if(|_| lost == 0.0) {
        (sum, lost) = two_sum(sum, piece);
    }
    // Smaller pieces on the same side break a tie.
    let is_past_a_tie = pieces.last().is_some_and(|next| next.signum() == lost.signum());
    if is_past_a_tie && sum + 2.0 * lost - sum == 2.0 * lost { sum + 2.0 * lost } else { sum }
}

/// The root of the exact sum of squares, corrected by one step of Newton's method.
fn length(sides: &[f64]) -> f64 {
    let longest = sides.iter().fold(0.0, |longest, side| side.abs().max(longest));
    if longest.is_infinite() {
        return longest;
    }
    let scale = exponent(longest);
    let square = |x: f64| [x * x, x.mul_add(x, -(x * x))];
    let squares = || sides.iter().flat_map(|&side| square(ldexp(side, -scale)));
    let root = exact_sum(squares()).sqrt();
    let left_over = exact_sum(squares().chain(square(root).map(|piece| -piece)));
    if root == 0.0 { 0.0 } else { ldexp(root + left_over / (2.0 * root), scale) }
}

impl Machine {
    /// It is an error to make `nan` of numbers, or an infinity of finite ones.
    fn math_result(&mut self, result: f64, arguments: &[f64]) -> Outcome {
        let is_error = result.is_nan() && !arguments.iter().any(|x| x.is_nan())
            || result.is_infinite() && arguments.iter().all(|x| x.is_finite());
        match is_error {
            true => self.fail("math domain or range error", "the function has no finite value here; test its argument"),
            false => self.float(result),
        }
    }

    /// A function of one argument ignores `y`.
    pub(super) fn math(&mut self, name: Value, x: Value, y: Value) -> Outcome {
        let (x, y) = (self.number(x)?, self.number(y)?);
        let Text::Narrow(name) = name.text() else { unreachable!("the prelude names it") };
        let result = match name {
            b"acos" => x.acos(),
            b"acosh" => acosh(x),
            b"asin" => x.asin(),
            b"asinh" => asinh(x),
            b"atan" => x.atan(),
            b"atan2" => x.atan2(y),
            b"atanh" => atanh(x),
            b"cbrt" => x.cbrt(),
            b"copysign" => x.copysign(y),
            b"cos" => x.cos(),
            b"cosh" => x.cosh(),
            b"erf" => erf(x),
            b"erfc" => erfc(x),
            b"exp" => exp(x),
            b"exp2" => x.exp2(),
            b"expm1" => x.exp_m1(),
            b"exponent" => exponent(x).into(),
            b"fabs" => x.abs(),
            b"fmod" => x % y,
            b"ldexp" => ldexp(x, y as i32),
            b"log" => log(x),
            b"log10" => x.log10(),
            b"log1p" => x.ln_1p(),
            b"log2" => log2(x),
            b"nextafter" => nextafter(x, y),
            b"pow" => pow(x, y),
            b"remainder" => remainder(x, y),
            b"sin" => x.sin(),
            b"sinh" => x.sinh(),
            b"sqrt" => x.sqrt(),
            b"tan" => x.tan(),
            b"tanh" => x.tanh(),
            b"trunc" => x.trunc(),
            _ => unreachable!("the prelude names it"),
        };
        self.math_result(result, &[x, y])
    }

    fn numbers(&mut self, tuple: Value) -> Outcome<Vec<f64>> {
        self.afford(tuple.len() * size_of::<f64>())?;
        tuple.iter().map(|item| self.number(item)).collect()
    }

    pub(super) fn hypot(&mut self, sides: Value) -> Outcome {
        self.numbers(sides).and_then(|sides| self.float(length(&sides)))
    }

    pub(super) fn sum_exactly(&mut self, items: Value) -> Outcome {
        let numbers = self.numbers(items)?;
        let unbounded = numbers.iter().copied().filter(|x| !x.is_finite()).reduce(|a, b| a + b);
        self.math_result(unbounded.unwrap_or_else(|| exact_sum(numbers.iter().copied())), &numbers)
    }
}
