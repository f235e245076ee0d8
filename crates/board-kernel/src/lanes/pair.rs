//! Two vectors as one, so that a loop over cuts pays for its offsets and its branches half as often.

use super::{Lanes, methods};

#[derive(Clone, Copy)]
pub(crate) struct Pair<V>(V, V);

macro_rules! on_both {
    ($($name:ident($($argument:ident),*))*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: Self)*) -> Self {
            Self(self.0.$name($($argument.0),*), self.1.$name($($argument.1),*))
        }
    )*};
}

impl<V: Lanes> Lanes for Pair<V> {
    const COUNT: usize = 2 * V::COUNT;
    const REGISTERS: usize = V::REGISTERS / 2;

    methods! {
        [unsafe fn enable<R>(work: impl FnOnce() -> R) -> R] V::enable(work);
        [unsafe fn splat(byte: u8) -> Self] Self(V::splat(byte), V::splat(byte));
        [unsafe fn table(entries: [u8; 16]) -> Self] Self(V::table(entries), V::table(entries));
        [unsafe fn load(from: *const u8) -> Self] Self(V::load(from), V::load(from.add(V::COUNT)));
        [unsafe fn store(self, to: *mut u8)] {
            self.0.store(to);
            self.1.store(to.add(V::COUNT));
        };
    }

    #[inline(always)]
    fn prefetch(line: *const u8) {
        V::prefetch(line);
    }

    on_both! {
        and(other) or(other) xor(other) min(other) max(other) wrapping_sub(other)
        saturating_add(other) equals(other) high_half() index() look_up(index) select(set, clear)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.or(self.1).any()
    }

    #[inline(always)]
    fn largest(self) -> u8 {
        self.0.max(self.1).largest()
    }
}
