//! Sequences that grow geometrically, such as the powers of 3 or the Fibonacci numbers.

use std::sync::Arc;

/// Slower growth would make the code slow at 10^18.
const MOST_TERMS: usize = 2000;

/// After the seeds, each term is `(weights[0] * last + weights[1] * one before + ... + add) / divide`, rounded down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    pub seeds: Vec<i64>,
    pub weights: Vec<i64>,
    pub add: i64,
    pub divide: i64,
    terms: Arc<[i64]>,
}

impl Recurrence {
    /// `None` unless the terms are not negative, rise strictly, and soon leave 64 bits.
    pub fn new(seeds: &[i64], weights: &[i64], add: i64, divide: i64) -> Option<Self> {
        let mut terms = seeds.to_vec();
        if seeds.len() < weights.len() || *seeds.first()? < 0 {
            return None;
        }
        loop {
            let next = (Self::weighted(weights, &terms) + i128::from(add)).div_euclid(divide.into());
            if next <= (*terms.last()?).into() || terms.len() > MOST_TERMS {
                return None;
            }
            let Ok(next) = i64::try_from(next) else { break };
            terms.push(next);
        }
        Some(Self { seeds: seeds.to_vec(), weights: weights.to_vec(), add, divide, terms: terms.into() })
    }

    /// The weighted sum of the last of `terms`.
    #[inline]
    pub fn weighted(weights: &[i64], terms: &[i64]) -> i128 {
        weights.iter().zip(terms.iter().rev()).map(|(&weight, &term)| i128::from(weight) * i128::from(term)).sum()
    }

    /// Every term that fits in 64 bits.
    pub fn terms(&self) -> &[i64] {
        &self.terms
    }
}
