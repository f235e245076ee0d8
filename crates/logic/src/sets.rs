//! Sets of numbers: making them from comparisons, combining them, and reading members off them.

use std::ops::Range;

use grundy_budget::{Budget, Reservation};
use grundy_text::Result;
use hashbrown::HashMap;

use crate::diagrams::{BOTTOM, Diagrams, Level};
use crate::number::{Atom, too_large};
use crate::track::{self, GRAPHS, VALUE};
use crate::{Number, Set, Track};

/// What the digits of a track weigh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numeration {
    Binary,
    /// 1, 2, 3, 5, 8 and so on, with no two neighbouring digits set.
    Zeckendorf,
}

/// Once its budget ends, the sets that it gives mean nothing. So whatever reads one returns a `Result`.
pub struct Logic {
    pub(crate) diagrams: Diagrams,
    pub(crate) numeration: Numeration,
    /// Of each place, the highest first.
    pub(crate) weights: Vec<i128>,
    /// The first number that a track cannot hold.
    pub(crate) capacity: i128,
    proper: HashMap<Track, Set>,
}

/// One digit's part in a sum.
struct Summand {
    level: Level,
    weight: i128,
    /// The least and the most that it and all lower ones can add up to.
    rest: (i128, i128),
}

impl Logic {
    /// Its tracks hold numbers of at least this many bits, which is at most 80.
    pub fn new(numeration: Numeration, bits: u32, budget: &Budget) -> Logic {
        let (mut weights, mut weight, mut next) = (Vec::new(), 1, 2);
        while weight < 1 << bits {
            weights.insert(0, weight);
            (weight, next) = (next, next + if numeration == Numeration::Binary { next } else { weight });
        }
        Logic { diagrams: Diagrams::new(budget), numeration, weights, capacity: weight, proper: HashMap::new() }
    }

    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    pub fn capacity(&self) -> i128 {
        self.capacity
    }

    /// Counts steps of other work. Fails if the budget has ended.
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        (0..steps).all(|_| self.diagrams.step());
        self.diagrams.check()
    }

    pub fn and(&mut self, one: Set, other: Set) -> Set {
        self.diagrams.and(one, other)
    }

    pub fn or(&mut self, one: Set, other: Set) -> Set {
        !self.and(!one, !other)
    }

    pub fn choose(&mut self, test: Set, yes: Set, no: Set) -> Set {
        let (yes, no) = (self.and(test, yes), self.and(!test, no));
        self.or(yes, no)
    }

    /// Where some values of `tracks` are in both sets.
    pub fn exists(&mut self, tracks: Range<Track>, one: Set, other: Set) -> Set {
        self.diagrams.exists(&tracks, one, other)
    }

    /// The set with `tracks` moved to start at `to`. They may pass no track that matters to it.
    pub fn renamed(&mut self, set: Set, tracks: Range<Track>, to: Track) -> Set {
        self.diagrams.renamed(set, &tracks, to)
    }

    pub fn is_empty(&self, set: Set) -> Result<bool> {
        self.diagrams.check().map(|()| set == Set::NONE)
    }

    pub fn is_subset(&mut self, part: Set, whole: Set) -> Result<bool> {
        let outside = self.and(part, !whole);
        self.is_empty(outside)
    }

    pub(crate) fn level(place: usize, track: Track) -> Level {
        place as Level * track::COUNT + track
    }

    /// Where a track's digits are a number's own. Every comparison is within this, for the tracks that it names.
    pub(crate) fn proper(&mut self, track: Track) -> Set {
        if self.numeration == Numeration::Binary {
            return Set::ALL;
        }
        *self.proper.entry(track).or_insert_with(|| {
            let (mut any, mut after_one) = (Set::ALL, Set::ALL);
            for level in (0..self.weights.len()).rev().map(|place| Self::level(place, track)) {
                (any, after_one) =
                    (self.diagrams.join(level, [any, after_one]), self.diagrams.join(level, [any, Set::NONE]));
            }
            any
        })
    }

    pub fn equal(&mut self, one: &Number, other: &Number) -> Result<Set> {
        self.spanning(&one.minus(other)?, Some(0))
    }

    pub fn at_most(&mut self, one: &Number, other: &Number) -> Result<Set> {
        self.spanning(&other.minus(one)?, None)
    }

    pub fn less(&mut self, one: &Number, other: &Number) -> Result<Set> {
        self.at_most(&one.shifted(1)?, other)
    }

    /// Both ends count.
    pub fn between(&mut self, number: &Number, least: i128, most: i128) -> Result<Set> {
        self.spanning(&number.shifted(-least)?, Some(most - least))
    }

    /// Where the number is from 0 to `most`, or from 0 up.
    fn spanning(&mut self, number: &Number, most: Option<i128>) -> Result<Set> {
        let (mut factors, mut graphs, mut free) = (Vec::new(), Vec::new(), GRAPHS);
        for &(atom, factor) in &number.terms {
            let track = match atom {
                Atom::Track(track) => track,
                Atom::Graph(graph) => {
                    free.next().inspect(|&track| graphs.push((track, graph))).ok_or_else(too_large)?
                }
            };
            factors.push((track, factor));
        }
        factors.sort_unstable();
        let mut set = self.sum_spanning(&factors, number.constant, most);
        for (track, graph) in graphs {
            let graph = self.renamed(graph, track::only(VALUE), track);
            set = self.exists(track::only(track), set, graph);
        }
        self.diagrams.check().map(|()| set)
    }

    fn sum_spanning(&mut self, factors: &[(Track, i128)], constant: i128, most: Option<i128>) -> Set {
        let (mut summands, mut rest) = (Vec::new(), (0, 0));
        for (place, &weight) in self.weights.iter().enumerate().rev() {
            // The digits from a place down stay below the weight of the next one up, where they are proper.
            let growth = place.checked_sub(1).map_or(self.capacity, |above| self.weights[above]) - weight;
            for &(track, factor) in factors.iter().rev() {
                rest = (rest.0 + growth * factor.min(0), rest.1 + growth * factor.max(0));
                summands.push(Summand { level: Self::level(place, track), weight: weight * factor, rest });
            }
        }
        summands.reverse();
        let mut known = (HashMap::new(), Reservation::new("the proof"));
        let set = self.rest_spanning(&summands, constant, most.unwrap_or(i128::MAX), &mut known);
        factors.iter().fold(set, |set, &(track, _)| {
            let proper = self.proper(track);
            self.and(set, proper)
        })
    }

    /// Few different sums of the higher digits leave the answer open, which keeps the diagram narrow.
    fn rest_spanning(
        &mut self,
        summands: &[Summand],
        sum: i128,
        most: i128,
        known: &mut (HashMap<(Level, i128), Set>, Reservation),
    ) -> Set {
        let (low, high) = summands.first().map_or((sum, sum), |next| (sum + next.rest.0, sum + next.rest.1));
        if low >= 0 && high <= most {
            return Set::ALL;
        }
        if high < 0 || low > most || !(0..4).all(|_| self.diagrams.step()) {
            return Set::NONE;
        }
        let Summand { level, weight, .. } = summands[0];
        if let Some(&set) = known.0.get(&(level, sum)) {
            return set;
        }
        let halves = [sum, sum + weight].map(|sum| self.rest_spanning(&summands[1..], sum, most, known));
        let set = self.diagrams.join(level, halves);
        if known.0.len() == known.0.capacity() {
            // The old table and one of twice its size.
            let bytes = 4 * known.0.capacity() * size_of::<((Level, i128), Set)>();
            known.1.resize(bytes as u64, self.diagrams.budget()).unwrap_or_else(|error| self.diagrams.fail(error));
        }
        if self.diagrams.check().is_ok() {
            known.0.insert((level, sum), set);
        }
        set
    }

    /// The value of each track in the member whose highest digits are smallest.
    pub fn smallest(&self, mut set: Set) -> Result<Option<Vec<i128>>> {
        if self.is_empty(set)? {
            return Ok(None);
        }
        let mut values = vec![0; track::COUNT as usize];
        while self.diagrams.level(set) != BOTTOM {
            let level = self.diagrams.level(set);
            let [zero, one] = self.diagrams.halves(set, level);
            set = if zero == Set::NONE { one } else { zero };
            if zero == Set::NONE {
                values[(level % track::COUNT) as usize] += self.weights[(level / track::COUNT) as usize];
            }
        }
        Ok(Some(values))
    }

    /// The first `limit` values of `VALUE` in a set, in rising order.
    pub(crate) fn first_values(&mut self, set: Set, limit: usize) -> Result<Vec<i128>> {
        let (mut open, mut values) = (vec![(self.exists(0..VALUE, set, Set::ALL), 0, 0)], Vec::new());
        self.diagrams.check()?;
        while let Some((set, place, value)) = open.pop().filter(|_| values.len() < limit) {
            match self.weights.get(place) {
                _ if set == Set::NONE => {}
                None => values.push(value),
                Some(weight) => {
                    let [zero, one] = self.diagrams.halves(set, Self::level(place, VALUE));
                    open.extend([(one, place + 1, value + weight), (zero, place + 1, value)]);
                }
            }
        }
        Ok(values)
    }
}
