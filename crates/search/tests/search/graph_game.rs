//! A game given by a function from a number to its moves.

use grundy_model::{Budget, Convention, Ending, Player, Position, Result};
use grundy_search::{Key, MoveList, Rules};

#[derive(Clone, Debug, PartialEq)]
pub enum To {
    Parts(Vec<i64>),
    End(Ending),
}

/// The mover's points, and where the move leads.
pub type Edge = (i64, To);

pub fn plain(node: i64) -> Edge {
    (0, To::Parts(vec![node]))
}

pub struct GraphGame<F> {
    pub convention: Convention,
    /// Node `n` has a key of tag `n % tags`, so that 3 uses every store of the memo.
    pub tags: i64,
    pub edges: F,
}

impl<F: Fn(i64, Player) -> Vec<Edge>> GraphGame<F> {
    pub fn impartial(edges: F) -> Self {
        Self { convention: Convention::default(), tags: 1, edges }
    }

    fn key_of(&self, node: i64) -> Key {
        Key((node << 2 | (node % self.tags)) as u64)
    }
}

impl<F: Fn(i64, Player) -> Vec<Edge>> Rules for GraphGame<F> {
    fn convention(&self) -> Convention {
        self.convention
    }

    fn key(&mut self, position: &Position, _: &Budget) -> Result<Key> {
        let &Position::Int(node) = position else { panic!("not a node: {position}") };
        Ok(self.key_of(node))
    }

    fn position(&mut self, key: Key, _: &Budget) -> Result<Position> {
        Ok(Position::Int(key.payload() as i64))
    }

    fn expand(&mut self, key: Key, player: Player, out: &mut MoveList, _: &Budget) -> Result<()> {
        for (points, to) in (self.edges)(key.payload() as i64, player) {
            out.push_points(points);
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
}
