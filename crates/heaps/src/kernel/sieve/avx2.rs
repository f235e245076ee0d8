//! Looks up the digits of 32 values at once. Processors with AVX-512 run this too.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice};
use grundy_budget::Simd;

use super::{Stored, Tables};

pub fn is_usable(simd: Simd) -> bool {
    simd != Simd::Scalar && is_x86_feature_detected!("avx2")
}

/// Cells have one or two bytes, and come in multiples of 64.
#[target_feature(enable = "avx2")]
pub fn sift<T: Stored, const SETS: usize>(tables: [Tables; SETS], smaller: &[T], larger: &[T]) -> [u8; SETS] {
    let twice = |bytes: [u8; 16]| _mm256_broadcastsi128_si256(cast(bytes));
    // Each half of a vector of wide cells is sorted into its low bytes and its high bytes.
    let forward = twice([0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]);
    let backward = twice(match size_of::<T>() {
        1 => [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0],
        _ => [14, 12, 10, 8, 6, 4, 2, 0, 15, 13, 11, 9, 7, 5, 3, 1],
    });
    let pair_up = |smaller: [u8; 32], [low, high]: [[u8; 16]; 2]| {
        let smaller = if size_of::<T>() == 1 { cast(smaller) } else { _mm256_shuffle_epi8(cast(smaller), forward) };
        _mm256_xor_si256(smaller, _mm256_shuffle_epi8(_mm256_set_m128i(cast(low), cast(high)), backward))
    };
    let mut found = [_mm256_setzero_si256(); SETS];
    let mut note = |low_bytes: __m256i, high_bytes: Option<__m256i>| {
        let digit = |bytes| _mm256_and_si256(bytes, _mm256_set1_epi8(15));
        let (first, second) = (digit(low_bytes), digit(_mm256_srli_epi16::<4>(low_bytes)));
        for (found, tables) in found.iter_mut().zip(&tables) {
            let matching = |place: usize, digits| _mm256_shuffle_epi8(twice(tables[place]), digits);
            let mut places = _mm256_and_si256(matching(0, first), matching(1, second));
            if let Some(third) = high_bytes {
                places = _mm256_and_si256(places, matching(2, third));
            }
            *found = _mm256_or_si256(*found, places);
        }
    };
    let (smaller, larger) = (cast_slice::<T, [[u8; 32]; 2]>(smaller), cast_slice::<T, [[[u8; 16]; 2]; 2]>(larger));
    for (smaller, larger) in smaller.iter().zip(larger.iter().rev()) {
        let (one, other) = (pair_up(smaller[0], larger[1]), pair_up(smaller[1], larger[0]));
        if size_of::<T>() == 1 {
            note(one, None);
            note(other, None);
        } else {
            note(_mm256_unpacklo_epi64(one, other), Some(_mm256_unpackhi_epi64(one, other)));
        }
    }
    let mut places = [0; SETS];
    for (places, found) in places.iter_mut().zip(found) {
        *places = cast::<_, [u8; 32]>(found).into_iter().fold(0, |all, places| all | places);
    }
    places
}
