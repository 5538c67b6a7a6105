//! The library at its limits, and short of memory and threads: what docs/reference/limits.md says.
#![allow(unsafe_code)]

mod abi;
mod allocator;
mod growth;
mod lattices;
mod out_of_memory;
mod refusals;
#[cfg(target_os = "linux")]
mod threads;

/// `count` words, of which each `period`th differs from those of another period.
fn words(count: usize, period: usize) -> String {
    let word = |at: usize| format!("{}{at}", if at % period == 1 { "x" } else { "w" });
    Vec::from_iter((0..count).map(word)).join(" ")
}

/// What `item` makes of each number under `count`, with commas between.
fn listed(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(",")
}
