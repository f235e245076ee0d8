//! Moore's theorem (E. H. Moore, "A generalization of the game called nim", 1910): the player to move
//! loses exactly when, for every bit, the number of heaps with that bit set is a multiple of k + 1.
//!
//! Everything here takes time linear in the number of heaps, and needs 1 <= k < 2^63.

use itertools::Itertools;

/// How many bits the largest heap has.
pub fn bit_length(heaps: &[u64]) -> u32 {
    u64::BITS - heaps.iter().fold(0, |all, heap| all | heap).leading_zeros()
}

pub fn column_sum(heaps: &[u64], bit: u32) -> u64 {
    heaps.iter().map(|heap| heap >> bit & 1).sum()
}

/// Whether the player to move loses in normal play.
pub fn is_balanced(heaps: &[u64], k: u64) -> bool {
    (0..bit_length(heaps)).all(|bit| column_sum(heaps, bit).is_multiple_of(k + 1))
}

/// The heaps after a move that balances them, unless they are balanced already.
pub fn winning_move(heaps: &[u64], k: u64) -> Option<Vec<u64>> {
    let mut after = heaps.to_vec();
    // A heap that has lost a high bit is smaller whatever its lower bits are, so those start at 0 and are free.
    let mut shrunk: Vec<usize> = Vec::new();
    for bit in (0..bit_length(heaps)).rev() {
        let excess = column_sum(&after, bit) % (k + 1);
        if excess == 0 {
            continue;
        }
        let lacking = k + 1 - excess;
        if lacking <= shrunk.len() as u64 {
            shrunk[..lacking as usize].iter().for_each(|&heap| after[heap] |= 1 << bit);
        } else {
            let holders = after.iter_mut().enumerate().filter(|(_, size)| **size >> bit & 1 == 1);
            for (heap, size) in holders.take(excess as usize) {
                *size = *size >> bit >> 1 << bit << 1;
                shrunk.push(heap);
            }
        }
    }
    (!shrunk.is_empty()).then_some(after)
}

/// Misère play differs only once no heap is above 1: then one more than a multiple of k + 1 heaps loses.
pub fn mover_wins_misere(heaps: &[u64], k: u64) -> bool {
    if bit_length(heaps) > 1 { !is_balanced(heaps, k) } else { column_sum(heaps, 0) % (k + 1) != 1 }
}

/// The heaps after a winning move in misère play, if there is one.
pub fn misere_move(heaps: &[u64], k: u64) -> Option<Vec<u64>> {
    if bit_length(heaps) == 0 || !mover_wins_misere(heaps, k) {
        return None;
    }
    if let Some(after) = winning_move(heaps, k).filter(|after| bit_length(after) > 1) {
        return Some(after);
    }
    // At most k heaps are above 1. They all go to 1 or 0, and heaps of 1 are emptied only if that is not enough.
    let mut after: Vec<u64> = heaps.iter().map(|&heap| heap.min(1)).collect();
    let surplus = (column_sum(&after, 0) - 1) % (k + 1);
    let largest_first = heaps.iter().positions(|&heap| heap > 1).chain(heaps.iter().positions(|&heap| heap == 1));
    largest_first.take(surplus as usize).for_each(|heap| after[heap] = 0);
    Some(after)
}
