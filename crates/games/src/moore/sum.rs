//! Sums of games of Moore's Nim, in which a move stays within one part.
//!
//! Moore's theorem only says which parts have value 0. No formula gives the other Grundy values in general,
//! so where two parts are unbalanced they come from the general solver.

use std::ops::ControlFlow;

use grundy_model::{Budget, Goal, Nimber, Player, Result, Start};
use grundy_search::{General, LiteralRules};
use itertools::Itertools;

use super::{MooreRules, heaps_of, is_balanced, position_of, winning_move};

/// A sum's solution in normal play. The player to move wins exactly when there is a winning move.
pub struct Solution {
    /// Every part's Grundy value, where they are known.
    pub values: Option<Vec<Nimber>>,
    /// The part to move in, and its heaps afterwards.
    pub winning_move: Option<(usize, Vec<u64>)>,
}

impl Solution {
    pub fn total(&self) -> Option<Nimber> {
        self.values.as_ref().map(|values| Nimber::total(values.iter().copied()))
    }
}

pub struct SumSolver(General<MooreRules>);

impl Default for SumSolver {
    fn default() -> Self {
        Self(General::new(MooreRules { k: 1, misere: false, sorted: true }))
    }
}

impl SumSolver {
    pub fn solve(&mut self, parts: &[Vec<u64>], k: u64, budget: &Budget) -> Result<Solution> {
        if let Ok(unbalanced) = parts.iter().positions(|heaps| !is_balanced(heaps, k)).at_most_one() {
            return Ok(Solution {
                values: parts.iter().map(|heaps| value_by_formula(heaps, k)).collect(),
                winning_move: unbalanced.and_then(|part| Some((part, winning_move(&parts[part], k)?))),
            });
        }
        let values: Vec<Nimber> = parts.iter().map(|heaps| self.value(heaps, k, budget)).try_collect()?;
        let total = Nimber::total(values.iter().copied());
        let winning_move = match values.iter().position(|&value| value ^ total < value) {
            Some(part) => Some((part, self.move_to_value(&parts[part], k, values[part] ^ total, budget)?)),
            None => None,
        };
        Ok(Solution { values: Some(values), winning_move })
    }

    fn value(&mut self, heaps: &[u64], k: u64, budget: &Budget) -> Result<Nimber> {
        if let Some(value) = value_by_formula(heaps, k) {
            return Ok(value);
        }
        let sorted = heaps.iter().copied().filter(|&heap| heap > 0).sorted().collect_vec();
        let general = self.0.under(MooreRules { k, misere: false, sorted: true });
        let answer = general.answer(&Start::at(position_of(&sorted)), Goal::Row, budget);
        let answer =
            answer.map_err(|error| error.with_note("a sum of parts with K above 1 has no formula, and is searched"))?;
        Ok(answer.grundy.unwrap_or_default())
    }

    /// The heaps after a move to `target`, which is below their value.
    fn move_to_value(&mut self, heaps: &[u64], k: u64, target: Nimber, budget: &Budget) -> Result<Vec<u64>> {
        let mut after = heaps.to_vec();
        if k == 1 {
            let change = heaps.iter().fold(target.0, |change, heap| change ^ heap);
            if let Some(heap) = after.iter_mut().find(|heap| **heap ^ change < **heap) {
                *heap ^= change;
            }
        } else if moves_in_all(heaps, k) {
            after.iter_mut().fold(target.0, |left, heap| {
                *heap = left.min(*heap);
                left - *heap
            });
        } else {
            let mut found = Ok(None);
            let rules = MooreRules { k, misere: false, sorted: false };
            rules.visit_moves(&position_of(heaps), Player::Zero, &mut |pieces, _| {
                found =
                    heaps_of(&pieces[0]).and_then(|next| Ok((self.value(&next, k, budget)? == target).then_some(next)));
                if found == Ok(None) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            after = found?.unwrap_or(after);
        }
        Ok(after)
    }
}

/// Whether one move can shrink every heap, which makes them one big Nim heap.
fn moves_in_all(heaps: &[u64], k: u64) -> bool {
    heaps.iter().filter(|&&heap| heap > 0).count() as u64 <= k
}

fn value_by_formula(heaps: &[u64], k: u64) -> Option<Nimber> {
    if k == 1 {
        Some(Nimber(heaps.iter().fold(0, |total, heap| total ^ heap)))
    } else if moves_in_all(heaps, k) {
        heaps.iter().try_fold(0_u64, |total, &heap| total.checked_add(heap)).map(Nimber)
    } else {
        is_balanced(heaps, k).then_some(Nimber(0))
    }
}
