//! Win, loss or draw, with the length of best play.

use grundy_model::{Ending, Error, Result, Winner};

use crate::memo::Entry;
use crate::move_list::{MoveList, Moves, Target, is_split};
use crate::walk::{Known, Valuation};

/// How a state ends for the player to move. It is a memo entry: twice the plies, plus one for a win, after the marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome(pub u32);

impl Outcome {
    pub const DRAW: Self = Self(u32::FAILED + 1);
    pub const LOST: Self = Self(u32::FAILED + 2);
    pub const WON: Self = Self(u32::FAILED + 3);

    /// The outcome of having no move.
    pub fn stuck(misere: bool) -> Self {
        if misere { Self::WON } else { Self::LOST }
    }

    /// What the opponent is left with by a move that ends the game.
    pub fn left_by(ending: Ending) -> Self {
        match ending {
            Ending::Win => Self::LOST,
            Ending::Loss => Self::WON,
            Ending::Draw => Self::DRAW,
        }
    }

    pub fn winner(self) -> Winner {
        if self == Self::DRAW { Winner::Draw } else { Winner::first_if(self.0 & 1 == Self::WON.0 & 1) }
    }

    pub fn plies(self) -> Option<u32> {
        self.0.checked_sub(Self::LOST.0).map(|doubled| doubled / 2)
    }

    /// The outcome for the opponent of a player who has moved to this one, and who may be to move `again`.
    #[inline]
    pub fn for_opponent(self, again: bool) -> Self {
        Self(self.0 ^ u32::from(again && self != Self::DRAW))
    }

    /// The outcome for a player who moves to this one.
    pub fn one_ply_earlier(self) -> Result<Self> {
        if self == Self::DRAW {
            return Ok(self);
        }
        (self.0 ^ 1).checked_add(2).map(Self).ok_or_else(|| Error::limit("best play lasts more than 2 billion moves"))
    }

    /// How good it is to leave the opponent with this: quick wins, slow wins, draws, slow losses, quick losses.
    #[inline]
    pub fn appeal(self) -> i64 {
        let haste = (1 << 32) - i64::from(self.0);
        // Without branches, since wins and losses come in no order.
        haste * i64::from(self != Self::DRAW) * (1 - 2 * i64::from(self.0 & 1 == Self::WON.0 & 1))
    }

    fn of_appeal(appeal: i64) -> Self {
        if appeal == 0 { Self::DRAW } else { Self(((1 << 32) - appeal.abs()) as u32) }
    }
}

/// Exact search of whole states without cycles. It refuses a split, which only an unsummed graph shows it.
pub(crate) struct BestOutcome {
    pub misere: bool,
}

impl Valuation for BestOutcome {
    type Entry = u32;
    const ON_FAILURE: u32 = u32::UNKNOWN;

    fn evaluate(&mut self, moves: &mut [u64], known: Known<'_, u32>) -> Result<Option<u32>> {
        let mut best = i64::MIN;
        for (turn, target) in Moves(moves) {
            let left = match target {
                Target::End(ending) => Outcome::left_by(ending),
                Target::Parts(&[state]) => match known.after(turn.again).get(state) {
                    entry if entry.is_value() => Outcome(entry).for_opponent(turn.again),
                    _ => return Ok(None),
                },
                Target::Parts(_) => return Ok(None),
            };
            best = best.max(left.appeal());
        }
        let best = (best != i64::MIN).then(|| Outcome::of_appeal(best));
        Ok(Some(best.map_or(Ok(Outcome::stuck(self.misere)), Outcome::one_ply_earlier)?.0))
    }

    fn refuses(marker: u64) -> bool {
        is_split(marker) && marker != MoveList::split_word(1)
    }
}
