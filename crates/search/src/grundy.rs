//! Sprague-Grundy values: the mex of the moves' values, where a split is worth the XOR of its parts.

use grundy_model::{Budget, Player, Result};

use crate::memo::{Entry, Memo};
use crate::move_list::{MoveList, is_part, is_split, is_value, marker_payload, value_word};
use crate::walk::{Graph, Known, Valuation};
use crate::{Key, Rules};

/// The entry of a part with a move that wins at once.
const WINS_AT_ONCE: i32 = i32::MAX;

/// The value in an entry, or `None` for a part with a move that wins at once.
pub(crate) fn value_of(entry: i32) -> Option<u32> {
    (entry != WINS_AT_ONCE).then_some(entry.cast_unsigned())
}

/// Lets a game skip the list for a move to solved numbers, by marking the move's value itself.
pub struct Marks<'a> {
    /// By number. An entry is the number's value if it is an index of `seen`.
    pub entries: &'a [i32],
    /// By value. Its length is a power of two.
    pub seen: &'a mut [bool],
    /// How many words the marked moves would have taken in the list.
    pub words: usize,
}

/// Marks pay from about this many words of moves on, and while there are at most this many of them for each word.
const MARKED_FROM: usize = 8;
const MARKS_A_WORD: usize = 16;

/// With `ENDINGS`, moves may win or lose at once. A move that loses, or that leaves a part in which the
/// opponent wins at once, is as good as no move, and without those moves the game is an ordinary one.
#[derive(Default)]
pub(crate) struct Mex<const ENDINGS: bool> {
    seen: Vec<bool>,
    marks: Vec<bool>,
    /// Every bit that some value has had.
    bits: usize,
}

impl<const ENDINGS: bool> Valuation for Mex<ENDINGS> {
    type Entry = i32;
    const ON_FAILURE: i32 = i32::FAILED;

    #[inline(never)]
    fn evaluate(&mut self, moves: &mut [u64], known: Known<'_, i32>) -> Result<Option<i32>> {
        let memo = known.replies;
        // The mex is at most the number of moves, so larger values need no mark.
        self.seen.clear();
        self.seen.resize(moves.len(), false);
        let seen = &mut self.seen[..];
        let (mut wins_at_once, mut are_known) = (false, true);
        let mut rest = moves;
        while let [word, tail @ ..] = rest {
            rest = tail;
            let mut value = 0;
            if is_part(*word) {
                let entry = memo.get(*word);
                if !entry.is_value() {
                    are_known = false;
                    continue;
                }
                // If this pass is not the last, the next need not look the move up.
                (value, *word) = (entry, value_word(entry as usize));
            } else if is_split(*word) {
                let parts;
                (parts, rest) = rest.split_at_mut(marker_payload(*word));
                let mut hands_over_a_win = false;
                for &part in &*parts {
                    let entry = memo.get(part);
                    if !entry.is_value() {
                        return Ok(None);
                    }
                    hands_over_a_win |= ENDINGS && entry == WINS_AT_ONCE;
                    value ^= entry;
                }
                if hands_over_a_win {
                    continue;
                }
            } else if is_value(*word) {
                value = marker_payload(*word) as i32;
            } else if Self::refuses(*word) {
                return Ok(None);
            } else {
                wins_at_once |= *word == MoveList::WIN;
                rest = &mut rest[usize::from(*word == MoveList::POINTS)..];
                continue;
            }
            // `WINS_AT_ONCE` is out of range here too.
            if let Some(mark) = seen.get_mut(value as usize) {
                *mark = true;
            }
        }
        if !are_known {
            return Ok(None);
        }
        let mex = first_unmarked(seen);
        self.bits |= mex;
        Ok(Some(if wins_at_once { WINS_AT_ONCE } else { mex as i32 }))
    }

    #[inline]
    fn marks<'a>(&'a mut self, memo: &'a Memo<i32>, words: usize) -> Option<Marks<'a>> {
        let bound = (self.bits + 1).next_power_of_two();
        (words >= MARKED_FROM && bound <= MARKS_A_WORD * words && !memo.numbers().is_empty()).then(|| {
            self.marks.clear();
            self.marks.resize(bound, false);
            Marks { entries: memo.numbers(), seen: &mut self.marks, words: 0 }
        })
    }

    fn settle_marks(&mut self, words: &mut Vec<u64>, begin: usize) -> Option<i32> {
        if words.len() > begin {
            words.extend((0..self.marks.len()).filter(|&value| self.marks[value]).map(value_word));
            return None;
        }
        let mex = first_unmarked(&self.marks);
        self.bits |= mex;
        Some(mex as i32)
    }

    fn refuses(marker: u64) -> bool {
        matches!(marker, MoveList::DRAW | MoveList::AGAIN)
            || !ENDINGS && matches!(marker, MoveList::WIN | MoveList::LOSS)
    }
}

fn first_unmarked(seen: &[bool]) -> usize {
    let full = 8 * seen.as_chunks::<8>().0.iter().take_while(|&&eight| eight == [true; 8]).count();
    full + seen[full..].iter().take_while(|&&mark| mark).count()
}

/// An impartial game's parts, each on its own.
pub(crate) struct Parts<'a, R>(pub &'a mut R);

impl<R: Rules> Graph for Parts<'_, R> {
    fn is_partizan(&self) -> bool {
        false
    }

    fn expand(&mut self, state: u64, player: Player, out: &mut MoveList, budget: &Budget) -> Result<()> {
        self.0.expand(Key(state), player, out, budget)
    }

    fn expand_marking(&mut self, state: u64, out: &mut MoveList, marks: &mut Marks, budget: &Budget) -> Result<()> {
        self.0.expand_marking(Key(state), out, marks, budget)
    }
}
