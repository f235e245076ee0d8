//! Smith's generalised Grundy values, for impartial games with cycles (Fraenkel and Yesha, "The generalized
//! Sprague-Grundy function and its invariance under certain mappings", 1986).
//!
//! A position gets the value n once no move reaches n, and every move to a position without a lower value can be answered
//! by a move to one that has n already. What never gets a value is infinite. That is one retrograde analysis for each n,
//! over the graph of one part, where a search of the sum would need the product of the graphs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use grundy_budget::{Metered, Reservation};
use grundy_model::{Answer, Budget, Player, Result, Start, Winner};

use crate::best_move::nth_move;
use crate::memo::{Entry, Memo};
use crate::move_list::{MoveList, Moves, Target};
use crate::solver::keys_of;
use crate::sums::checked_index;
use crate::{Key, Rules};

const FIRST_INDEX: u32 = u32::FAILED + 1;

/// A value, and in which round it was given. It depends only on what the position can reach.
///
/// Whatever the loser does, the winner has a winning move that lowers the sum of the values, or keeps that and lowers
/// the sum of the rounds. So taking the least such pair finishes the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Label {
    value: u32,
    round: u32,
}

const INFINITE: Label = Label { value: u32::MAX, round: 0 };

/// The positions met so far, numbered in that order. Each start labels only those that are new.
pub(crate) struct Smith {
    indices: Memo<u32>,
    states: Vec<u64>,
    /// Where each position's followers end.
    ends: Vec<usize>,
    followers: Vec<u32>,
    labels: Vec<Label>,
    memory: Reservation,
}

impl Default for Smith {
    fn default() -> Self {
        let (indices, states, ends, followers, labels) = Default::default();
        Self { indices, states, ends, followers, labels, memory: Reservation::new("the graph of positions") }
    }
}

impl Smith {
    fn followers(&self, node: u32) -> &[u32] {
        &self.followers[node.checked_sub(1).map_or(0, |before| self.ends[before as usize])..self.ends[node as usize]]
    }

    fn label(&self, node: u32) -> Label {
        self.labels[node as usize]
    }

    fn index(&mut self, state: u64, budget: &Budget) -> Result<u32> {
        if let Some(index) = self.indices.get(state).checked_sub(FIRST_INDEX) {
            return Ok(index);
        }
        let index = checked_index(self.states.len())?;
        self.memory.push(&mut self.states, state, budget)?;
        self.indices.insert(state, FIRST_INDEX + index, budget).map(|()| index)
    }

    /// The nodes of the parts, labelled. `None` if a move splits a part, ends the game or gives another turn.
    pub fn nodes_of(&mut self, rules: &mut impl Rules, start: &Start, budget: &Budget) -> Result<Option<Vec<u32>>> {
        let nodes = keys_of(rules, start, budget).and_then(|keys| self.explore(rules, &keys, budget));
        let nodes = nodes.and_then(|nodes| nodes.map(|nodes| self.label_new(budget).map(|()| nodes)).transpose());
        if !matches!(nodes, Ok(Some(_))) {
            *self = Self::default();
        }
        nodes
    }

    fn explore(&mut self, rules: &mut impl Rules, parts: &[u64], budget: &Budget) -> Result<Option<Vec<u32>>> {
        let nodes = parts.iter().map(|&part| self.index(part, budget)).collect::<Result<_>>()?;
        let mut moves = MoveList::default();
        while let Some(&state) = self.states.get(self.ends.len()) {
            budget.check()?;
            moves.words.clear();
            moves.fill(budget, |moves| rules.expand(Key(state), Player::Zero, moves, budget))?;
            for (turn, target) in Moves(&moves.words) {
                let (false, Target::Parts(&[follower])) = (turn.again, target) else { return Ok(None) };
                let follower = self.index(follower, budget)?;
                self.memory.push(&mut self.followers, follower, budget)?;
            }
            self.memory.push(&mut self.ends, self.followers.len(), budget)?;
        }
        Ok(Some(nodes))
    }

    fn label_new(&mut self, budget: &Budget) -> Result<()> {
        let new = self.labels.len() as u32..self.states.len() as u32;
        let edges = new.clone().map(|node| self.followers(node).len()).sum::<usize>();
        let _memory = budget.reserve(24 * edges as u64 + 32 * new.len() as u64, "the graph of positions")?;
        self.memory.make_room(&mut self.labels, new.len(), budget)?;
        self.labels.resize(self.states.len(), INFINITE);
        let (mut stage, mut candidates): (_, Vec<u32>) = (Stage::new(self, new.clone()), new.collect());
        for value in 0.. {
            if candidates.is_empty() {
                break;
            }
            stage.label(self, value, &candidates, budget)?;
            // A greater value needs a move to this one.
            let reaches = |node: u32| self.followers(node).iter().any(|&it| self.label(it).value == value);
            candidates.retain(|&node| self.label(node) == INFINITE && reaches(node));
        }
        Ok(())
    }

    /// Whether the product of the parts' graphs has more than `most` positions.
    pub fn has_more_sums_than(&self, nodes: &[u32], most: f64) -> bool {
        let mut sizes = Vec::new();
        nodes.iter().take(256).any(|&node| {
            let (mut is_reached, mut reached) = (vec![false; self.states.len()], vec![node]);
            is_reached[node as usize] = true;
            for next in 0.. {
                let Some(&node) = reached.get(next) else { break };
                reached.extend(
                    self.followers(node).iter().filter(|&&it| !std::mem::replace(&mut is_reached[it as usize], true)),
                );
            }
            sizes.push(reached.len());
            sizes.sort_unstable_by_key(|&size| Reverse(size));
            // The order of the parts does not count, so k tokens on n nodes make (n + k - 1 choose k) sums.
            let factors = sizes.iter().enumerate().map(|(before, size)| (size + before) as f64 / (before + 1) as f64);
            factors.product::<f64>() > most
        })
    }

    /// For the mover, where the finite parts' values come to `total`, and these are the first of the others.
    fn winner(&self, total: u32, infinite: &[u32]) -> Winner {
        match *infinite {
            [] => Winner::first_if(total != 0),
            [only] if self.followers(only).iter().any(|&it| self.label(it).value == total) => Winner::First,
            _ => Winner::Draw,
        }
    }

    pub fn answer(
        &self,
        rules: &mut impl Rules,
        start: &Start,
        (nodes, needs_move): (&[u32], bool),
        budget: &Budget,
    ) -> Result<Answer> {
        let finite =
            |node: u32| Some(self.label(node)).filter(|&label| label != INFINITE).map_or(0, |label| label.value);
        let total = nodes.iter().fold(0, |total, &node| total ^ finite(node));
        let infinite: Vec<usize> =
            (0..nodes.len()).filter(|&part| self.label(nodes[part]) == INFINITE).take(3).collect();
        let infinite_but =
            |moved: Option<usize>| infinite.iter().filter(move |&&part| Some(part) != moved).map(|&part| nodes[part]);
        let winner = self.winner(total, &infinite_but(None).collect::<Vec<_>>());
        let mut best = None;
        for (part, &node) in nodes.iter().enumerate().filter(|_| needs_move && winner != Winner::Second) {
            budget.check()?;
            for (index, &follower) in self.followers(node).iter().enumerate() {
                let (before, after) = (self.label(node), self.label(follower));
                let left: Vec<_> = infinite_but(Some(part)).chain((after == INFINITE).then_some(follower)).collect();
                let result = self.winner(total ^ finite(node) ^ finite(follower), &left);
                let progress = [(after.value, before.value), (after.round, before.round)]
                    .map(|(new, old)| i64::from(new) - i64::from(old));
                if result == if winner == Winner::First { Winner::Second } else { Winner::Draw } {
                    best = best.into_iter().chain([(progress, part, index)]).min();
                }
            }
        }
        let best = best.map_or(Ok(None), |(_, part, index)| nth_move(rules, start, part, index, budget))?;
        Ok(Answer::new(winner).with_move(best))
    }

    /// A part's value in words.
    pub fn worth(&self, node: u32) -> String {
        let mut reached: Vec<_> = self
            .followers(node)
            .iter()
            .map(|&it| self.label(it))
            .filter(|&it| it != INFINITE)
            .map(|it| it.value)
            .collect();
        reached.sort_unstable();
        reached.dedup();
        match self.label(node) {
            INFINITE => format!("is infinite, with moves to the values {{{}}}", grundy_text::joined(reached, ", ")),
            Label { value, .. } => format!("has value {value}"),
        }
    }
}

/// What giving out one value works with.
struct Stage {
    new: Range<u32>,
    /// The moves from new positions as the follower and the position, sorted.
    moves_into: Vec<(u32, u32)>,
    /// For a new position, how many of its moves have no answer yet; 0 if it cannot get the value.
    unanswered: Vec<u32>,
    /// The positions that have a move to the value, or are known to have none.
    settled: hashbrown::HashSet<u32>,
    /// Positions that have a move to the value, with that follower's round.
    answers: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Stage {
    fn new(graph: &Smith, new: Range<u32>) -> Self {
        let mut moves_into: Vec<_> =
            new.clone().flat_map(|node| graph.followers(node).iter().map(move |&it| (it, node))).collect();
        moves_into.sort_unstable();
        Self {
            unanswered: vec![0; new.len()],
            new,
            moves_into,
            settled: Default::default(),
            answers: BinaryHeap::new(),
        }
    }

    fn moves_into(&self, follower: u32) -> Range<usize> {
        let first = self.moves_into.partition_point(|edge| edge.0 < follower);
        first..first + self.moves_into[first..].iter().take_while(|edge| edge.0 == follower).count()
    }

    fn give(&mut self, graph: &mut Smith, node: u32, label: Label) {
        graph.labels[node as usize] = label;
        self.answers
            .extend(self.moves_into[self.moves_into(node)].iter().map(|&(_, before)| Reverse((label.round, before))));
    }

    fn label(&mut self, graph: &mut Smith, value: u32, candidates: &[u32], budget: &Budget) -> Result<()> {
        self.settled.clear();
        let higher = |node: u32| graph.followers(node).iter().copied().filter(|&it| graph.label(it).value > value);
        // Earlier starts have labelled some followers, and theirs, with this value already.
        for node in
            candidates.iter().flat_map(|&node| higher(node).chain([node])).filter(|&node| self.settled.insert(node))
        {
            budget.check().and_then(|()| budget.spend(1))?;
            let labels = graph.followers(node).iter().map(|&it| graph.label(it)).filter(|label| label.value == value);
            self.answers.extend(labels.map(|label| Reverse((label.round, node))).max());
        }
        self.settled.clear();
        let mut at_once = Vec::new();
        for &node in candidates {
            let (reaches, count) =
                (graph.followers(node).iter().any(|&it| graph.label(it).value == value), higher(node).count());
            self.unanswered[(node - self.new.start) as usize] = if reaches { 0 } else { count as u32 };
            at_once.extend((!reaches && count == 0).then_some(node));
        }
        at_once.into_iter().for_each(|node| self.give(graph, node, Label { value, round: 0 }));
        while let Some(Reverse((round, answered))) = self.answers.pop() {
            budget.check()?;
            if graph.label(answered).value <= value || !self.settled.insert(answered) {
                continue;
            }
            for place in self.moves_into(answered) {
                let node = self.moves_into[place].1;
                let open = &mut self.unanswered[(node - self.new.start) as usize];
                if std::mem::replace(open, open.saturating_sub(1)) == 1 {
                    self.give(graph, node, Label { value, round: round + 1 });
                }
            }
        }
        candidates.iter().for_each(|&node| self.unanswered[(node - self.new.start) as usize] = 0);
        Ok(())
    }
}
