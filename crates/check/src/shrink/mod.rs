//! Makes a failing input smaller, while it stays valid and fails the same way.

mod choices;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use grundy_budget::Metered;
use grundy_model::{Aim, Budget, Error, Game, Result, Rng, Start};

use crate::command::{Failing, Pool};
use crate::compare::FaultKind;
use crate::inputs::{Case, Input, fingerprint, grant, test_case};
use crate::options::CheckOptions;
use crate::report::Shrinking;

/// By default shrinking has the time of this many failing runs, within the two bounds.
const RUNS_OF_TIME: u32 = 15;
const LEAST_TIME: Duration = Duration::from_secs(5);
const MOST_TIME: Duration = Duration::from_secs(30);

/// A way to make the best input so far simpler.
enum Edit {
    /// Keeps only the cases with these indexes.
    Keep(Vec<usize>),
    /// Replaces a case by one that the game calls simpler.
    Replace(usize, Start),
    /// Samples a case again at this size, with these choices.
    Replay(usize, u64, Vec<u64>),
}

type Edits = Box<dyn Iterator<Item = Edit>>;

struct Shrinker<'a, 'pool> {
    game: &'a mut dyn Game,
    pool: &'a mut Pool<'pool>,
    best: Failing,
    tried: HashSet<u64>,
    /// After this, a run could not last long enough to fail the same way.
    last_start: Option<Instant>,
    options: &'a CheckOptions,
}

/// The smallest input found in the time. Whatever stops the search, there is one to report.
pub fn shrink(
    game: &mut dyn Game,
    pool: &mut Pool<'_>,
    first: Failing,
    options: &CheckOptions,
    budget: &Budget,
) -> (Failing, Shrinking) {
    let _progress = budget.progress("shrinking", 0);
    let time = options.shrink_time.unwrap_or((first.fault.duration * RUNS_OF_TIME).clamp(LEAST_TIME, MOST_TIME));
    let needed = if first.fault.kind == FaultKind::Timeout { options.timeout } else { Duration::ZERO };
    let last_start = Instant::now().checked_add(time.saturating_sub(needed));
    let (from_bytes, tried) = (first.input.text.len(), HashSet::from([fingerprint(&first.input.text)]));
    let mut shrinker = Shrinker { game, pool, best: first, tried, last_start, options };
    let finished = budget.child(Some(time), None).and_then(|budget| shrinker.run(&budget)).is_ok();
    (shrinker.best, Shrinking { from_bytes, finished })
}

impl Shrinker<'_, '_> {
    fn run(&mut self, budget: &Budget) -> Result<()> {
        loop {
            let mut improved = self.pass(|_, input| Ok(fewer_cases(input.cases.len())), budget)?;
            for index in 0..self.best.input.cases.len() {
                improved |= self.pass(|game, input| simpler_case(game, &input.cases[index], index), budget)?;
            }
            if !improved {
                return Ok(());
            }
        }
    }

    /// Tries a list of edits once through. After a success it goes on from the same place in the new list.
    fn pass(&mut self, edits_of: impl Fn(&mut dyn Game, &Input) -> Result<Edits>, budget: &Budget) -> Result<bool> {
        let Self { game, pool, best, tried, last_start, options } = self;
        let (mut place, mut improved) = (0, false);
        loop {
            let mut edits = edits_of(*game, &best.input)?.enumerate().skip(place);
            let mut offered = Vec::new();
            let next = || {
                for (number, edit) in edits.by_ref() {
                    budget.check()?;
                    // An edit whose start is too costly, or that the game refuses, is only a dead end.
                    let Ok(Some(input)) = apply(*game, &best.input, edit, budget) else { continue };
                    let Ok(input) = input.judged_by(*game, options, budget) else { continue };
                    // Each further timeout costs its full time, which only a shorter input is worth.
                    let is_worth_a_run =
                        best.fault.kind != FaultKind::Timeout || input.text.len() < best.input.text.len();
                    if is_worth_a_run && tried.insert(fingerprint(&input.text)) {
                        if last_start.is_some_and(|last| Instant::now() >= last) {
                            return Err(Error::limit("the time for shrinking is up"));
                        }
                        offered.push((number, fingerprint(&input.text)));
                        return Ok(Some((number, input)));
                    }
                }
                budget.check().map(|()| None)
            };
            let Some(found) = pool.first_failure(next, |fault| fault.kind == best.fault.kind, budget)? else {
                return Ok(improved);
            };
            // How many later inputs had been started is a matter of timing, so it must not matter.
            for (_, unjudged) in offered.iter().filter(|(number, _)| *number > found.number) {
                tried.remove(unjudged);
            }
            (place, improved, *best) = (found.number, true, found);
        }
    }
}

/// Each case alone, then each pair of neighbours, then all but one.
fn fewer_cases(count: usize) -> Edits {
    let windows =
        (1..count.min(3)).flat_map(move |length| (0..=count - length).map(move |first| first..first + length));
    let all_but_one = (0..count)
        .filter(move |_| count > 2)
        .map(move |left_out| Edit::Keep((0..count).filter(|&index| index != left_out).collect()));
    Box::new(windows.map(|window| Edit::Keep(window.collect())).chain(all_but_one))
}

fn simpler_case(game: &mut dyn Game, case: &Case, index: usize) -> Result<Edits> {
    Ok(match game.as_cases().map(|cases| cases.simpler(&case.start)).transpose()? {
        Some(starts) => Box::new(starts.map(move |start| Edit::Replace(index, start))),
        None => Box::new(
            choices::simpler(case.size, &case.choices).map(move |(size, choices)| Edit::Replay(index, size, choices)),
        ),
    })
}

/// `None` if the result is no simpler.
fn apply(game: &mut dyn Game, best: &Input, edit: Edit, budget: &Budget) -> Result<Option<Input>> {
    let budget = &grant(budget, None)?;
    let is_replay = matches!(edit, Edit::Replay(..));
    let (index, start, size, choices) = match edit {
        Edit::Keep(kept) => {
            return Input::new(game, kept.iter().map(|&index| best.cases[index].clone()).collect(), budget).map(Some);
        }
        Edit::Replace(index, start) => (index, start, best.cases[index].size, Vec::new()),
        Edit::Replay(index, size, script) => {
            let mut rng = Rng::replay(script).recording();
            let start = test_case(game, size, Aim::Any, &mut rng, budget)?;
            let (new, old) = (rng.choices(), &best.cases[index]);
            if (new.len(), new, size) >= (old.choices.len(), &old.choices[..], old.size) {
                return Ok(None);
            }
            (index, start, size, new.to_vec())
        }
    };
    let mut cases = best.cases.clone();
    cases[index] = Case { answer: game.solve_as_judged(&start, budget)?, start, size, choices };
    Ok(Some(Input::new(game, cases, budget)?).filter(|input| !is_replay || input.text.len() <= best.text.len()))
}
