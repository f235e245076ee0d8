//! Moves as a flat run of words, which compiled code can write without allocating.

use grundy_budget::Metered;
use grundy_model::{Budget, Ending, Result};

/// Stands for one position. The low two bits say how the solver should store its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Key(pub u64);

impl Key {
    pub const NUMBER_TAG: u64 = 0;
    pub const INTERNED_TAG: u64 = 1;
    pub const PACKED_TAG: u64 = 2;

    /// A number below 2^62. Numbers that lie close together are kept in an array.
    #[inline]
    pub const fn number(number: u64) -> Self {
        Self(number << 2 | Self::NUMBER_TAG)
    }

    /// An index into the game's own list of positions, counted from 0. Kept in an array.
    pub const fn interned(index: usize) -> Self {
        Self((index as u64) << 2 | Self::INTERNED_TAG)
    }

    /// Any 62 bits. Kept in a hash table, or in an array while few of the bits vary.
    pub const fn packed(bits: u64) -> Self {
        Self(bits << 2 | Self::PACKED_TAG)
    }

    pub const fn tag(self) -> u64 {
        self.0 & 3
    }

    /// The number, index or bits.
    pub const fn payload(self) -> u64 {
        self.0 >> 2
    }
}

/// Words with both low bits set are markers: five bits of kind, then a payload.
const KIND_BITS: u32 = 5;
const KIND_MASK: u64 = (1 << KIND_BITS) - 1;
/// The solver's own key for a sum of several parts.
const SUM: u64 = 0b00011;
const SPLIT: u64 = 0b00111;
/// Stands for moves that are known to have the Grundy value in the payload.
const VALUE: u64 = 0b11011;

pub(crate) fn is_part(word: u64) -> bool {
    word & 3 != 3
}

/// Whether the word is the key of a part or of a sum.
pub(crate) fn is_state(word: u64) -> bool {
    is_part(word) || word & KIND_MASK == SUM
}

pub(crate) fn is_split(word: u64) -> bool {
    word & KIND_MASK == SPLIT
}

pub(crate) fn sum_word(index: usize) -> u64 {
    (index as u64) << KIND_BITS | SUM
}

pub(crate) fn is_value(word: u64) -> bool {
    word & KIND_MASK == VALUE
}

pub(crate) fn value_word(value: usize) -> u64 {
    (value as u64) << KIND_BITS | VALUE
}

/// Whether the word is [`MoveList::POINTS`] or [`MoveList::AGAIN`].
pub(crate) fn is_turn(word: u64) -> bool {
    word & KIND_MASK == MoveList::POINTS
}

/// A sum's index, a split's number of parts, or a value.
pub(crate) fn marker_payload(word: u64) -> usize {
    (word >> KIND_BITS) as usize
}

/// What a move does beside changing the position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub points: i64,
    /// Whether the mover moves again.
    pub again: bool,
}

/// Why moves are being listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Any position of the same value may stand for the one that a move leads to.
    #[default]
    Solving,
    /// The positions must be those that the rules give.
    Showing,
    /// No key is read, so any will do.
    Counting,
}

/// The moves of the positions being searched.
///
/// A move is an optional [`Self::POINTS`] or [`Self::AGAIN`] and the points, then a key, or an ending's word, or
/// [`Self::split_word`] and that many keys.
#[derive(Debug, Default)]
pub struct MoveList {
    pub(crate) words: Vec<u64>,
    full_at: usize,
    pub purpose: Purpose,
}

impl MoveList {
    pub const WIN: u64 = 0b01011;
    pub const LOSS: u64 = 0b01111;
    pub const DRAW: u64 = 0b10011;
    /// The next word is the mover's points, as an `i64`.
    pub const POINTS: u64 = 0b10111;
    /// The same, and the mover moves again.
    pub const AGAIN: u64 = Self::POINTS | 1 << KIND_BITS;

    /// Keeps every Grundy value, and any XOR of them, within 31 bits.
    const MAX_WORDS_AT_ONCE: u64 = 1 << 30;
    /// What opening a position costs, beside one step for each word of its moves.
    const STEPS_FOR_A_POSITION: u64 = 8;

    pub const fn split_word(parts: usize) -> u64 {
        (parts as u64) << KIND_BITS | SPLIT
    }

    /// An empty list that is full at `words` words.
    pub fn with_room(words: usize) -> Self {
        Self { words: Vec::new(), full_at: words, purpose: Purpose::Solving }
    }

    /// The words so far, other positions' moves included. Only ever append whole moves.
    #[inline]
    pub fn words_mut(&mut self) -> &mut Vec<u64> {
        &mut self.words
    }

    /// The length at which the list is full.
    #[inline]
    pub fn full_at(&self) -> usize {
        self.full_at
    }

    /// Whether the solver has all that it wants or can hold. Endless moves must stop here.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.words.len() >= self.full_at
    }

    #[inline]
    pub fn push(&mut self, to: Key) {
        self.words.push(to.0);
    }

    #[inline]
    pub fn push_split(&mut self, parts: &[Key]) {
        if parts.len() != 1 {
            self.words.push(Self::split_word(parts.len()));
        }
        self.words.extend(parts.iter().map(|part| part.0));
    }

    pub fn push_ending(&mut self, ending: Ending) {
        self.words.push(match ending {
            Ending::Win => Self::WIN,
            Ending::Loss => Self::LOSS,
            Ending::Draw => Self::DRAW,
        });
    }

    /// Applies to the move pushed next.
    #[inline]
    pub fn push_turn(&mut self, turn: Turn) {
        if turn != Turn::default() {
            self.words.extend([if turn.again { Self::AGAIN } else { Self::POINTS }, turn.points.cast_unsigned()]);
        }
    }

    /// The keys of the moves from the word at `begin` on.
    pub(crate) fn keys_mut(&mut self, begin: usize) -> impl Iterator<Item = &mut u64> {
        let mut is_points = false;
        self.words[begin..].iter_mut().filter(move |word| {
            let is_key = !is_points && is_part(**word);
            is_points = !is_points && is_turn(**word);
            is_key
        })
    }

    /// Asks for only about `words` more.
    pub(crate) fn want(&mut self, words: usize) {
        self.full_at = self.words.len().saturating_add(words);
    }

    /// Appends all the moves that `expand` gives, or fails if they pass the memory left.
    #[inline]
    pub(crate) fn fill(&mut self, budget: &Budget, expand: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let affordable = (budget.memory_left() / 8).min(budget.steps_left().unwrap_or(u64::MAX));
        self.want(affordable.min(Self::MAX_WORDS_AT_ONCE) as usize);
        let before = self.words.len();
        expand(self)?;
        budget.spend(Self::STEPS_FOR_A_POSITION + (self.words.len() - before) as u64)?;
        if self.is_full() { Err(budget.outgrown("the list of moves")) } else { Ok(()) }
    }
}

/// Where a move leads.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target<'a> {
    Parts(&'a [u64]),
    End(Ending),
}

/// Reads moves back as they were pushed.
pub(crate) struct Moves<'a>(pub &'a [u64]);

impl<'a> Iterator for Moves<'a> {
    type Item = (Turn, Target<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (turn, words) = match *self.0 {
            [head, points, ref rest @ ..] if is_turn(head) => {
                (Turn { points: points.cast_signed(), again: head == MoveList::AGAIN }, rest)
            }
            _ => (Turn::default(), self.0),
        };
        let (target, length) = match *words.first()? {
            word if is_state(word) => (Target::Parts(&words[..1]), 1),
            MoveList::WIN => (Target::End(Ending::Win), 1),
            MoveList::LOSS => (Target::End(Ending::Loss), 1),
            MoveList::DRAW => (Target::End(Ending::Draw), 1),
            split => (Target::Parts(&words[1..=marker_payload(split)]), 1 + marker_payload(split)),
        };
        self.0 = &words[length..];
        Some((turn, target))
    }
}
