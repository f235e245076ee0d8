//! A position as bytes that mean the same to every instance of the rules, where an interned key does not.
//!
//! Equal positions have equal bytes, and the bytes of one never begin those of another. So they can be compared after
//! padding, without their lengths.

use std::ops::Range;

use grundy_model::Position;

/// A byte below this is that number.
const FIRST_TAG: u8 = 0xf0;

#[derive(Clone, Copy)]
#[repr(u8)]
enum Tag {
    ShortInt = FIRST_TAG,
    LongInt,
    HugeInt,
    None,
    Bool,
    Text,
    Tuple,
    Set,
    Sum,
    Key,
}

#[derive(Default)]
pub struct Encoding {
    bytes: Vec<u8>,
    /// The items of the collections that are being written.
    items: Vec<Range<usize>>,
}

impl Encoding {
    const MOST_BYTES: usize = 1 << 12;

    pub fn is_too_long(&self) -> bool {
        self.bytes.len() > Self::MOST_BYTES
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
    }

    #[inline]
    fn tagged(&mut self, tag: Tag, bytes: &[u8]) {
        self.bytes.push(tag as u8);
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn header(&mut self, tag: Tag, length: usize) {
        self.bytes.push(tag as u8);
        self.int(length as i64);
    }

    pub fn none(&mut self) {
        self.tagged(Tag::None, &[]);
    }

    #[inline]
    pub fn int(&mut self, number: i64) {
        match u32::try_from(number) {
            Ok(small) if small < FIRST_TAG.into() => self.bytes.push(small as u8),
            Ok(short) => self.tagged(Tag::ShortInt, &short.to_le_bytes()),
            Err(_) => self.tagged(Tag::LongInt, &number.to_le_bytes()),
        }
    }

    /// Takes an int of more than 64 bits.
    pub fn huge_int(&mut self, number: i128) {
        self.tagged(Tag::HugeInt, &number.to_le_bytes());
    }

    /// Takes UTF-8.
    #[inline]
    pub fn text(&mut self, text: &[u8]) {
        self.header(Tag::Text, text.len());
        self.bytes.extend_from_slice(&text[..text.len().min(Self::MOST_BYTES)]);
    }

    /// A key that is not interned.
    pub(crate) fn key(&mut self, key: u64) {
        self.tagged(Tag::Key, &key.to_le_bytes());
    }

    #[inline]
    pub fn tuple<T>(&mut self, length: usize, items: impl Iterator<Item = T>, write: impl Fn(T, &mut Self)) {
        self.header(Tag::Tuple, length);
        for item in items {
            if self.is_too_long() {
                break;
            }
            write(item, self);
        }
    }

    pub fn set<T>(&mut self, length: usize, items: impl Iterator<Item = T>, write: impl Fn(T, &mut Self)) {
        self.header(Tag::Set, length);
        self.sorted(items, write);
    }

    pub(crate) fn sum(&mut self, parts: &[u64], write: impl Fn(u64, &mut Self)) {
        self.header(Tag::Sum, parts.len());
        self.sorted(parts.iter().copied(), write);
    }

    fn sorted<T>(&mut self, items: impl Iterator<Item = T>, write: impl Fn(T, &mut Self)) {
        let (begin, first_item) = (self.bytes.len(), self.items.len());
        for item in items {
            if self.is_too_long() {
                break;
            }
            let start = self.bytes.len();
            write(item, self);
            self.items.push(start..self.bytes.len());
        }
        let Self { bytes, items } = self;
        let end = bytes.len();
        items[first_item..].sort_unstable_by(|one, other| bytes[one.clone()].iter().cmp(&bytes[other.clone()]));
        items.drain(first_item..).for_each(|item| bytes.extend_from_within(item));
        bytes.drain(begin..end);
    }

    pub fn position(&mut self, position: &Position) {
        let write = |item, out: &mut Self| out.position(item);
        match position {
            Position::None => self.none(),
            Position::Bool(truth) => self.tagged(Tag::Bool, &[u8::from(*truth)]),
            Position::Int(number) => self.int(*number),
            Position::Text(text) => self.text(text.as_bytes()),
            Position::Tuple(items) => self.tuple(items.len(), items.iter(), write),
            Position::Set(items) => self.set(items.len(), items.iter(), write),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(text: &str) -> Vec<u8> {
        let mut encoding = Encoding::default();
        encoding.position(&text.parse().unwrap());
        encoding.bytes
    }

    #[test]
    fn no_position_begins_another_and_order_in_a_set_does_not_count() {
        let distinct = [
            "0",
            "239",
            "240",
            "4294967296",
            "-1",
            "None",
            "True",
            "''",
            "'a'",
            "'ab'",
            "()",
            "(0,)",
            "(0, 0)",
            "((0,), 0)",
            "((0, 0),)",
            "('a', 'b')",
            "{0}",
            "{0, 1}",
            "{(0, 1)}",
            "{(1, 0)}",
        ];
        for (one, other) in distinct.iter().flat_map(|one| distinct.map(|other| (*one, other))) {
            assert_eq!(bytes(one).starts_with(&bytes(other)), one == other, "{one} and {other}");
        }
        assert_eq!(bytes("({3, (1, 2), 300}, 5)"), bytes("({300, 3, (1, 2)}, 5)"));
    }
}
