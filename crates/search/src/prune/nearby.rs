//! Looks breadth first around a start, where play may be endless or go round.

use std::collections::VecDeque;

use grundy_model::{Answer, Budget, Need, Result, Start, Winner};
use hashbrown::HashSet;

use crate::best_move::first_move_where;
use crate::memo::Entry;
use crate::move_list::{MoveList, Moves, Target};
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

    /// Whether play is seen to come back to the start within `steps`.
    pub(super) fn returns_to(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        steps: u64,
        budget: &Budget,
    ) -> Result<bool> {
        let found = attempt(steps, budget, |budget| {
            let mut parts = keys_of(rules, start, budget)?;
            for part in &mut parts {
                *part = rules.representative(Key(*part), budget)?.0;
            }
            let whole = self.whole_state(rules, &parts, start.player, budget)?;
            let (mut seen, mut queue, mut moves) = (HashSet::new(), VecDeque::from([whole]), MoveList::default());
            let mut graph = WholeStates { rules, sums: &mut self.sums };
            while let Some((state, side)) = queue.pop_front() {
                moves.words.clear();
                moves.fill(budget, |moves| graph.expand(state, side, moves, budget))?;
                for (turn, target) in Moves(&moves.words) {
                    let Target::Parts(&[state]) = target else { continue };
                    let next = (state, if graph.is_partizan() && !turn.again { side.other() } else { side });
                    if next == whole {
                        return Ok(true);
                    }
                    queue.extend(seen.insert(next).then_some(next));
                }
            }
            Ok(false)
        });
        Ok(found? == Some(true))
    }
}
