//! Makes one path of two that have come to the same place.

use std::rc::Rc;

use grundy_logic::Set;

use super::runner::{Run, Runner, beyond};
use super::symbol::{Path, Symbol};
use crate::heap::Kind;

/// Until this many paths wait at one place, they keep their known numbers apart: those are far cheaper to work with.
const CROWD: usize = 128;
/// The same for paths whose unknowns differ too, each of which costs as much as all together.
const SMALL_CROWD: usize = 3;
const MOST_PATHS: usize = 5000;

fn can_merge(one: &Symbol, other: &Symbol, is_crowded: bool) -> bool {
    match (one, other) {
        _ if one == other => true,
        (Symbol::Tuple(kind, ones), Symbol::Tuple(other_kind, others)) => {
            kind == other_kind && can_merge_all(ones, others, is_crowded)
        }
        _ if !one.is_number() || !other.is_number() => false,
        _ if one.kind() == Kind::Bool || other.kind() == Kind::Bool => one.kind() == other.kind(),
        _ => is_crowded || one.known().is_none() || other.known().is_none(),
    }
}

fn can_merge_all(ones: &[Symbol], others: &[Symbol], is_crowded: bool) -> bool {
    ones.len() == others.len() && ones.iter().zip(others).all(|(one, other)| can_merge(one, other, is_crowded))
}

fn differ_in_unknowns(one: &Path, other: &Path) -> bool {
    one.registers.iter().zip(&other.registers).any(|(one, other)| matches!(one, Symbol::Int(_)) && one != other)
}

/// Objects that only one of them has made are garbage, if their registers agree.
pub(super) fn share_objects(one: &Path, other: &Path) -> bool {
    one.objects.iter().zip(&other.objects).all(|(one, other)| Rc::ptr_eq(one, other) || one == other)
}

impl Runner<'_> {
    /// Adds a path to those that wait at one place.
    pub(super) fn gather(&mut self, waiting: &mut Vec<Path>, path: Path) -> Run<()> {
        let Some(path) = self.absorb(waiting, path, |_, _| false)? else { return Ok(()) };
        let count = waiting.len();
        let is_crowded =
            |one: &Path, other: &Path| count >= CROWD || count >= SMALL_CROWD && differ_in_unknowns(one, other);
        let apart = self.absorb(waiting, path, is_crowded)?;
        waiting.extend(apart);
        if waiting.len() > MOST_PATHS { beyond("so many different cases") } else { Ok(()) }
    }

    /// Merges a path into one that waits, or gives it back.
    pub(super) fn absorb(
        &mut self,
        waiting: &mut [Path],
        path: Path,
        is_crowded: impl Fn(&Path, &Path) -> bool,
    ) -> Run<Option<Path>> {
        self.logic.spend(waiting.len())?;
        let suits = |known: &&mut Path| {
            can_merge_all(&known.registers, &path.registers, is_crowded(known, &path)) && share_objects(known, &path)
        };
        let Some(known) = waiting.iter_mut().rfind(suits) else { return Ok(Some(path)) };
        for (mine, theirs) in known.registers.iter_mut().zip(&path.registers).filter(|(mine, theirs)| mine != theirs) {
            *mine = self.merged([(known.guard, mine), (path.guard, theirs)])?;
        }
        known.guard = self.logic.or(known.guard, path.guard);
        Ok(None)
    }

    fn merged(&mut self, [(here, one), (there, other)]: [(Set, &Symbol); 2]) -> Run<Symbol> {
        match (one, other) {
            _ if one == other => Ok(one.clone()),
            (Symbol::Tuple(kind, ones), Symbol::Tuple(_, others)) => {
                let items = ones.iter().zip(&**others).map(|(one, other)| self.merged([(here, one), (there, other)]));
                Ok(Symbol::Tuple(*kind, items.collect::<Run<_>>()?))
            }
            _ => self.either(&[(here, one.clone()), (there, other.clone())]),
        }
    }

    /// One symbol for cases that are all bools, or all ints.
    pub(super) fn either(&mut self, cases: &[(Set, Symbol)]) -> Run<Symbol> {
        if cases.iter().all(|case| case.1.kind() == Kind::Bool) {
            let mut set = Set::NONE;
            for (guard, symbol) in cases {
                let truth = self.truth(None, symbol)?;
                let truth = self.logic.and(*guard, truth);
                set = self.logic.or(set, truth);
            }
            return Ok(Symbol::bool(set));
        }
        let numbers = cases.iter().map(|(guard, symbol)| Ok((*guard, self.number(*guard, symbol)?)));
        let numbers = numbers.collect::<Run<Vec<_>>>()?;
        Ok(Symbol::Int(self.logic.by_cases(&numbers)?))
    }
}
