//! Moves and claims at all positions at once, for a proof.

use grundy_logic::track::{MOST_FIELDS, MOST_PARTS};
use grundy_logic::{Logic, Number, Set};

use crate::{Budget, Player, Position, Result};

/// How a position is made of its fields, which are whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Int,
    /// A field of 0 or 1, shown as a bool.
    Bool,
    Tuple(Vec<Shape>),
}

impl Shape {
    /// `None` if it holds anything but numbers, or too many.
    pub fn of(position: &Position) -> Option<Shape> {
        let shape = match position {
            Position::Int(_) => Shape::Int,
            Position::Bool(_) => Shape::Bool,
            Position::Tuple(items) if (1..=MOST_FIELDS).contains(&items.len()) => {
                Shape::Tuple(items.iter().map(Shape::of).collect::<Option<_>>()?)
            }
            _ => return None,
        };
        (shape.fields().len() <= MOST_FIELDS).then_some(shape)
    }

    pub fn fields(&self) -> Vec<&Shape> {
        if let Shape::Tuple(items) = self { items.iter().flat_map(Shape::fields).collect() } else { vec![self] }
    }

    pub fn position(&self, fields: &mut impl Iterator<Item = i128>) -> Position {
        match self {
            Shape::Tuple(items) => Position::Tuple(items.iter().map(|item| item.position(fields)).collect()),
            _ => match fields.next().unwrap_or(0) {
                field @ (0 | 1) if *self == Shape::Bool => Position::Bool(field == 1),
                field => Position::wide(field),
            },
        }
    }
}

/// The positions that a question is about.
pub struct Domain<'a> {
    pub shape: &'a Shape,
    /// What each field is more than its track.
    pub origin: i128,
    pub set: Set,
}

impl Domain<'_> {
    pub fn fields(&self) -> Result<Vec<Number>> {
        (0..self.shape.fields().len() as u32).map(|track| Number::track(track).shifted(self.origin)).collect()
    }
}

/// One side's moves from each position of a domain.
#[derive(Clone, Debug)]
pub struct Relation {
    /// By how many parts they leave: the position beside those parts, on the tracks for them.
    pub to_parts: [Set; MOST_PARTS + 1],
    /// The positions with a move that ends the game in this way.
    pub winning: Set,
    pub losing: Set,
    pub drawing: Set,
    /// The positions with a move to one that no track holds.
    pub escaping: Set,
    /// The positions at which the rules raise an error.
    pub failing: Set,
}

/// Gives the moves of all positions at once.
pub trait Relations {
    /// An error that is no limit says what the rules do that cannot be followed, and where.
    fn relation(&mut self, logic: &mut Logic, domain: &Domain, player: Player, budget: &Budget) -> Result<Relation>;
}

/// A function that a claim may define.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claimed {
    /// 1 where the player to move loses, and otherwise 0.
    SecondWins,
    Grundy,
}

impl Claimed {
    pub fn name(self) -> &'static str {
        if self == Claimed::Grundy { "grundy" } else { "second_wins" }
    }
}

/// What is said of a game's positions, as code.
pub trait Claim {
    fn defines(&self, function: Claimed) -> bool;

    fn value(&mut self, function: Claimed, position: &Position, budget: &Budget) -> Result<i128>;

    /// Each position of the domain beside its value, on the track for that. It lacks those with no value from 0 up.
    fn graph(&mut self, function: Claimed, logic: &mut Logic, domain: &Domain, budget: &Budget) -> Result<Set>;
}
