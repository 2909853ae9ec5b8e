//! Hints that bring memory into the processor's cache before it is needed.

use prefetch_index::prefetch_index;

const CACHE_LINE_BYTES: usize = 64;

/// Starts to load all of a value, and does not wait for it.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    prefetch_bytes(value, size_of_val(value));
}

/// The same for so many bytes from the value's start.
#[inline(always)]
pub(crate) fn prefetch_bytes<T: ?Sized>(value: &T, bytes: usize) {
    // The library takes an address only as an index, which may lie outside its slice.
    let origin: &[u8] = &[];
    let start = std::ptr::from_ref(value).addr().wrapping_sub(origin.as_ptr().addr());
    for line in 0..bytes.div_ceil(CACHE_LINE_BYTES) {
        prefetch_index(origin, start.wrapping_add(line * CACHE_LINE_BYTES));
    }
    // Bytes that do not start a line may reach into one more.
    if align_of_val(value) < bytes.min(CACHE_LINE_BYTES) {
        prefetch_index(origin, start.wrapping_add(bytes - 1));
    }
}
