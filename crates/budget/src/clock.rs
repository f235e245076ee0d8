//! The clock that time limits read, which is cheap enough for the innermost loops.

pub use system::*;

/// The system's coarse clock moves in steps of a few milliseconds, and a reading costs a few nanoseconds.
#[cfg(not(target_family = "wasm"))]
mod system {
    use std::time::Duration;
    pub use std::time::Instant;

    #[inline]
    pub(crate) fn now() -> u64 {
        coarsetime::Instant::now_without_cache_update().as_ticks()
    }

    pub(crate) use now as lately;

    pub(crate) fn ticks_in(time: Duration) -> u64 {
        coarsetime::Duration::from(time).as_ticks()
    }

    pub(crate) fn time_of(ticks: u64) -> Duration {
        coarsetime::Duration::from_ticks(ticks).into()
    }
}

/// WebAssembly has only its host's clock. A call to that costs as much as many moves, so most readings reuse the last.
#[cfg(target_family = "wasm")]
mod system {
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
    use std::time::Duration;

    const MOST_REUSES: u32 = 1024;
    /// Readings that come further apart than this are not reused.
    const STEP: u64 = 2000;

    static HOST: OnceLock<fn() -> Duration> = OnceLock::new();
    static LAST: AtomicU64 = AtomicU64::new(0);
    static REUSES: AtomicU32 = AtomicU32::new(0);
    static REUSES_LEFT: AtomicU32 = AtomicU32::new(0);

    /// Until this is called, time stands still. Work under a time limit calls `clock` every few milliseconds.
    pub fn use_clock(clock: fn() -> Duration) {
        HOST.get_or_init(|| clock);
    }

    #[cold]
    pub(crate) fn now() -> u64 {
        let now = HOST.get().map_or(0, |clock| ticks_in(clock()));
        let is_soon = now.saturating_sub(LAST.swap(now, Relaxed)) < STEP;
        let reuses = if is_soon { (2 * REUSES.load(Relaxed) + 1).min(MOST_REUSES) } else { 0 };
        [&REUSES, &REUSES_LEFT].iter().for_each(|count| count.store(reuses, Relaxed));
        now
    }

    #[inline]
    pub(crate) fn lately() -> u64 {
        let Some(left) = REUSES_LEFT.load(Relaxed).checked_sub(1) else { return now() };
        REUSES_LEFT.store(left, Relaxed);
        LAST.load(Relaxed)
    }

    pub(crate) fn ticks_in(time: Duration) -> u64 {
        time.as_micros() as u64
    }

    pub(crate) fn time_of(ticks: u64) -> Duration {
        Duration::from_micros(ticks)
    }

    /// In place of the standard one, which panics here.
    #[derive(Clone, Copy, Debug)]
    pub struct Instant(u64);

    impl Instant {
        pub fn now() -> Self {
            Self(now())
        }

        pub fn elapsed(self) -> Duration {
            time_of(now().saturating_sub(self.0))
        }
    }
}
