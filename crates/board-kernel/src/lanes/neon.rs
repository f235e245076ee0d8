//! NEON on 64-bit Arm.

use std::arch::aarch64::*;

use super::{Lanes, binary, methods};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint8x16_t);

impl Lanes for Neon {
    const COUNT: usize = 16;
    const REGISTERS: usize = 32;

    #[target_feature(enable = "neon")]
    #[inline(never)]
    unsafe fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    binary! {
        and: vandq_u8,
        or: vorrq_u8,
        xor: veorq_u8,
        min: vminq_u8,
        max: vmaxq_u8,
        wrapping_sub: vsubq_u8,
        saturating_add: vqaddq_u8,
        equals: vceqq_u8,
        look_up: vqtbl1q_u8,
    }

    methods! {
        [unsafe fn splat(byte: u8) -> Self] Self(vdupq_n_u8(byte));
        [unsafe fn table(entries: [u8; 16]) -> Self] Self::load(entries.as_ptr());
        [unsafe fn load(from: *const u8) -> Self] Self(vld1q_u8(from));
        [unsafe fn store(self, to: *mut u8)] vst1q_u8(to, self.0);
        [fn high_half(self) -> Self] Self(vshrq_n_u8::<4>(self.0));
        [fn select(self, set: Self, clear: Self) -> Self] Self(vbslq_u8(self.0, set.0, clear.0));
        [fn largest(self) -> u8] vmaxvq_u8(self.0);
    }

    /// The table instruction already gives 0 for every index above 15.
    #[inline(always)]
    fn index(self) -> Self {
        self
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.largest() != 0
    }
}
