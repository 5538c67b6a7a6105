//! Another Rust static library, with its own copy of the standard library and of unwinding.

/// Catches a panic of its own and returns 42.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_answer() -> i32 {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(())))
        .unwrap_or_else(|_| 41 + std::env::args().count() as i32)
}
