//! Retrograde analysis: outcomes spread backwards from the ends of the game, and what they never reach is drawn.
//!
//! Time and memory are linear in the states and moves reachable from the start.

use grundy_budget::{Metered, Reservation};
use grundy_model::{Budget, Ending, Player, Result, Winner};

use crate::memo::Entry;
use crate::move_list::{MoveList, Moves, Target};
use crate::outcome::Outcome;
use crate::sums::checked_index;
use crate::walk::{Graph, Memos};

const FIRST_INDEX: u32 = u32::FAILED + 1;
/// The first nodes stand for what a move that ends the game leaves behind.
const ENDINGS: [Ending; 3] = [Ending::Win, Ending::Loss, Ending::Draw];
const PROGRESS_STEP: usize = 1 << 12;

/// The states that one analysis reaches, numbered in the order met.
struct Region {
    states: Vec<(u64, Player)>,
    /// `DRAW` until proved otherwise.
    outcomes: Vec<Outcome>,
    /// For each node, how many of its moves are not yet known to lose.
    open_moves: Vec<u32>,
    /// The moves of every node, end to end.
    children: Vec<u32>,
    /// The moves after which the mover moves again, apart from the others: the child, then the parent.
    extra_turns: Vec<(u32, u32)>,
    memory: Reservation,
}

/// Keeps the numbering of states, so that a later analysis costs only what it reaches.
#[derive(Default)]
pub(crate) struct Retrograde {
    indices: Memos<u32>,
}

impl Retrograde {
    /// Stores in `known` the outcome of `start` and of everything reachable from it.
    ///
    /// If that is over `most` positions, it stops there and gives its horizon: how many plies of play it saw whole. What
    /// is then stored as a draw is unknown, and a win may not be the quickest.
    pub fn run(
        &mut self,
        graph: &mut impl Graph,
        misere: bool,
        known: &mut Memos<u32>,
        (start, most): ((u64, Player), usize),
        budget: &Budget,
    ) -> Result<Option<u32>> {
        let mut region = Region {
            states: vec![start; ENDINGS.len()],
            outcomes: ENDINGS.map(Outcome::left_by).to_vec(),
            open_moves: vec![0; ENDINGS.len()],
            children: Vec::new(),
            extra_turns: Vec::new(),
            memory: Reservation::new("the graph of positions"),
        };
        let result = self
            .explore(graph, misere, known, &mut region, (start, most), budget)
            .and_then(|horizon| region.spread(budget).map(|()| horizon));
        for &(state, player) in &region.states[ENDINGS.len()..] {
            self.indices[player.index()].update(state, u32::UNKNOWN);
        }
        let horizon = result?;
        for (&(state, player), outcome) in region.states.iter().zip(&region.outcomes).skip(ENDINGS.len()) {
            known[player.index()].insert(state, outcome.0, budget)?;
        }
        Ok(horizon)
    }

    #[inline]
    fn index(&mut self, region: &mut Region, (state, player): (u64, Player), budget: &Budget) -> Result<u32> {
        let indices = &mut self.indices[player.index()];
        if let Some(index) = indices.get(state).checked_sub(FIRST_INDEX) {
            return Ok(index);
        }
        let index = checked_index(region.states.len())?;
        region.memory.push(&mut region.states, (state, player), budget)?;
        indices.insert(state, FIRST_INDEX + index, budget)?;
        Ok(index)
    }

    fn explore(
        &mut self,
        graph: &mut impl Graph,
        misere: bool,
        known: &Memos<u32>,
        region: &mut Region,
        (start, most): ((u64, Player), usize),
        budget: &Budget,
    ) -> Result<Option<u32>> {
        let (mut plies, mut end_of_ply, mut horizon) = (0, ENDINGS.len() + 1, None);
        let progress = budget.progress("positions", 0);
        let mut moves = MoveList::default();
        self.index(region, start, budget)?;
        while let Some(&(state, player)) = region.states.get(region.outcomes.len()) {
            budget.check()?;
            if region.outcomes.len() == end_of_ply {
                (plies, end_of_ply) = (plies + 1, region.states.len());
            }
            if region.outcomes.len() - ENDINGS.len() == most {
                horizon = Some(plies);
            }
            let opponent = if graph.is_partizan() { player.other() } else { player };
            let first_child = region.children.len();
            let mut outcome = Outcome(known[player.index()].get(state));
            if horizon.is_some() {
                outcome = Outcome::DRAW;
            } else if !outcome.0.is_value() {
                moves.words.clear();
                moves.fill(budget, |moves| graph.expand(state, player, moves, budget))?;
                outcome = if moves.words.is_empty() { Outcome::stuck(misere) } else { Outcome::DRAW };
                region.memory.make_room(&mut region.children, moves.words.len(), budget)?;
                for (turn, target) in Moves(&moves.words) {
                    let child = match target {
                        Target::End(ending) => ending as u32,
                        Target::Parts(whole) if turn.again => {
                            let edge = (self.index(region, (whole[0], player), budget)?, region.outcomes.len() as u32);
                            region.memory.push(&mut region.extra_turns, edge, budget)?;
                            continue;
                        }
                        Target::Parts(whole) => self.index(region, (whole[0], opponent), budget)?,
                    };
                    region.children.push(child);
                }
            }
            region.memory.push(&mut region.open_moves, (region.children.len() - first_child) as u32, budget)?;
            region.memory.push(&mut region.outcomes, outcome, budget)?;
            if region.outcomes.len().is_multiple_of(PROGRESS_STEP) {
                progress.advance(PROGRESS_STEP as u64);
            }
        }
        Ok(horizon)
    }
}

impl Region {
    /// The moves turned round: node `n` is reached from `parents[bounds[n]..bounds[n + 1]]`.
    fn reverse(&mut self, budget: &Budget) -> Result<(Vec<usize>, Vec<u32>)> {
        let children = std::mem::take(&mut self.children);
        self.memory.grow(self.states.len() * size_of::<usize>() + size_of_val(&children[..]), budget)?;
        let mut bounds = vec![0; self.states.len() + 1];
        children.iter().for_each(|&child| bounds[child as usize] += 1);
        for node in 1..bounds.len() {
            bounds[node] += bounds[node - 1];
        }
        let mut parents = vec![0; children.len()];
        let mut remaining = children.iter();
        for (parent, &count) in (0..).zip(&self.open_moves) {
            budget.check()?;
            for &child in remaining.by_ref().take(count as usize) {
                bounds[child as usize] -= 1;
                parents[bounds[child as usize]] = parent;
            }
        }
        self.memory.shrink(children.capacity() * size_of::<u32>());
        Ok((bounds, parents))
    }

    /// Visits decided nodes in order of plies, so that wins are the quickest and losses the slowest.
    fn spread(&mut self, budget: &Budget) -> Result<()> {
        let (bounds, parents) = self.reverse(budget)?;
        self.memory.grow(self.states.len() * size_of::<u32>(), budget)?;
        let Self { outcomes, open_moves, extra_turns, .. } = self;
        extra_turns.iter().for_each(|&(_, parent)| open_moves[parent as usize] += 1);
        extra_turns.sort_unstable();
        let mut order: Vec<u32> = Vec::with_capacity(outcomes.len());
        order
            .extend((0..).zip(outcomes.iter()).filter(|(_, outcome)| **outcome != Outcome::DRAW).map(|(node, _)| node));
        order.sort_unstable_by_key(|&node| outcomes[node as usize].plies());
        // Two sorted queues share `order`: the nodes known beforehand, then those decided here.
        let seeds = order.len();
        let (mut next_seed, mut next_found) = (0, seeds);
        while next_seed < seeds || next_found < order.len() {
            budget.check()?;
            let plies = |at: usize| outcomes[order[at] as usize].plies();
            let seed_first = next_found == order.len() || next_seed < seeds && plies(next_seed) <= plies(next_found);
            let cursor = if seed_first { &mut next_seed } else { &mut next_found };
            let node = order[*cursor] as usize;
            *cursor += 1;
            let reached = outcomes[node];
            let mut tell = |parent: u32, left: Outcome| -> Result<()> {
                let open = &mut open_moves[parent as usize];
                if *open > 0 {
                    *open = if left.winner() == Winner::Second { 0 } else { *open - 1 };
                    if *open == 0 {
                        outcomes[parent as usize] = left.one_ply_earlier()?;
                        order.push(parent);
                    }
                }
                Ok(())
            };
            parents[bounds[node]..bounds[node + 1]].iter().try_for_each(|&parent| tell(parent, reached))?;
            let first = extra_turns.partition_point(|edge| (edge.0 as usize) < node);
            let mut into_it = extra_turns[first..].iter().take_while(|edge| edge.0 as usize == node);
            into_it.try_for_each(|edge| tell(edge.1, reached.for_opponent(true)))?;
        }
        Ok(())
    }
}
