//! Packs a set of small ints, or of the cells of a small board, into the 56 bits of a key.

use crate::heap::{Kind, Mask, Member, SIDE, Value};

use super::PACKED_BITS;

/// Cells are numbered row by row in the narrowest board that holds them. Its width goes above this many bits.
const CELL_BITS: usize = PACKED_BITS - 4;
const ROWS_A_WORD: usize = 64 / SIDE;
const ROW: u64 = (1 << SIDE) - 1;

#[inline]
pub(super) fn pack_ints(Mask([low, rest @ ..]): Mask) -> Option<u64> {
    (rest.iter().fold(low >> PACKED_BITS, |stray, word| stray | word) == 0).then_some(low)
}

/// Takes one cell at least.
#[inline]
pub(super) fn pack_cells(Mask(words): Mask) -> Option<u64> {
    let mut columns = words.iter().fold(0, |all, word| all | word);
    columns |= columns >> (2 * SIDE);
    let width = ((columns | columns >> SIDE) & ROW).ilog2() as usize + 1;
    let mut bits = 0;
    for (index, word) in words.into_iter().enumerate().filter(|&(_, word)| word != 0) {
        let rows = (0..ROWS_A_WORD).fold(0, |rows, row| rows | (word >> (row * SIDE) & ROW) << (row * width));
        let offset = index * ROWS_A_WORD * width;
        if offset >= CELL_BITS || rows >> (CELL_BITS - offset) != 0 {
            return None;
        }
        bits |= rows << offset;
    }
    Some((width as u64 - 1) << CELL_BITS | bits)
}

#[inline]
pub(super) fn unpack_cells(packed: u64) -> Mask {
    let (width, mut bits) = ((packed >> CELL_BITS) + 1, packed & ((1 << CELL_BITS) - 1));
    let (mut mask, mut row) = (Mask::default(), 0);
    while bits != 0 {
        mask.0[row / ROWS_A_WORD] |= (bits & ((1 << width) - 1)) << (row % ROWS_A_WORD * SIDE);
        (bits, row) = (bits >> width, row + 1);
    }
    mask
}

/// The bit set that equals a hash table, as its mask and whether it holds cells. A bool counts as its int.
pub(super) fn equal_bits(set: Value) -> Option<(Mask, bool)> {
    let plain = |value: Value| if value.kind() == Kind::Bool { Value::small(value.stored_int()) } else { value };
    let (mut mask, mut holds_cells) = (Mask::default(), None);
    for key in set.entries().map(|entry| entry.key) {
        let member = match key.kind() {
            Kind::Tuple | Kind::Split if key.len() == 2 => Member::cell(plain(key.item(0)), plain(key.item(1)))?,
            _ => Member::of(plain(key))?,
        };
        if *holds_cells.get_or_insert(member.is_cell) != member.is_cell {
            return None;
        }
        mask.flip(member.code);
    }
    Some((mask, holds_cells == Some(true)))
}
