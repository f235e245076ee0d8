//! The general solvers: exact for any game that can list its moves, and free of recursion.
//!
//! A game implements [`Rules`], or the simpler [`LiteralRules`], and a [`Solver`] chooses the method.

mod best_move;
mod buckets;
mod dense_table;
mod explain;
mod general;
mod grundy;
mod literal;
mod memo;
mod method;
mod move_list;
mod outcome;
mod retrograde;
mod score;
mod solver;
mod sums;
mod walk;

pub use general::General;
pub use grundy::Marks;
pub use literal::{LiteralRules, MoveVisitor, Numbered};
pub use move_list::{Key, MoveList};
pub use solver::Solver;

use grundy_model::{Budget, Convention, Player, Position, Result};

/// A game as the solvers see it: keys that stand for positions, and the moves between them.
pub trait Rules {
    fn convention(&self) -> Convention;

    /// The key of a position. Equal positions have equal keys, for as long as the solver lives.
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
}
