//! Holds a claim to the moves. A claim is a graph: each position beside its value.

use grundy_logic::track::{self, FIELDS, MOST_PARTS, OPERANDS, VALUE};
use grundy_logic::{BitOperation, Logic, Number, Set};
use grundy_model::{Claimed, Error, Relation, Result};

use crate::arena::Arena;

/// How many moves deep the positions outside the region may lie, where the claim is wrong about them.
const MOST_REPAIRS: usize = 5000;

pub(crate) struct Induction<'a> {
    pub arena: &'a Arena<'a>,
    pub function: Claimed,
    pub misere: bool,
}

pub(crate) fn having(logic: &mut Logic, graph: Set, value: i64) -> Result<Set> {
    let has_value = logic.holding(VALUE, &value.into())?;
    Ok(logic.exists(track::only(VALUE), graph, has_value))
}

/// The graph that is 1 in a set, and 0 in the rest of `within`.
pub(crate) fn indicator(logic: &mut Logic, within: Set, set: Set) -> Result<Set> {
    let (one, zero) = (logic.holding(VALUE, &1.into())?, logic.holding(VALUE, &0.into())?);
    let graph = logic.choose(set, one, zero);
    Ok(logic.and(within, graph))
}

impl Induction<'_> {
    /// Fails if no claim of this kind can be checked on these moves.
    pub fn require_suitable(&self, logic: &mut Logic) -> Result<()> {
        let ending = [|side: &Relation| side.winning, |side: &Relation| side.losing, |side: &Relation| side.drawing];
        for of in ending.into_iter().filter(|_| self.function == Claimed::Grundy) {
            let positions = self.arena.any(logic, of);
            if let Some(position) = self.arena.smallest(logic, positions)? {
                return Err(Error::invalid(format!(
                    "a move from {position} ends the whole game, so it has no Grundy value"
                )));
            }
        }
        for count in (2..=MOST_PARTS).filter(|_| self.function == Claimed::SecondWins) {
            let splits = self.arena.any(logic, |side| side.to_parts[count]);
            if let Some(position) = self.arena.smallest(logic, splits)? {
                return Err(Error::invalid(format!(
                    "a move splits {position}, and who wins each part does not tell who wins both"
                ))
                .with_hint("in an impartial game of normal play, define `grundy` too"));
            }
        }
        Ok(())
    }

    /// Whether a position's value follows from the claim about its followers, and not from that about theirs.
    pub fn looks_one_move_ahead(&self, logic: &mut Logic) -> Result<bool> {
        let drawing = self.arena.any(logic, |side| side.drawing);
        Ok(self.arena.sides.len() == 1 && logic.is_empty(drawing)?)
    }

    /// The graph that the moves give, and the positions of the region where the claim differs from it.
    ///
    /// The claim says nothing of positions outside the region. They get the values that their moves give, until those
    /// stay the same.
    pub fn check(&self, logic: &mut Logic, claim: Set) -> Result<(Set, Set)> {
        let (region, zero) = (self.arena.region, indicator(logic, self.arena.domain.set, Set::NONE)?);
        let has_value = logic.exists(track::only(VALUE), claim, Set::ALL);
        let mut graph = logic.choose(has_value, claim, zero);
        for _ in 0..MOST_REPAIRS {
            let next =
                if self.function == Claimed::Grundy { self.mex(logic, graph)? } else { self.lost(logic, graph)? };
            let wrong = logic.exists(track::only(VALUE), next, !graph);
            if logic.is_subset(wrong, region)? {
                return Ok((next, wrong));
            }
            graph = logic.choose(region, graph, next);
        }
        Err(Error::invalid("moves lead far out of the range, to positions of which the claim is wrong"))
    }

    fn mex(&self, logic: &mut Logic, graph: Set) -> Result<Set> {
        let option = OPERANDS.start;
        let is_zero = logic.holding(option, &0.into())?;
        let mut options = logic.and(self.arena.sides[0].to_parts[0], is_zero);
        for count in 1..=MOST_PARTS {
            let mut moves = self.arena.sides[0].to_parts[count];
            if logic.is_empty(moves)? {
                continue;
            }
            for (part, value) in (0..count).map(track::part).zip(OPERANDS) {
                let values = logic.renamed(graph, track::only(VALUE), value);
                let values = logic.renamed(values, FIELDS, part.start);
                moves = logic.exists(part, moves, values);
            }
            for value in OPERANDS.take(count - 1).rev() {
                let xor = logic.bitwise_relation(BitOperation::Xor, [value, value + 1], false)?;
                let sums = logic.exists(value..value + 2, moves, xor);
                moves = logic.renamed(sums, track::only(VALUE), value);
            }
            options = logic.or(options, moves);
        }
        let (value, is_reached) = (Number::track(VALUE), logic.renamed(options, track::only(option), VALUE));
        let (is_lower, is_natural) = (logic.less(&Number::track(option), &value)?, logic.at_most(&0.into(), &value)?);
        let has_gap = logic.exists(track::only(option), is_lower, !options);
        Ok([is_natural, !is_reached, !has_gap].into_iter().fold(self.arena.domain.set, |all, set| logic.and(all, set)))
    }

    /// A claim tells no draw from a win, and speaks of one side only. The opponent's wins follow from it all the same.
    fn lost(&self, logic: &mut Logic, graph: Set) -> Result<Set> {
        let (mine, theirs) = (&self.arena.sides[0], &self.arena.sides[self.arena.sides.len() - 1]);
        let claimed = having(logic, graph, 1)?;
        let beaten =
            if self.looks_one_move_ahead(logic)? { claimed } else { !self.escapes(logic, theirs, claimed, Set::NONE) };
        let lost = !self.escapes(logic, mine, beaten, mine.drawing);
        indicator(logic, self.arena.domain.set, lost)
    }

    /// The positions in `also`, and those from which a side wins at once or can move into `target`.
    fn escapes(&self, logic: &mut Logic, side: &Relation, target: Set, also: Set) -> Set {
        let part = track::part(0);
        let target = logic.renamed(target, FIELDS, part.start);
        let (to_target, to_any) =
            (logic.exists(part.clone(), side.to_parts[1], target), logic.exists(part, side.to_parts[1], Set::ALL));
        let moves = [to_any, side.to_parts[0], side.winning, side.losing, side.drawing];
        let has_move = moves.into_iter().fold(Set::NONE, |any, set| logic.or(any, set));
        // After a move that leaves no part, the opponent has no move.
        let by_last_move = if self.misere { !has_move } else { side.to_parts[0] };
        [side.winning, by_last_move, also].into_iter().fold(to_target, |any, set| logic.or(any, set))
    }
}
