//! Runs the kernels' loops with the processor's vector instructions.
//!
//! The loops are safe code over arrays of fixed length, which the compiler turns into vector code once for each
//! instruction set. NEON is part of every 64-bit Arm build, so it needs no copy of its own.

use grundy_budget::Simd;

/// `work`, and all that it calls in its hot loops, must be `#[inline(always)]` to be compiled for `simd`.
#[allow(unsafe_code)]
#[inline]
pub(super) fn with_vectors<R>(simd: Simd, work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2")]
        fn avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        match simd {
            _ if !(has!("bmi1") && has!("bmi2")) => {}
            // SAFETY: the processor has every feature that the function enables.
            Simd::Avx2 if has!("avx2") => return unsafe { avx2(work) },
            // SAFETY: as above.
            Simd::Avx512 if has!("avx512f") && has!("avx512bw") => return unsafe { avx512(work) },
            _ => {}
        }
    }
    let _ = simd;
    work()
}

/// The `N` items from `start` on.
#[inline(always)]
pub(super) fn lanes<T, const N: usize>(items: &[T], start: usize) -> &[T; N] {
    items[start..].first_chunk().expect("a kernel reads only what it has filled")
}
