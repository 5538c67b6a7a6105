//! Running out of memory ends the command with a message, wherever it happens.
//!
//! Rust's own answer is to abort, and the crates that parse and print have no fallible calls.
//! The allocator also asks Linux for huge pages under whole files.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::process;

use super::failure::BAD_INPUT;

#[global_allocator]
static ALLOCATOR: Exiting = Exiting;

struct Exiting;

#[inline]
fn checked(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        // Standard error has no buffer, so this allocates nothing.
        let _ = io::stderr().write_all(
            b"error: out of memory; the files are held whole, so allow about twice their size, or \
              score them in parts\n",
        );
        process::exit(BAD_INPUT.into());
    }
    if size >= HUGE_BLOCK {
        advise_huge_pages(block, size);
    }
    block
}

/// In small pages, first touching a file's bytes takes a third of the time of scoring it.
const HUGE_BLOCK: usize = 4 << 20;

/// The advice covers every page of the block. A mapping that it split could not be grown in place.
#[cfg(target_os = "linux")]
#[cold]
fn advise_huge_pages(block: *mut u8, size: usize) {
    use rustix::mm::{Advice, madvise};
    let before = block.addr() % rustix::param::page_size();
    let start = block.wrapping_sub(before).cast();
    // SAFETY: the pages are mapped, and this advice changes no byte. A refusal costs only time.
    let _ = unsafe { madvise(start, before + size, Advice::LinuxHugepage) };
}

#[cfg(not(target_os = "linux"))]
fn advise_huge_pages(_block: *mut u8, _size: usize) {}

// SAFETY: every call goes to the system's allocator unchanged, and none unwinds.
unsafe impl GlobalAlloc for Exiting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        checked(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        checked(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
