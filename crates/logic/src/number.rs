//! Numbers that depend on the tracks.

use grundy_text::{Error, Result};

use crate::{Set, Track};

/// With these, no sum over all digits overflows, and no value comes near the 128 bits of a rule file.
const LARGEST_FACTOR: u128 = 1 << 40;
const LARGEST_CONSTANT: u128 = 1 << 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Atom {
    Track(Track),
    /// The one value that the set has on the track `VALUE`. It means nothing where there is none.
    Graph(Set),
}

/// A constant plus multiples of atoms. Adding and scaling thus cost nothing until the number is compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Number {
    /// In order, and none with the factor 0.
    pub(crate) terms: Vec<(Atom, i128)>,
    pub(crate) constant: i128,
}

pub(crate) fn too_large() -> Error {
    Error::invalid("a number here grows too large for a proof")
}

fn within(number: Option<i128>, bound: u128) -> Result<i128> {
    number.filter(|number| number.unsigned_abs() <= bound).ok_or_else(too_large)
}

impl From<i64> for Number {
    fn from(constant: i64) -> Number {
        Number { terms: Vec::new(), constant: constant.into() }
    }
}

impl Number {
    pub fn constant(constant: i128) -> Result<Number> {
        Ok(Number { terms: Vec::new(), constant: within(Some(constant), LARGEST_CONSTANT)? })
    }

    pub fn track(track: Track) -> Number {
        Number { terms: vec![(Atom::Track(track), 1)], constant: 0 }
    }

    pub(crate) fn graph(graph: Set, offset: i128) -> Number {
        Number { terms: vec![(Atom::Graph(graph), 1)], constant: offset }
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn graph_count(&self) -> usize {
        self.terms.iter().filter(|term| matches!(term.0, Atom::Graph(_))).count()
    }

    /// Comparing it costs about this much for each digit.
    pub fn largest_factor(&self) -> u128 {
        self.terms.iter().map(|term| term.1.unsigned_abs()).max().unwrap_or(0)
    }

    /// `self + times * other`.
    pub fn plus_times(&self, times: i128, other: &Number) -> Result<Number> {
        let add =
            |sum: i128, more: i128, bound| within(more.checked_mul(times).and_then(|it| it.checked_add(sum)), bound);
        let mut terms = self.terms.clone();
        for &(atom, factor) in &other.terms {
            match terms.binary_search_by_key(&atom, |term| term.0) {
                Ok(at) => terms[at].1 = add(terms[at].1, factor, LARGEST_FACTOR)?,
                Err(at) => terms.insert(at, (atom, add(0, factor, LARGEST_FACTOR)?)),
            }
        }
        terms.retain(|term| term.1 != 0);
        Ok(Number { terms, constant: add(self.constant, other.constant, LARGEST_CONSTANT)? })
    }

    pub fn plus(&self, other: &Number) -> Result<Number> {
        self.plus_times(1, other)
    }

    pub fn minus(&self, other: &Number) -> Result<Number> {
        self.plus_times(-1, other)
    }

    pub fn times(&self, factor: i128) -> Result<Number> {
        Number::default().plus_times(factor, self)
    }

    pub fn shifted(&self, by: i128) -> Result<Number> {
        self.plus_times(by, &1.into())
    }
}
