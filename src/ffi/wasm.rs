//! What a host of the WebAssembly module needs beyond the header.

use std::alloc::{Layout, alloc, dealloc};
use std::ptr::null_mut;

/// Aligned for every type of the header, and never empty, which the allocator forbids.
fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), align_of::<u64>()).ok()
}

/// Memory for the host to write arguments in, or NULL if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_wasm_allocate(size: usize) -> *mut u8 {
    // SAFETY: the layout is not empty.
    layout(size).map_or(null_mut(), |layout| unsafe { alloc(layout) })
}

/// Releases what `werscore_wasm_allocate` gave for the same `size`. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_wasm_free(data: *mut u8, size: usize) {
    if let Some(layout) = layout(size).filter(|_| !data.is_null()) {
        // SAFETY: the host promises that `data` was allocated with this layout.
        unsafe { dealloc(data, layout) }
    }
}

/// Seeds the hash tables. It has an effect only before the first context is made.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_wasm_seed(random: u64) {
    crate::hash::seed(random);
}
