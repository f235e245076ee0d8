//! Reduced, ordered decision diagrams with complemented edges.
//!
//! They are written here because an operation must stop in its middle when the budget ends, count its steps, and start
//! no thread. Nodes are never freed: a proof is short-lived.

use std::ops::{Not, Range};

use grundy_budget::{Budget, Metered, Reservation, cache};
use grundy_text::{Error, Result};

use crate::track::{self, Track};

/// Twice a node's index, plus one for its complement. Equal sets are equal words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    pub const ALL: Set = Set(0);
    pub const NONE: Set = Set(1);

    pub fn when(truth: bool) -> Set {
        if truth { Set::ALL } else { Set::NONE }
    }

    fn flipped_as(self, other: Set) -> Set {
        Set(self.0 ^ other.0 & 1)
    }
}

impl Not for Set {
    type Output = Set;

    fn not(self) -> Set {
        Set(self.0 ^ 1)
    }
}

/// A level is a digit's place, counted from the highest, times the number of tracks, plus its track.
pub(crate) type Level = u32;
pub(crate) const BOTTOM: Level = Level::MAX;

/// `one` is never complemented.
#[derive(Clone, Copy, PartialEq)]
struct Node {
    level: Level,
    zero: Set,
    one: Set,
}

#[derive(Clone, Copy)]
struct Memory {
    question: [u32; 3],
    answer: Set,
}

const STEPS_A_CHARGE: u64 = 1 << 10;
const WHAT: &str = "the proof";
const AND: u32 = 0;

pub(crate) struct Diagrams {
    nodes: Vec<Node>,
    /// Open addressing, by index. It has twice the room of `nodes`.
    slots: Vec<u32>,
    /// Recent results, half as many as there are slots.
    recent: Vec<Memory>,
    budget: Budget,
    memory: Reservation,
    steps: u64,
    /// From then on all results are meaningless.
    failure: Option<Error>,
}

fn scatter([a, b, c]: [u32; 3], size: usize) -> usize {
    let word = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ u64::from(c);
    ((word ^ word >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as usize & (size - 1)
}

impl Node {
    fn words(self) -> [u32; 3] {
        [self.zero.0, self.one.0, self.level]
    }
}

/// Names an operation on a range of tracks, in the memory of results.
fn operation(kind: u32, tracks: &Range<Track>, to: Track) -> u32 {
    kind << 24 | tracks.start << 16 | tracks.end << 8 | to
}

impl Diagrams {
    pub fn new(budget: &Budget) -> Diagrams {
        let mut diagrams = Diagrams {
            nodes: vec![Node { level: BOTTOM, zero: Set::ALL, one: Set::ALL }],
            slots: Vec::new(),
            recent: Vec::new(),
            budget: budget.clone(),
            memory: Reservation::new(WHAT),
            steps: 0,
            failure: None,
        };
        diagrams.failure = diagrams.grow().err();
        diagrams
    }

    pub fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    /// Counts a step, and says whether the work may go on.
    #[inline]
    pub fn step(&mut self) -> bool {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_A_CHARGE)
            && let Err(error) = self.budget.check().and_then(|()| self.budget.spend(STEPS_A_CHARGE))
        {
            self.fail(error);
        }
        self.failure.is_none()
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let size = (2 * self.slots.len()).max(1 << 13);
        if size > 1 << 31 {
            return Err(self.budget.outgrown(WHAT));
        }
        let bytes = size * size_of::<u32>() + size / 2 * (size_of::<Node>() + size_of::<Memory>());
        self.memory.resize(bytes as u64, &self.budget)?;
        (self.slots, self.recent) = Default::default();
        let reserved = self.nodes.try_reserve_exact(size / 2 - self.nodes.len());
        let reserved = reserved.and(self.slots.try_reserve_exact(size)).and(self.recent.try_reserve_exact(size / 2));
        reserved.map_err(|_| grundy_budget::refused(WHAT))?;
        cache::fill_table(&mut self.slots, size, 0);
        cache::fill_table(&mut self.recent, size / 2, Memory { question: [u32::MAX; 3], answer: Set::NONE });
        for (index, node) in (0..).zip(&self.nodes).skip(1) {
            let mut slot = scatter(node.words(), size);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (size - 1);
            }
            self.slots[slot] = index;
        }
        Ok(())
    }

    #[inline]
    pub fn level(&self, set: Set) -> Level {
        self.nodes[set.0 as usize / 2].level
    }

    /// The set where the digit at `level` is 0, and where it is 1. No higher digit may matter to it.
    #[inline]
    pub fn halves(&self, set: Set, level: Level) -> [Set; 2] {
        let node = self.nodes[set.0 as usize / 2];
        if node.level == level { [node.zero.flipped_as(set), node.one.flipped_as(set)] } else { [set; 2] }
    }

    /// Takes halves to which only lower digits matter.
    #[inline]
    pub fn join(&mut self, level: Level, [zero, one]: [Set; 2]) -> Set {
        if zero == one || self.failure.is_some() {
            return zero;
        }
        let node = Node { level, zero: zero.flipped_as(one), one: one.flipped_as(one) };
        let mut slot = scatter(node.words(), self.slots.len());
        while let index @ 1.. = self.slots[slot] {
            if self.nodes[index as usize] == node {
                return Set(2 * index).flipped_as(one);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        let index = self.nodes.len() as u32;
        self.slots[slot] = index;
        self.nodes.push(node);
        if 2 * self.nodes.len() == self.slots.len() {
            self.failure = self.grow().err();
        }
        Set(2 * index).flipped_as(one)
    }

    #[inline(always)]
    fn remembered(&mut self, question: [u32; 3], work: impl FnOnce(&mut Self) -> Set) -> Set {
        if !self.step() {
            return Set::NONE;
        }
        let known = self.recent[scatter(question, self.recent.len())];
        if known.question == question {
            return known.answer;
        }
        let answer = work(self);
        if self.failure.is_none() {
            let slot = scatter(question, self.recent.len());
            self.recent[slot] = Memory { question, answer };
        }
        answer
    }

    pub fn and(&mut self, one: Set, other: Set) -> Set {
        match (one.min(other), one.max(other)) {
            (Set::ALL, other) => other,
            (Set::NONE, _) => Set::NONE,
            (one, other) if one == other => one,
            (one, other) if one == !other => Set::NONE,
            (one, other) => self.remembered([one.0, other.0, AND], |this| {
                let level = this.level(one).min(this.level(other));
                let (one, other) = (this.halves(one, level), this.halves(other, level));
                let halves = [this.and(one[0], other[0]), this.and(one[1], other[1])];
                this.join(level, halves)
            }),
        }
    }

    /// Where some values of `tracks` are in both sets.
    pub fn exists(&mut self, tracks: &Range<Track>, one: Set, other: Set) -> Set {
        let (one, other) = if one == other { (Set::ALL, one) } else { (one.min(other), one.max(other)) };
        if one == Set::NONE || other == Set::NONE || one == !other {
            return Set::NONE;
        }
        if other == Set::ALL {
            return Set::ALL;
        }
        self.remembered([one.0, other.0, operation(1, tracks, 0)], |this| {
            let level = this.level(one).min(this.level(other));
            let (one, other) = (this.halves(one, level), this.halves(other, level));
            let (is_bound, zero) = (tracks.contains(&(level % track::COUNT)), this.exists(tracks, one[0], other[0]));
            if is_bound && zero == Set::ALL {
                return zero;
            }
            let one = this.exists(tracks, one[1], other[1]);
            if is_bound { !this.and(!zero, !one) } else { this.join(level, [zero, one]) }
        })
    }

    /// The set with `tracks` moved to start at `to`. They may pass no track that matters to it.
    pub fn renamed(&mut self, set: Set, tracks: &Range<Track>, to: Track) -> Set {
        if self.level(set) == BOTTOM {
            return set;
        }
        let plain = set.flipped_as(set);
        let renamed = self.remembered([plain.0, 0, operation(2, tracks, to)], |this| {
            let old = this.level(plain);
            let level = if tracks.contains(&(old % track::COUNT)) { old - tracks.start + to } else { old };
            let halves = this.halves(plain, old).map(|half| this.renamed(half, tracks, to));
            if halves.iter().any(|&half| this.level(half) <= level) {
                this.fail(Error::invalid("internal error: a proof's tracks are out of order"));
            }
            this.join(level, halves)
        });
        renamed.flipped_as(set)
    }
}
