//! The ways to choose which move to try first. None knows anything of a game but its lists of moves.

use grundy_model::Player;

use crate::memo::mix;

/// How far to look past a move before ranking it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Nowhere,
    /// Fewer replies are better, and a reply that wins at once rules the move out.
    Replies,
    /// Also more moves of one's own are better, where the sides have different moves.
    BothSides,
}

/// Ties keep the order in which the rules list the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ordering {
    pub look: Look,
    /// Prefers a move that changes the key as earlier good moves did (Schaeffer's history heuristic).
    pub history: bool,
    /// Keeps switching to the move that looks cheapest to settle (depth-first proof-number search).
    pub proof_numbers: bool,
}

impl Ordering {
    pub const AS_LISTED: Self = Self { look: Look::Nowhere, history: false, proof_numbers: false };

    /// The first is the one that is least often far behind the best.
    pub const ALL: [Self; 8] = [
        Self { look: Look::Replies, history: false, proof_numbers: false },
        Self { look: Look::Nowhere, history: true, proof_numbers: false },
        Self { look: Look::Replies, history: true, proof_numbers: false },
        Self::AS_LISTED,
        Self { look: Look::BothSides, history: true, proof_numbers: false },
        Self { look: Look::BothSides, history: false, proof_numbers: false },
        Self { look: Look::Replies, history: false, proof_numbers: true },
        Self { look: Look::BothSides, history: false, proof_numbers: true },
    ];
}

const HISTORY_SIZE: usize = 1 << 12;

/// How well each kind of move has done. In a bitboard, the bits that a move changes tell its kind.
#[derive(Clone)]
pub(crate) struct History(Box<[i32; HISTORY_SIZE]>);

impl Default for History {
    fn default() -> Self {
        Self(Box::new([0; HISTORY_SIZE]))
    }
}

impl History {
    #[inline]
    pub fn merit(&mut self, from: u64, to: u64, side: Player) -> &mut i32 {
        &mut self.0[mix((from ^ to).wrapping_add(side.index() as u64)) as usize % HISTORY_SIZE]
    }
}
