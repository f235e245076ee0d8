//! Scoring games: each player maximises their points minus the other's.

use grundy_model::{Error, Result};

use crate::memo::Entry;
use crate::move_list::{Moves, Target, Turn};
use crate::walk::{Known, Valuation};

/// Flipping the sign bit keeps the order, and leaves the memo's marks at the very bottom of the range.
const SIGN: u64 = 1 << 63;
/// The marks leave too few entries for the lowest scores, so an entry below this is a place in a list of those.
const LISTED: u64 = 1 << 48;
const FIRST_PLACE: u64 = u64::FAILED + 1;

/// What a move is worth to the mover, given the score of the position that it leads to.
pub(crate) fn gain(turn: Turn, score: i64) -> i128 {
    i128::from(turn.points) + if turn.again { i128::from(score) } else { -i128::from(score) }
}

pub(crate) fn ending_error() -> Error {
    Error::invalid("a scoring game cannot have WIN, LOSS or DRAW").with_hint("move to a position with no moves instead")
}

/// Negamax over whole states.
#[derive(Default)]
pub(crate) struct BestScore {
    pub has_overflowed: bool,
    lowest: Vec<i64>,
}

impl BestScore {
    #[inline]
    pub fn score_of(&self, entry: u64) -> i64 {
        if entry < LISTED { self.lowest[(entry - FIRST_PLACE) as usize] } else { (entry ^ SIGN).cast_signed() }
    }

    fn entry_for(&mut self, score: i64) -> u64 {
        let entry = score.cast_unsigned() ^ SIGN;
        if entry >= LISTED {
            return entry;
        }
        self.lowest.push(score);
        FIRST_PLACE + self.lowest.len() as u64 - 1
    }
}

impl Valuation for BestScore {
    type Entry = u64;
    const ON_FAILURE: u64 = u64::UNKNOWN;

    fn evaluate(&mut self, moves: &mut [u64], known: Known<'_, u64>) -> Result<Option<u64>> {
        let mut best = None;
        for (turn, target) in Moves(moves) {
            let Target::Parts(&[state]) = target else { return Err(ending_error()) };
            let reply = known.after(turn.again).get(state);
            if !reply.is_value() {
                return Ok(None);
            }
            best = best.max(Some(gain(turn, self.score_of(reply))));
        }
        let entry = i64::try_from(best.unwrap_or(0)).ok().map(|score| self.entry_for(score));
        self.has_overflowed = entry.is_none();
        Ok(entry)
    }

    fn refuses(_marker: u64) -> bool {
        false
    }
}
