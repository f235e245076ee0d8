//! What one thread's search works with: its own instance of the rules, and the table that it shares.
//!
//! The key of an interned position or of a sum means something only to the instance that made it. So the table knows
//! such a state by its [`Encoding`], and finds it by a label that is a hash of that.

use grundy_budget::Metered;
use grundy_model::{Budget, ErrorKind, Player};

use super::table::{Identity, TranspositionTable};
use super::{Halt, Halting};
use crate::memo::mix;
use crate::move_list::is_part;
use crate::sums::{Sums, WholeStates};
use crate::walk::Graph;
use crate::{Encoding, Key, MoveList, Purpose, Rules};

/// A position whose moves take more words than this is too wide.
const MOST_WORDS: usize = 1024;
/// What calling the rules costs, beside two steps for each word of the moves.
const STEPS_A_LISTING: u64 = 24;
const STEPS_A_LOOK_UP: u64 = 3;
/// What interning and labelling a position costs, beside a step for each byte.
const STEPS_AN_ENCODING: u64 = 40;

/// A state, and what every thread calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub state: u64,
    pub label: u64,
}

/// The work of a search, counted so that it is the same on every machine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub steps: u64,
    /// How many positions have been opened.
    pub visits: u64,
}

pub(crate) struct Context<'a> {
    pub rules: &'a mut dyn Rules,
    pub sums: &'a mut Sums,
    pub table: &'a TranspositionTable,
    pub budget: &'a Budget,
    pub tally: Tally,
    /// What was listed last.
    pub moves: MoveList,
    reported: Tally,
    lost_steps: u64,
    encoding: Encoding,
    padded: Vec<u64>,
}

/// Whether the key is the position itself. Its tag is then even.
#[inline(always)]
fn is_portable(state: u64) -> bool {
    const _: () = assert!((Key::NUMBER_TAG | Key::PACKED_TAG) & 1 == 0 && Key::INTERNED_TAG & 1 == 1);
    state & 1 == 0
}

/// Writes the sum of `parts`, or the one part.
pub(crate) fn encode(rules: &dyn Rules, parts: &[u64], out: &mut Encoding) {
    let write = |part, out: &mut Encoding| if is_portable(part) { out.key(part) } else { rules.encode(Key(part), out) };
    out.clear();
    match parts {
        &[part] => write(part, out),
        parts => out.sum(parts, write),
    }
}

impl<'a> Context<'a> {
    pub fn new(
        (rules, sums): (&'a mut dyn Rules, &'a mut Sums),
        table: &'a TranspositionTable,
        tally: Tally,
        budget: &'a Budget,
    ) -> Self {
        let (moves, encoding, padded) = Default::default();
        Self { rules, sums, table, budget, tally, moves, reported: tally, lost_steps: 0, encoding, padded }
    }

    /// Charges the work since the last call, and says how many visits that was.
    pub fn report(&mut self) -> Halting<u64> {
        let before = std::mem::replace(&mut self.reported, self.tally);
        self.table.add_lost_steps(std::mem::take(&mut self.lost_steps));
        self.budget.spend(self.tally.steps - before.steps)?;
        Ok(self.tally.visits - before.visits)
    }

    #[inline(always)]
    fn listed(&mut self, purpose: Purpose, expand: impl FnOnce(&mut Self) -> grundy_model::Result<()>) -> Halting<()> {
        self.budget.check()?;
        self.moves.words.clear();
        self.moves.want(MOST_WORDS);
        self.moves.purpose = purpose;
        expand(self)?;
        self.tally.steps += STEPS_A_LISTING + 2 * self.moves.words.len() as u64;
        if !self.moves.is_full() {
            return Ok(());
        }
        // No other move matters beside one that wins at once.
        if self.rules.convention().scoring || !self.moves.words.contains(&MoveList::WIN) {
            return Err(Halt::Vast);
        }
        self.moves.words = vec![MoveList::WIN];
        Ok(())
    }

    /// Lists the moves of a state, each to one state.
    #[inline]
    pub fn list_states(&mut self, state: u64, side: Player) -> Halting<()> {
        self.listed(Purpose::Solving, |this| {
            WholeStates { rules: this.rules, sums: this.sums }.expand(state, side, &mut this.moves, this.budget)
        })
    }

    /// Lists the moves of a part, each to its pieces.
    #[inline]
    pub fn list_pieces(&mut self, part: u64, side: Player) -> Halting<()> {
        self.listed(Purpose::Solving, |this| this.rules.expand(Key(part), side, &mut this.moves, this.budget))
    }

    /// Lists the moves of a state without working out where they lead.
    #[inline]
    pub fn glance(&mut self, state: u64, side: Player) -> Halting<()> {
        self.listed(Purpose::Counting, |this| match is_part(state) {
            true => this.rules.expand(Key(state), side, &mut this.moves, this.budget),
            false => {
                let mut parts = this.sums.parts_of(&state).iter();
                parts.try_for_each(|&part| this.rules.expand(Key(part), side, &mut this.moves, this.budget))
            }
        })
    }

    /// The same for a side that is not to move there. Play may never give it that turn, so the rules may refuse.
    #[inline]
    pub fn try_glance(&mut self, state: u64, side: Player) -> Halting<bool> {
        match self.glance(state, side) {
            Err(Halt::Failed(error)) if error.kind() != ErrorKind::Invalid => Err(error.into()),
            listed => Ok(listed.is_ok()),
        }
    }

    #[inline(always)]
    pub fn node(&mut self, state: u64) -> Halting<Node> {
        Ok(Node { state, label: if is_portable(state) { state } else { self.label(state)? } })
    }

    /// Each byte counts on its own (Zobrist), so that two labels tell what a move changed, as two bitboards do.
    fn label(&mut self, state: u64) -> Halting<u64> {
        encode(self.rules, self.sums.parts_of(&state), &mut self.encoding);
        if self.encoding.is_too_long() {
            return Err(Halt::Vast);
        }
        let bytes = self.encoding.bytes().iter().zip(0..);
        self.tally.steps += STEPS_AN_ENCODING + self.encoding.bytes().len() as u64;
        Ok(bytes.fold(0, |hash, (&byte, place)| hash ^ mix(mix(place << 8 | u64::from(byte)))) | 1)
    }

    /// The bytes by which any thread knows the sum of `parts`.
    pub fn bytes_of(&mut self, parts: &[u64]) -> Vec<u8> {
        encode(self.rules, parts, &mut self.encoding);
        self.encoding.bytes().to_vec()
    }

    #[inline(never)]
    fn identify(&mut self, node: Node, side: Player) -> Identity<'_> {
        encode(self.rules, self.sums.parts_of(&node.state), &mut self.encoding);
        let (words, rest) = self.encoding.bytes().as_chunks();
        self.padded.clear();
        self.padded.extend(words.iter().copied().map(u64::from_le_bytes));
        self.padded.extend(rest.iter().rev().map(|&byte| u64::from(byte)).reduce(|word, byte| word << 8 | byte));
        Identity { label: node.label, side, encoding: &self.padded }
    }

    /// What the table holds, or 0.
    #[inline(always)]
    pub fn get(&mut self, node: Node, side: Player) -> u64 {
        let table = self.table;
        self.tally.steps += STEPS_A_LOOK_UP;
        match is_portable(node.state) {
            true => table.get(Identity { label: node.label, side, encoding: &[] }),
            false if table.has_label(node.label) => table.get(self.identify(node, side)),
            false => 0,
        }
    }

    /// See [`TranspositionTable::put`].
    #[inline]
    pub fn put(&mut self, node: Node, side: Player, steps: u64, merge: impl FnOnce(u64) -> u64) {
        let table = self.table;
        let position = match is_portable(node.state) {
            true => Identity { label: node.label, side, encoding: &[] },
            false => self.identify(node, side),
        };
        let lost_steps = table.put(position, steps, merge);
        self.lost_steps += lost_steps;
    }
}
