//! The simplest way to describe a game to the solvers: whole positions, and a visitor for their moves.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use grundy_budget::{Metered, Reservation};
use grundy_model::{Budget, Convention, Player, Position, Result};
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{Encoding, Key, MoveList, Purpose, Recipe, Rules};

/// Building and hashing a whole position costs about this many compiled moves, and one more for each 4 bytes.
const STEPS_FOR_A_LOOK_UP: u64 = 32;

/// Takes a move's pieces, and a way to get its name. It breaks when it has seen enough.
pub type MoveVisitor<'a> = dyn FnMut(Vec<Position>, &dyn Fn() -> String) -> ControlFlow<()> + 'a;

/// A game's rules exactly as its statement gives them.
pub trait LiteralRules: Clone + Send + Sync + 'static {
    fn convention(&self) -> Convention;

    /// Visits the moves of one part, always in the same order. Fails on a position of another game.
    fn visit_moves(&self, part: &Position, player: Player, visit: &mut MoveVisitor<'_>) -> Result<()>;
}

/// Makes [`Rules`] of literal rules by numbering their positions.
pub struct Numbered<L> {
    literal: L,
    positions: Numbering,
}

struct Numbering {
    list: Vec<Position>,
    index: HashTable<usize>,
    hasher: DefaultHashBuilder,
    memory: Reservation,
}

impl Numbering {
    fn key(&mut self, position: Position, budget: &Budget) -> Result<Key> {
        let Self { list, index, hasher, memory } = self;
        budget.check()?;
        let footprint = position.footprint();
        budget.spend(STEPS_FOR_A_LOOK_UP + footprint as u64 / 4)?;
        let hash = hasher.hash_one(&position);
        if let Some(&known) = index.find(hash, |&known| list[known] == position) {
            return Ok(Key::interned(known));
        }
        memory.grow(footprint, budget)?;
        memory.make_table_room(index, |&known| hasher.hash_one(&list[known]), budget)?;
        memory.push(list, position, budget)?;
        index.insert_unique(hash, list.len() - 1, |&known| hasher.hash_one(&list[known]));
        Ok(Key::interned(list.len() - 1))
    }

    fn get(&self, key: Key) -> &Position {
        &self.list[key.payload() as usize]
    }
}

impl<L> Numbered<L> {
    pub fn new(literal: L) -> Self {
        let memory = Reservation::new("the list of positions");
        let hasher = DefaultHashBuilder::default();
        Self { literal, positions: Numbering { list: Vec::new(), index: HashTable::new(), hasher, memory } }
    }

    pub fn literal(&self) -> &L {
        &self.literal
    }
}

impl<L: LiteralRules> Rules for Numbered<L> {
    fn convention(&self) -> Convention {
        self.literal.convention()
    }

    fn key(&mut self, position: &Position, budget: &Budget) -> Result<Key> {
        self.positions.key(position.clone(), budget)
    }

    fn position(&mut self, key: Key, _budget: &Budget) -> Result<Position> {
        Ok(self.positions.get(key).clone())
    }

    fn expand(&mut self, key: Key, player: Player, out: &mut MoveList, budget: &Budget) -> Result<()> {
        let part = self.positions.get(key).clone();
        let mut result = Ok(());
        self.literal.visit_moves(&part, player, &mut |pieces, _| {
            let pieces = pieces.into_iter().filter(|_| out.purpose != Purpose::Counting);
            let keys: Result<Vec<Key>> = pieces.map(|piece| self.positions.key(piece, budget)).collect();
            result = keys.map(|keys| out.push_split(&keys));
            if result.is_err() || out.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        result
    }

    fn names(&mut self, key: Key, player: Player, count: usize, _budget: &Budget) -> Result<Vec<Option<String>>> {
        let mut names = Vec::new();
        self.literal.visit_moves(self.positions.get(key), player, &mut |_, name| {
            names.push(Some(name()));
            if names.len() >= count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(names)
    }

    fn encode(&self, key: Key, out: &mut Encoding) {
        out.position(self.positions.get(key));
    }

    fn renew(&mut self, _budget: &Budget) -> Result<()> {
        *self = Self::new(self.literal.clone());
        Ok(())
    }

    fn recipe(&self) -> Recipe {
        let literal = self.literal.clone();
        Box::new(move |_| Ok(Box::new(Self::new(literal.clone()))))
    }
}
