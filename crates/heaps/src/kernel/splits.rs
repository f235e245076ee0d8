//! Games that split heaps: keeps the sparse space up to date, and chooses the method for each stretch of heaps.

use grundy_core::{Budget, Reservation, Result};

use super::Tuning;
use super::propose::Proposer;
use super::single::Single;
use super::space::{Census, Rare, Space};
use super::verify::{Refutation, Verifier};
use crate::rules::HeapRules;
use crate::store::Cell;

/// The most heaps proposed before they are verified, by one thread and by two.
const LONGEST_RUN: [usize; 2] = [1 << 15, 1 << 17];
/// A run is a multiple of this many heaps.
const SHORTEST_RUN: usize = 256;

pub(crate) struct Splits {
    tuning: Tuning,
    census: Census,
    space: Option<Space>,
    /// Every rare heap, ascending, where there is a space.
    rare: Vec<Rare>,
    rare_memory: Reservation,
    /// The space is chosen again at this heap, or once this many heaps are rare.
    review_at: (usize, usize),
    /// The largest value of the first `surveyed` heaps.
    largest: usize,
    surveyed: usize,
    single: Single,
    /// The last heap that blocks could not have given.
    last_upset: usize,
    /// Only ever one that is at the next heap.
    proposer: Option<Proposer>,
    verifier: Verifier,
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
            single: Single::new(tuning.listed_splits),
            last_upset: 0,
            proposer: None,
            verifier: Verifier::default(),
        }
    }

    /// How many there are, where there is a space.
    pub fn rare_heaps(&self) -> Option<usize> {
        self.space.map(|_| self.rare.len())
    }

    pub fn fill<T: Cell>(
        &mut self,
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
                (Some(space), Some(proposer)) => match self.run_blocks(rules, space, proposer, cells, len, budget) {
                    Some(rare_value) => rare_value,
                    None => continue,
                },
                _ => {
                    let (sparse, bound) = (self.space.map(|space| (space, &self.rare[..])), self.bound());
                    self.single.next_value(rules, &cells[..*len], sparse, bound, budget.simd())
                }
            };
            if value > T::LARGEST {
                break;
            }
            cells[*len] = T::new(value);
            if *len > 0 && self.space.is_some_and(|space| !space.is_common(value, *len)) {
                self.rare.push(Rare { heap: *len, value });
                self.last_upset = *len;
            }
            *len += 1;
        }
        Ok(())
    }

    /// A power of two above every value, and so above every XOR of two.
    fn bound(&self) -> usize {
        (self.largest + 1).next_power_of_two()
    }

    /// Catches up with the values, and starts on blocks if rare heaps have been absent long enough to pay for that.
    fn prepare<T: Cell>(&mut self, rules: &HeapRules, cells: &[T], budget: &Budget) -> Result<()> {
        let heap = cells.len();
        self.largest = self.largest.max(cells[self.surveyed..].iter().copied().fold(T::new(0), T::max).get());
        self.surveyed = heap;
        if heap >= self.review_at.0 || self.rare.len() >= self.review_at.1 {
            self.review_space(rules, cells, budget)?;
        }
        let Some(space) = self.space else { return Ok(()) };
        let (last_rare, most_taken) = (self.rare.last().map_or(0, |rare| rare.heap), rules.most_taken() as usize);
        let set_up = (last_rare + 4096) * (2 + self.largest / 128) / (self.rare.len() * rules.splits.len() + 100);
        let calm = self.tuning.calm.unwrap_or(64 + set_up);
        if heap > (self.last_upset + calm).max(last_rare + most_taken) {
            self.proposer = Proposer::new(rules, cells, space, &self.rare, self.largest, budget);
            if self.proposer.is_none() {
                self.last_upset = heap;
            }
        }
        Ok(())
    }

    fn review_space<T: Cell>(&mut self, rules: &HeapRules, cells: &[T], budget: &Budget) -> Result<()> {
        // A space that has gained no rare heap is still the best.
        if self.space.is_none() || self.review_at.1 != next_review(self.rare.len()) {
            self.choose_space(rules, cells, budget)?;
        }
        self.review_at = (next_review(cells.len()), next_review(self.rare.len()));
        Ok(())
    }

    fn choose_space<T: Cell>(&mut self, rules: &HeapRules, cells: &[T], budget: &Budget) -> Result<()> {
        let sparsest = self.census.sparsest(rules, cells, self.bound());
        let sparse = sparsest.filter(|&(_, rare)| rare * 100 <= cells.len() * self.tuning.rare_percent);
        if sparse.map(|(_, rare)| rare) != self.rare_heaps() {
            self.space = None;
            self.rare.clear();
            if let Some((space, count)) = sparse {
                self.rare_memory.make_room(&mut self.rare, count + 1, budget)?;
                let heaps = cells.iter().enumerate().skip(1).map(|(heap, value)| Rare { heap, value: value.get() });
                self.rare.extend(heaps.filter(|rare| !space.is_common(rare.value, rare.heap)));
                self.space = Some(space);
            }
        }
        Ok(())
    }

    /// Proposes and verifies runs of heaps. Returns the value of the heap at `len` if it turned out to be rare.
    fn run_blocks<T: Cell>(
        &mut self,
        rules: &HeapRules,
        space: Space,
        mut proposer: Proposer,
        cells: &mut [T],
        len: &mut usize,
        budget: &Budget,
    ) -> Option<usize> {
        // The longer the calm has lasted, the more work is risked on it.
        let risked = ((*len - self.last_upset) / 4).next_multiple_of(SHORTEST_RUN).max(SHORTEST_RUN);
        let work_a_heap = self.rare.len() * rules.splits.len() + 200;
        let shared_run = self.tuning.thread_work.div_ceil(work_a_heap).next_multiple_of(SHORTEST_RUN);
        let is_shared = budget.threads() > 1 && shared_run <= risked.min(LONGEST_RUN[1]);
        let run = if is_shared { shared_run } else { risked.min(LONGEST_RUN[0]) };

        let (simd, values) = (budget.simd(), proposer.value_bound());
        let mut propose = |out: &mut [T]| {
            let count = proposer.propose(out, simd);
            (count, count < out.len())
        };
        let end = cells.len().min(*len + run);
        let (mut pending, mut is_spent) = propose(&mut cells[*len..end]);
        while pending > 0 {
            let (known, rest) = cells.split_at_mut(*len + pending);
            let (first, verifier) = (*len, &mut self.verifier);
            let mut verify = || verifier.verify(rules, space, known, first, values, simd);
            let ahead = if is_shared && !is_spent && budget.check().is_ok() { run.min(rest.len()) } else { 0 };
            let (refutation, next) = match ahead {
                0 => (verify(), (0, is_spent)),
                _ => side_by_side(verify, || propose(&mut rest[..ahead])),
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

/// Runs `aside` on a second thread, or afterwards if the system has none to give.
fn side_by_side<A: Send, B>(mut aside: impl FnMut() -> A + Send, here: impl FnOnce() -> B) -> (A, B) {
    let (done_aside, done_here) = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, &mut aside);
        let done_here = here();
        (thread.ok().map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))), done_here)
    });
    (done_aside.unwrap_or_else(aside), done_here)
}
