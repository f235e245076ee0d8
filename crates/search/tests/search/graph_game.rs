//! A game given by a function from a number to its moves.

use std::sync::Arc;

use grundy_model::{Budget, Convention, Ending, Player, Position, Result};
use grundy_search::{Encoding, Key, MoveList, Recipe, Rules, Turn};

#[derive(Clone, Debug, PartialEq)]
pub enum To {
    Parts(Vec<i64>),
    End(Ending),
}

pub type Edge = (Turn, To);
pub type Edges = Arc<dyn Fn(i64, Player) -> Vec<Edge> + Send + Sync>;

pub fn plain(node: i64) -> Edge {
    (Turn::default(), To::Parts(vec![node]))
}

#[derive(Clone)]
pub struct GraphGame {
    pub convention: Convention,
    pub edges: Edges,
    pub symmetry: Option<fn(i64) -> i64>,
    /// Node `n` has a key of tag `n % tags`, so that 3 uses every store of the memo.
    tags: i64,
    /// Added to an interned key. It differs in each instance, so a key that strays is misread.
    shift: i64,
}

impl GraphGame {
    pub fn new(
        convention: Convention,
        tags: i64,
        edges: impl Fn(i64, Player) -> Vec<Edge> + Send + Sync + 'static,
    ) -> Self {
        Self { convention, edges: Arc::new(edges), symmetry: None, tags, shift: 0 }
    }

    pub fn impartial(edges: impl Fn(i64, Player) -> Vec<Edge> + Send + Sync + 'static) -> Self {
        Self::new(Convention::default(), 1, edges)
    }

    fn key_of(&self, node: i64) -> Key {
        let tag = node % self.tags;
        Key(((node + if tag == 1 { self.shift } else { 0 }) << 2 | tag) as u64)
    }

    fn node_of(&self, key: Key) -> i64 {
        key.payload() as i64 - if key.tag() == Key::INTERNED_TAG { self.shift } else { 0 }
    }
}

impl Rules for GraphGame {
    fn convention(&self) -> Convention {
        self.convention
    }

    fn key(&mut self, position: &Position, _: &Budget) -> Result<Key> {
        let &Position::Int(node) = position else { panic!("not a node: {position}") };
        Ok(self.key_of(node))
    }

    fn position(&mut self, key: Key, _: &Budget) -> Result<Position> {
        Ok(Position::Int(self.node_of(key)))
    }

    fn expand(&mut self, key: Key, player: Player, out: &mut MoveList, _: &Budget) -> Result<()> {
        for (turn, to) in (self.edges)(self.node_of(key), player) {
            out.push_turn(turn);
            match to {
                To::End(ending) => out.push_ending(ending),
                To::Parts(parts) => out.push_split(&parts.iter().map(|&part| self.key_of(part)).collect::<Vec<_>>()),
            }
            if out.is_full() {
                break;
            }
        }
        Ok(())
    }

    fn names(&mut self, _: Key, _: Player, count: usize, _: &Budget) -> Result<Vec<Option<String>>> {
        Ok((0..count).map(|index| Some(index.to_string())).collect())
    }

    fn encode(&self, key: Key, out: &mut Encoding) {
        out.int(self.node_of(key));
    }

    fn renew(&mut self, _: &Budget) -> Result<()> {
        self.shift = (self.shift + 3) % 30;
        Ok(())
    }

    fn recipe(&self) -> Recipe {
        let copy = Self { shift: self.shift + 6, ..self.clone() };
        Box::new(move |_| Ok(Box::new(grundy_search::Symmetric(copy.clone()))))
    }

    fn has_symmetry(&self) -> bool {
        self.symmetry.is_some()
    }

    fn representative(&mut self, key: Key, _: &Budget) -> Result<Key> {
        Ok(self.symmetry.map_or(key, |symmetry| self.key_of(symmetry(self.node_of(key)))))
    }
}
