//! The few vector operations that the kernel needs, for each instruction set.

#[cfg(test)]
pub(crate) mod emulated;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pair;
#[cfg(target_arch = "x86_64")]
mod x86;

use grundy_budget::Simd;

pub(crate) use self::pair::Pair;
use crate::marks;
use crate::row::Path;

/// The path for `simd`. The scalar one stands in if the processor lacks it.
pub(crate) fn path(simd: Simd) -> Path<u8> {
    vector_path(simd).unwrap_or_else(marks::path)
}

/// The vector path for `simd`, if the processor has it.
pub(crate) fn vector_path(simd: Simd) -> Option<Path<u8>> {
    match simd {
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2 if is_x86_feature_detected!("avx2") => {
            // SAFETY: just detected.
            Some(unsafe { crate::planes::path::<x86::Avx2>() })
        }
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 if is_x86_feature_detected!("avx512bw") => {
            // SAFETY: just detected.
            Some(unsafe { crate::planes::path::<x86::Avx512>() })
        }
        #[cfg(target_arch = "aarch64")]
        Simd::Neon if std::arch::is_aarch64_feature_detected!("neon") => {
            // SAFETY: just detected.
            Some(unsafe { crate::planes::path::<neon::Neon>() })
        }
        _ => None,
    }
}

/// A vector of bytes. A *mask* has 0 or 255 in each lane.
///
/// Making a vector is unsafe, since the processor must have its instructions. Holding one proves
/// that it does, so the operations are safe.
pub(crate) trait Lanes: Copy {
    /// The number of lanes, a power of two.
    const COUNT: usize;
    /// How many such vectors the processor holds.
    const REGISTERS: usize;

    /// Runs `work`, which must be inlined, in a function compiled for these instructions.
    unsafe fn enable<R>(work: impl FnOnce() -> R) -> R;
    unsafe fn splat(byte: u8) -> Self;
    /// A table for `look_up`.
    unsafe fn table(entries: [u8; 16]) -> Self;
    /// Also needs `COUNT` readable bytes, at any alignment.
    unsafe fn load(from: *const u8) -> Self;
    /// PlaneHistogram `COUNT` writable bytes, at any alignment.
    unsafe fn store(self, to: *mut u8);
    /// A hint that may be given any address.
    fn prefetch(_line: *const u8) {}

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    /// The mask of equal lanes.
    fn equals(self, other: Self) -> Self;
    /// Each lane divided by 16.
    fn high_half(self) -> Self;
    /// Prepares bytes of any size for `look_up`, where those above 15 will give 0.
    fn index(self) -> Self;
    /// This table's entry for each lane of `index`, which is below 16 or comes from `index()`.
    fn look_up(self, index: Self) -> Self;
    /// `set` where this mask is set, else `clear`.
    fn select(self, set: Self, clear: Self) -> Self;
    /// Whether any lane of this mask is set.
    fn any(self) -> bool;
    fn largest(self) -> u8;
}

/// Implements operations on two vectors that are one instruction each.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! binary {
    ($($name:ident: $instruction:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: holding a vector proves that the processor has its instructions.
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )*};
}

/// Implements methods whose bodies need only the instruction set and their caller's promises.
macro_rules! methods {
    ($([$($signature:tt)*] $body:expr;)*) => {$(
        #[inline(always)]
        $($signature)* {
            // SAFETY: a vector in hand, or the contract of an unsafe method of `Lanes`, proves
            // that the processor has the instructions; the same contract covers any pointer.
            unsafe { $body }
        }
    )*};
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use binary;
use methods;
