//! Functions of one number. Each has a namesake in `emit/library.py` and `emit/library.hpp`.

use super::range::Range;

/// All give 0 for a negative number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Helper {
    BitLength,
    BitCount,
    TrailingZeros,
    LowestBit,
    OddPart,
    IsPowerOfTwo,
    DigitSum,
    SquareRoot,
    IsSquare,
    /// The largest k with k(k + 1)/2 at most n.
    TriangularRoot,
    IsTriangular,
    IsPrime,
    /// With multiplicity.
    PrimeFactors,
    DistinctPrimeFactors,
    /// The smallest term of the Zeckendorf representation.
    SmallestFibonacci,
    /// n(`add` + √`root`)/2, rounded down; `root` is at most 100.
    Beatty {
        add: i64,
        root: i64,
    },
}

impl Helper {
    pub const GOLDEN: Self = Self::Beatty { add: 1, root: 5 };

    pub const PLAIN: [Self; 16] = [
        Self::BitLength,
        Self::BitCount,
        Self::TrailingZeros,
        Self::LowestBit,
        Self::IsPowerOfTwo,
        Self::IsPrime,
        Self::PrimeFactors,
        Self::DistinctPrimeFactors,
        Self::OddPart,
        Self::SmallestFibonacci,
        Self::GOLDEN,
        Self::SquareRoot,
        Self::IsSquare,
        Self::TriangularRoot,
        Self::IsTriangular,
        Self::DigitSum,
    ];

    pub fn is_truth(self) -> bool {
        matches!(self, Self::IsPowerOfTwo | Self::IsSquare | Self::IsTriangular | Self::IsPrime)
    }

    /// Whether it takes only a few instructions.
    pub fn is_quick(self) -> bool {
        use Helper::{BitCount, BitLength, IsPowerOfTwo, LowestBit, OddPart, TrailingZeros};
        matches!(self, BitLength | BitCount | TrailingZeros | LowestBit | OddPart | IsPowerOfTwo)
    }

    /// Below this its value is 0 only by convention.
    pub(crate) fn first_defined(self) -> i64 {
        use Helper::{DistinctPrimeFactors, LowestBit, OddPart, PrimeFactors, SmallestFibonacci, TrailingZeros};
        matches!(self, TrailingZeros | LowestBit | OddPart | PrimeFactors | DistinctPrimeFactors | SmallestFibonacci)
            .into()
    }

    /// Its name in the code, and its wording, in which `@` is the argument.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::BitLength => ("bit_length", "the number of binary digits of @"),
            Self::BitCount => ("bit_count", "the number of 1 bits of @"),
            Self::TrailingZeros => ("trailing_zeros", "the number of trailing 0 bits of @"),
            Self::LowestBit => ("lowest_bit", "the largest power of 2 that divides @"),
            Self::OddPart => ("odd_part", "the largest odd divisor of @"),
            Self::IsPowerOfTwo => ("is_power_of_two", "a power of 2"),
            Self::DigitSum => ("digit_sum", "the sum of the digits of @"),
            Self::SquareRoot => ("square_root", "floor(sqrt(@))"),
            Self::IsSquare => ("is_square", "a square"),
            Self::TriangularRoot => ("triangular_root", "the largest k with k(k + 1)/2 at most @"),
            Self::IsTriangular => ("is_triangular", "a triangular number"),
            Self::IsPrime => ("is_prime", "prime"),
            Self::PrimeFactors => ("prime_factors", "the number of prime factors (with repeats) of @"),
            Self::DistinctPrimeFactors => ("distinct_prime_factors", "the number of different prime factors of @"),
            Self::SmallestFibonacci => ("smallest_fibonacci", "the smallest Zeckendorf (Fibonacci) term of @"),
            Self::Beatty { .. } => ("beatty", "floor(@ * #)"),
        }
    }

    #[inline]
    pub fn value(self, n: i64) -> Option<i64> {
        if n <= 0 {
            return Some((n == 0 && matches!(self, Self::IsSquare | Self::IsTriangular)).into());
        }
        let triangular_root = || ((8 * i128::from(n) + 1).isqrt() - 1) / 2;
        Some(match self {
            Self::BitLength => (n.ilog2() + 1).into(),
            Self::BitCount => n.count_ones().into(),
            Self::TrailingZeros => n.trailing_zeros().into(),
            Self::LowestBit => n & -n,
            Self::OddPart => n >> n.trailing_zeros(),
            Self::IsPowerOfTwo => (n & (n - 1) == 0).into(),
            Self::DigitSum => {
                std::iter::successors(Some(n), |&rest| (rest > 9).then_some(rest / 10)).map(|rest| rest % 10).sum()
            }
            Self::SquareRoot => n.isqrt(),
            Self::IsSquare => (n.isqrt().pow(2) == n).into(),
            Self::TriangularRoot => triangular_root() as i64,
            Self::IsTriangular => (triangular_root() * (triangular_root() + 1) / 2 == n.into()).into(),
            Self::IsPrime => is_prime(n.unsigned_abs()).into(),
            Self::PrimeFactors => count_prime_factors(n.unsigned_abs(), true),
            Self::DistinctPrimeFactors => count_prime_factors(n.unsigned_abs(), false),
            Self::SmallestFibonacci => smallest_fibonacci(n.unsigned_abs()).cast_signed(),
            Self::Beatty { add, root } => {
                let n = i128::from(n);
                i64::try_from((i128::from(add) * n + (n * n).checked_mul(root.into())?.isqrt()).div_euclid(2)).ok()?
            }
        })
    }

    /// `None` if C++ could not compute it exactly.
    pub fn range(self, argument: Range) -> Option<Range> {
        let n = argument.narrow()?.high.max(1);
        let high = match self {
            _ if self.is_truth() => 1,
            Self::LowestBit | Self::OddPart | Self::SmallestFibonacci => n,
            Self::SquareRoot | Self::TriangularRoot => (2 * n).isqrt(),
            Self::DigitSum => 9 * 19,
            Self::Beatty { add, root } => (n * n).checked_mul(root.into())?.isqrt() / 2 + i128::from(add) * n / 2 + 2,
            _ => 64,
        };
        Range { low: 0, high }.narrow()
    }
}

/// Miller-Rabin with the primes up to 37 as bases is exact in 64 bits.
fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if let Some(&base) = BASES.iter().find(|&&base| n.is_multiple_of(base)) {
        return n == base;
    }
    if n < 1 << 20 {
        return n > 1 && (41..=(n as u32).isqrt()).step_by(2).all(|divisor| !(n as u32).is_multiple_of(divisor));
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    BASES.iter().all(|&base| {
        let step = |power, bit: u32| times(times(power, power), if odd >> bit & 1 == 1 { base } else { 1 });
        let power = (0..=odd.ilog2()).rev().fold(1, step);
        let mut squares = std::iter::successors(Some(power), |&power| Some(times(power, power))).take(twos as usize);
        power == 1 || squares.any(|square| square == n - 1)
    })
}

/// Trial division up to the cube root leaves 1, a prime, or a product of two.
fn count_prime_factors(mut n: u64, with_repeats: bool) -> i64 {
    let (mut count, mut divisor) = (0, 2);
    while divisor * divisor * divisor <= n {
        let mut repeats = 0;
        while n.is_multiple_of(divisor) {
            (n, repeats) = (n / divisor, repeats + 1);
        }
        count += if with_repeats { repeats } else { repeats.min(1) };
        divisor += 1 + divisor % 2;
    }
    match n {
        1 => count,
        _ if is_prime(n) || !with_repeats && n.isqrt().pow(2) == n => count + 1,
        _ => count + 2,
    }
}

fn smallest_fibonacci(mut n: u64) -> u64 {
    let (mut term, mut next) = (1, 2);
    while next <= n {
        (term, next) = (next, term + next);
    }
    while term != n {
        if term < n {
            n -= term;
        }
        (term, next) = (next - term, term);
    }
    n
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prime_counts_agree_with_plain_factoring() {
        for n in (1..3000).chain((1 << 20)..(1 << 20) + 300) {
            let (mut rest, mut factors) = (n, Vec::new());
            for divisor in (2..).take_while(|divisor| divisor * divisor <= n) {
                while rest % divisor == 0 {
                    rest /= divisor;
                    factors.push(divisor);
                }
            }
            factors.extend((rest > 1).then_some(rest));
            assert_eq!(Helper::PrimeFactors.value(n), Some(factors.len() as i64), "{n}");
            assert_eq!(Helper::IsPrime.value(n), Some((factors.len() == 1).into()), "{n}");
            factors.dedup();
            assert_eq!(Helper::DistinctPrimeFactors.value(n), Some(factors.len() as i64), "{n}");
        }
    }

    #[test]
    fn the_golden_ratio_is_exact_where_floats_are_not() {
        // Consecutive Fibonacci numbers: their ratio is within 10^-34 of the golden one, on alternate sides.
        let [a, b, c] = [259_695_496_911_122_585, 420_196_140_727_489_673, 679_891_637_638_612_258];
        assert_eq!((Helper::GOLDEN.value(a), Helper::GOLDEN.value(b)), (Some(b), Some(c - 1)));
        assert_eq!(Helper::SmallestFibonacci.value(c + a), Some(a));
        assert_eq!([1, 2, 4, 7, 100].map(smallest_fibonacci), [1, 2, 1, 2, 3]);
    }
}
