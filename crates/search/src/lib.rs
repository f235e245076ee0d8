//! The general solvers: exact for any game that can list its moves, and free of recursion.
//!
//! A game implements [`Rules`], or the simpler [`LiteralRules`], and a [`Solver`] chooses the method.

mod best_move;
mod buckets;
mod by_parts;
mod canonical;
mod dense_table;
mod encoding;
mod explain;
mod general;
mod grundy;
mod literal;
mod memo;
mod method;
mod move_list;
mod outcome;
mod prune;
mod retrograde;
mod score;
mod smith;
mod solver;
mod sums;
mod symmetry;
mod walk;

pub use encoding::Encoding;
pub use general::General;
pub use grundy::Marks;
pub use literal::{LiteralRules, MoveVisitor, Numbered};
pub use move_list::{Key, MoveList, Purpose, Turn};
pub use prune::{Look, Ordering, Tuning};
pub use solver::Solver;
pub use symmetry::Symmetric;

use grundy_model::{Budget, Convention, Player, Position, Result};

/// Makes the same game for another thread. Only its interned keys may differ.
pub type Recipe = Box<dyn Fn(&Budget) -> Result<Box<dyn Rules>> + Sync>;

/// A game as the solvers see it: keys that stand for positions, and the moves between them.
pub trait Rules: Send {
    fn convention(&self) -> Convention;

    /// The key of a position. Equal positions have equal keys, until [`Self::renew`].
    fn key(&mut self, position: &Position, budget: &Budget) -> Result<Key>;

    fn position(&mut self, key: Key, budget: &Budget) -> Result<Position>;

    /// Appends the moves of one part, always in the same order. It may stop once `out` [is full](MoveList::is_full).
    fn expand(&mut self, key: Key, player: Player, out: &mut MoveList, budget: &Budget) -> Result<()>;

    /// As [`Self::expand`] in an impartial game, but any move may go into `marks` in place of `out`.
    fn expand_marking(&mut self, key: Key, out: &mut MoveList, _marks: &mut Marks, budget: &Budget) -> Result<()> {
        self.expand(key, Player::Zero, out, budget)
    }

    /// The names of at least the first `count` moves of [`Self::expand`]. A move past the list's end has none.
    fn names(&mut self, key: Key, player: Player, count: usize, budget: &Budget) -> Result<Vec<Option<String>>>;

    /// Writes an interned position whole. It may stop once `out` [is too long](Encoding::is_too_long).
    fn encode(&self, key: Key, out: &mut Encoding);

    /// Frees the interned positions, whose keys then mean nothing.
    fn renew(&mut self, budget: &Budget) -> Result<()>;

    fn recipe(&self) -> Recipe;

    /// Whether [`Self::representative`] does anything. The solvers apply it only through [`Symmetric`].
    fn has_symmetry(&self) -> bool {
        false
    }

    /// The position that stands for all those that the game declares equal to this one.
    fn representative(&mut self, key: Key, _budget: &Budget) -> Result<Key> {
        Ok(key)
    }
}
