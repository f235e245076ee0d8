//! Looks up the digits of 16 values at once.

use std::arch::aarch64::*;

use bytemuck::{cast, cast_slice};
use grundy_budget::Simd;

use super::{Stored, Tables};

pub fn is_usable(simd: Simd) -> bool {
    simd == Simd::Neon && cfg!(target_endian = "little")
}

/// Cells have one or two bytes, and come in multiples of 64.
#[target_feature(enable = "neon")]
pub fn sift<T: Stored, const SETS: usize>(tables: [Tables; SETS], smaller: &[T], larger: &[T]) -> [u8; SETS] {
    let backward: uint8x16_t = cast::<[u8; 16], _>(match size_of::<T>() {
        1 => [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0],
        _ => [14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1],
    });
    let pair_up = |smaller: [u8; 16], larger: [u8; 16]| veorq_u8(cast(smaller), vqtbl1q_u8(cast(larger), backward));
    let mut found = [vdupq_n_u8(0); SETS];
    let mut note = |low_bytes: uint8x16_t, high_bytes: Option<uint8x16_t>| {
        let (first, second) = (vandq_u8(low_bytes, vdupq_n_u8(15)), vshrq_n_u8::<4>(low_bytes));
        for (found, tables) in found.iter_mut().zip(&tables) {
            let matching = |place: usize, digits| vqtbl1q_u8(cast(tables[place]), digits);
            let mut places = vandq_u8(matching(0, first), matching(1, second));
            if let Some(third) = high_bytes {
                places = vandq_u8(places, matching(2, third));
            }
            *found = vorrq_u8(*found, places);
        }
    };
    let (smaller, larger) = (cast_slice::<T, [[u8; 16]; 2]>(smaller), cast_slice::<T, [[u8; 16]; 2]>(larger));
    for (smaller, larger) in smaller.iter().zip(larger.iter().rev()) {
        let (one, other) = (pair_up(smaller[0], larger[1]), pair_up(smaller[1], larger[0]));
        if size_of::<T>() == 1 {
            note(one, None);
            note(other, None);
        } else {
            note(vuzp1q_u8(one, other), Some(vuzp2q_u8(one, other)));
        }
    }
    found.map(|found| cast::<_, [u8; 16]>(found).into_iter().fold(0, |all, places| all | places))
}
