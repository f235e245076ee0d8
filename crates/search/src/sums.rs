//! Whole sums as single states, for the methods that cannot treat parts apart.

use std::ops::Range;

use grundy_budget::Reservation;
use grundy_model::{Budget, Error, ErrorKind, Player, Result};
use hashbrown::HashTable;

use crate::memo::{Entry, Memo, mix};
use crate::move_list::{MoveList, Moves, Target, is_part, is_split, marker_payload, sum_word};
use crate::walk::{Graph, Memos};
use crate::{Key, Rules};

const DEAD: u32 = u32::FAILED + 1;
const ALIVE: u32 = u32::FAILED + 2;
const FIRST_INDEX: u32 = u32::FAILED + 1;

/// Gives each multiset of live parts one key. Parts in which nobody can move are dropped.
pub(crate) struct Sums {
    /// The sorted parts of every sum, end to end.
    parts: Vec<u64>,
    ends: Vec<usize>,
    index: HashTable<u32>,
    liveness: Memo<u32>,
    /// A part recurs in many sums, so its moves are listed once.
    listed: Memos<u32>,
    listings: Vec<Range<usize>>,
    listed_moves: Vec<u64>,
    scratch: Vec<u64>,
    memory: Reservation,
}

impl Default for Sums {
    fn default() -> Self {
        Self {
            parts: Vec::new(),
            ends: Vec::new(),
            index: HashTable::new(),
            liveness: Memo::default(),
            listed: Memos::default(),
            listings: Vec::new(),
            listed_moves: Vec::new(),
            scratch: Vec::new(),
            memory: Reservation::new("the table of sums"),
        }
    }
}

fn range_of(ends: &[usize], index: usize) -> Range<usize> {
    index.checked_sub(1).map_or(0, |previous| ends[previous])..ends[index]
}

fn hash_of(parts: &[u64]) -> u64 {
    parts.iter().fold(0, |hash, &part| mix(hash ^ part))
}

pub(crate) fn checked_index(index: usize) -> Result<u32> {
    let fits = u32::try_from(index).ok().filter(|&index| index < u32::MAX - 8);
    fits.ok_or_else(|| Error::limit("the game has more than 4 billion positions"))
}

impl Sums {
    /// Whether some search has met a position of other than one part.
    pub fn has_any(&self) -> bool {
        !self.ends.is_empty()
    }

    /// The key of the sum of `parts`.
    pub fn state(&mut self, rules: &mut (impl Rules + ?Sized), parts: &[u64], budget: &Budget) -> Result<u64> {
        if let &[part] = parts { Ok(part) } else { self.live_state(rules, parts, budget) }
    }

    fn live_state(&mut self, rules: &mut (impl Rules + ?Sized), parts: &[u64], budget: &Budget) -> Result<u64> {
        self.scratch.clear();
        for &part in parts {
            if self.is_alive(rules, part, budget)? {
                self.scratch.push(part);
            }
        }
        self.intern_scratch(budget)
    }

    /// The keys that a search may have for the sum of `parts` once the one at `moved` has become `pieces`. A lone
    /// piece of the only live part keeps its own key, even if it is dead.
    pub fn states_after(
        &mut self,
        rules: &mut impl Rules,
        (parts, moved): (&[u64], usize),
        pieces: &[u64],
        budget: &Budget,
    ) -> Result<Vec<u64>> {
        let left = [&parts[..moved], pieces, &parts[moved + 1..]].concat();
        let mut states = vec![self.live_state(rules, &left, budget)?];
        if pieces.len() == 1 && self.state(rules, parts, budget)? == parts[moved] {
            states.extend(pieces);
        }
        Ok(states)
    }

    pub fn parts_of<'a>(&'a self, state: &'a u64) -> &'a [u64] {
        match is_part(*state) {
            true => std::slice::from_ref(state),
            false => &self.parts[range_of(&self.ends, marker_payload(*state))],
        }
    }

    fn intern_scratch(&mut self, budget: &Budget) -> Result<u64> {
        let Self { parts, ends, index, scratch, memory, .. } = self;
        if let [part] = scratch[..] {
            return Ok(part);
        }
        budget.check()?;
        scratch.sort_unstable();
        let hash = hash_of(scratch);
        if let Some(&known) = index.find(hash, |&known| parts[range_of(ends, known as usize)] == scratch[..]) {
            return Ok(sum_word(known as usize));
        }
        let new = checked_index(ends.len())?;
        memory.make_room(parts, scratch.len(), budget)?;
        memory.make_room(ends, 1, budget)?;
        memory.make_table_room(index, |&known| hash_of(&parts[range_of(ends, known as usize)]), budget)?;
        parts.extend_from_slice(scratch);
        ends.push(parts.len());
        index.insert_unique(hash, new, |&known| hash_of(&parts[range_of(ends, known as usize)]));
        Ok(sum_word(new as usize))
    }

    pub fn is_alive(&mut self, rules: &mut (impl Rules + ?Sized), part: u64, budget: &Budget) -> Result<bool> {
        if self.liveness.get(part) == u32::UNKNOWN {
            let sides = if rules.convention().partizan { &[Player::Zero, Player::One][..] } else { &[Player::Zero] };
            let mut alive = false;
            for &player in sides {
                let mut first_move = MoveList::with_room(1);
                alive |= match rules.expand(Key(part), player, &mut first_move, budget) {
                    Ok(()) => first_move.is_full(),
                    // Play may never give this side the turn here. If it does, the error is raised then.
                    Err(error) if error.kind() == ErrorKind::Invalid => true,
                    Err(error) => return Err(error),
                };
            }
            self.liveness.insert(part, if alive { ALIVE } else { DEAD }, budget)?;
        }
        Ok(self.liveness.get(part) == ALIVE)
    }

    /// Where a part's moves are in `listed_moves`. The liveness of every part in them is known.
    fn listing(
        &mut self,
        rules: &mut (impl Rules + ?Sized),
        part: u64,
        player: Player,
        budget: &Budget,
    ) -> Result<Range<usize>> {
        if let Some(index) = self.listed[player.index()].get(part).checked_sub(FIRST_INDEX) {
            return Ok(self.listings[index as usize].clone());
        }
        let mut moves = MoveList::default();
        moves.fill(budget, |moves| rules.expand(Key(part), player, moves, budget))?;
        for (_, target) in Moves(&moves.words) {
            if let Target::Parts(pieces) = target {
                pieces.iter().try_for_each(|&piece| self.is_alive(rules, piece, budget).map(drop))?;
            }
        }
        let range = self.listed_moves.len()..self.listed_moves.len() + moves.words.len();
        self.memory.make_room(&mut self.listed_moves, range.len(), budget)?;
        self.listed_moves.extend(moves.words);
        let index = checked_index(self.listings.len())?;
        self.memory.push(&mut self.listings, range.clone(), budget)?;
        self.listed[player.index()].insert(part, FIRST_INDEX + index, budget)?;
        Ok(range)
    }

    fn expand_sum(
        &mut self,
        rules: &mut (impl Rules + ?Sized),
        sum: u64,
        player: Player,
        out: &mut MoveList,
        budget: &Budget,
    ) -> Result<()> {
        let members = range_of(&self.ends, marker_payload(sum));
        for moved in members.clone() {
            if moved > members.start && self.parts[moved] == self.parts[moved - 1] {
                continue;
            }
            let mut listing = self.listing(rules, self.parts[moved], player, budget)?;
            while !listing.is_empty() && !out.is_full() {
                let mut moves = Moves(&self.listed_moves[listing.clone()]);
                let Some((turn, target)) = moves.next() else { break };
                listing.start = listing.end - moves.0.len();
                out.push_turn(turn);
                match target {
                    Target::End(ending) => out.push_ending(ending),
                    Target::Parts(pieces) => {
                        self.scratch.clear();
                        self.scratch.extend_from_slice(&self.parts[members.start..moved]);
                        self.scratch.extend(pieces.iter().filter(|&&piece| self.liveness.get(piece) == ALIVE));
                        self.scratch.extend_from_slice(&self.parts[moved + 1..members.end]);
                        out.words.push(self.intern_scratch(budget)?);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn expand_part(
        &mut self,
        rules: &mut (impl Rules + ?Sized),
        part: u64,
        player: Player,
        out: &mut MoveList,
        budget: &Budget,
    ) -> Result<()> {
        let begin = out.words.len();
        rules.expand(Key(part), player, out, budget)?;
        // Points that look like a split only cost a needless rewrite.
        if !out.words[begin..].iter().any(|&word| is_split(word)) {
            return Ok(());
        }
        let was_full = out.is_full();
        for (turn, target) in Moves(&out.words.split_off(begin)) {
            out.push_turn(turn);
            match target {
                Target::End(ending) => out.push_ending(ending),
                Target::Parts(pieces) => out.words.push(self.state(rules, pieces, budget)?),
            }
        }
        if was_full {
            out.want(0);
        }
        Ok(())
    }
}

/// A game whose every move leads to one state: a part, or a sum.
pub(crate) struct WholeStates<'a, R: ?Sized> {
    pub rules: &'a mut R,
    pub sums: &'a mut Sums,
}

impl<R: Rules + ?Sized> Graph for WholeStates<'_, R> {
    fn is_partizan(&self) -> bool {
        self.rules.convention().partizan
    }

    #[inline]
    fn expand(&mut self, state: u64, player: Player, out: &mut MoveList, budget: &Budget) -> Result<()> {
        if is_part(state) {
            self.sums.expand_part(self.rules, state, player, out, budget)
        } else {
            self.sums.expand_sum(self.rules, state, player, out, budget)
        }
    }
}
