//! The definitions, as slowly and plainly as they can be written. They share no code with the solvers.

use std::collections::{BTreeMap, BTreeSet};

use grundy_model::{Ending, Player, Winner};
use grundy_search::Turn;

use crate::graph_game::{Edge, To};

/// Sorted parts, and whether player 1 moves.
pub type State = (Vec<i64>, bool);
pub type Edges<'a> = &'a dyn Fn(i64, Player) -> Vec<Edge>;

pub struct Choice {
    pub part: usize,
    pub index: usize,
    pub points: i64,
    pub again: bool,
    pub next: Result<State, Ending>,
}

pub fn choices(edges: Edges<'_>, (parts, second): &State) -> Vec<Choice> {
    let mut all = Vec::new();
    for (part, &node) in parts.iter().enumerate() {
        for (index, (Turn { points, again }, to)) in
            edges(node, if *second { Player::One } else { Player::Zero }).into_iter().enumerate()
        {
            let next = match to {
                To::End(ending) => Err(ending),
                To::Parts(pieces) => {
                    Ok((sorted([&parts[..part], &pieces, &parts[part + 1..]].concat()), *second == again))
                }
            };
            all.push(Choice { part, index, points, again, next });
        }
    }
    all
}

pub fn sorted(mut parts: Vec<i64>) -> Vec<i64> {
    parts.sort_unstable();
    parts
}

pub struct Outcomes(BTreeMap<State, (Winner, u64)>);

impl Outcomes {
    /// Round `n` decides the states that last `n` plies.
    pub fn of(edges: Edges<'_>, misere: bool, start: &State) -> Self {
        let (mut open, mut todo) = (BTreeMap::new(), vec![start.clone()]);
        while let Some(state) = todo.pop() {
            open.entry(state).or_insert_with_key(|state| {
                let choices = choices(edges, state);
                todo.extend(choices.iter().filter_map(|choice| choice.next.clone().ok()));
                choices
            });
        }
        let mut known = Self(BTreeMap::new());
        for round in 0.. {
            let decide = |choices: &[Choice]| {
                let left: Vec<Winner> = choices.iter().map(|choice| known.after(choice).0).collect();
                match round {
                    0 => left.is_empty().then_some(Winner::first_if(misere)),
                    _ if left.contains(&Winner::Second) => Some(Winner::First),
                    _ => left.iter().all(|&winner| winner == Winner::First).then_some(Winner::Second),
                }
            };
            let decided: Vec<_> =
                open.iter().filter_map(|(state, choices)| Some((state.clone(), (decide(choices)?, round)))).collect();
            if decided.is_empty() && round > 0 {
                break;
            }
            open.retain(|state, _| !decided.iter().any(|(done, _)| done == state));
            known.0.extend(decided);
        }
        known
    }

    pub fn at(&self, state: &State) -> (Winner, Option<u64>) {
        self.0.get(state).map_or((Winner::Draw, None), |&(winner, plies)| (winner, Some(plies)))
    }

    /// The outcome for the opponent.
    pub fn after(&self, choice: &Choice) -> (Winner, Option<u64>) {
        match &choice.next {
            Ok(state) => match self.at(state) {
                (winner, plies @ Some(_)) if choice.again => (Winner::first_if(winner == Winner::Second), plies),
                outcome => outcome,
            },
            Err(Ending::Win) => (Winner::Second, Some(0)),
            Err(Ending::Loss) => (Winner::First, Some(0)),
            Err(Ending::Draw) => (Winner::Draw, None),
        }
    }
}

/// The mex over the whole sum, without the XOR theorem. `None` past a cycle, an ending or an extra turn.
pub fn grundy(edges: Edges<'_>, parts: &[i64], memo: &mut BTreeMap<Vec<i64>, Option<u64>>) -> Option<u64> {
    if let Some(&known) = memo.get(parts) {
        return known;
    }
    memo.insert(parts.to_vec(), None);
    let mut seen = BTreeSet::new();
    for choice in choices(edges, &(parts.to_vec(), false)) {
        seen.insert(grundy(edges, &choice.next.ok().filter(|_| !choice.again)?.0, memo)?);
    }
    let mex = (0..).find(|value| !seen.contains(value));
    memo.insert(parts.to_vec(), mex);
    mex
}

pub fn score(edges: Edges<'_>, state: &State, memo: &mut BTreeMap<State, i64>) -> i64 {
    if !memo.contains_key(state) {
        let gains = choices(edges, state).into_iter().map(|choice| gain(edges, &choice, memo));
        let best = gains.max().unwrap_or(0);
        memo.insert(state.clone(), best);
    }
    memo[state]
}

pub fn gain(edges: Edges<'_>, choice: &Choice, memo: &mut BTreeMap<State, i64>) -> i64 {
    choice.points + score(edges, choice.next.as_ref().unwrap(), memo) * if choice.again { 1 } else { -1 }
}
