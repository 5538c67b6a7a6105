//! Laying out a long report on all threads, and writing it in order.

use std::io::{self, Write};
use std::sync::Mutex;

use werscore::Context;

/// The items that one task lays out, and the tasks whose text is held at once.
const SHARE: usize = 128;
const SHARES: usize = 16;

/// One thread writes what was laid out before, while the others lay out more.
enum Task<'a, T> {
    Write(&'a [Vec<u8>]),
    LayOut(&'a [T]),
}

/// Writes what `lay_out` adds for each stretch of `items`.
pub fn write_in_order<T: Sync>(
    context: &Context,
    mut items: impl Iterator<Item = T>,
    lay_out: impl Fn(&[T], &mut Vec<u8>) + Sync,
    out: &mut (impl Write + Send),
) -> io::Result<()> {
    /// Room for a short utterance.
    const BYTES: usize = 512;
    let (out, mut ready) = (Mutex::new(out), Vec::new());
    let out = || out.lock().expect("writing does not panic");
    loop {
        let batch: Vec<_> = items.by_ref().take(SHARE * SHARES).collect();
        let shares = batch
            .chunks(batch.len().div_ceil(SHARES).max(1))
            .map(Task::LayOut);
        let tasks: Vec<_> = [Task::Write(&ready)].into_iter().chain(shares).collect();
        let texts = context.map(&tasks, |task| match task {
            Task::Write(texts) => texts
                .iter()
                .try_for_each(|text| out().write_all(text))
                .map(|()| Vec::new()),
            Task::LayOut(items) => {
                let mut text = Vec::with_capacity(items.len() * BYTES);
                lay_out(items, &mut text);
                Ok(text)
            }
        });
        ready = texts
            .map_err(io::Error::other)?
            .into_iter()
            .collect::<io::Result<_>>()?;
        if batch.is_empty() {
            return Ok(());
        }
    }
}

pub fn put(out: &mut Vec<u8>, parts: &[&[u8]]) {
    for part in parts {
        out.extend_from_slice(part);
    }
}

/// Much quicker than `write!`, and there are several numbers to an utterance.
pub fn put_number(out: &mut Vec<u8>, number: u64) {
    if number >= 10 {
        put_number(out, number / 10);
    }
    out.push(b'0' + (number % 10) as u8);
}

pub fn put_decimal(out: &mut Vec<u8>, value: f64, places: usize) {
    write!(out, "{value:.places$}").expect("a vector takes any text");
}
