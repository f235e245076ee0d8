//! The arithmetic of hashes. None depends on an address, so they survive copying.

use super::value::{Kind, Text, Value};

const KEYS: [u64; 4] = [0x9e37_79b9_7f4a_7c15, 0x243f_6a88_85a3_08d2, 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0];

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    // WebAssembly has no wide product, and the compiler would call a function for it.
    if cfg!(target_family = "wasm") {
        let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|word| (word >> 32, word & 0xffff_ffff));
        let carried = a_high.wrapping_mul(b_low).wrapping_add(a_low.wrapping_mul(b_low) >> 32);
        let middle = a_low.wrapping_mul(b_high).wrapping_add(carried & 0xffff_ffff);
        return a.wrapping_mul(b) ^ a_high.wrapping_mul(b_high).wrapping_add(carried >> 32).wrapping_add(middle >> 32);
    }
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn absorb(state: u64, a: u64, b: u64) -> u64 {
    fold(a ^ KEYS[1], b ^ state ^ KEYS[2])
}

#[inline(always)]
pub(crate) fn finish(state: u64) -> u64 {
    fold(state ^ KEYS[3], KEYS[0])
}

/// An object keeps only the low 48 bits of its hash, so all hashes of objects are made from those. A table's
/// slot comes from the low half, in which no bit may repeat.
#[inline(always)]
pub(crate) fn spread(hash: u64) -> u64 {
    hash << 16 | hash >> 16 & 0xffff
}

/// What stands for an int among the items of a tuple.
#[inline]
pub(crate) fn word_of_int(n: i128) -> u64 {
    let small = i64::try_from(n).ok().and_then(Value::try_small);
    small.map_or_else(|| finish(absorb(0, n as u64, (n >> 64) as u64)), Value::bits)
}

#[inline]
pub(crate) fn of_text(text: Text) -> u64 {
    let bytes = match text {
        Text::Narrow(bytes) => bytes,
        Text::Wide(chars) => return finish(chars.iter().fold(0, |state, &c| absorb(state, c.into(), 0))),
    };
    let word = |at: usize| bytes[at..].first_chunk().map_or(0, |chunk| u64::from_le_bytes(*chunk));
    let (len, mut state) = (bytes.len(), KEYS[0].wrapping_mul(bytes.len() as u64));
    if len < 8 {
        let ends = match (bytes.first_chunk(), bytes.last_chunk()) {
            (Some(&first), Some(&last)) => [first, last],
            _ => [[0, len / 2, len.wrapping_sub(1), 0].map(|at| bytes.get(at).copied().unwrap_or(0)), [0; 4]],
        };
        return finish(absorb(state, u32::from_le_bytes(ends[0]).into(), u32::from_le_bytes(ends[1]).into()));
    }
    let mut at = 0;
    while at + 16 < len {
        state = absorb(state, word(at), word(at + 8));
        at += 16;
    }
    finish(absorb(state, word(len.saturating_sub(16)), word(len - 8)))
}

/// Mixes the items' words in four lanes, which a processor works on side by side.
#[inline(always)]
pub(crate) fn of_items<E>(items: &[Value], mut word: impl FnMut(Value) -> Result<u64, E>) -> Result<u64, E> {
    let (blocks, rest) = items.as_chunks::<8>();
    let mut state = KEYS[3].wrapping_mul(items.len() as u64);
    if !blocks.is_empty() {
        let mut lanes = KEYS;
        for block in blocks {
            for (lane, pair) in lanes.iter_mut().zip(block.as_chunks::<2>().0) {
                *lane = absorb(*lane, word(pair[0])?, word(pair[1])?);
            }
        }
        state = absorb(absorb(state, lanes[0], lanes[1]), lanes[2], lanes[3]);
    }
    let (pairs, last) = rest.as_chunks::<2>();
    for pair in pairs {
        state = absorb(state, word(pair[0])?, word(pair[1])?);
    }
    Ok(finish(state ^ last.first().map_or(Ok(0), |&item| word(item))?))
}

/// The word of a small int, or of an object that has kept its hash.
#[inline(always)]
pub(crate) fn known_word(item: Value) -> Option<u64> {
    if item.is_small() { Some(item.bits()) } else { item.is_object().then(|| item.kept_hash())?.map(spread) }
}

/// The hash of a tuple with these items, if the word of each is known.
#[inline(always)]
pub(crate) fn of_known_items(items: &[Value]) -> Option<u64> {
    let word = |item| known_word(item).ok_or(());
    match *items {
        [a, b] => of_items(&[a, b], word),
        _ if items.iter().fold(1, |all, item| all & item.bits()) == 1 => of_items(items, |item| Ok(item.bits())),
        _ => of_items(items, word),
    }
    .ok()
}

/// The word of what is no object and may be in a position, with a bool as its int.
#[inline]
pub(crate) fn word_of_constant(item: Value) -> Option<u64> {
    if item.is_object() || item.kind() == Kind::End { None } else { Some(item.int().map_or(item, Value::small).bits()) }
}

/// The hash of a string, or of a tuple that is a position and needs no hash worked out for an item.
pub(super) fn of_plain(value: Value) -> Option<u64> {
    let word = |item: Value| known_word(item).or(word_of_constant(item)).or(item.int128().map(word_of_int)).ok_or(());
    match value.kind() {
        Kind::Str => Some(of_text(value.text())),
        // SAFETY: hashing changes no items and never collects.
        Kind::Tuple => of_items(unsafe { value.items() }, word).ok(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn tuples_fill_the_slots_of_a_large_table() {
        for shift in [0, 16, 31] {
            let slot = |n: i64| spread(of_known_items(&[Value::small(n << shift)]).unwrap()) & 0xf_ffff;
            let taken = (0..100_000).map(slot).collect::<HashSet<_>>().len();
            assert!(taken > 80_000, "{taken} slots for a shift of {shift}");
        }
    }
}
