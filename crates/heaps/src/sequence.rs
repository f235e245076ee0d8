//! Grows a game's table of values until it reaches a heap or proves a period.
//!
//! The kernel runs in steps, between which come progress, checkpoints and the search for a period. A heap's cost varies by
//! orders of magnitude between games, so a step's length follows the clock. No value depends on where steps end.

use std::ops::Range;
use std::time::Duration;

use grundy_budget::clock::Instant;
use grundy_budget::{Metered, Progress};
use grundy_input::heap_of;
use grundy_model::{
    Budget, Error, ErrorKind, HeapSequence, Nimber, Period, Point, Result, RowSink, Span, Storage, Summary,
};
use grundy_text::{Remedy, counted};

use crate::checkpoint::Checkpoint;
use crate::kernel::{Kernel, Tuning};
use crate::period::{self, Cycle, Finding};
use crate::rules::{HeapMove, HeapRules};
use crate::store::Store;

/// How long the kernel runs between reports of progress. Tests take the same steps however busy the machine is.
const STEP_TIME: Duration = if cfg!(test) { Duration::MAX } else { Duration::from_millis(40) };
const STEP_HEAPS: Range<usize> = 256..1 << 20;
/// The most rows in one batch of a table.
const BATCH: usize = 1 << 16;

/// How long a period is sought for a heap that memory cannot reach, unless a time limit says: in heaps times the
/// moves tried for each. With [`CHEAP_GAME`], it is enough for the published periods up to 0.454.
const PATIENCE: u64 = 1 << 33;
/// Games with at most this many moves to try for each heap are searched up to this heap instead.
const CHEAP_GAME: (u64, u64) = (100, 1 << 29);

pub(crate) struct Sequence {
    pub rules: HeapRules,
    values: Store,
    kernel: Kernel,
    /// Only ever a proved one.
    cycle: Option<Cycle>,
    /// How many values there will be at the next search for a period.
    next_search: usize,
    uses_period: bool,
    step: usize,
    checkpoint: Option<Checkpoint>,
}

impl Sequence {
    pub fn new(rules: HeapRules) -> Self {
        Self {
            kernel: Kernel::new(&rules, Tuning::default()),
            rules,
            values: Store::new(1),
            cycle: None,
            next_search: 64,
            uses_period: true,
            step: STEP_HEAPS.start,
            checkpoint: None,
        }
    }

    /// The proved period, if values may be read off it.
    pub fn cycle(&self) -> Option<Cycle> {
        self.cycle.filter(|_| self.uses_period)
    }

    /// The value of a heap that has been reached.
    pub fn value(&self, heap: u64) -> Nimber {
        let stored = self.cycle.filter(|_| heap >= self.computed()).map_or(heap, |cycle| cycle.counterpart(heap));
        Nimber(self.values.get(stored as usize))
    }

    pub fn value_after(&self, played: HeapMove) -> Nimber {
        self.value(played.smaller) ^ self.value(played.larger)
    }

    /// Moves that between them reach every value that any move from `heap` does.
    pub fn distinct_moves(&self, heap: u64) -> impl Iterator<Item = HeapMove> {
        self.rules.moves(heap, self.cycle.map_or(u64::MAX, |cycle| cycle.preperiod + cycle.period))
    }

    /// Makes [`Self::value`] work up to `heap`.
    pub fn reach(&mut self, heap: u64, budget: &Budget) -> Result<()> {
        self.grow(heap.saturating_add(1), true, budget, |_| Ok(()))
    }

    /// Computes until there are `count` values or a usable period, calling `each_step` as it goes.
    /// With `all_needed`, fails early where neither is in reach.
    fn grow(
        &mut self,
        count: u64,
        all_needed: bool,
        budget: &Budget,
        mut each_step: impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        let is_done = |this: &Self| this.computed() >= count || this.cycle().is_some();
        if is_done(self) {
            return Ok(());
        }
        let fits = |this: &Self| count.saturating_mul(this.values.width() as u64) <= budget.max_memory();
        let progress = budget.progress("heaps", if fits(self) { count - self.computed() } else { 0 });
        let mut result = Ok(());
        while result.is_ok() && !is_done(self) {
            result = match all_needed && !fits(self) && !self.may_find_period(budget) {
                true => Err(self.out_of_reach(count, budget)),
                false => self.advance(count, &progress, budget).and_then(|()| each_step(self)),
            };
        }
        if all_needed && !fits(self) && self.uses_period && self.computed() > 0 {
            let heaps = counted(self.computed(), "heap");
            result = result.map_err(|error| match error.kind() {
                ErrorKind::Limit => error.with_note(format!("no period was proved in {heaps}")),
                _ => error,
            });
        }
        // What a limit cut short is saved too.
        let saved = self.checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.save(&self.values));
        saved.and(result)
    }

    fn may_find_period(&self, budget: &Budget) -> bool {
        let (moves, heaps) = (self.kernel.moves_tried(&self.rules, self.values.len()), self.computed());
        let is_early = heaps.saturating_mul(moves) < PATIENCE || moves <= CHEAP_GAME.0;
        self.uses_period
            && self.rules.most_taken() < budget.max_memory()
            && (is_early && heaps < CHEAP_GAME.1 || budget.has_time_limit() || self.next_search <= self.values.len())
    }

    fn out_of_reach(&self, count: u64, budget: &Budget) -> Error {
        let bytes = u128::from(count) * self.values.width() as u128;
        let error = budget.too_large(bytes, &format!("the values up to heap {}", count - 1));
        match self.uses_period && self.computed() > 0 {
            true => error.with_remedy(Remedy::TimeToSeekPeriod),
            false => error,
        }
    }

    /// Runs the kernel for a moment, then searches and saves if either is due.
    fn advance(&mut self, count: u64, progress: &Progress, budget: &Budget) -> Result<()> {
        budget.check()?;
        let (before, began) = (self.values.len(), Instant::now());
        let mut target = (before + self.step).min(usize::try_from(count).unwrap_or(usize::MAX));
        if self.uses_period {
            target = target.min(self.next_search.max(before));
        }
        self.kernel.extend(&self.rules, &mut self.values, target, budget)?;
        progress.advance((self.values.len() - before) as u64);
        let step = if began.elapsed() < STEP_TIME { self.step * 2 } else { self.step / 2 };
        self.step = step.clamp(STEP_HEAPS.start, STEP_HEAPS.end);
        if self.uses_period && self.values.len() >= self.next_search {
            self.search(self.values.len());
        }
        self.checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.save_if_due(&self.values))
    }

    /// An octal period shows well before it can be proved, so searches can be rare and still stop on time.
    fn search(&mut self, count: usize) {
        let latest = count + count / 2;
        self.next_search = match period::search(&self.rules, &self.values, count) {
            Finding::Proved(cycle) => {
                self.cycle = Some(cycle);
                latest
            }
            Finding::Observed(cycle) => (cycle.heaps_needed(&self.rules) as usize).clamp(count + count / 16, latest),
            Finding::Nothing => latest,
        }
        .max(count + 1);
    }

    /// Rows past the preperiod, read off the proved period.
    fn periodic_rows(&self, mut heaps: Range<u64>, budget: &Budget, sink: &mut RowSink<'_>) -> Result<()> {
        let Some(cycle) = self.cycle.filter(|_| !heaps.is_empty()) else { return Ok(()) };
        let progress = budget.progress("heaps", heaps.end - heaps.start);
        let round = cycle.preperiod as usize..(cycle.preperiod + cycle.period) as usize;
        // Short periods are laid end to end, to keep the batches long.
        let times = (heaps.end - heaps.start).min(BATCH as u64) as usize / round.len();
        let tiled = (times > 1).then(|| self.values.repeated(round.clone(), times, budget)).transpose()?;
        let (source, stretch) = tiled.as_ref().map_or((&self.values, round), |tiled| (tiled, 0..tiled.len()));
        while !heaps.is_empty() {
            budget.check()?;
            let first = stretch.start + (cycle.counterpart(heaps.start) - cycle.preperiod) as usize;
            let count = (heaps.end - heaps.start).min((stretch.end - first).min(BATCH) as u64);
            sink(source.rows(first..first + count as usize))?;
            progress.advance(count);
            heaps.start += count;
        }
        Ok(())
    }

    fn summary_of(&mut self, heaps: Range<u64>, budget: &Budget) -> Result<Summary> {
        let mut summary = Summary::default();
        if !heaps.is_empty() {
            let point = |heap: u64| Point::Single(heap.cast_signed());
            let span = Span::new(Some(point(heaps.start)), point(heaps.end - 1))?;
            self.table(&span, budget, &mut |rows| {
                summary.add(&span, rows);
                Ok(())
            })?;
        }
        Ok(summary)
    }
}

fn heaps_in(span: &Span) -> Result<Range<u64>> {
    match (span.from(), span.to()) {
        (from @ Point::Single(_), to) => Ok(heap_of(&from.into())?..heap_of(&to.into())? + 1),
        _ => Err(Error::invalid("a position of this game is one heap, not a pair").with_remedy(Remedy::RangeOfNumbers)),
    }
}

impl HeapSequence for Sequence {
    fn table(&mut self, span: &Span, budget: &Budget, sink: &mut RowSink<'_>) -> Result<()> {
        let heaps = heaps_in(span)?;
        let mut next = heaps.start;
        let mut give_computed = |this: &Self| {
            while next < this.computed().min(heaps.end) {
                let end = this.computed().min(heaps.end).min(next + BATCH as u64);
                budget.check()?;
                sink(this.values.rows(next as usize..end as usize))?;
                next = end;
            }
            Ok(())
        };
        self.grow(heaps.end, true, budget, &mut give_computed)?;
        give_computed(self)?;
        self.periodic_rows(next..heaps.end, budget, sink)
    }

    fn period(&mut self, to: Option<u64>, budget: &Budget) -> Result<Period> {
        let count = to.map_or(u64::MAX, |to| to.saturating_add(1));
        let uses_period = std::mem::replace(&mut self.uses_period, true);
        let grown = self.grow(count, false, budget, |_| Ok(()));
        self.uses_period = uses_period;
        grown?;
        if self.cycle.is_none() {
            self.search(self.values.len());
        }
        let proved = self.cycle.filter(|cycle| cycle.heaps_needed(&self.rules) <= count);
        Ok(proved.map_or(Period::unproved(count), |cycle| cycle.report(&self.rules, &self.values)))
    }

    fn summary(&mut self, span: &Span, budget: &Budget) -> Result<Summary> {
        let heaps = heaps_in(span)?;
        self.reach(heaps.end - 1, budget)?;
        let Some(Cycle { preperiod, period }) = self.cycle() else { return self.summary_of(heaps, budget) };
        // Whole rounds come off the end, leaving at least one to hold the first place of the largest value.
        let rounds = (heaps.end.saturating_sub(heaps.start.max(preperiod)) / period).saturating_sub(1);
        let mut summary = self.summary_of(heaps.start..heaps.end - rounds * period, budget)?;
        let round = self.summary_of(preperiod..preperiod + period, budget)?;
        summary.count += rounds * period;
        summary.second_wins += rounds * round.second_wins;
        summary.sum = summary.sum.zip(round.sum).map(|(head, round)| head + i128::from(rounds) * round);
        Ok(summary)
    }

    fn first_round(&mut self, heap: u64, budget: &Budget) -> Result<Option<Range<u64>>> {
        self.reach(heap, budget)?;
        Ok(self.cycle().map(|Cycle { preperiod, period }| preperiod..preperiod + period))
    }

    fn computed(&self) -> u64 {
        self.values.len() as u64
    }

    fn use_checkpoint(&mut self, open: &dyn Fn() -> Result<Box<dyn Storage>>, budget: &Budget) -> Result<()> {
        self.checkpoint = None;
        let (mut checkpoint, saved) = Checkpoint::resume(open()?, &self.rules.name, budget)?;
        if saved.len() > self.values.len() {
            (self.values, self.kernel) = (saved, Kernel::new(&self.rules, Tuning::default()));
        }
        checkpoint.save(&self.values)?;
        self.checkpoint = Some(checkpoint);
        Ok(())
    }

    fn use_period(&mut self, allowed: bool) {
        self.uses_period = allowed;
    }
}
