//! Sequences of C calls, which `calls.c` makes through the header. A failure must give an error
//! and no handle.

#![no_main]

use libfuzzer_sys::fuzz_target;
// Links the exports, and the C code that calls them.
use {werscore as _, werscore_fuzz as _};

unsafe extern "C" {
    fn make_calls(script: *const u8, length: usize);
}

// SAFETY: it reads only that many bytes.
fuzz_target!(|script: &[u8]| unsafe { make_calls(script.as_ptr(), script.len()) });
