//! Vectors of any width in plain Rust, to test every width on every processor.

use std::array;

use super::Lanes;

#[derive(Clone, Copy)]
pub(crate) struct Emulated<const COUNT: usize>([u8; COUNT]);

macro_rules! lanewise {
    ($($name:ident: $operation:expr,)*) => {$(
        // Inlined into every pass, these would take long to compile.
        #[inline(never)]
        fn $name(self, other: Self) -> Self {
            Self(array::from_fn(|lane| $operation(self.0[lane], other.0[lane])))
        }
    )*};
}

impl<const COUNT: usize> Lanes for Emulated<COUNT> {
    const COUNT: usize = COUNT;
    const REGISTERS: usize = 32;

    #[inline(never)]
    unsafe fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    unsafe fn splat(byte: u8) -> Self {
        Self([byte; COUNT])
    }

    unsafe fn table(entries: [u8; 16]) -> Self {
        Self(array::from_fn(|lane| entries[lane % 16]))
    }

    unsafe fn load(from: *const u8) -> Self {
        // SAFETY: the caller promises `COUNT` readable bytes.
        Self(unsafe { from.cast::<[u8; COUNT]>().read() })
    }

    unsafe fn store(self, to: *mut u8) {
        // SAFETY: the caller promises `COUNT` writable bytes.
        unsafe { to.cast::<[u8; COUNT]>().write(self.0) }
    }

    lanewise! {
        and: std::ops::BitAnd::bitand,
        or: std::ops::BitOr::bitor,
        xor: std::ops::BitXor::bitxor,
        min: u8::min,
        max: u8::max,
        wrapping_sub: u8::wrapping_sub,
        saturating_add: u8::saturating_add,
        equals: |a, b| if a == b { 255 } else { 0 },
    }

    fn high_half(self) -> Self {
        Self(self.0.map(|byte| byte / 16))
    }

    fn index(self) -> Self {
        self
    }

    #[inline(never)]
    fn look_up(self, index: Self) -> Self {
        Self(index.0.map(|index| if index < 16 { self.0[usize::from(index)] } else { 0 }))
    }

    fn select(self, set: Self, clear: Self) -> Self {
        clear.xor(self.and(set.xor(clear)))
    }

    fn any(self) -> bool {
        self.0.contains(&255)
    }

    fn largest(self) -> u8 {
        self.0.into_iter().fold(0, u8::max)
    }
}
