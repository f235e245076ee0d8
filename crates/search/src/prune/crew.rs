//! Runs a search on several threads, and keeps its memory within the limit.
//!
//! Every thread searches the same start with its own instance of the rules, and they share the table. After each
//! stride a thread drops what another has settled, and marks its line of play as busy. Where a position's first moves
//! have failed, so that all will probably be needed, a thread passes over a busy move (Weill's ABDADA, 1996). Any one
//! thread could finish alone, so no result depends on the others.
//!
//! The work goes in rounds. Between two, the table may grow and the rules may be renewed. That frees the positions
//! that they have interned, and loses nothing, since the table holds positions whole.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use grundy_budget::{Metered, Progress};
use grundy_model::{Budget, Position, Result, Start};

use super::context::{Context, Node, Tally};
use super::table::{FIRST_BUCKETS, TranspositionTable};
use super::{Halting, Tuning};
use crate::memo::mix;
use crate::solver::keys_of;
use crate::sums::Sums;
use crate::{Key, Recipe, Rules, Solver};

/// There is one more thread for each time that this much memory is free.
const BYTES_A_HELPER: u64 = 16 << 20;
const BUSY_CELLS: usize = 1 << 12;

/// A search that can pause between any two steps.
pub(crate) trait Search: Send + Sized {
    type Question: Copy + Sync;
    /// It holds no key, since any thread may find it.
    type Finding: Send;

    /// Begins the question, or goes on with it. Gives `None` once the steps reach `pause_at`.
    fn run(
        &mut self,
        context: &mut Context<'_>,
        busy: &Busy,
        asked: (Node, Self::Question),
        pause_at: u64,
    ) -> Halting<Option<Self::Finding>>;

    /// Forgets a paused question. What it settled stays in the table.
    fn abandon(&mut self);

    /// The labels on the line of play, from the start down.
    fn line(&self) -> impl Iterator<Item = u64>;

    /// Leaves the part of the line that the table now settles.
    fn catch_up(&mut self, context: &mut Context<'_>);

    /// Every key that it holds.
    fn states_mut(&mut self) -> impl Iterator<Item = &mut u64>;

    /// How many of the start's moves are settled, and how many it has.
    fn first_moves(&self) -> Option<(usize, usize)>;

    /// A search for another thread, in the way that this one now works.
    fn helper(&self) -> Self;

    /// The first thread's chance to change that way. Says whether it did.
    fn adapt(&mut self, _context: &mut Context<'_>, _tuning: &Tuning) -> Halting<bool> {
        Ok(false)
    }
}

/// The labels of positions that some thread has been in for a while. It has no cells if there is one thread.
#[derive(Default)]
pub(crate) struct Busy(Box<[AtomicU64]>);

impl Busy {
    #[inline]
    pub fn is_shared(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    fn cell(&self, label: u64) -> &AtomicU64 {
        &self.0[mix(label) as usize % BUSY_CELLS]
    }

    #[inline]
    pub fn has(&self, label: u64) -> bool {
        self.cell(label).load(Relaxed) == !label
    }

    /// Replaces a thread's `marked` labels by its `line`, writing only what changes.
    fn mark(&self, marked: &mut Vec<u64>, line: impl Iterator<Item = u64>) {
        let before = std::mem::replace(marked, line.collect());
        let kept = before.iter().zip(&*marked).take_while(|(old, new)| old == new).count();
        before[kept..].iter().filter(|&&label| self.has(label)).for_each(|&label| self.cell(label).store(0, Relaxed));
        marked.iter().filter(|&&label| !self.has(label)).for_each(|&label| self.cell(label).store(!label, Relaxed));
    }
}

/// A search with what it has learnt, which serves later starts too.
pub(crate) struct Pruner<S> {
    pub search: S,
    table: TranspositionTable,
    tally: Tally,
}

impl<S> Pruner<S> {
    pub fn new(search: S, tuning: &Tuning, budget: &Budget) -> Result<Self> {
        let table = TranspositionTable::new(FIRST_BUCKETS, tuning.most_buckets, 0, budget)?;
        Ok(Self { search, table, tally: Tally::default() })
    }
}

struct Helper<S> {
    search: S,
    /// Made on the helper's own thread.
    game: Option<(Box<dyn Rules>, Sums)>,
}

/// The threads that work on one start. After a question, the caller's keys may mean nothing.
pub(crate) struct Crew<'a, S> {
    pub solver: &'a mut Solver,
    pub rules: &'a mut dyn Rules,
    pub pruner: &'a mut Pruner<S>,
    budget: &'a Budget,
    helpers: Vec<Helper<S>>,
    /// The steps at which helpers join in.
    helpers_due: u64,
    /// The memory that was in use beside the table when the rules were last new.
    baseline: u64,
    progress: Progress,
}

/// What the threads of one round share.
struct Round<'a, S: Search> {
    start: &'a Start,
    question: S::Question,
    table: &'a TranspositionTable,
    tuning: &'a Tuning,
    progress: &'a Progress,
    busy: Busy,
    is_over: AtomicBool,
}

fn used_beside(table: &TranspositionTable, budget: &Budget) -> u64 {
    (budget.max_memory() - budget.memory_left()).saturating_sub(table.bytes())
}

/// Whether the rules should be renewed. A table of theirs may double at any time, so that must still fit.
fn is_cluttered(table: &TranspositionTable, baseline: u64, tuning: &Tuning, budget: &Budget) -> bool {
    used_beside(table, budget).saturating_sub(baseline) >= tuning.most_position_bytes.min(budget.memory_left() / 2)
}

impl<'a, S: Search> Crew<'a, S> {
    pub fn new(
        solver: &'a mut Solver,
        rules: &'a mut dyn Rules,
        pruner: &'a mut Pruner<S>,
        budget: &'a Budget,
    ) -> Self {
        // Work that is counted in steps must be the same on every machine.
        let is_alone = budget.steps_left().is_some() || budget.threads() == 1;
        let helpers_due = if is_alone { u64::MAX } else { pruner.tally.steps + solver.pruners.tuning.solo_steps };
        let (baseline, progress) = (used_beside(&pruner.table, budget), budget.progress("positions", 0));
        Self { solver, rules, pruner, budget, helpers: Vec::new(), helpers_due, baseline, progress }
    }

    /// Works on the first thread alone.
    pub fn alone<T>(&mut self, work: impl FnOnce(&mut S, &mut Context<'_>) -> Halting<T>) -> Halting<T> {
        let Pruner { search, table, tally } = self.pruner;
        let mut context = Context::new((self.rules, &mut self.solver.sums), table, *tally, self.budget);
        work(search, &mut context).and_then(|result| context.report().map(|_| result))
    }

    pub fn ask(&mut self, start: &Start, question: S::Question) -> Halting<S::Finding> {
        self.pruner.search.abandon();
        self.restart_helpers();
        loop {
            if self.pruner.table.wants_to_grow() {
                self.pruner.table.grow(1 + self.helpers.len(), self.budget)?;
            }
            if self.pruner.tally.steps >= self.helpers_due {
                let count = (self.budget.threads() - 1).min((self.budget.memory_left() / BYTES_A_HELPER) as usize);
                self.helpers.resize_with(count, || Helper { search: self.pruner.search.helper(), game: None });
                self.helpers_due = u64::MAX;
            }
            if let Some(finding) = self.round(start, question)? {
                return Ok(finding);
            }
            if is_cluttered(&self.pruner.table, self.baseline, &self.solver.pruners.tuning, self.budget) {
                self.renew()?;
            }
        }
    }

    fn restart_helpers(&mut self) {
        self.helpers.iter_mut().for_each(|helper| helper.search = self.pruner.search.helper());
    }

    fn round(&mut self, start: &Start, question: S::Question) -> Halting<Option<S::Finding>> {
        let Self { budget, helpers_due, baseline, .. } = *self;
        let (Pruner { search, table, tally }, Solver { sums, pruners, .. }) = (&mut *self.pruner, &mut *self.solver);
        let cells = if self.helpers.is_empty() { 0 } else { BUSY_CELLS };
        let busy = Busy(std::iter::repeat_with(AtomicU64::default).take(cells).collect());
        let (tuning, progress) = (&pruners.tuning, &self.progress);
        let round = &Round::<S> { start, question, table, tuning, progress, busy, is_over: false.into() };
        let (recipe, mut has_adapted) = (&self.rules.recipe(), false);
        // Helpers run out of memory before the first thread does.
        let their_budget = &budget.child(None, Some(budget.memory_left() / 4 * 3))?;
        let mut context = Context::new((self.rules, sums), table, *tally, budget);
        let (own, theirs) = std::thread::scope(|scope| {
            let spawn =
                |helper| std::thread::Builder::new().spawn_scoped(scope, || round.help(helper, recipe, their_budget));
            let threads: Vec<_> = self.helpers.iter_mut().map(spawn).collect();
            let own = round.work(search, &mut context, |search, context| {
                search.first_moves().into_iter().for_each(|(settled, total)| progress.settle(settled, total));
                has_adapted = search.adapt(context, tuning)?;
                let needs_room = table.wants_to_grow() || is_cluttered(table, baseline, tuning, budget);
                Ok(has_adapted || needs_room || context.tally.steps >= helpers_due)
            });
            round.is_over.store(true, Relaxed);
            if !matches!(own, Ok(None)) {
                their_budget.cancel();
            }
            let join = |thread: std::thread::ScopedJoinHandle<_>| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            (own, threads.into_iter().map(|thread| thread.ok().map(join)).collect::<Vec<_>>())
        });
        *tally = context.tally;
        if let Some(finding) = own? {
            return Ok(Some(finding));
        }
        // A helper that fails may have met what the first thread never needs, so it only retires.
        let mut is_well = theirs.iter().map(|ended| matches!(ended, Some(Ok(_))));
        self.helpers.retain(|_| is_well.next() == Some(true));
        if has_adapted {
            self.restart_helpers();
        }
        Ok(theirs.into_iter().find_map(|ended| ended?.ok()?))
    }

    fn renew(&mut self) -> Result<()> {
        let Self { solver, rules, pruner, budget, .. } = self;
        let export = |state: &mut u64| {
            solver.sums.parts_of(state).iter().map(|&part| rules.position(Key(part), budget)).collect()
        };
        let states: Vec<Vec<Position>> = pruner.search.states_mut().map(export).collect::<Result<_>>()?;
        self.helpers.iter_mut().for_each(|helper| *helper = Helper { search: pruner.search.helper(), game: None });
        solver.renew(*rules, budget)?;
        for (state, parts) in pruner.search.states_mut().zip(states) {
            let parts = keys_of(*rules, &Start::sum(parts), budget)?;
            *state = solver.sums.state(*rules, &parts, budget)?;
        }
        self.baseline = used_beside(&pruner.table, budget);
        Ok(())
    }
}

impl<S: Search> Round<'_, S> {
    fn help(&self, helper: &mut Helper<S>, recipe: &Recipe, budget: &Budget) -> Halting<Option<S::Finding>> {
        let (rules, sums) = match &mut helper.game {
            Some(game) => game,
            none => none.insert((recipe(budget)?, Sums::default())),
        };
        let mut context = Context::new((rules.as_mut(), sums), self.table, Tally::default(), budget);
        let ended = self.work(&mut helper.search, &mut context, |_, _| Ok(false));
        self.is_over.store(true, Relaxed);
        ended
    }

    /// Searches until there is a finding, or the round is over, or `should_pause` says so after a stride.
    fn work(
        &self,
        search: &mut S,
        context: &mut Context<'_>,
        mut should_pause: impl FnMut(&mut S, &mut Context<'_>) -> Halting<bool>,
    ) -> Halting<Option<S::Finding>> {
        let parts = keys_of(context.rules, self.start, context.budget)?;
        let state = context.sums.state(context.rules, &parts, context.budget)?;
        let (root, mut marked) = (context.node(state)?, Vec::new());
        loop {
            let pause_at = context.tally.steps + self.tuning.stride;
            let finding = search.run(context, &self.busy, (root, self.question), pause_at)?;
            self.progress.advance(context.report()?);
            if finding.is_some() || should_pause(search, context)? || self.is_over.load(Relaxed) {
                return Ok(finding);
            }
            if self.busy.is_shared() {
                search.catch_up(context);
                self.busy.mark(&mut marked, search.line());
            }
        }
    }
}
