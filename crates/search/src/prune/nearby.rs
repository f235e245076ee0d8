//! Looks breadth first around a start, where play may be endless or go round.

use std::collections::VecDeque;

use grundy_budget::Metered;
use grundy_model::{Answer, Budget, Move, Need, Player, Result, Rng, Start, Winner};
use hashbrown::HashSet;

use crate::best_move::first_move_where;
use crate::memo::Entry;
use crate::move_list::{MoveList, Moves, Target, Turn};
use crate::outcome::Outcome;
use crate::retrograde::Retrograde;
use crate::solver::{Solver, attempt, keys_of};
use crate::sums::WholeStates;
use crate::walk::{Graph, Memos};
use crate::{Key, Rules};

impl Solver {
    /// Retrograde analysis of ever more positions around the start. It finds any finite proof, given the steps.
    pub(super) fn nearby(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        need: Need,
        steps: u64,
        budget: &Budget,
    ) -> Result<Option<Answer>> {
        attempt(steps, budget, |budget| {
            let (parts, convention) = (keys_of(rules, start, budget)?, rules.convention());
            let whole @ (state, side) = self.whole_state(rules, &parts, start.player, budget)?;
            let mut most_positions = 1;
            loop {
                let (mut known, mut graph) = (Memos::default(), WholeStates { rules, sums: &mut self.sums });
                let region = (whole, most_positions);
                let horizon = Retrograde::default().run(&mut graph, convention.misere, &mut known, region, budget)?;
                let outcome = Outcome(known[side.index()].get(state));
                let needs_move = need == Need::Move && outcome.winner() != Winner::Second;
                // A quicker win may lie past the horizon, and only the quickest is sure to finish the game.
                if horizon.is_some() && !outcome.plies().is_some_and(|plies| !needs_move || Some(plies) <= horizon) {
                    most_positions *= 4;
                    continue;
                }
                let answer = Answer::new(outcome.winner());
                if !needs_move {
                    return Ok(answer);
                }
                let best = first_move_where(rules, start, budget, |rules, (parts, part), (turn, target)| {
                    let mover = if convention.partizan && !turn.again { side.other() } else { side };
                    let is_best = |left: Outcome| left.one_ply_earlier() == Ok(outcome);
                    let leads_there = |&state: &u64| match known[mover.index()].get(state) {
                        entry if entry.is_value() => is_best(Outcome(entry).for_opponent(turn.again)),
                        _ => false,
                    };
                    Ok(match target {
                        Target::End(ending) => is_best(Outcome::left_by(ending)),
                        Target::Parts(pieces) => {
                            self.sums.states_after(rules, (parts, part), pieces, budget)?.iter().any(leads_there)
                        }
                    })
                });
                return Ok(answer.with_move(best?));
            }
        })
    }

    /// Whether play is seen to come back to the start after `played`: among the nearest positions, or in random games.
    pub(super) fn returns_to(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        played: &Move,
        budget: &Budget,
    ) -> Result<bool> {
        let steps = self.pruners.tuning.nearby_steps / 4;
        let mut state_of = |start: &Start| {
            let parts =
                keys_of(rules, start, budget)?.into_iter().map(|part| Ok(rules.representative(Key(part), budget)?.0));
            let parts: Vec<_> = parts.collect::<Result<_>>()?;
            self.whole_state(rules, &parts, start.player, budget)
        };
        let (home, after) = (state_of(start)?, state_of(&start.after(played))?);
        let mut graph = WholeStates { rules, sums: &mut self.sums };
        let breadth_first = |budget: &Budget| {
            let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([after]));
            while let Some(state) = queue.pop_front() {
                let next = successors(&mut graph, state, budget)?;
                if state == home || next.contains(&home) {
                    return Ok(true);
                }
                queue.extend(next.into_iter().filter(|&next| seen.insert(next)));
            }
            Ok(false)
        };
        if let Some(returns) = attempt(steps, budget, breadth_first)? {
            return Ok(returns);
        }
        let at_random = |budget: &Budget| {
            let (mut rng, mut state) = (Rng::seeded(0), after);
            loop {
                match &successors(&mut graph, state, budget)?[..] {
                    next if next.contains(&home) => return Ok(()),
                    [] => state = after,
                    next => state = rng.pick(next),
                }
            }
        };
        Ok(attempt(steps, budget, at_random)?.is_some())
    }
}

/// Of a wide position, those of its first moves.
fn successors(graph: &mut impl Graph, (state, side): (u64, Player), budget: &Budget) -> Result<Vec<(u64, Player)>> {
    let mut moves = MoveList::with_room(1 << 12);
    graph.expand(state, side, &mut moves, budget)?;
    budget.spend(8 + moves.words.len() as u64)?;
    let successor = |(turn, target): (Turn, Target<'_>)| match target {
        Target::Parts(&[state]) => Some((state, if graph.is_partizan() && !turn.again { side.other() } else { side })),
        _ => None,
    };
    Ok(Moves(&moves.words).filter_map(successor).collect())
}
