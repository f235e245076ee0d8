//! Functions of numbers that are no sums. Each result is a graph, which has a value wherever its `within` holds.

use grundy_text::{Error, Result};

use crate::number::{Atom, too_large};
use crate::track::{self, OPERANDS, VALUE};
use crate::{Logic, Number, Numeration, Set, Track};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitOperation {
    And,
    Or,
    Xor,
}

impl BitOperation {
    fn on(self, one: bool, other: bool) -> bool {
        match self {
            BitOperation::And => one & other,
            BitOperation::Or => one | other,
            BitOperation::Xor => one ^ other,
        }
    }
}

const FIRST: Track = OPERANDS.start;

impl Logic {
    pub fn may_be_negative(&mut self, within: Set, number: &Number) -> Result<bool> {
        let is_natural = self.at_most(&0.into(), number)?;
        Ok(!self.is_subset(within, is_natural)?)
    }

    /// A track holds no negative number, so it holds the distance from this one.
    fn offset(&self, is_signed: bool) -> i128 {
        if is_signed { -self.weights[0] } else { 0 }
    }

    /// Fails if a value does not fit its track.
    fn defined(&mut self, within: Set, graph: Set, offset: i128) -> Result<Number> {
        let graph = self.and(within, graph);
        let domain = self.exists(track::only(VALUE), graph, Set::ALL);
        if self.is_subset(within, domain)? { Ok(Number::graph(graph, offset)) } else { Err(too_large()) }
    }

    /// Where a track has the number's value.
    pub fn holding(&mut self, track: Track, number: &Number) -> Result<Set> {
        match (&number.terms[..], number.constant) {
            (&[(Atom::Graph(graph), 1)], 0) if track >= FIRST => Ok(self.renamed(graph, track::only(VALUE), track)),
            _ => self.equal(&Number::track(track), number),
        }
    }

    /// A relation on the operand tracks, with these numbers in their place.
    fn applied(&mut self, within: Set, mut relation: Set, operands: &[&Number]) -> Result<Set> {
        for (track, operand) in OPERANDS.zip(operands) {
            let holding = self.holding(track, operand)?;
            let holding = self.and(within, holding);
            relation = self.exists(track::only(track), relation, holding);
        }
        Ok(relation)
    }

    /// The number of whichever case holds. No two overlap.
    pub fn by_cases(&mut self, cases: &[(Set, Number)]) -> Result<Number> {
        let mut is_signed = false;
        for (case, number) in cases {
            is_signed = is_signed || self.may_be_negative(*case, number)?;
        }
        let (offset, mut parts) = (self.offset(is_signed), Vec::new());
        for (case, number) in cases {
            let holding = self.holding(VALUE, &number.shifted(-offset)?)?;
            parts.push([*case, self.and(*case, holding)]);
        }
        // In pairs, so that each case is copied only a few times.
        while parts.len() > 1 {
            parts = parts.chunks(2).map(|two| [0, 1].map(|it| self.or(two[0][it], two[two.len() - 1][it]))).collect();
        }
        let [within, graph] = parts.pop().unwrap_or([Set::NONE; 2]);
        self.defined(within, graph, offset)
    }

    /// The same number as one graph.
    pub fn collapsed(&mut self, within: Set, number: &Number) -> Result<Number> {
        self.by_cases(&[(within, number.clone())])
    }

    fn graph_of(&mut self, within: Set, number: &Number) -> Result<(Set, i128)> {
        let collapsed = self.collapsed(within, number)?;
        let Atom::Graph(graph) = collapsed.terms[0].0 else { unreachable!("a collapsed number is a graph") };
        Ok((graph, collapsed.constant))
    }

    /// Its `limit` least values, in rising order.
    pub fn least_values(&mut self, within: Set, number: &Number, limit: usize) -> Result<Vec<i128>> {
        let (graph, offset) = self.graph_of(within, number)?;
        Ok(self.first_values(graph, limit)?.into_iter().map(|value| value + offset).collect())
    }

    /// The same number without a track, of which `within` allows one value for any values of the others.
    pub fn without(&mut self, track: Track, within: Set, number: &Number) -> Result<Number> {
        let mut depends = |atom| match atom {
            Atom::Track(own) => own == track,
            Atom::Graph(graph) => self.exists(track::only(track), graph, Set::ALL) != graph,
        };
        if !number.terms.iter().any(|term| depends(term.0)) {
            return Ok(number.clone());
        }
        let (graph, offset) = self.graph_of(within, number)?;
        Ok(Number::graph(self.exists(track::only(track), graph, Set::ALL), offset))
    }

    /// Rounded down. The divisor is not 0.
    pub fn quotient(&mut self, within: Set, number: &Number, divisor: i128) -> Result<Number> {
        if divisor < 0 {
            return self.quotient(within, &number.times(-1)?, divisor.checked_neg().ok_or_else(too_large)?);
        }
        let is_signed = self.may_be_negative(within, number)?;
        let offset = self.offset(is_signed);
        let rest = number.plus_times(-divisor, &Number::track(VALUE).shifted(offset)?)?;
        let graph = self.between(&rest, 0, divisor - 1)?;
        self.defined(within, graph, offset)
    }

    /// With the sign of the divisor, which is not 0.
    pub fn remainder(&mut self, within: Set, number: &Number, divisor: i128) -> Result<Number> {
        if self.numeration == Numeration::Binary && divisor > 0 && divisor.count_ones() == 1 {
            return self.bitwise(within, BitOperation::And, number, &Number::constant(divisor - 1)?);
        }
        let quotient = self.quotient(within, number, divisor)?;
        self.collapsed(within, &number.plus_times(-divisor, &quotient)?)
    }

    /// Where `VALUE` is the operation on two tracks. If they are signed, their highest digit is the sign's opposite.
    pub fn bitwise_relation(&mut self, operation: BitOperation, tracks: [Track; 2], is_signed: bool) -> Result<Set> {
        if self.numeration != Numeration::Binary {
            return Err(Error::invalid("a proof cannot mix bit operations with Fibonacci numbers"));
        }
        let mut lower = Set::ALL;
        for place in (0..self.weights.len()).rev() {
            let is_sign = is_signed && place == 0;
            let halves = [false, true].map(|one| {
                let halves = [false, true].map(|other| {
                    let digit = operation.on(one ^ is_sign, other ^ is_sign) ^ is_sign;
                    let halves = if digit { [Set::NONE, lower] } else { [lower, Set::NONE] };
                    self.diagrams.join(Self::level(place, VALUE), halves)
                });
                self.diagrams.join(Self::level(place, tracks[1]), halves)
            });
            lower = self.diagrams.join(Self::level(place, tracks[0]), halves);
        }
        Ok(lower)
    }

    pub fn bitwise(&mut self, within: Set, operation: BitOperation, one: &Number, other: &Number) -> Result<Number> {
        let is_signed = self.may_be_negative(within, one)? || self.may_be_negative(within, other)?;
        let (offset, relation) =
            (self.offset(is_signed), self.bitwise_relation(operation, [FIRST, FIRST + 1], is_signed)?);
        let graph = self.applied(within, relation, &[&one.shifted(-offset)?, &other.shifted(-offset)?])?;
        self.defined(within, graph, offset)
    }

    /// Takes a number that is not negative.
    pub fn bit_length(&mut self, within: Set, number: &Number) -> Result<Number> {
        let mut relation = Set::NONE;
        for length in 0..=self.capacity.ilog2() {
            let range = self.between(&Number::track(FIRST), (1 << length) / 2, (1 << length) - 1)?;
            let value = self.holding(VALUE, &i64::from(length).into())?;
            relation = self.choose(range, value, relation);
        }
        let graph = self.applied(within, relation, &[number])?;
        self.defined(within, graph, 0)
    }

    /// Takes a number that is not negative.
    pub fn bit_count(&mut self, within: Set, number: &Number) -> Result<Number> {
        self.bitwise_relation(BitOperation::And, [FIRST, FIRST + 1], false)?;
        // For each count among the lower digits, where they have it.
        let mut counts = vec![Set::ALL];
        for level in (0..self.weights.len()).rev().map(|place| Self::level(place, FIRST)) {
            let lower = [&[Set::NONE], &counts[..], &[Set::NONE]].concat();
            counts = lower.windows(2).map(|two| self.diagrams.join(level, [two[1], two[0]])).collect();
        }
        let mut relation = Set::NONE;
        for (count, case) in (0..).zip(counts) {
            let value = self.holding(VALUE, &Number::from(count))?;
            relation = self.choose(case, value, relation);
        }
        let graph = self.applied(within, relation, &[number])?;
        self.defined(within, graph, 0)
    }

    /// A number from 1 up times the golden ratio, rounded down.
    ///
    /// That is one more than the Zeckendorf digits of the number before it, moved one place up (Silber, "Wythoff's Nim
    /// and Fibonacci representations", 1977).
    pub fn times_golden_ratio(&mut self, within: Set, number: &Number) -> Result<Number> {
        assert_eq!(self.numeration, Numeration::Zeckendorf);
        // For each digit that the operand must have at this place, the relation on this and all lower ones.
        let mut lower = [Set::ALL, Set::NONE];
        for place in (0..self.weights.len()).rev() {
            let rest = self.diagrams.join(Self::level(place, VALUE), lower);
            lower = [[rest, Set::NONE], [Set::NONE, rest]].map(|it| self.diagrams.join(Self::level(place, FIRST), it));
        }
        let graph = self.applied(within, lower[0], &[&number.shifted(-1)?])?;
        self.defined(within, graph, 1)
    }
}
