//! Scoring games: each player maximises their points minus the other's.

use super::memo::{Cell, Memo};
use super::move_list::{Moves, Target};
use super::walk::Valuation;
use crate::{Error, Result};

/// Flipping the sign bit keeps the order, and leaves the memo's marks at the very bottom of the range.
const SIGN: u64 = 1 << 63;

pub(super) fn score_of(cell: u64) -> i64 {
    (cell ^ SIGN).cast_signed()
}

pub(super) fn ending_error() -> Error {
    Error::invalid("a scoring game cannot have WIN, LOSS or DRAW").with_hint("move to a position with no moves instead")
}

/// Negamax over whole states.
#[derive(Default)]
pub(super) struct BestScore {
    pub has_overflowed: bool,
}

impl Valuation for BestScore {
    type Cell = u64;
    const ON_FAILURE: u64 = u64::UNKNOWN;

    fn evaluate(&mut self, moves: &[u64], memo: &Memo<u64>) -> Result<Option<u64>> {
        let mut best = None;
        for (points, target) in Moves(moves) {
            let Target::Parts(&[state]) = target else { return Err(ending_error()) };
            let reply = memo.get(state);
            if !reply.is_value() {
                return Ok(None);
            }
            best = best.max(Some(i128::from(points) - i128::from(score_of(reply))));
        }
        let cell = i64::try_from(best.unwrap_or(0)).ok().map(|score| score.cast_unsigned() ^ SIGN);
        self.has_overflowed = !cell.is_some_and(Cell::is_value);
        Ok(cell.filter(|_| !self.has_overflowed))
    }

    fn refuses(_marker: u64) -> bool {
        false
    }
}
