//! A warm context scores a short pair through the C ABI without allocating.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

use werscore::Counts;

thread_local! {
    /// Per thread, so that other tests and the harness do not count.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: the system allocator does the work. The provided `realloc` calls `alloc`, so it counts.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[repr(C)]
struct Str(*const u8, usize);

fn view(text: &str) -> Str {
    Str(text.as_ptr(), text.len())
}

type Handle = *mut c_void;

unsafe extern "C" {
    fn werscore_context_new(
        config: Str,
        threads: usize,
        out: *mut Handle,
        error: *mut Handle,
    ) -> u32;
    fn werscore_context_free(context: Handle);
    fn werscore_score(
        context: Handle,
        reference: Str,
        hypothesis: Str,
        job: *const c_void,
        out: *mut Counts,
        error: *mut Handle,
    ) -> u32;
    fn werscore_score_tokens(
        context: Handle,
        reference: *const Str,
        reference_length: usize,
        hypothesis: *const Str,
        hypothesis_length: usize,
        job: *const c_void,
        out: *mut Counts,
        error: *mut Handle,
    ) -> u32;
    fn werscore_score_ids(
        context: Handle,
        reference: *const i32,
        reference_length: usize,
        hypothesis: *const i32,
        hypothesis_length: usize,
        job: *const c_void,
        out: *mut Counts,
        error: *mut Handle,
    ) -> u32;
}

/// Under each configuration, the second call of `score` finds errors and allocates nothing.
fn assert_warm_call_is_free(what: &str, score: impl Fn(Handle, &mut Counts) -> u32) {
    for config in [
        "",
        r#"{"preset": "raw"}"#,
        r#"{"convention": "kaldi"}"#,
        r#"{"unit": "char"}"#,
        r#"{"unit": "grapheme"}"#,
        r#"{"ignore_ids": [0]}"#,
    ] {
        let mut context = null_mut();
        let at_start = ALLOCATIONS.get();
        // SAFETY: the arguments follow the header.
        let status = unsafe { werscore_context_new(view(config), 0, &mut context, null_mut()) };
        assert_eq!(status, 0);
        assert_eq!(score(context, &mut Counts::default()), 0);
        let when_warm = ALLOCATIONS.get();
        assert!(
            when_warm > at_start,
            "the library's allocations are not counted"
        );

        let mut counts = Counts::default();
        assert_eq!(score(context, &mut counts), 0);
        assert_eq!(ALLOCATIONS.get() - when_warm, 0, "{what} with {config:?}");
        assert_eq!(counts.wrong_utterances, 1);
        // SAFETY: made above, and not used again.
        unsafe { werscore_context_free(context) };
    }
}

#[test]
fn text() {
    for (reference, hypothesis) in [
        (
            "Turn the kitchen lights off, please.",
            "burn the chicken lights off",
        ),
        ("Ça va très bien, СПАСИБО", "sa va tre\u{300}s bien спасиба"),
        ("今天天气很好 OK", "明天天气好 okay"),
    ] {
        // SAFETY: the arguments follow the header.
        assert_warm_call_is_free(reference, |context, out| unsafe {
            werscore_score(
                context,
                view(reference),
                view(hypothesis),
                null(),
                out,
                null_mut(),
            )
        });
    }
}

#[test]
fn tokens() {
    let said = ["turn", "the", "kitchen", "lights", "off"].map(view);
    let heard = ["burn", "the", "lights", "of"].map(view);
    // SAFETY: the arguments follow the header.
    assert_warm_call_is_free("tokens", |context, out| unsafe {
        werscore_score_tokens(
            context,
            said.as_ptr(),
            5,
            heard.as_ptr(),
            4,
            null(),
            out,
            null_mut(),
        )
    });
}

#[test]
fn ids() {
    let (said, heard) = ([1, 0, 2, 3, 4], [5, 2, 0, 6]);
    // SAFETY: the arguments follow the header.
    assert_warm_call_is_free("ids", |context, out| unsafe {
        werscore_score_ids(
            context,
            said.as_ptr(),
            5,
            heard.as_ptr(),
            4,
            null(),
            out,
            null_mut(),
        )
    });
}
