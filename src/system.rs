//! What only some processors and systems offer. None of it changes a result.

#![allow(unsafe_code)]

/// Compiles a function, and all that is inlined into it, once more for AVX2 and the bit
/// instructions of its generation. Each call takes the copy that the processor can run.
macro_rules! widest_instructions {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $function
    };
}
pub(crate) use widest_instructions;

/// Starts to bring a value into the cache.
#[inline]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on the cache.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// From the start of `memory` to the first address that is a multiple of `alignment`.
pub fn bytes_to_boundary<T>(memory: &[T], alignment: usize) -> usize {
    memory.as_ptr().addr().wrapping_neg() % alignment
}

/// Asks for huge pages, which spare most address translations in a large table read at random.
pub fn prefer_huge_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_ptr().cast::<u8>();
        let skipped = bytes_to_boundary(memory, HUGE_PAGE);
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is empty or lies within `memory`, and this advice alters no contents.
        unsafe {
            libc::madvise(
                start.wrapping_add(skipped).cast_mut().cast(),
                length,
                libc::MADV_HUGEPAGE,
            )
        };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

/// Lowers this thread's priority for good. Only Linux has one for each thread.
pub fn lower_priority() {
    #[cfg(target_os = "linux")]
    // SAFETY: it takes an integer. If it fails, the priority stays as it was.
    unsafe {
        // Enough for the HTTP threads to come first. It still leaves two fifths of a core that
        // another program wants too.
        const NICER_BY: i32 = 2;
        libc::nice(NICER_BY);
    }
}

/// Keeps the allocator from hoarding. Left alone, glibc makes eight arenas to a core, and comes to
/// keep twice the largest block ever freed in each.
pub fn limit_the_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes integers, and changes only where later blocks come from.
    unsafe {
        // A short search's blocks are smaller, so it pays for hardly any fresh pages.
        const LARGE: i32 = 256 << 10;
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        libc::mallopt(libc::M_ARENA_MAX, 2 * cores as i32);
    }
}
