//! What [`Position`] has no variant for: ints of more than 64 bits, and nesting that would overflow the stack.
//!
//! The enum is released, so it can gain neither a variant nor a `Drop` of its own. Both are therefore written as an
//! escape: a set that starts with `None` twice, which no real set does. Its third item is an int's digits, the pieces of
//! a deep collection, or within those the index of an earlier piece. So no position is ever deep in memory, and cloning,
//! comparing and dropping one need little stack on any thread.

use crate::Position;

/// How many levels a position may nest.
pub const MAX_NESTING: usize = 500_000;

/// A collection at this depth holds the pieces of all that is deep below it.
const PIECES_DEPTH: usize = 450;
const LEVELS_A_PIECE: usize = 50;

/// What a [`Position`] stands for, with ints of 128 bits and collections of any depth.
///
/// ```
/// # use grundy_model::{Position, View};
/// let pair: Position = "(18446744073709551616, 'a')".parse().unwrap();
/// let View::Tuple(mut items) = pair.view() else { panic!() };
/// assert!(matches!(items.next(), Some(View::Int(n)) if n == 1 << 64));
/// ```
#[derive(Clone, Debug)]
pub enum View<'a> {
    None,
    Bool(bool),
    Int(i128),
    Text(&'a str),
    Tuple(Items<'a>),
    Set(Items<'a>),
}

/// The items of a tuple or a set in a [`View`].
#[derive(Clone, Debug)]
pub struct Items<'a> {
    items: std::slice::Iter<'a, Position>,
    pieces: &'a [Position],
}

impl<'a> Iterator for Items<'a> {
    type Item = View<'a>;

    fn next(&mut self) -> Option<View<'a>> {
        self.items.next().map(|item| item.view_among(self.pieces))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.items.size_hint()
    }
}

impl ExactSizeIterator for Items<'_> {}

fn escape(meaning: Position) -> Position {
    Position::Set(vec![Position::None, Position::None, meaning])
}

impl Position {
    /// An int of up to 128 bits. It is a [`Position::Int`] if it fits in one.
    pub fn wide(number: i128) -> Self {
        i64::try_from(number).map_or_else(|_| escape(number.to_string().into()), Self::Int)
    }

    /// Reads the position. A `match` on the position itself sees an int of more than 64 bits, or a collection with more
    /// than 500 levels above its deepest part, as a set that starts with `None` twice.
    pub fn view(&self) -> View<'_> {
        self.view_among(&[])
    }

    fn view_among<'a>(&'a self, pieces: &'a [Self]) -> View<'a> {
        let items = |items: &'a [Self]| Items { items: items.iter(), pieces };
        match self {
            Self::None => View::None,
            Self::Bool(truth) => View::Bool(*truth),
            Self::Int(number) => View::Int((*number).into()),
            Self::Text(text) => View::Text(text),
            Self::Tuple(own) => View::Tuple(items(own)),
            Self::Set(own) => unescape(own, pieces).unwrap_or_else(|| View::Set(items(own))),
        }
    }
}

fn unescape<'a>(set: &'a [Position], pieces: &'a [Position]) -> Option<View<'a>> {
    let (piece, earlier) = match set {
        [Position::None, Position::None, Position::Text(digits)] => return digits.parse().ok().map(View::Int),
        [Position::None, Position::None, Position::Tuple(own)] => own.split_last()?,
        [Position::None, Position::None, Position::Int(index)] => {
            pieces.get(..=(*index).try_into().ok()?)?.split_last()?
        }
        _ => return None,
    };
    Some(piece.view_among(earlier))
}

/// Builds one position of any depth from the inside out, without ever holding it as a deep value.
#[derive(Debug, Default)]
pub struct Folder {
    pieces: Vec<Position>,
}

impl Folder {
    /// Takes each finished part with the number of collections around it, and gives what to use in its place.
    #[inline]
    pub fn fold(&mut self, part: Position, depth: usize) -> Position {
        if depth < PIECES_DEPTH || !depth.is_multiple_of(LEVELS_A_PIECE) { part } else { self.set_aside(part, depth) }
    }

    #[cold]
    fn set_aside(&mut self, part: Position, depth: usize) -> Position {
        if !matches!(part, Position::Tuple(_) | Position::Set(_)) || depth == PIECES_DEPTH && self.pieces.is_empty() {
            return part;
        }
        self.pieces.push(part);
        escape(match depth {
            PIECES_DEPTH => Position::Tuple(std::mem::take(&mut self.pieces)),
            _ => Position::Int(self.pieces.len() as i64 - 1),
        })
    }
}

/// Goes one level into a position, on more stack if need be.
pub fn deeper<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 << 10, 1 << 20, work)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deep_position_prints_as_it_was_read_and_is_shallow_in_memory() {
        for (open, close, levels) in [("[", "]", 100_000), ("[7,[", "],\"a\"]", 3000), ("{\"set\":[", "]}", 3000)] {
            let branch = open.repeat(levels) + "-18446744073709551617" + &close.repeat(levels);
            let text = format!("[{branch},1,{branch}]");
            let position: Position = text.parse().unwrap();
            assert!(position.clone().to_string() == text);
        }
    }

    #[test]
    fn five_hundred_levels_are_plain_tuples() {
        let text = "[".repeat(500) + "1" + &"]".repeat(500);
        let plain = (0..500).fold(Position::Int(1), |inner, _| Position::Tuple(vec![inner]));
        assert!(text.parse() == Ok(plain));
    }

    #[test]
    fn nothing_that_can_be_typed_is_taken_for_an_escape() {
        let position: Position = "{None, None, '18446744073709551616'}".parse().unwrap();
        assert!(matches!(position.view(), View::Set(items) if items.len() == 2));
        assert!("set(18446744073709551616)".parse::<Position>().is_err());
    }

    #[test]
    fn an_int_has_128_bits() {
        for number in [i128::MIN, -(1 << 63) - 1, -(1 << 63), 0, 1 << 63, i128::MAX] {
            assert_eq!(number.to_string().parse(), Ok(Position::wide(number)));
            assert_eq!(Position::wide(number).to_string(), number.to_string());
        }
        let error = (1_u128 << 127).to_string().parse::<Position>().unwrap_err();
        assert!(error.to_string().contains("128 bits"), "{error}");
    }
}
