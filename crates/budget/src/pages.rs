//! Zeroed memory for a large table, straight from the system where there is one.

#[cfg(target_os = "linux")]
pub use memmap2::Advice;
#[cfg(not(target_family = "wasm"))]
pub use memmap2::{MmapMut as Pages, MmapRaw as RawPages};
#[cfg(target_family = "wasm")]
pub use on_the_heap::{Pages, RawPages};

/// WebAssembly maps nothing. This has as much of a mapping's interface as the tables use.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "no safe call gives aligned bytes that may be shared")]
mod on_the_heap {
    use std::alloc::{self, Layout};
    use std::ops::{Deref, DerefMut};
    use std::ptr::NonNull;
    use std::{io, slice};

    const CACHE_LINE: usize = 64;

    pub struct Pages(NonNull<u8>, Layout);

    // SAFETY: it owns its bytes, as a box does.
    unsafe impl Send for Pages {}
    // SAFETY: the same.
    unsafe impl Sync for Pages {}

    impl Pages {
        pub fn map_anon(len: usize) -> io::Result<Self> {
            let layout = Layout::from_size_align(len.max(1), CACHE_LINE).map_err(io::Error::other)?;
            // SAFETY: the layout is not empty.
            let start = NonNull::new(unsafe { alloc::alloc_zeroed(layout) });
            Ok(Self(start.ok_or(io::ErrorKind::OutOfMemory)?, layout))
        }
    }

    pub struct RawPages(Pages);

    impl From<Pages> for RawPages {
        fn from(pages: Pages) -> Self {
            Self(pages)
        }
    }

    impl RawPages {
        pub fn as_mut_ptr(&self) -> *mut u8 {
            self.0.0.as_ptr()
        }
    }

    impl Deref for Pages {
        type Target = [u8];

        fn deref(&self) -> &[u8] {
            // SAFETY: the bytes are its own, and were zeroed.
            unsafe { slice::from_raw_parts(self.0.as_ptr(), self.1.size()) }
        }
    }

    impl DerefMut for Pages {
        fn deref_mut(&mut self) -> &mut [u8] {
            // SAFETY: as for `deref`, and the borrow is the only one.
            unsafe { slice::from_raw_parts_mut(self.0.as_ptr(), self.1.size()) }
        }
    }

    impl Drop for Pages {
        fn drop(&mut self) {
            // SAFETY: the bytes came from `alloc` with this layout.
            unsafe { alloc::dealloc(self.0.as_ptr(), self.1) }
        }
    }
}
