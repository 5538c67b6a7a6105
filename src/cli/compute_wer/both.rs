//! Reading two files at once.

use std::thread;

/// Runs `first` here and `second` beside it or, if `at_once` is false or no thread starts, after it.
pub fn both<T: Send, E: Send>(
    at_once: bool,
    first: impl FnOnce() -> Result<T, E>,
    second: impl Fn() -> Result<T, E> + Sync,
) -> Result<[T; 2], E> {
    thread::scope(|scope| {
        let spawn = || thread::Builder::new().spawn_scoped(scope, &second);
        let helper = at_once.then(spawn).and_then(Result::ok);
        let first = first()?;
        let second = match helper {
            Some(helper) => helper.join().expect("reading does not panic")?,
            None => second()?,
        };
        Ok([first, second])
    })
}
