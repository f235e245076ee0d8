//! Depth-first evaluation: the one loop behind Grundy values, outcomes and scores.
//!
//! A game may be millions of moves deep, so the walk keeps a stack of its own, and memory alone bounds the depth. All
//! open positions keep their moves end to end in one list, so a step allocates nothing. A position is expanded once,
//! and valued as soon as its moves' values are all known; `done` remembers how far that has been checked, which keeps
//! the whole walk linear in the moves.
//!
//! Storing every move of every open position would be quadratic for a game such as "take any square" from a large
//! heap. So once the list is crowded, the walk peeks at the first few moves and descends without storing any.
//!
//! An open position is marked in the memo, so meeting it again is a cycle. The walk then stops, and so it does at a move
//! that its [`Valuation`] refuses: the caller picks another method. After an error the marks are wiped, which leaves
//! the memo true.

use grundy_budget::{Metered, Reservation};
use grundy_model::{Budget, Player, Result};

use crate::Marks;
use crate::memo::{Entry, Memo};
use crate::move_list::{MoveList, is_state, is_turn};

/// Lists the moves of a part or a sum.
pub(crate) trait Graph {
    /// Whether the sides have different moves, and so a memo each.
    fn is_partizan(&self) -> bool;

    /// Appends the moves. Where it stops early, it leaves `out` full.
    fn expand(&mut self, state: u64, player: Player, out: &mut MoveList, budget: &Budget) -> Result<()>;

    /// See [`crate::Rules::expand_marking`].
    fn expand_marking(&mut self, state: u64, out: &mut MoveList, _marks: &mut Marks, budget: &Budget) -> Result<()> {
        self.expand(state, Player::Zero, out, budget)
    }
}

/// Gives a position its value from those of its moves.
pub(crate) trait Valuation {
    type Entry: Entry;

    /// What the memo keeps for a position that leads to a cycle or a refused move.
    const ON_FAILURE: Self::Entry;

    /// `None` while a move's value is not known, or a move is refused. It may put a known value in place of its move.
    fn evaluate(&mut self, moves: &mut [u64], known: Known<'_, Self::Entry>) -> Result<Option<Self::Entry>>;

    /// Clear marks, if they are worth it for a position whose moves take about this many words.
    fn marks<'a>(&'a mut self, _memo: &'a Memo<Self::Entry>, _words: usize) -> Option<Marks<'a>> {
        None
    }

    /// The position's value if all its moves were marked. If some are listed, from `begin` on, the marks join them.
    fn settle_marks(&mut self, _words: &mut Vec<u64>, _begin: usize) -> Option<Self::Entry> {
        None
    }

    /// Whether a move with this marker rules the method out.
    fn refuses(marker: u64) -> bool;
}

/// Why a walk gave no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Cycle,
    /// A refused move, or a position that failed before.
    Refused,
    /// The refused move gives another turn.
    ExtraTurn,
}

/// One memo for each side. An impartial game uses the first.
pub(crate) type Memos<C> = [Memo<C>; 2];

/// The memos that hold the values of one position's moves.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a, C> {
    pub replies: &'a Memo<C>,
    /// For a move after which the mover moves again.
    pub own: &'a Memo<C>,
}

impl<'a, C> Known<'a, C> {
    #[inline]
    pub fn after(&self, again: bool) -> &'a Memo<C> {
        if again { self.own } else { self.replies }
    }
}

/// Once this many words wait on the stack, long move lists are peeked at before they are stored.
const CROWDED: usize = 1 << 12;
const LONG_LIST: usize = 48;
const PEEK: usize = 6;
const PROGRESS_STEP: u64 = 1 << 12;

struct Frame {
    state: u64,
    /// Where its moves begin in the list. They end where the next frame's begin.
    begin: usize,
    /// How many of its words are known to have values, or `UNEXPANDED`.
    done: u32,
    player: Player,
}

const UNEXPANDED: u32 = u32::MAX;

enum Next {
    Descend { state: u64, again: bool },
    Blocked(Obstacle),
    AllKnown,
}

/// The stack, kept between walks to save allocating it.
pub(crate) struct Walk {
    frames: Vec<Frame>,
    moves: MoveList,
    words_counted: usize,
    last_length: usize,
    /// The state at which the last walk without a value stopped.
    pub stopped_at: u64,
    memory: Reservation,
}

impl Default for Walk {
    fn default() -> Self {
        let memory = Reservation::new("the line of play being searched");
        Self { frames: Vec::new(), moves: MoveList::default(), words_counted: 0, last_length: 0, stopped_at: 0, memory }
    }
}

impl Walk {
    /// The value of `state`, storing that of everything below it.
    pub fn run<V: Valuation>(
        &mut self,
        graph: &mut impl Graph,
        valuation: &mut V,
        memos: &mut Memos<V::Entry>,
        (state, player): (u64, Player),
        budget: &Budget,
    ) -> Result<Result<V::Entry, Obstacle>> {
        let known = memos[player.index()].get(state);
        if known != V::Entry::UNKNOWN {
            return Ok(if known.is_value() { Ok(known) } else { Err(Obstacle::Refused) });
        }
        let result =
            self.open(memos, state, player, budget).and_then(|()| self.search(graph, valuation, memos, budget));
        let mark = if result.is_ok() { V::ON_FAILURE } else { V::Entry::UNKNOWN };
        let stopped_at = self.frames.last().map_or(state, |frame| frame.state);
        for frame in self.frames.drain(..) {
            memos[frame.player.index()].update(frame.state, mark);
        }
        self.moves.words.clear();
        if self.memory.bytes() > 1 << 20 {
            *self = Self::default();
        }
        self.stopped_at = stopped_at;
        Ok(result?.map_or_else(|| Ok(memos[player.index()].get(state)), Err))
    }

    fn open<C: Entry>(&mut self, memos: &mut Memos<C>, state: u64, player: Player, budget: &Budget) -> Result<()> {
        let frame = Frame { state, begin: self.moves.words.len(), done: UNEXPANDED, player };
        self.memory.push(&mut self.frames, frame, budget)?;
        memos[player.index()].insert(state, C::OPEN, budget)
    }

    fn search<V: Valuation>(
        &mut self,
        graph: &mut impl Graph,
        valuation: &mut V,
        memos: &mut Memos<V::Entry>,
        budget: &Budget,
    ) -> Result<Option<Obstacle>> {
        let mut progress = None;
        let mut solved = 0;
        let mut just_opened = true;
        while let Some(&Frame { state, begin, mut done, player }) = self.frames.last() {
            budget.check()?;
            let opponent = if graph.is_partizan() { player.other() } else { player };
            let known = Known { replies: &memos[opponent.index()], own: &memos[player.index()] };
            let mut value = None;
            let mut next = Next::AllKnown;
            if done == UNEXPANDED {
                if just_opened && begin >= CROWDED && self.last_length >= LONG_LIST {
                    next = self.peek::<V>(graph, state, player, known, budget)?;
                }
                if let Next::AllKnown = next {
                    value = self.expand(graph, valuation, (state, player), known, budget)?;
                    done = 0;
                }
            }
            if value.is_none() && done != UNEXPANDED {
                let moves = &mut self.moves.words[begin..];
                next = first_unknown::<V>(moves, &mut done, known);
                if let Next::AllKnown = next {
                    value = valuation.evaluate(moves, known)?;
                }
            }
            just_opened = value.is_none();
            match (value, next) {
                (Some(value), _) => {
                    memos[player.index()].update(state, value);
                    self.moves.words.truncate(begin);
                    self.frames.pop();
                    solved += 1;
                    if solved % PROGRESS_STEP == 0 {
                        progress.get_or_insert_with(|| budget.progress("positions", 0)).advance(PROGRESS_STEP);
                    }
                }
                (None, Next::Descend { state: child, again }) => {
                    let top = self.frames.len() - 1;
                    self.frames[top].done = done;
                    self.open(memos, child, if again { player } else { opponent }, budget)?;
                }
                (None, Next::Blocked(obstacle)) => return Ok(Some(obstacle)),
                (None, Next::AllKnown) => return Ok(Some(Obstacle::Refused)),
            }
        }
        Ok(None)
    }

    /// Looks at the first few moves only. A long descent then stores one frame a step, not every move.
    fn peek<V: Valuation>(
        &mut self,
        graph: &mut impl Graph,
        state: u64,
        player: Player,
        known: Known<'_, V::Entry>,
        budget: &Budget,
    ) -> Result<Next> {
        let begin = self.moves.words.len();
        self.moves.want(PEEK);
        graph.expand(state, player, &mut self.moves, budget)?;
        if !self.moves.is_full() {
            self.last_length = 0;
        }
        let next = first_unknown::<V>(&self.moves.words[begin..], &mut 0, known);
        self.moves.words.truncate(begin);
        Ok(next)
    }

    /// Lists the moves, and gives the state's value if theirs are all known.
    fn expand<V: Valuation>(
        &mut self,
        graph: &mut impl Graph,
        valuation: &mut V,
        (state, player): (u64, Player),
        known: Known<'_, V::Entry>,
        budget: &Budget,
    ) -> Result<Option<V::Entry>> {
        let begin = self.moves.words.len();
        let mut marks = valuation.marks(known.replies, self.last_length);
        self.moves.fill(budget, |moves| match &mut marks {
            Some(marks) => graph.expand_marking(state, moves, marks, budget),
            None => graph.expand(state, player, moves, budget),
        })?;
        known.replies.prefetch(&self.moves.words[begin..]);
        let marked = marks.map_or(0, |marks| marks.words);
        self.last_length = self.moves.words.len() - begin + marked;
        if marked > 0 {
            budget.spend(marked as u64)?;
            if let Some(value) = valuation.settle_marks(&mut self.moves.words, begin) {
                return Ok(Some(value));
            }
        }
        let end = self.moves.words.len();
        if end > self.words_counted {
            let counted = end + end / 16 + 256;
            self.memory.grow((counted - self.words_counted) * size_of::<u64>(), budget)?;
            self.words_counted = counted;
        }
        valuation.evaluate(&mut self.moves.words[begin..], known)
    }
}

/// Advances `done` to the first move whose value is not known.
fn first_unknown<V: Valuation>(moves: &[u64], done: &mut u32, known: Known<'_, V::Entry>) -> Next {
    let mut marker = 0;
    while let Some(&word) = moves.get(*done as usize) {
        *done += 1;
        let again = std::mem::replace(&mut marker, word) == MoveList::AGAIN;
        if is_state(word) {
            match known.after(again).get(word) {
                entry if entry.is_value() => {}
                entry if entry == V::Entry::UNKNOWN => return Next::Descend { state: word, again },
                entry if entry == V::Entry::OPEN => return Next::Blocked(Obstacle::Cycle),
                _ => return Next::Blocked(Obstacle::Refused),
            }
        } else if V::refuses(word) {
            return Next::Blocked(if word == MoveList::AGAIN { Obstacle::ExtraTurn } else { Obstacle::Refused });
        } else if is_turn(word) {
            *done += 1;
        }
    }
    Next::AllKnown
}
