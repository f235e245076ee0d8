//! Games that split heaps: keeps the sparse space up to date, and chooses the method for each stretch of heaps.
//!
//! Trying every split costs a heap's size in moves. Proposing and verifying a block costs only about as many as there are
//! rare heaps, but assumes that every new heap is common: a rare one refutes the rest of its run, and that work is lost.
//! So blocks are used only once rare heaps have stopped coming for a while, and batches, which assume nothing, until then.

use grundy_budget::{Metered, Reservation};
use grundy_model::{Budget, Result};

use super::batch::Batch;
use super::propose::Proposer;
use super::space::{Census, Space};
use super::verify::{Refutation, Verifier};
use super::{Known, Tuning};
use crate::rules::HeapRules;
use crate::store::Stored;

/// The most heaps proposed before they are verified.
const LONGEST_RUN: usize = 1 << 15;
/// A run is a multiple of this many heaps.
const SHORTEST_RUN: usize = 256;
/// Beyond this many, one heap in 16 may be rare, so that their list takes at most half a byte a heap.
const FREELY_RARE: usize = 1 << 22;
/// More threads than this find too little to share.
const MOST_THREADS: usize = 8;

pub(crate) struct Splits {
    tuning: Tuning,
    census: Census,
    space: Option<Space>,
    /// Every rare heap, ascending, where there is a space.
    rare: Vec<usize>,
    rare_memory: Reservation,
    /// The space is chosen again at this heap, or once this many heaps are rare.
    review_at: (usize, usize),
    /// The largest value of the first `surveyed` heaps.
    largest: usize,
    surveyed: usize,
    batch: Batch,
    /// The last heap that blocks could not have given.
    last_upset: usize,
    /// Only ever one that is at the next heap.
    proposer: Option<Proposer>,
    verifier: Verifier,
    verifier_memory: Reservation,
}

impl Splits {
    pub fn new(tuning: Tuning) -> Self {
        Self {
            tuning,
            census: Census::default(),
            space: None,
            rare: Vec::new(),
            rare_memory: Reservation::new("the list of rare heaps"),
            review_at: (0, 0),
            largest: 0,
            surveyed: 0,
            batch: Batch::new(tuning.sifted_a_place),
            last_upset: 0,
            proposer: None,
            verifier: Verifier::default(),
            verifier_memory: Reservation::new("the moves that prove values"),
        }
    }

    /// How many there are, where there is a space.
    fn rare_heaps(&self) -> Option<usize> {
        self.space.map(|_| self.rare.len())
    }

    pub fn fill<T: Stored>(
        &mut self,
        rules: &HeapRules,
        cells: &mut [T],
        len: &mut usize,
        budget: &Budget,
    ) -> Result<()> {
        let threads = budget.threads().min(MOST_THREADS);
        let is_long = (cells.len() - *len) * self.work_a_heap(rules, *len) >= 100 * self.tuning.thread_work;
        // A pool that ends with the call leaves no threads behind for a `fork` to lose.
        let pool = (threads > 1 && is_long).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        match pool {
            Some(Ok(pool)) => pool.install(|| self.fill_on(threads, rules, cells, len, budget)),
            _ => self.fill_on(1, rules, cells, len, budget),
        }
    }

    fn fill_on<T: Stored>(
        &mut self,
        threads: usize,
        rules: &HeapRules,
        cells: &mut [T],
        len: &mut usize,
        budget: &Budget,
    ) -> Result<()> {
        while *len < cells.len() {
            budget.check()?;
            // A rare heap that is found must have room in the list.
            self.rare_memory.make_room(&mut self.rare, 1, budget)?;
            // A new proposer drops the planes of values that have died out.
            if self.proposer.is_none() || *len >= self.review_at.0 {
                self.proposer = None;
                self.prepare(rules, &cells[..*len], budget)?;
            }
            let value = match (self.space, self.proposer.take()) {
                (Some(space), Some(proposer)) => {
                    match self.run_blocks(rules, (space, proposer), cells, len, threads, budget) {
                        Some(rare_value) => rare_value,
                        None => continue,
                    }
                }
                _ => {
                    let is_shared = self.work_a_heap(rules, *len) >= self.tuning.thread_work;
                    let (cells, rare, bound) = (&cells[..*len], &self.rare[..], self.bound());
                    let known = Known { rules, cells, space: self.space, rare, bound, simd: budget.simd() };
                    self.batch.next_value(known, if is_shared { threads } else { 1 })
                }
            };
            if value > T::LARGEST {
                break;
            }
            cells[*len] = T::new(value);
            if *len > 0 && self.space.is_some_and(|space| !space.is_common(value, *len)) {
                self.rare.push(*len);
                self.last_upset = *len;
            }
            *len += 1;
        }
        Ok(())
    }

    /// About how many moves are looked at for one heap of this size.
    pub fn moves_tried(&self, rules: &HeapRules, heap: usize) -> usize {
        rules.splits.len() * self.rare_heaps().unwrap_or(heap / 8)
    }

    fn work_a_heap(&self, rules: &HeapRules, heap: usize) -> usize {
        self.moves_tried(rules, heap) + 50
    }

    /// A power of two above every value, and so above every XOR of two.
    fn bound(&self) -> usize {
        (self.largest + 1).next_power_of_two()
    }

    /// Catches up with the values, and starts on blocks if rare heaps have been absent long enough to pay for that.
    fn prepare<T: Stored>(&mut self, rules: &HeapRules, cells: &[T], budget: &Budget) -> Result<()> {
        let heap = cells.len();
        self.largest = self.largest.max(cells[self.surveyed..].iter().copied().fold(T::new(0), T::max).get());
        self.surveyed = heap;
        if heap >= self.review_at.0 || self.rare.len() >= self.review_at.1 {
            self.review_space(rules, cells, budget)?;
        }
        let Some(space) = self.space else { return Ok(()) };
        let (last_rare, most_taken) = (*self.rare.last().unwrap_or(&0), rules.most_taken() as usize);
        let set_up = (last_rare + 4096) * (2 + self.largest / 128) / (self.rare.len() * rules.splits.len() + 100);
        let calm = self.tuning.calm.unwrap_or(64 + set_up);
        if heap > (self.last_upset + calm).max(last_rare + most_taken) {
            let proposer = Proposer::new(rules, cells, space, &self.rare, self.largest, budget);
            self.proposer = proposer.filter(|proposer| self.affords_verifier(proposer.value_bound(), budget));
            if self.proposer.is_none() {
                self.last_upset = heap;
            }
        }
        Ok(())
    }

    /// Blocks only save time, so they never take more than half of the memory that is left.
    fn affords_verifier(&mut self, values: usize, budget: &Budget) -> bool {
        let more = Verifier::most_bytes(LONGEST_RUN, values).saturating_sub(self.verifier_memory.bytes() as usize);
        more as u64 <= budget.memory_left() / 2 && self.verifier_memory.grow(more, budget).is_ok()
    }

    fn review_space<T: Stored>(&mut self, rules: &HeapRules, cells: &[T], budget: &Budget) -> Result<()> {
        // A space that has gained no rare heap is still the best.
        if self.space.is_none() || self.review_at.1 != next_review(self.rare.len()) {
            self.choose_space(rules, cells, budget)?;
        }
        self.review_at = (next_review(cells.len()), next_review(self.rare.len()));
        Ok(())
    }

    fn choose_space<T: Stored>(&mut self, rules: &HeapRules, cells: &[T], budget: &Budget) -> Result<()> {
        let sparsest = self.census.sparsest(rules, cells, self.bound());
        let most_rare =
            (cells.len() * self.tuning.rare_percent * size_of::<T>() / 100).min(FREELY_RARE + cells.len() / 16);
        let sparse = sparsest.filter(|&(_, rare)| rare <= most_rare);
        if sparse.map(|(_, rare)| rare) != self.rare_heaps() {
            self.space = None;
            self.rare.clear();
            if let Some((space, count)) = sparse {
                self.rare_memory.make_room(&mut self.rare, count + 1, budget)?;
                self.rare.extend((1..cells.len()).filter(|&heap| !space.is_common(cells[heap].get(), heap)));
                self.space = Some(space);
            }
        }
        Ok(())
    }

    /// Proposes and verifies runs of heaps. Returns the value of the heap at `len` if it turned out to be rare.
    fn run_blocks<T: Stored>(
        &mut self,
        rules: &HeapRules,
        (space, mut proposer): (Space, Proposer),
        cells: &mut [T],
        len: &mut usize,
        threads: usize,
        budget: &Budget,
    ) -> Option<usize> {
        // The longer the calm has lasted, the more work is risked on it.
        let calm_since = self.last_upset;
        let run_from =
            |heap: usize| ((heap - calm_since) / 4).next_multiple_of(SHORTEST_RUN).clamp(SHORTEST_RUN, LONGEST_RUN);
        let (simd, bound) = (budget.simd(), proposer.value_bound());
        let mut propose = |out: &mut [T]| {
            let count = proposer.propose(out, simd);
            (count, count < out.len())
        };
        let end = cells.len().min(*len + run_from(*len));
        let (mut pending, mut is_spent) = propose(&mut cells[*len..end]);
        while pending > 0 {
            let (cells, rest) = cells.split_at_mut(*len + pending);
            let (first, verifier) = (*len, &mut self.verifier);
            let known = Known { rules, cells, space: Some(space), rare: &self.rare, bound, simd };
            let mut verify = || verifier.verify(known, space, first, threads);
            let goes_on = threads > 1 && !is_spent && budget.check().is_ok();
            let (next, refutation) = match if goes_on { run_from(first).min(rest.len()) } else { 0 } {
                0 => ((0, is_spent), verify()),
                ahead => rayon::join(|| propose(&mut rest[..ahead]), verify),
            };
            if let Some(Refutation { heap, value }) = refutation {
                *len = heap;
                return Some(value);
            }
            *len += pending;
            (pending, is_spent) = next;
        }
        match is_spent {
            true => self.last_upset = *len,
            false => self.proposer = Some(proposer),
        }
        None
    }
}

fn next_review(count: usize) -> usize {
    count + count / 8 + 16
}
