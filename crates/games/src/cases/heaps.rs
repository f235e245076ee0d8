//! Rows of heaps that tell a right solution of Moore's Nim from a nearly right one, and simpler rows.

use grundy_model::{Aim, JudgeLimits, Rng};
use itertools::Itertools;

use super::{any_k, edited, extent, halvings, stretches, without};

/// The limits of the formats of `nim` and `moore-nim`. The size bounds the number of heaps, and K.
pub const LIMITS: JudgeLimits = JudgeLimits { size: 100, cases: 20 };
const LARGEST_HEAP: u64 = 10_u64.pow(18);
/// Up to this size, heaps stay small enough for a brute force.
const SMALL_SIZES: u64 = 20;
/// Any two heaps are changed together in a row this short; in a longer one, only near neighbours.
const FEW_HEAPS: usize = 12;

fn largest_heap(size: u64) -> u64 {
    match size.checked_sub(SMALL_SIZES + 1) {
        None => 2 * size + 1,
        Some(above) => LARGEST_HEAP.min(1 << (6 + above * 54 / (LIMITS.size - SMALL_SIZES - 1))),
    }
}

/// The heaps and the K of a case.
pub fn case(size: u64, aim: Aim, fixed_k: Option<u64>, rng: &mut Rng) -> (Vec<u64>, u64) {
    let size = size.clamp(1, LIMITS.size);
    let count = extent(size, aim, rng);
    let k = fixed_k.unwrap_or_else(|| any_k(count, size, aim, rng));
    let mut heaps = random(count as usize, largest_heap(size), k, rng);
    if aim == Aim::Largest {
        heaps[rng.below(count as usize)] = largest_heap(size);
    }
    (heaps, k)
}

/// `count` heaps of at most `largest`.
pub fn random(count: usize, largest: u64, k: u64, rng: &mut Rng) -> Vec<u64> {
    // Heaps of 0 and 1 alone are where misère play differs.
    let largest = largest.min(rng.pick(&[1, 3, largest, largest, largest, largest]));
    match rng.below(10) {
        0..3 => (0..count).map(|_| rng.up_to(largest)).collect(),
        3 => (0..count).map(|_| largest - rng.up_to(largest.min(1))).collect(),
        4..7 => balanced(count, largest, k + 1, rng),
        // Lost by a mistaken rule: XOR, or K in place of K + 1.
        7 => balanced(count, largest, rng.pick(&[2, k.max(2)]), rng),
        // Won by a single bit, which a narrow integer or a short loop may miss.
        _ => {
            let mut heaps = balanced(count, largest, k + 1, rng);
            let top = largest.checked_ilog2().unwrap_or(0);
            let bit = 1 << if rng.one_in(2) { top } else { rng.up_to(top.into()) as u32 };
            if let Some(heap) = heaps.iter_mut().find(|heap| **heap ^ bit <= largest) {
                *heap ^= bit;
            }
            rng.shuffle(&mut heaps);
            heaps
        }
    }
}

/// Heaps whose every binary column sums to a multiple of `modulus`.
fn balanced(count: usize, largest: u64, modulus: u64, rng: &mut Rng) -> Vec<u64> {
    let mut heaps = vec![0; count];
    for bit in (0..u64::BITS - largest.leading_zeros()).rev().map(|place| 1 << place) {
        let mut with_room = heaps.iter_mut().filter(|heap| **heap | bit <= largest).collect_vec();
        rng.shuffle(&mut with_room);
        let holders = rng.up_to(with_room.len() as u64 / modulus) * modulus;
        with_room.into_iter().take(holders as usize).for_each(|heap| *heap |= bit);
    }
    heaps
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let reach = if count <= FEW_HEAPS { count } else { 2 };
    (0..count).tuple_combinations().filter(move |(first, second)| second - first <= reach)
}

/// Rows with fewer heaps, but at least one, and then rows with lower heaps.
pub fn simpler(heaps: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
    let without_pair = |heaps: &Vec<u64>, (first, second): (usize, usize)| {
        without(&without(heaps, second..second + 1), first..first + 1)
    };
    edited(&heaps, stretches(heaps.len()), |heaps, stretch| without(heaps, stretch))
        .chain(edited(&heaps, pairs(heaps.len()), without_pair).filter(|heaps| !heaps.is_empty()))
        .chain(lower(heaps))
}

/// Rows of as many heaps, none higher and some lower. Changing a whole column keeps the others' sums.
pub fn lower(heaps: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
    let bits = heaps.iter().map(|heap| u64::BITS - heap.leading_zeros()).max().unwrap_or(0) as usize;
    let shifts = halvings(bits as u64).map(|shift| shift.min(63));
    let masks = stretches(bits).map(|columns| columns.map(|column| 1_u64 << column).sum());
    let singles = heaps.clone().into_iter().enumerate().flat_map(|(at, heap)| halvings(heap).map(move |by| (at, by)));
    let columns_of_pairs = pairs(heaps.len()).cartesian_product(0..bits);
    edited(&heaps, shifts, |heaps, shift| heaps.iter().map(|heap| heap >> shift).collect())
        .chain(edited(&heaps, masks, |heaps, mask: u64| heaps.iter().map(|heap| heap & !mask).collect()))
        .chain(edited(&heaps, singles, |heaps, (at, by)| {
            let mut lowered = heaps.clone();
            lowered[at] -= by;
            lowered
        }))
        .chain(edited(&heaps, columns_of_pairs, |heaps, ((first, second), column)| {
            let mut lowered = heaps.clone();
            [first, second].into_iter().for_each(|at| lowered[at] &= !(1 << column));
            lowered
        }))
        .filter(move |lowered| *lowered != heaps)
}
