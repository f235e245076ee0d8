//! Solves tuples and strings: samples, made-up positions of their kind, and those that moves from them reach.
//!
//! These are too many to enumerate, and their cost cannot be told beforehand. So starts grow level by level, a few to each
//! small slice of the budget, and one that runs away loses only its slice. Best moves are followed because lost positions
//! are rare.

use grundy_budget::Metered;
use grundy_formula::{Case, Field, Schema, Var};
use grundy_model::{Budget, Position, Result, Rng};
use hashbrown::HashSet;
use itertools::iproduct;

use super::oracle::{Attempt, Oracle, admit_question};
use super::profile::Profile;
use super::scope::Scope;
use super::series::Series;
use super::survey::{Observation, Probe, Survey};

const LEVELS: std::ops::RangeInclusive<u32> = 2..=18;
const STARTS_A_LEVEL: usize = 240;
const MOVES_FOLLOWED: usize = 3;
/// The share of the time and steps that a few starts may take.
const PATIENCE: f64 = 0.03;
const STARTS_A_SLICE: usize = 4;
const LONGEST_PROBE: i64 = 400;
const BYTES_A_POSITION: u64 = 512;

pub(super) fn survey(oracle: &mut Oracle<'_>, mut schema: Schema, samples: &[Case]) -> Result<Survey> {
    let profile = Profile::of(&schema, samples);
    schema.signed = profile.scope.lowest_item < 0 || profile.scope.low.iter().any(|&low| low < 0);
    // Moves may empty a heap that no start has empty.
    let mut scope =
        Scope { lowest_item: profile.scope.lowest_item.min(0), ordered: Vec::new(), ..profile.scope.clone() };
    for place in (0..schema.number_count()).filter(|&place| scope.low[place] < scope.high[place]).collect::<Vec<_>>() {
        scope.low[place] = scope.low[place].min(0);
    }
    let most = LEVELS.count() * STARTS_A_LEVEL * (2 + MOVES_FOLLOWED);
    let memory = oracle.budget.reserve(most as u64 * BYTES_A_POSITION, "the solved positions")?;
    let progress = oracle.budget.progress("positions", 0);

    let probes = probes(oracle, &schema, &profile, samples[0].numbers)?;
    let rng = Rng::seeded(oracle.seed);
    let mut solver =
        SampleSolver { oracle, schema: &schema, scope: &scope, rng, tried: HashSet::new(), solved: Vec::new() };
    let whole = solver.oracle.slice(0.8)?;
    let mut steps_spent = 0;
    for (level, _) in iproduct!(LEVELS, 0..STARTS_A_LEVEL / STARTS_A_SLICE) {
        if whole.check().and_then(|()| whole.spend(steps_spent)).is_err() {
            break;
        }
        let slice = solver.oracle.slice(PATIENCE)?;
        let steps_granted = slice.steps_left().unwrap_or(0);
        let mut starts: Vec<Case> =
            (1..STARTS_A_SLICE).map(|_| profile.small_case(&schema, level, &mut solver.rng)).collect();
        if solver.oracle.game.as_sampler().is_some() {
            let size = 1 + solver.rng.up_to((level / 2).into());
            let parts = solver.oracle.sample(size, &mut solver.rng, &slice)?;
            starts.extend(parts.iter().find_map(|part| schema.case(part)));
        }
        for start in starts {
            solver.solve_around(start, &profile, &slice)?;
            progress.advance(1);
        }
        steps_spent = steps_granted - slice.steps_left().unwrap_or(0);
    }
    let mut observations = solver.solved;
    observations.sort_by_key(|seen| seen.size);
    // A rule is not to speak of positions lower than any that was solved.
    let cases = || observations.iter().map(|seen| &seen.case);
    if matches!(schema.sequence(), Some(Field::List | Field::Set)) {
        scope.lowest_item = cases().flat_map(|case| case.items.iter().copied()).min().unwrap_or(0);
    }
    for place in 0..schema.number_count() {
        scope.low[place] = cases().map(|case| case.numbers[place]).min().unwrap_or(0);
    }
    let inner_scope = Some(profile.scope.clone()).filter(|inner| *inner != scope);
    Ok(Survey {
        schema,
        scope,
        inner_scope,
        observations,
        is_complete: false,
        profile: Some(profile),
        probes,
        notes: Vec::new(),
        has_draws: Default::default(),
        _memory: memory,
    })
}

struct SampleSolver<'a, 'game> {
    oracle: &'a mut Oracle<'game>,
    schema: &'a Schema,
    scope: &'a Scope,
    rng: Rng,
    tried: HashSet<Case>,
    solved: Vec<Observation>,
}

impl SampleSolver<'_, '_> {
    /// Solves a start and a few positions near it, which the game's memo makes cheap.
    fn solve_around(&mut self, mut case: Case, profile: &Profile, slice: &Budget) -> Result<()> {
        let position = self.schema.position(&case);
        if !self.solve(&position, slice)? {
            return Ok(());
        }
        let enough = self.solved.len() + MOVES_FOLLOWED;
        // After a move in a partizan game it is the other side's turn, of which the rule says nothing.
        if !self.oracle.game.convention().partizan {
            self.follow(position, slice)?;
        } else if self.schema.lists_numbers() {
            let (mut emptied, place) = (case.clone(), self.rng.below(self.schema.number_count()));
            emptied.numbers[place] = self.scope.low[place];
            self.solve(&self.schema.position(&emptied), slice)?;
        }
        for _ in 0..2 * MOVES_FOLLOWED {
            if let Some(smaller) =
                profile.shrunk(self.schema, &case, &mut self.rng).filter(|_| self.solved.len() < enough)
            {
                self.solve(&self.schema.position(&smaller), slice)?;
                case = smaller;
            }
        }
        Ok(())
    }

    /// Solves the position after the best move, and a few along a random line of play.
    fn follow(&mut self, mut position: Position, slice: &Budget) -> Result<()> {
        let answer = self.oracle.game.solve(&self.oracle.start(position.clone()), slice);
        let best = self.oracle.attempt(answer)?.found().and_then(|answer| answer.best_move);
        if let Some(part) = best.as_ref().and_then(|best| best.to.first()) {
            self.solve(part, slice)?;
        }
        for _ in 0..MOVES_FOLLOWED {
            let moves = self.oracle.moves(position, 64, slice)?.found().unwrap_or_default();
            let mut parts: Vec<Position> = moves.into_iter().flat_map(|played| played.to).collect();
            if parts.is_empty() {
                break;
            }
            position = parts.swap_remove(self.rng.below(parts.len()));
            self.solve(&position, slice)?;
        }
        Ok(())
    }

    /// Says whether the position was new, and is now solved.
    fn solve(&mut self, position: &Position, slice: &Budget) -> Result<bool> {
        let is_new = |case: &Case| self.scope.contains(case) && self.tried.insert(case.clone());
        let Some(case) = self.schema.case(position).filter(is_new) else { return Ok(false) };
        let Attempt::Found(row) = self.oracle.evaluate(position.clone(), slice)? else { return Ok(false) };
        let size = if matches!(self.schema.sequence(), Some(Field::Text | Field::Tree)) {
            case.items.len() as u64
        } else {
            case.size()
        };
        self.solved.push(Observation::new(case, size, row));
        Ok(true)
    }
}

/// The values of one heap, one run or one token alone, from which a function of each may be learned.
fn probes(oracle: &mut Oracle<'_>, schema: &Schema, profile: &Profile, numbers: [i64; 4]) -> Result<Vec<Probe>> {
    type Items = Box<dyn Fn(i64) -> Vec<i64>>;
    let lowest = profile.scope.lowest_item;
    let after = |filler: i64, count: i64, last: i64| [vec![filler; count as usize], vec![last]].concat();
    let mut kinds: Vec<(Var, i64, Items)> = Vec::new();
    match (&profile.alphabet, profile.fixed_length()) {
        _ if schema.lists_numbers() => {
            let (lows, last) = (profile.scope.low, schema.number_count() - 1);
            kinds.push((Var::Item, lows[last], Box::new(move |item| [&lows[..last], &[item]].concat())));
        }
        _ if matches!(schema.sequence(), None | Some(Field::Tree)) => {}
        (Some(alphabet), None) if alphabet.len() <= 3 => {
            for (&mark, &filler) in iproduct!(alphabet, alphabet) {
                kinds.push(match mark == filler {
                    true => (Var::Item, 0, Box::new(move |length| vec![mark; length as usize])),
                    false => (Var::Index, 0, Box::new(move |index| after(filler, index, mark))),
                });
            }
        }
        (Some(alphabet), None) if schema.sequence() == Some(Field::Text) => {
            let mark = alphabet[0];
            kinds.push((Var::Item, 0, Box::new(move |length| vec![mark; length as usize])));
        }
        (Some(_), _) => {}
        (None, Some(length)) => {
            kinds.push((Var::Item, lowest, Box::new(move |item| after(lowest, length.max(1) as i64 - 1, item))))
        }
        (None, None) => {
            kinds.push((Var::Item, lowest.min(0), Box::new(|item| vec![item])));
            kinds.extend((lowest == 0).then(|| (Var::Index, 0, Box::new(move |index| after(0, index, 1)) as Items)));
        }
    }
    let mut probes = Vec::new();
    let share = 0.4 / kinds.len().max(2) as f64;
    for (by, first, items) in kinds {
        let slice = oracle.slice(share)?;
        let mut points = Vec::new();
        for (at, items) in
            (first..first + LONGEST_PROBE).map(|at| (at, items(at))).filter(|(_, items)| profile.allows(items))
        {
            let mut case = Case { numbers, items };
            case.numbers
                .iter_mut()
                .zip(&case.items)
                .filter(|_| schema.lists_numbers())
                .for_each(|(to, from)| *to = *from);
            let position = schema.position(&schema.completed(case));
            // A long probe has few moves to count, yet the rules loop over all of it.
            let admitted = admit_question(&slice).and_then(|()| slice.spend(position.footprint() as u64));
            let start = oracle.start(position);
            let row = admitted.and_then(|()| oracle.game.evaluate(&start, &slice));
            match oracle.attempt(row)? {
                Attempt::Found(row) => points.extend(row.grundy.map(|value| (at, value.0.cast_signed()))),
                Attempt::Refused => {}
                Attempt::TooCostly => break,
            }
        }
        probes.push(Probe { by, series: Series::through(points, false) });
    }
    Ok(probes)
}
