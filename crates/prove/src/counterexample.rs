//! Runs the rules and the claim on a position, to show that the claim is wrong there.

use std::collections::HashSet;
use std::time::Duration;

use grundy_budget::Metered;
use grundy_model::{Budget, Claim, Claimed, Ending, ErrorKind, Game, Player, Position, Result, Start, Winner};

use crate::region::Region;

const STEPS_TO_SOLVE: u64 = 100_000_000;
const STEPS_TO_SEARCH: u64 = 20_000_000;
const MOST_SEARCHED: usize = 20_000;
const MOST_MOVES: usize = 1 << 20;
/// Steps do not count a loop that yields no move.
const LONGEST: Duration = Duration::from_secs(20);
const MOST_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub position: Position,
    pub function: Claimed,
    pub claimed: i128,
    pub actual: i128,
}

impl Counterexample {
    pub(crate) fn describe(&self) -> String {
        let Counterexample { position, claimed, actual, .. } = self;
        match (self.function, actual) {
            (Claimed::Grundy, _) => format!("the Grundy value of {position} is {actual}, and the claim says {claimed}"),
            (_, 1) => format!("the player to move loses at {position}, and the claim says otherwise"),
            _ => format!("the player to move does not lose at {position}, and the claim says otherwise"),
        }
    }
}

pub(crate) struct Witness<'a> {
    pub game: &'a mut dyn Game,
    pub claim: &'a mut dyn Claim,
    pub player: Player,
    pub budget: &'a Budget,
}

/// Running out of a slice only leaves the question open.
fn unless_costly<T>(result: Result<T>, budget: &Budget) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => budget.check().map(|()| None),
        result => result.map(Some),
    }
}

impl Witness<'_> {
    fn slice(&self, steps: u64) -> Result<Budget> {
        self.budget.child_of_steps(steps, Some(LONGEST), Some(MOST_BYTES))
    }

    pub fn compared(&mut self, function: Claimed, position: &Position, actual: i128) -> Result<Option<Counterexample>> {
        let claimed = self.claim.value(function, position, &self.slice(STEPS_TO_SOLVE)?)?;
        Ok((claimed != actual).then(|| Counterexample { position: position.clone(), function, claimed, actual }))
    }

    fn solved(&mut self, function: Claimed, position: &Position, slice: &Budget) -> Result<Option<i128>> {
        let row = self.game.evaluate(&Start::at(position.clone()).with_player(self.player), slice)?;
        Ok(if function == Claimed::Grundy {
            row.grundy.map(|value| value.0.into())
        } else {
            Some((row.winner == Winner::Second).into())
        })
    }

    /// The position's value by search, if that is quick.
    pub fn by_search(&mut self, function: Claimed, position: &Position) -> Result<Option<i128>> {
        let slice = self.slice(STEPS_TO_SOLVE)?;
        Ok(unless_costly(self.solved(function, position, &slice), self.budget)?.flatten())
    }

    /// The position's value if the claim is right about its followers, in an impartial game with no draws.
    pub fn by_moves(&mut self, function: Claimed, position: &Position) -> Result<Option<i128>> {
        let (slice, misere) = (self.slice(STEPS_TO_SOLVE)?, self.game.convention().misere);
        let moves = unless_costly(self.game.moves(&Start::at(position.clone()), MOST_MOVES, &slice), self.budget)?;
        let Some(moves) = moves.filter(|moves| moves.len() < MOST_MOVES) else { return Ok(None) };
        let mut values = HashSet::new();
        for played in &moves {
            let mut parts = played.to.iter().map(|part| self.claim.value(function, part, &slice));
            let Ok(value) = parts.try_fold(0, |all, value| value.map(|value| all ^ value)) else { return Ok(None) };
            values.insert(match played.ends {
                Some(ending) => (ending == Ending::Win).into(),
                None if function == Claimed::SecondWins && played.to.is_empty() => (!misere).into(),
                None => value,
            });
        }
        Ok(match function {
            Claimed::Grundy => (0..).find(|value| !values.contains(value)),
            Claimed::SecondWins => Some((if moves.is_empty() { !misere } else { !values.contains(&1) }).into()),
        })
    }

    /// Solves the smallest positions, which needs nothing of the rules' form.
    pub fn among_smallest(&mut self, region: &Region) -> Result<Option<Counterexample>> {
        let slice = self.budget.child_of_steps(STEPS_TO_SEARCH, Some(LONGEST / 10), Some(MOST_BYTES))?;
        let functions = [Claimed::SecondWins, Claimed::Grundy].map(|it| Some(it).filter(|&it| self.claim.defines(it)));
        for position in region.smallest().take(MOST_SEARCHED) {
            for function in functions.into_iter().flatten() {
                let actual = match self.solved(function, &position, &slice) {
                    Err(error) if error.kind() != ErrorKind::Invalid => return self.budget.check().map(|()| None),
                    actual => actual.ok().flatten(),
                };
                if let Some(found) =
                    actual.map(|actual| self.compared(function, &position, actual)).transpose()?.flatten()
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}
