//! Fractions whose denominator is a power of two.

use std::fmt;
use std::ops::Neg;

use grundy_text::{Error, Result};
use serde::{Serialize, Serializer};
use ts_rs::TS;

const FRACTION_BITS: u32 = 62;
const ONE: i128 = 1 << FRACTION_BITS;
/// No number of units reaches this, so that twice the sum of two still fits.
pub(crate) const BEYOND: i128 = 1 << 125;

/// A number below 2^63 in size, whose denominator is a power of two up to 2^62. It prints as `-3/4`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct Dyadic(pub(crate) i128);

pub(crate) fn too_fine() -> Error {
    Error::limit(format!("a denominator would be above 2^{FRACTION_BITS}"))
}

impl Dyadic {
    pub const ZERO: Self = Self(0);

    pub(crate) fn of_units(units: i128) -> Result<Self> {
        if units.abs() < BEYOND { Ok(Self(units)) } else { Err(Error::limit("a number would be 2^63 or more in size")) }
    }

    /// `numerator / 2^halvings`.
    pub(crate) fn new(numerator: i128, halvings: u32) -> Result<Self> {
        let common = numerator.trailing_zeros().min(halvings);
        let shift = FRACTION_BITS.checked_sub(halvings - common).ok_or_else(too_fine)?;
        Self::of_units(
            (numerator >> common.min(127)).checked_mul(1 << shift).map_or(BEYOND, |units| units.max(-BEYOND)),
        )
    }

    /// In lowest terms.
    pub fn numerator(self) -> i128 {
        self.0 / (ONE / i128::from(self.denominator()))
    }

    pub fn denominator(self) -> u64 {
        1 << FRACTION_BITS.saturating_sub(self.0.trailing_zeros())
    }

    /// How far it lies above the other, as the nearest float.
    pub fn above(self, other: Self) -> f64 {
        (self.0 - other.0) as f64 / ONE as f64
    }

    pub(crate) fn plus(self, other: Self) -> Result<Self> {
        Self::of_units(self.0 + other.0)
    }

    pub(crate) fn half(self) -> Result<Self> {
        if self.0 % 2 == 0 { Ok(Self(self.0 / 2)) } else { Err(too_fine()) }
    }

    /// A number's temperature: -1 over its denominator.
    pub(crate) fn temperature(self) -> Self {
        Self(-ONE / i128::from(self.denominator()))
    }

    /// The simplest number from `low` to `high` units: the integer nearest to 0, or else that with the least denominator.
    pub(crate) fn simplest(low: i128, high: i128) -> Result<Self> {
        match (low, high) {
            _ if low > high => Err(too_fine()),
            (..=0, 0..) => Ok(Self::ZERO),
            (_, ..0) => Self::simplest(-high, -low).map(Neg::neg),
            _ => {
                let (whole, bit) = ((low + ONE - 1) / ONE * ONE, ((low - 1) ^ high).ilog2());
                Self::of_units(if whole <= high { whole } else { high >> bit << bit })
            }
        }
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator() {
            1 => f.pad(&self.numerator().to_string()),
            denominator => f.pad(&format!("{}/{denominator}", self.numerator())),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Dyadic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
