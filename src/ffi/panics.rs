//! Forces panics inside the exports. Only the unit tests compile this and the calls to its traps.

use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::thread;

use super::batch::werscore_score_batch;
use super::context::{ContextHandle, werscore_context_new};
use super::error::{ErrorHandle, Status, werscore_error_message};
#[cfg(feature = "reports")]
use super::evaluation::*;
use super::pair::werscore_score;
use super::view::Str;
use crate::Counts;

/// Texts that panic when they are read: on any thread, or only on one of a pool.
static ANYWHERE: [u8; 3] = *b"a b";
static ON_THE_POOL: [u8; 3] = *b"a b";

pub(super) fn trap_array(data: *const u8) {
    let on_the_pool = || thread::current().name() == Some("werscore");
    if data == ANYWHERE.as_ptr() || (data == ON_THE_POOL.as_ptr() && on_the_pool()) {
        panic!("forced at {data:?}");
    }
}

type Out<'a, T> = Option<&'a mut MaybeUninit<Option<Box<T>>>>;

fn view(text: &'static [u8]) -> Str {
    Str {
        data: text.as_ptr().cast(),
        length: text.len(),
    }
}

fn filled<T>(call: impl FnOnce(Out<T>) -> Status) -> (Status, Option<Box<T>>) {
    let mut out = MaybeUninit::new(None);
    let status = call(Some(&mut out));
    // SAFETY: initialised above.
    (status, unsafe { out.assume_init() })
}

fn made<T>(call: impl FnOnce(Out<T>) -> Status) -> Box<T> {
    filled(call).1.expect("a handle")
}

/// The message of a call's internal error, or `None` if it succeeded.
fn bug(call: impl FnOnce(Out<ErrorHandle>) -> Status) -> Option<String> {
    let (status, error) = filled(call);
    let error = error?;
    assert!(matches!(status, Status::Internal));
    // SAFETY: the view borrows from `error`, which lives on.
    let message = unsafe { werscore_error_message(Some(&error)).text("message") };
    Some(message.unwrap().to_owned())
}

#[track_caller]
fn assert_bug(part: &str, call: impl FnOnce(Out<ErrorHandle>) -> Status) {
    let message = bug(call).expect("an error");
    assert!(message.contains(part), "{message}");
}

fn context() -> Box<ContextHandle> {
    // SAFETY: the text is static.
    made(|out| unsafe { werscore_context_new(Str::EMPTY, 3, out, None) })
}

/// Scores `reference`, which is "a b", against "a c", in a batch of many pieces.
fn batch(context: &ContextHandle, reference: &'static [u8]) -> Option<String> {
    const PAIRS: usize = 200_000;
    let sides = [reference, b"a c"].map(|text| vec![view(text); PAIRS]);
    let [left, right] = sides.each_ref().map(|side| side.as_ptr());
    let mut total = MaybeUninit::new(Counts::default());
    let out = Some(&mut total);
    // SAFETY: each array has `PAIRS` views of static text.
    let message = bug(|error| unsafe {
        werscore_score_batch(
            Some(context),
            left,
            right,
            PAIRS,
            None,
            null_mut(),
            out,
            error,
        )
    });
    // SAFETY: initialised above.
    let total = unsafe { total.assume_init() };
    assert!(message.is_some() || [total.hits, total.substitutions] == [PAIRS as u64; 2]);
    message
}

#[track_caller]
fn assert_works(context: &ContextHandle) {
    assert_eq!(batch(context, b"a  b"), None);
}

#[test]
fn on_the_callers_thread() {
    let context = context();
    let (text, mut counts) = (view(&ANYWHERE), MaybeUninit::uninit());
    // SAFETY: the text is static.
    assert_bug("a bug in werscore: forced", |error| unsafe {
        werscore_score(Some(&context), text, text, None, Some(&mut counts), error)
    });
    assert!(batch(&context, &ANYWHERE).unwrap().contains("forced"));
    assert_works(&context);
}

#[cfg(feature = "threads")]
#[test]
fn on_a_thread_of_the_pool() {
    let context = context();
    // More panics than the pool has threads, so that none can have been lost to one.
    for _ in 0..5 {
        // On a busy machine the caller may take every piece itself.
        let message = (0..1000).find_map(|_| batch(&context, &ON_THE_POOL));
        assert!(message.unwrap().contains("a bug in werscore: forced"));
        assert_works(&context);
    }
}

#[cfg(feature = "reports")]
#[test]
fn inside_an_evaluation() {
    let context = context();
    // SAFETY: the text is static.
    let new =
        || made(|out| unsafe { werscore_evaluation_new(Some(&context), Str::EMPTY, out, None) });
    // SAFETY: the texts are static.
    let add = |evaluation: &EvaluationHandle, metadata, error: Out<ErrorHandle>| unsafe {
        let text = view(b"a");
        werscore_evaluation_add(
            Some(evaluation),
            text,
            text,
            metadata,
            None,
            null_mut(),
            error,
        )
    };
    // A row is read and scored before any lock is taken, so the evaluation stays sound.
    let evaluation = new();
    assert_bug("forced", |error| add(&evaluation, view(&ANYWHERE), error));
    assert_eq!(bug(|error| add(&evaluation, Str::EMPTY, error)), None);
    assert_eq!(
        open(Some(&evaluation))
            .unwrap()
            .totals()
            .unwrap()
            .utterances,
        1
    );
    assert_works(&context);
}
