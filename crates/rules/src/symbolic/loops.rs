//! Loops, which may go round any number of times.
//!
//! Where a round only adds constants to some variables, all rounds are run at once: their number gets a track, and one
//! round is run for every value of it. Other loops, such as one that doubles a number, are run round by round.

use std::ops::RangeInclusive;
use std::rc::Rc;

use grundy_logic::track::{self, LOOPS, OPERANDS};
use grundy_logic::{Number, Set, Track};
use grundy_model::ErrorKind;

use super::control::Places;
use super::merging::share_objects;
use super::runner::{Body, Run, Runner, Stop, beyond};
use super::symbol::{Path, Symbol};
use crate::heap::Kind;

/// The most rounds, run one by one, after each of which the loop may end. It covers Fibonacci numbers and short tables.
const MOST_UNSURE_ROUNDS: usize = 300;
/// A loop that ends at the same round for all positions is run at once if it is longer than this.
const SHORT: usize = 64;
/// Counters keep this far below a track's capacity, so that small multiples of them fit too.
const HEADROOM: i128 = 16;

/// What a round adds to each register.
type Steps = Vec<i128>;

fn step_between(before: &Symbol, after: &Symbol) -> Option<i128> {
    let number = |symbol: &Symbol| match symbol {
        Symbol::Int(number) => Some(number.clone()),
        _ => Number::constant(symbol.known_int().filter(|_| symbol.kind() != Kind::Bool)?).ok(),
    };
    if before == after { Some(0) } else { number(after)?.minus(&number(before)?).ok()?.as_constant() }
}

fn steps_between(before: &Path, after: &Path) -> Option<Steps> {
    let steps = before.registers.iter().zip(&after.registers).map(|(before, after)| step_between(before, after));
    share_objects(before, after).then(|| steps.collect())?
}

impl Runner<'_> {
    /// Runs a path that has come to the head of a loop, and sends it on wherever it leaves. It may join one that
    /// is `waiting` there.
    pub(super) fn run_loop(
        &mut self,
        body: &Body,
        span: RangeInclusive<usize>,
        path: Path,
        waiting: &mut [Path],
        places: &mut Places,
    ) -> Run<()> {
        let (mut paths, mut unsure_rounds, mut first_steps) = (vec![path], 0, None);
        for round in 0.. {
            let before = if let [only] = &paths[..] { Some(only.clone()) } else { None };
            let (mut again, mut has_left) = (Vec::new(), false);
            for path in paths {
                let mut reached = self.run_span(body, span.clone(), path)?;
                for path in reached.remove(span.start()).unwrap_or_default() {
                    let path = self.absorb(waiting, path, |_, _| false)?;
                    path.map_or(Ok(()), |path| self.gather(&mut again, path))?;
                }
                has_left |= !reached.is_empty();
                self.send_all(body, reached, places)?;
            }
            paths = again;
            unsure_rounds += usize::from(has_left);
            if paths.is_empty() {
                break;
            }
            if (has_left && matches!(unsure_rounds, 1 | 3) || round == SHORT && unsure_rounds < 3)
                && let (Some(before), [after]) = (&before, &paths[..])
                && let Some(steps) = steps_between(before, after)
            {
                let is_steady = first_steps.replace(steps.clone()).is_some_and(|first| first == steps);
                if let Some(exits) = self.try_all_rounds(body, &span, after, &steps, is_steady)? {
                    return self.send_all(body, exits, places);
                }
            }
            if unsure_rounds > MOST_UNSURE_ROUNDS {
                let span = body.instrs[span].iter().map(|instr| instr.span).find(|span| !span.is_empty());
                let stop = beyond("this loop: it is long, and a round does more than add constants");
                return stop.map_err(|stop| Stop { span: span.unwrap_or_default(), ..stop });
            }
        }
        Ok(())
    }

    fn send_all(&mut self, body: &Body, from: Places, places: &mut Places) -> Run<()> {
        from.into_iter()
            .try_for_each(|(at, paths)| paths.into_iter().try_for_each(|it| self.send(body, at, it, places)))
    }

    /// `None` if the loop is to go on round by round.
    fn try_all_rounds(
        &mut self,
        body: &Body,
        span: &RangeInclusive<usize>,
        path: &Path,
        steps: &Steps,
        is_steady: bool,
    ) -> Run<Option<Places>> {
        let Some(track) = LOOPS.clone().nth(self.open_loops as usize) else { return Ok(None) };
        let (events, open) = (self.events.len(), (self.open_loops, self.open_calls));
        self.open_loops += 1;
        let outcome = self.all_rounds(body, span, path, steps, track);
        (self.open_loops, self.open_calls) = open;
        if !matches!(outcome, Ok(Some(_))) {
            self.events.truncate(events);
        }
        match outcome {
            Err(stop) if stop.error.kind() == ErrorKind::Invalid => {
                let is_late = self.logic.less(&(MOST_UNSURE_ROUNDS as i64).into(), &Number::track(track))?;
                let is_short = self.logic.is_subset(stop.guard.unwrap_or(Set::NONE), !is_late)?;
                if is_steady && !is_short { Err(stop) } else { Ok(None) }
            }
            outcome => outcome,
        }
    }

    /// The paths that leave the loop, or `None` if some round does not take these steps.
    fn all_rounds(
        &mut self,
        body: &Body,
        span: &RangeInclusive<usize>,
        path: &Path,
        steps: &Steps,
        track: Track,
    ) -> Run<Option<Places>> {
        let (round, first_event) = (Number::track(track), self.events.len());
        let counted = self.logic.between(&round, 0, self.logic.capacity() / HEADROOM)?;
        let mut any = Path { guard: self.logic.and(path.guard, counted), ..path.clone() };
        for (symbol, &step) in any.registers.iter_mut().zip(steps).filter(|(_, step)| **step != 0) {
            *symbol = Symbol::Int(self.number(path.guard, symbol)?.plus_times(step, &round)?);
        }
        let mut exits = self.run_span(body, span.clone(), any.clone())?;
        let mut last = any.guard;
        for after in exits.remove(span.start()).unwrap_or_default() {
            if steps_between(&any, &after).as_ref() != Some(steps) {
                return Ok(None);
            }
            last = self.logic.and(last, !after.guard);
        }
        let ends = self.logic.exists(track::only(track), last, Set::ALL);
        if !self.logic.is_subset(path.guard, ends)? {
            let span = body.instrs[span.clone()].iter().map(|instr| instr.span).find(|span| !span.is_empty());
            let stop = beyond("this loop, which may never end");
            return stop.map_err(|stop| Stop { span: span.unwrap_or_default(), guard: Some(any.guard), ..stop });
        }
        // A round takes place if no earlier one is the last.
        let earlier = self.logic.less(&Number::track(OPERANDS.start), &round)?;
        let last = self.logic.renamed(last, track::only(track), OPERANDS.start);
        let reached = !self.logic.exists(track::only(OPERANDS.start), last, earlier);
        for (_, set) in &mut self.events[first_event..] {
            *set = self.logic.exists(track::only(track), *set, reached);
        }
        for exit in exits.values_mut().flatten() {
            self.forget_round(exit, track, reached)?;
        }
        Ok(Some(exits))
    }

    /// Each position leaves a loop in one round, so its values there are functions of the position.
    fn forget_round(&mut self, path: &mut Path, track: Track, reached: Set) -> Run<()> {
        let guard = self.logic.and(path.guard, reached);
        path.registers = self.all_without(track, guard, &path.registers)?;
        for object in &mut path.objects {
            *object = Rc::new(self.all_without(track, guard, object)?);
        }
        path.guard = self.logic.exists(track::only(track), guard, Set::ALL);
        Ok(())
    }

    fn all_without(&mut self, track: Track, guard: Set, symbols: &[Symbol]) -> Run<Vec<Symbol>> {
        self.logic.spend(symbols.len())?;
        symbols.iter().map(|symbol| self.without(track, guard, symbol)).collect()
    }

    fn without(&mut self, track: Track, guard: Set, symbol: &Symbol) -> Run<Symbol> {
        let mut number = |number| self.logic.without(track, guard, number);
        Ok(match symbol {
            Symbol::Known(_) | Symbol::Object(..) | Symbol::Text => symbol.clone(),
            Symbol::Int(int) => Symbol::Int(number(int)?),
            Symbol::FiveSquares(side) => Symbol::FiveSquares(number(side)?),
            Symbol::Digits(int) => Symbol::Digits(number(int)?),
            Symbol::Range(start, stop, step) => Symbol::Range(number(start)?, number(stop)?, *step),
            Symbol::Bool(set) if self.logic.exists(track::only(track), *set, Set::ALL) == *set => symbol.clone(),
            Symbol::Bool(set) => Symbol::bool(self.logic.exists(track::only(track), *set, guard)),
            Symbol::Tuple(kind, items) => Symbol::Tuple(*kind, self.all_without(track, guard, items)?.into()),
            Symbol::Closure(id, items) => Symbol::Closure(*id, self.all_without(track, guard, items)?.into()),
        })
    }
}
