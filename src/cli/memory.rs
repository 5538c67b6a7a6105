//! Running out of memory ends the command with a message, wherever it happens.
//!
//! Rust's own answer is to abort, and the crates that parse and print have no fallible calls.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::process;

use super::failure::BAD_INPUT;

#[global_allocator]
static ALLOCATOR: Exiting = Exiting;

struct Exiting;

#[inline]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // Standard error has no buffer, so this allocates nothing.
        let _ = io::stderr().write_all(
            b"error: out of memory; the files are held whole, so allow about twice their size, or \
              score them in parts\n",
        );
        process::exit(BAD_INPUT.into());
    }
    block
}

// SAFETY: every call goes to the system's allocator unchanged, and none unwinds.
unsafe impl GlobalAlloc for Exiting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
