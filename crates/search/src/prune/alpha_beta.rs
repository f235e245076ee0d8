//! Answers one question, "is this position worth at least the target?", and stops as soon as it knows.
//!
//! It is alpha-beta with a null window, and fail-soft: each position ends with the tightest bounds that its moves
//! showed, which serve later questions with other targets. Depth-first proof-number search (Nagai, 2002) is the same
//! loop with limits on each visit, so one stack of frames runs both, and can be paused between any two steps.
//!
//! Nothing stored depends on the path to a position. A cycle makes the line of play grow until
//! the search gives up as too deep, as an endless game does.

use std::hint::select_unpredictable;

use grundy_model::{Convention, Ending, Player};
use hashbrown::HashSet;

use super::bounds::{Bounds, Effort, Record, UNBOUNDED};
use super::context::{Context, Node};
use super::crew::{Busy, Search};
use super::ordering::{History, Look, Ordering};
use super::race::Races;
use super::revisits::Revisits;
use super::{Halt, Halting, Tuning};
use crate::move_list::{Moves, Target, Turn, is_part};

/// With these, no sum of a bound and a move's points reaches [`UNBOUNDED`].
const MOST_POINTS: i64 = 255;
const MOST_SCORE: i32 = 32_000;
/// A move of one's own that wins at once counts as this many.
const THREAT: u32 = 100;

/// Is the position, with `side` to move, worth at least `target`?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Test {
    pub side: Player,
    pub target: i32,
}

/// Bounds that settle a test, and the move that reached the target if one did.
pub(crate) struct Verdict {
    pub bounds: Bounds,
    pub witness: Option<Witness>,
}

/// A move from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Witness {
    Ending(Bounds),
    /// With the encoding of the whole position that it leaves.
    To(Turn, Vec<u8>),
}

/// A move that may yet reach the target.
#[derive(Clone, Copy)]
struct Candidate {
    node: Node,
    /// The lowest is tried first.
    rank: i64,
    /// To show that the move reaches the target, and that it does not.
    effort: Effort,
    points: i32,
    again: bool,
}

struct Frame {
    node: Node,
    test: Test,
    /// Its candidates run from here to the next frame's, the best last.
    begin: usize,
    /// The one being searched.
    current: usize,
    /// Whether one has been searched in vain.
    has_failed: bool,
    /// The best of the moves that are known to miss the target.
    missed: Bounds,
    limits: Effort,
    steps_before: u64,
}

/// What a visit to a position found.
#[derive(Clone, Copy)]
struct Report {
    bounds: Bounds,
    effort: Effort,
}

pub(crate) struct AlphaBeta {
    pub ordering: Ordering,
    /// Whether a sum ends the search, because Grundy values would solve it for less.
    pub halts_at_sums: bool,
    /// The bounds on a position of which nothing is known.
    pub unknown: Bounds,
    /// Whether some move has split a part.
    has_sums: bool,
    convention: Convention,
    most_frames: usize,
    history: History,
    /// Only the first thread keeps count, and only of a search for a score.
    pub revisits: Option<Revisits>,
    /// Only the first thread holds them.
    races: Option<Box<Races>>,
    frames: Vec<Frame>,
    candidates: Vec<Candidate>,
    /// A report that the deepest position has yet to take in.
    pending: Option<Report>,
    first_moves: usize,
    witness: Option<Witness>,
}

impl AlphaBeta {
    pub fn new(convention: Convention, tuning: &Tuning) -> Self {
        let (races, most) = (Races::new(convention, tuning), if convention.scoring { UNBOUNDED } else { 1 });
        Self {
            ordering: races.first_ordering(),
            halts_at_sums: false,
            has_sums: false,
            unknown: Bounds { low: -most, high: most },
            convention,
            most_frames: tuning.most_plies,
            history: History::default(),
            revisits: convention.scoring.then(Revisits::default),
            races: Some(Box::new(races)),
            frames: Vec::new(),
            candidates: Vec::new(),
            pending: None,
            first_moves: 0,
            witness: None,
        }
    }

    /// For each position on the line of play from the start down, the test of the move that it would try next.
    pub fn next_tests(&self) -> impl DoubleEndedIterator<Item = (Node, Test)> {
        self.frames.iter().filter(|frame| frame.current > frame.begin).filter_map(|frame| {
            let next = self.candidates.get(frame.current - 1)?;
            Some((next.node, self.test_after(frame.test, next)))
        })
    }

    fn is_going_round(&self) -> bool {
        let mut seen = HashSet::new();
        !self.frames.iter().all(|frame| seen.insert((frame.node.state, frame.test.side)))
    }

    /// The test that a move must fail, or pass if the mover moves again.
    #[inline]
    fn test_after(&self, test: Test, candidate: &Candidate) -> Test {
        let side = if self.convention.partizan && !candidate.again { test.side.other() } else { test.side };
        let target = test.target - candidate.points;
        Test { side, target: if candidate.again { target } else { 1 - target } }
    }

    /// The value of having no move.
    #[inline]
    fn stuck(&self) -> Bounds {
        Bounds::exactly(match self.convention {
            Convention { scoring: true, .. } => 0,
            Convention { misere: true, .. } => 1,
            _ => -1,
        })
    }

    #[inline]
    fn ending(&self, ending: Ending) -> Halting<Bounds> {
        if self.convention.scoring { Err(Halt::Vast) } else { Ok(Bounds::of_ending(ending)) }
    }

    /// Lists a position's moves and ranks them. Reports at once if that settles it.
    fn open(&mut self, context: &mut Context<'_>, node: Node, test: Test, limits: Effort) -> Halting<Option<Report>> {
        if self.frames.len() >= self.most_frames || test.target.abs() > MOST_SCORE {
            return Err(Halt::Vast);
        }
        context.tally.visits += 1;
        let (begin, steps_before) = (self.candidates.len(), context.tally.steps);
        let mut missed = self.list(context, node, test.side)?;
        if self.frames.is_empty() {
            self.first_moves = Moves(&context.moves.words).count();
        }
        self.frames.push(Frame { node, test, begin, current: begin, has_failed: false, missed, limits, steps_before });
        if context.moves.words.is_empty() {
            return self.close(context, self.stuck(), None).map(Some);
        }
        if missed.low >= test.target {
            self.witness = (self.frames.len() == 1).then_some(Witness::Ending(missed));
            return self.close(context, Bounds { low: missed.low, ..self.unknown }, None).map(Some);
        }
        match self.sift(context, test, begin, &mut missed)? {
            Some((bounds, candidate)) => self.close_reached(context, bounds, candidate).map(Some),
            None => {
                self.sort(node, test.side, begin);
                self.frames.last_mut().into_iter().for_each(|frame| frame.missed = missed);
                Ok(None)
            }
        }
    }

    /// Makes a candidate of each move that leads on, and gives the best of those that end the game.
    #[inline(always)]
    fn list(&mut self, context: &mut Context<'_>, node: Node, side: Player) -> Halting<Bounds> {
        let begin = self.candidates.len();
        'anew: loop {
            match self.has_sums || !is_part(node.state) {
                true => context.list_states(node.state, side)?,
                false => context.list_pieces(node.state, side)?,
            }
            let (words, mut best) = (std::mem::take(&mut context.moves.words), Bounds::exactly(self.unknown.low));
            for (Turn { points, again }, target) in Moves(&words) {
                match target {
                    Target::End(ending) => best = best.or(self.ending(ending)?),
                    Target::Parts(_) if !(-MOST_POINTS..=MOST_POINTS).contains(&points) => return Err(Halt::Vast),
                    Target::Parts(&[state]) if self.halts_at_sums && !is_part(state) => return Err(Halt::Splits),
                    Target::Parts(&[state]) => {
                        let (node, points) = (context.node(state)?, points as i32);
                        context.table.prefetch(node.label);
                        self.candidates.push(Candidate { node, rank: 0, effort: Effort::LEAST, points, again });
                    }
                    Target::Parts(_) => {
                        self.has_sums = true;
                        self.candidates.truncate(begin);
                        continue 'anew;
                    }
                }
            }
            context.moves.words = words;
            return Ok(best);
        }
    }

    /// Drops the candidates that are known to miss the target, and looks past the rest, unless one is known to reach it.
    #[inline]
    fn sift(
        &mut self,
        context: &mut Context<'_>,
        test: Test,
        begin: usize,
        missed: &mut Bounds,
    ) -> Halting<Option<(Bounds, Candidate)>> {
        // The table comes first for every move, since one hit can save all the looking.
        let reached =
            self.keep_open(test, begin, missed, |this, candidate| Ok(this.recall(context, candidate, test)))?;
        let has_choice = self.candidates.len() - begin > 1 || self.ordering.proof_numbers;
        if reached.is_some() || self.ordering.look == Look::Nowhere || !has_choice {
            return Ok(reached);
        }
        self.keep_open(test, begin, missed, |this, candidate| {
            match candidate.again || candidate.effort != Effort::LEAST {
                true => Ok(this.unknown),
                false => this.look_past(context, candidate, test),
            }
        })
    }

    /// Keeps the candidates that `examine` leaves open, or gives the first that reaches the target.
    #[inline(always)]
    fn keep_open(
        &mut self,
        test: Test,
        begin: usize,
        missed: &mut Bounds,
        mut examine: impl FnMut(&Self, &mut Candidate) -> Halting<Bounds>,
    ) -> Halting<Option<(Bounds, Candidate)>> {
        let mut end = begin;
        for index in begin..self.candidates.len() {
            let mut candidate = self.candidates[index];
            let bounds = examine(self, &mut candidate)?.before(candidate.points, candidate.again);
            if bounds.low >= test.target {
                return Ok(Some((bounds, candidate)));
            }
            let misses = bounds.high < test.target;
            *missed = select_unpredictable(misses, missed.or(bounds), *missed);
            self.candidates[end] = candidate;
            end += usize::from(!misses);
        }
        self.candidates.truncate(end);
        Ok(None)
    }

    /// By points, then by the look past each move, then by history, and last in the rules' own order.
    #[inline]
    fn sort(&mut self, from: Node, side: Player, begin: usize) {
        let candidates = &mut self.candidates[begin..];
        candidates.reverse();
        if self.ordering == Ordering::AS_LISTED && !self.convention.scoring {
            return;
        }
        for candidate in candidates.iter_mut() {
            let merit =
                if self.ordering.history { *self.history.merit(from.label, candidate.node.label, side) } else { 0 };
            let gain = (i64::from(candidate.points) << 16) + (i64::from(candidate.again) << 15);
            candidate.rank = ((candidate.rank - gain) << 32) - i64::from(merit);
        }
        for next in 1..candidates.len() {
            let (candidate, mut place) = (candidates[next], next);
            while place > 0 && candidates[place - 1].rank < candidate.rank {
                candidates[place] = candidates[place - 1];
                place -= 1;
            }
            candidates[place] = candidate;
        }
    }

    #[inline(always)]
    fn recall(&self, context: &mut Context<'_>, candidate: &mut Candidate, test: Test) -> Bounds {
        let below = self.test_after(test, candidate);
        let record = Record::unpack(context.get(candidate.node, below.side));
        if self.ordering.proof_numbers
            && let Some((effort, for_a_win)) = record.effort
            && for_a_win == (below.target > 0)
        {
            candidate.effort = effort.turned(candidate.again);
        }
        record.bounds
    }

    /// Ranks a move by the replies to it, and gives what those alone show of the opponent's position.
    fn look_past(&self, context: &mut Context<'_>, candidate: &mut Candidate, test: Test) -> Halting<Bounds> {
        let below = self.test_after(test, candidate);
        context.glance(candidate.node.state, below.side)?;
        if context.moves.words.is_empty() {
            return Ok(self.stuck());
        }
        let (mut bounds, mut replies, mut best_points) = (Bounds::exactly(self.unknown.low), 0, -MOST_POINTS);
        for (turn, target) in Moves(&context.moves.words) {
            match target {
                Target::End(ending) => bounds = bounds.or(self.ending(ending)?),
                Target::Parts(_) => (replies, best_points) = (replies + 1, turn.points.max(best_points)),
            }
        }
        if replies > 0 {
            bounds.high = self.unknown.high;
        }
        if bounds.settle(below.target) {
            return Ok(bounds);
        }
        let mut own = 0;
        if self.ordering.look == Look::BothSides && context.try_glance(candidate.node.state, test.side)? {
            let weight = |(_, target)| if let Target::End(Ending::Win) = target { THREAT } else { 1 };
            own = Moves(&context.moves.words).map(weight).sum();
        }
        candidate.rank = (best_points.min(MOST_POINTS) << 16) + i64::from(replies) - i64::from(own);
        if self.ordering.proof_numbers {
            let proof = if own >= THREAT { 1 } else { replies };
            candidate.effort = Effort { proof: proof.clamp(1, Effort::MOST), disproof: own.clamp(1, Effort::MOST) };
        }
        Ok(bounds)
    }

    /// Descends from the deepest position to its most promising move, or leaves that position.
    #[inline]
    fn step(&mut self, context: &mut Context<'_>, busy: &Busy) -> Halting<Option<Report>> {
        let top = self.frames.len() - 1;
        let Frame { test, begin, missed, limits, has_failed, .. } = self.frames[top];
        let candidates = &self.candidates[begin..];
        let Some(last) = candidates.len().checked_sub(1) else { return self.close(context, missed, None).map(Some) };
        let (mut chosen, mut limits_below) = (last, Effort::UNLIMITED);
        let is_free = |&index: &usize| !busy.has(candidates[index].node.label);
        let may_pass_over = busy.is_shared() && has_failed;
        if self.ordering.proof_numbers {
            let (mut proof, mut second, mut hardest) = (u32::MAX, u32::MAX, 0);
            for (index, candidate) in candidates.iter().enumerate() {
                hardest = hardest.max(candidate.effort.disproof);
                second = second.min(proof.max(candidate.effort.proof));
                if candidate.effort.proof <= proof {
                    (proof, chosen) = (candidate.effort.proof, index);
                }
            }
            // A sum would count a transposition many times over (Ueda and others' weak proof numbers, 2008).
            let effort = Effort { proof, disproof: (hardest + last as u32).min(Effort::MOST) };
            if effort.proof >= limits.proof || effort.disproof >= limits.disproof {
                return self.close(context, Bounds { low: missed.low, ..self.unknown }, Some(effort)).map(Some);
            }
            // A quarter more than the runner-up's estimate saves going back and forth between the two.
            let beyond = |estimate: u32| estimate.saturating_add(estimate / 4 + 1);
            let disproof = if limits.disproof > Effort::MOST { u32::MAX } else { limits.disproof - last as u32 };
            limits_below = Effort { proof: limits.proof.min(beyond(second)), disproof };
            if may_pass_over
                && !is_free(&chosen)
                && let Some(free) = (0..=last).rev().filter(is_free).min_by_key(|&index| candidates[index].effort.proof)
            {
                (chosen, limits_below.proof) = (free, beyond(candidates[free].effort.proof));
            }
        } else if may_pass_over {
            chosen = (0..=last).rev().find(is_free).unwrap_or(last);
        }
        self.frames[top].current = begin + chosen;
        let candidate = candidates[chosen];
        let below = self.test_after(test, &candidate);
        // The search of an earlier move may have come by.
        match has_failed.then(|| settled(context, candidate.node, below)).flatten() {
            None => self.open(context, candidate.node, below, limits_below.turned(candidate.again)),
            report => Ok(report),
        }
    }

    /// Gives the deepest position the report on its current move.
    #[inline]
    fn take_in(&mut self, context: &mut Context<'_>, below: Report) -> Halting<Option<Report>> {
        let top = self.frames.len() - 1;
        let frame = &mut self.frames[top];
        let candidate = self.candidates[frame.current];
        let bounds = below.bounds.before(candidate.points, candidate.again);
        let merit = self.history.merit(frame.node.label, candidate.node.label, frame.test.side);
        if bounds.low >= frame.test.target {
            *merit = merit.saturating_add((self.candidates.len() - frame.begin) as i32);
            return self.close_reached(context, bounds, candidate).map(Some);
        } else if bounds.high < frame.test.target {
            *merit = merit.saturating_sub(1);
            frame.missed = frame.missed.or(bounds);
            self.candidates.remove(frame.current);
        } else {
            self.candidates[frame.current].effort = below.effort.turned(candidate.again);
        }
        frame.has_failed = true;
        Ok(None)
    }

    #[inline]
    fn close_reached(&mut self, context: &mut Context<'_>, by_move: Bounds, candidate: Candidate) -> Halting<Report> {
        if self.frames.len() == 1 {
            let parts = context.sums.parts_of(&candidate.node.state).to_vec();
            let turn = Turn { points: candidate.points.into(), again: candidate.again };
            self.witness = Some(Witness::To(turn, context.bytes_of(&parts)));
        }
        self.close(context, Bounds { low: by_move.low, ..self.unknown }, None)
    }

    /// Stores what the deepest position has come to, and leaves it.
    #[inline]
    fn close(&mut self, context: &mut Context<'_>, bounds: Bounds, effort: Option<Effort>) -> Halting<Report> {
        let Frame { node, test, begin, steps_before, .. } = self.frames.pop().expect("only an open position is closed");
        self.candidates.truncate(begin);
        if [bounds.low, bounds.high].iter().any(|bound| (MOST_SCORE..UNBOUNDED).contains(&bound.abs())) {
            return Err(Halt::Vast);
        }
        context.put(node, test.side, context.tally.steps.saturating_sub(steps_before), |old| {
            let bounds = bounds.within(Record::unpack(old).bounds);
            Record { bounds, effort: effort.map(|effort| (effort, test.target > 0)) }.pack()
        });
        self.revisits.iter_mut().for_each(|revisits| revisits.note(node.label ^ test.side.index() as u64));
        Ok(Report { bounds, effort: effort.unwrap_or(Effort::LEAST) })
    }
}

#[inline]
fn settled(context: &mut Context<'_>, node: Node, test: Test) -> Option<Report> {
    let bounds = Record::unpack(context.get(node, test.side)).bounds;
    bounds.settle(test.target).then_some(Report { bounds, effort: Effort::LEAST })
}

impl Search for AlphaBeta {
    type Question = Test;
    type Finding = Verdict;

    fn run(
        &mut self,
        context: &mut Context<'_>,
        busy: &Busy,
        (root, test): (Node, Test),
        pause_at: u64,
    ) -> Halting<Option<Verdict>> {
        let mut report = match self.frames.is_empty() {
            true => self.open(context, root, test, Effort::UNLIMITED)?,
            false => self.pending.take(),
        };
        loop {
            report = match report {
                Some(Report { bounds, .. }) if self.frames.is_empty() => {
                    return Ok(Some(Verdict { bounds, witness: self.witness.take() }));
                }
                Some(below) => self.take_in(context, below)?,
                None if context.tally.steps >= pause_at => return Ok(None),
                None => self.step(context, busy)?,
            };
        }
    }

    fn abandon(&mut self) {
        self.frames.clear();
        self.candidates.clear();
        (self.pending, self.witness) = (None, None);
    }

    fn line(&self) -> impl Iterator<Item = u64> {
        self.frames.iter().map(|frame| frame.node.label)
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        for (depth, &Frame { node, test, begin, .. }) in self.frames.iter().enumerate().skip(1) {
            if let report @ Some(_) = settled(context, node, test) {
                self.frames.truncate(depth);
                self.candidates.truncate(begin);
                self.pending = report;
                return;
            }
        }
    }

    fn states_mut(&mut self) -> impl Iterator<Item = &mut u64> {
        let candidates = self.candidates.iter_mut().map(|candidate| &mut candidate.node.state);
        self.frames.iter_mut().map(|frame| &mut frame.node.state).chain(candidates)
    }

    fn first_moves(&self) -> Option<(usize, usize)> {
        Some((self.first_moves - self.frames.get(1)?.begin, self.first_moves))
    }

    fn helper(&self) -> Self {
        let (frames, candidates, history) = (Vec::new(), Vec::new(), self.history.clone());
        Self { history, revisits: None, races: None, frames, candidates, pending: None, witness: None, ..*self }
    }

    fn adapt(&mut self, context: &mut Context<'_>, tuning: &Tuning) -> Halting<bool> {
        // Proof numbers would go round a cycle for very long before the line grew.
        if self.ordering.proof_numbers && self.is_going_round() {
            return Err(Halt::Vast);
        }
        if self.revisits.as_ref().is_some_and(Revisits::are_many) {
            return Err(Halt::Wasteful);
        }
        let Some(mut races) = self.races.take_if(|races| context.tally.steps >= races.due) else { return Ok(false) };
        let better = races.hold(self, context, tuning);
        self.races = Some(races);
        let Some(better) = better? else { return Ok(false) };
        self.ordering = better;
        self.abandon();
        Ok(true)
    }
}
