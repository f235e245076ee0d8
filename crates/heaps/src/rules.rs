//! The literal rules of a heap game.

use std::fmt;

use grundy_input::heap_of;
use grundy_model::{Convention, Move, Player, Position, Result, Start};
use grundy_search::{LiteralRules, MoveVisitor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Subtraction,
    Octal,
    /// The two heaps that a split leaves must differ.
    Grundy,
}

/// How many stones a move may take, by what it leaves. Each list is ascending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HeapRules {
    /// The same for every spelling of the game.
    pub name: String,
    pub family: Family,
    /// Leaving nothing.
    pub clears: Vec<u64>,
    /// Leaving one heap that is not empty.
    pub shrinks: Vec<u64>,
    /// Leaving two.
    pub splits: Vec<u64>,
}

/// A move in one heap. A heap that it does not leave has size 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HeapMove {
    pub taken: u64,
    pub smaller: u64,
    pub larger: u64,
}

impl HeapRules {
    pub fn grundys_game() -> Self {
        let name = "grundys-game".to_owned();
        Self { name, family: Family::Grundy, clears: Vec::new(), shrinks: Vec::new(), splits: vec![0] }
    }

    pub fn most_taken(&self) -> u64 {
        [&self.clears, &self.shrinks, &self.splits].into_iter().flat_map(|list| list.last()).copied().fold(0, u64::max)
    }

    /// Of the moves that leave a heap, if there are any.
    pub fn least_taken(&self) -> Option<u64> {
        [&self.shrinks, &self.splits].into_iter().flat_map(|list| list.first()).copied().min()
    }

    #[inline]
    pub fn can_clear(&self, heap: u64) -> bool {
        self.clears.last() >= Some(&heap) && self.clears.binary_search(&heap).is_ok()
    }

    /// The largest that the smaller heap can be when `rest` stones are split.
    #[inline]
    pub fn most_split_off(&self, rest: u64) -> u64 {
        rest.saturating_sub(u64::from(self.family == Family::Grundy)) / 2
    }

    /// The moves that split off at most `most_split_off` stones, those that split nothing first.
    pub fn moves(&self, heap: u64, most_split_off: u64) -> impl Iterator<Item = HeapMove> {
        let leaving = move |taken, smaller| HeapMove { taken, smaller, larger: heap - taken - smaller };
        let shrinks = self.shrinks.iter().copied().take_while(move |&taken| taken < heap);
        let clear = self.can_clear(heap).then_some(heap);
        let splits = self.splits.iter().take_while(move |&&taken| taken < heap).flat_map(move |&taken| {
            (1..self.most_split_off(heap - taken).min(most_split_off) + 1).map(move |smaller| leaving(taken, smaller))
        });
        shrinks.chain(clear).map(move |taken| leaving(taken, 0)).chain(splits)
    }

    /// The legal move that these numbers stand for: what is taken, what is left, or both.
    pub fn move_of(&self, heap: u64, numbers: &[u64]) -> Option<HeapMove> {
        let (taken, one, other) = match *numbers {
            [taken] => (taken, 0, heap.checked_sub(taken)?),
            [one, other] => (heap.checked_sub(one)?.checked_sub(other)?, one, other),
            [taken, one, other] => (taken, one, other),
            _ => return None,
        };
        let (smaller, larger) = (one.min(other), one.max(other));
        let allowed = match (smaller, larger) {
            (0, 0) => &self.clears,
            (0, _) => &self.shrinks,
            _ => &self.splits,
        };
        let rest = heap.checked_sub(taken)?;
        let legal = allowed.binary_search(&taken).is_ok()
            && rest.checked_sub(larger) == Some(smaller)
            && smaller <= self.most_split_off(rest);
        legal.then_some(HeapMove { taken, smaller, larger })
    }
}

impl HeapMove {
    fn pieces(self) -> Vec<Position> {
        let heaps = [self.smaller, self.larger].into_iter().skip(usize::from(self.smaller == 0));
        heaps.map(|heap| Position::Int(heap.cast_signed())).collect()
    }

    pub fn in_part(self, start: &Start, part: usize) -> Move {
        Move::in_part(start, part, self.pieces(), self.to_string())
    }
}

impl fmt::Display for HeapMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { taken, smaller: 0, .. } => write!(f, "take {taken}"),
            Self { taken: 0, smaller, larger } => write!(f, "split into {smaller} and {larger}"),
            Self { taken, smaller, larger } => write!(f, "take {taken}, split into {smaller} and {larger}"),
        }
    }
}

/// The rules as the general solvers take them.
#[derive(Clone)]
pub(crate) struct Literal {
    pub rules: HeapRules,
    pub misere: bool,
}

impl LiteralRules for Literal {
    fn convention(&self) -> Convention {
        Convention { misere: self.misere, ..Convention::default() }
    }

    fn visit_moves(&self, part: &Position, _player: Player, visit: &mut MoveVisitor<'_>) -> Result<()> {
        let mut moves = self.rules.moves(heap_of(part)?, u64::MAX);
        let _ = moves.try_for_each(|played| visit(played.pieces(), &|| played.to_string()));
        Ok(())
    }
}
