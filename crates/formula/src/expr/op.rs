//! Operations on two numbers.

use super::range::Range;

/// `Div` and `Mod` round down as in Python, and never have a negative divisor. `x / 0` is 0, and `x mod 0` is `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Xor,
    And,
    Or,
    Min,
    Max,
    /// The absolute difference.
    Gap,
    Gcd,
    /// The first multiple of `b` that `a` comes to by steps from x to x - x / b - 1. It is 0 unless both are above 0.
    Descent,
    Equal,
    AtMost,
    Both,
    Either,
}

#[inline]
pub fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Equal steps are taken at once, which leaves about as many as the root of `a`. Gives up on very many.
fn descent(mut a: i64, b: i64) -> Option<i64> {
    for _ in 0..1 << 20 {
        if a <= 0 || b <= 0 || a % b == 0 {
            return Some(if b > 0 { a.max(0) } else { 0 });
        }
        let step = a / b + 1;
        a -= step * (a % b / step).max(1);
    }
    None
}

impl Op {
    pub fn is_truth(self) -> bool {
        matches!(self, Self::Equal | Self::AtMost | Self::Both | Self::Either)
    }

    pub fn is_symmetric(self) -> bool {
        !matches!(self, Self::Sub | Self::Div | Self::Mod | Self::Descent | Self::AtMost)
    }

    #[inline]
    pub fn value(self, a: i64, b: i64) -> Option<i64> {
        Some(match self {
            Self::Add => a.checked_add(b)?,
            Self::Sub => a.checked_sub(b)?,
            Self::Mul => a.checked_mul(b)?,
            Self::Div => a.checked_div_euclid(b).unwrap_or(0),
            Self::Mod => a.checked_rem_euclid(b).unwrap_or(a),
            Self::Xor => a ^ b,
            Self::And | Self::Both => a & b,
            Self::Or | Self::Either => a | b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gap => a.checked_sub(b)?.checked_abs()?,
            Self::Gcd => gcd(a.checked_abs()?, b.checked_abs()?),
            Self::Descent => descent(a, b)?,
            Self::Equal => (a == b).into(),
            Self::AtMost => (a <= b).into(),
        })
    }

    /// Where the result lies. `None` if C++ could not compute it exactly.
    pub fn range(self, a: Range, b: Range) -> Option<Range> {
        let reach = a.magnitude().max(b.magnitude());
        let (low, high) = match self {
            Self::Add => (a.low + b.low, a.high + b.high),
            Self::Sub => (a.low - b.high, a.high - b.low),
            Self::Mul => {
                let most = a.magnitude().checked_mul(b.magnitude())?;
                (if a.low < 0 || b.low < 0 { -most } else { 0 }, most)
            }
            Self::Div | Self::Mod if b.low < 0 => return None,
            Self::Div => (a.low.div_euclid(b.low.max(1)).min(0), a.high.max(0) / b.low.max(1)),
            Self::Mod if b.low == 0 => (a.low.min(0), if a.low < 0 { reach } else { a.high }),
            Self::Mod => (0, if a.low < 0 { b.high - 1 } else { a.high.min(b.high - 1) }),
            Self::Xor | Self::And | Self::Or => {
                let both = a.hull(b).with_all_bits();
                (both.low, both.high)
            }
            Self::Min => (a.low.min(b.low), a.high.min(b.high)),
            Self::Max => (a.low.max(b.low), a.high.max(b.high)),
            Self::Gap => (0, (a.high - b.low).max(b.high - a.low)),
            Self::Gcd | Self::Descent => (0, reach),
            Self::Equal | Self::AtMost | Self::Both | Self::Either => (0, 1),
        };
        let range = Range::checked(low, high)?;
        let needs_narrow = matches!(self, Self::Gap | Self::Gcd | Self::Descent);
        (!needs_narrow || !(a.is_wide() || b.is_wide() || range.is_wide())).then_some(range)
    }
}
