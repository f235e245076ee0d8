//! AVX2 and AVX-512BW.

use std::arch::x86_64::*;

use super::{Lanes, binary, methods};

/// Adding this with saturation sets the top bit, for which a shuffle gives 0, of bytes above 15.
const PAST_THE_TABLE: u8 = 0x70;

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

impl Lanes for Avx2 {
    const COUNT: usize = 32;
    const REGISTERS: usize = 16;

    #[target_feature(enable = "avx2")]
    #[inline(never)]
    unsafe fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    binary! {
        and: _mm256_and_si256,
        or: _mm256_or_si256,
        xor: _mm256_xor_si256,
        min: _mm256_min_epu8,
        max: _mm256_max_epu8,
        wrapping_sub: _mm256_sub_epi8,
        saturating_add: _mm256_adds_epu8,
        equals: _mm256_cmpeq_epi8,
        look_up: _mm256_shuffle_epi8,
    }

    methods! {
        [unsafe fn splat(byte: u8) -> Self] Self(_mm256_set1_epi8(byte as i8));
        [unsafe fn table(entries: [u8; 16]) -> Self]
            Self(_mm256_broadcastsi128_si256(_mm_loadu_si128(entries.as_ptr().cast())));
        [unsafe fn load(from: *const u8) -> Self] Self(_mm256_loadu_si256(from.cast()));
        [unsafe fn store(self, to: *mut u8)] _mm256_storeu_si256(to.cast(), self.0);
        [fn prefetch(line: *const u8)] _mm_prefetch::<_MM_HINT_T0>(line.cast());
        [fn high_half(self) -> Self] Self(_mm256_srli_epi16::<4>(self.0)).and(Self::splat(15));
        [fn index(self) -> Self] self.saturating_add(Self::splat(PAST_THE_TABLE));
        [fn select(self, set: Self, clear: Self) -> Self]
            Self(_mm256_blendv_epi8(clear.0, set.0, self.0));
        [fn any(self) -> bool] _mm256_movemask_epi8(self.0) != 0;
        [fn largest(self) -> u8] {
            let upper = _mm256_extracti128_si256::<1>(self.0);
            let half = _mm_max_epu8(_mm256_castsi256_si128(self.0), upper);
            // The only reduction is a minimum of 16-bit words, so invert and widen.
            let inverted = _mm_xor_si128(half, _mm_set1_epi8(-1));
            let words = _mm_min_epu8(inverted, _mm_srli_epi16::<8>(inverted));
            !(_mm_cvtsi128_si32(_mm_minpos_epu16(words)) as u8)
        };
    }
}

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

impl Lanes for Avx512 {
    const COUNT: usize = 64;
    const REGISTERS: usize = 32;

    #[target_feature(enable = "avx512bw")]
    #[inline(never)]
    unsafe fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    binary! {
        and: _mm512_and_si512,
        or: _mm512_or_si512,
        xor: _mm512_xor_si512,
        min: _mm512_min_epu8,
        max: _mm512_max_epu8,
        wrapping_sub: _mm512_sub_epi8,
        saturating_add: _mm512_adds_epu8,
        look_up: _mm512_shuffle_epi8,
    }

    methods! {
        [unsafe fn splat(byte: u8) -> Self] Self(_mm512_set1_epi8(byte as i8));
        [unsafe fn table(entries: [u8; 16]) -> Self]
            Self(_mm512_broadcast_i32x4(_mm_loadu_si128(entries.as_ptr().cast())));
        [unsafe fn load(from: *const u8) -> Self] Self(_mm512_loadu_si512(from.cast()));
        [unsafe fn store(self, to: *mut u8)] _mm512_storeu_si512(to.cast(), self.0);
        [fn prefetch(line: *const u8)] _mm_prefetch::<_MM_HINT_T0>(line.cast());
        [fn equals(self, other: Self) -> Self]
            Self(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)));
        [fn high_half(self) -> Self] Self(_mm512_srli_epi16::<4>(self.0)).and(Self::splat(15));
        [fn index(self) -> Self] self.saturating_add(Self::splat(PAST_THE_TABLE));
        [fn select(self, set: Self, clear: Self) -> Self]
            Self(_mm512_mask_blend_epi8(_mm512_movepi8_mask(self.0), clear.0, set.0));
        [fn any(self) -> bool] _mm512_movepi8_mask(self.0) != 0;
        [fn largest(self) -> u8] {
            let upper = Avx2(_mm512_extracti64x4_epi64::<1>(self.0));
            Avx2(_mm512_castsi512_si256(self.0)).max(upper).largest()
        };
    }
}
