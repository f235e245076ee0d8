//! Two hints for tables that are too large for the processor's cache. Neither changes any result.
#![allow(unsafe_code, reason = "no safe call gives these hints")]

/// Starts the cache miss of a read, so that several overlap. A plain load would hold up all that follows it.
#[inline(always)]
pub fn prefetch<T>(_place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(_place).cast());
    }
}

/// Fills a vector's room, in huge pages where the system has them. It is for a table that is read at random and never
/// grows in place.
pub fn fill_table<T: Clone>(table: &mut Vec<T>, len: usize, blank: T) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let room = table.spare_capacity_mut();
        let skipped = room.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let bytes = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if bytes > 0 {
            let start = room.as_mut_ptr().wrapping_byte_add(skipped).cast();
            // SAFETY: the range is the vector's own, and this advice leaves its contents alone.
            let _ = unsafe { rustix::mm::madvise(start, bytes, rustix::mm::Advice::LinuxHugepage) };
        }
    }
    table.resize(len, blank);
}
