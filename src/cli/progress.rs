//! A progress bar on standard error, for work that keeps the user waiting.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use werscore::{Analysis, Job};

/// Less text than this is done before a bar would appear, so it is not worth a thread.
const SMALL_BYTES: usize = 50_000;
const FIRST_DRAW: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const STEPS: u32 = 1000;

/// Runs `work` on `bytes` of text, with a bar if it lasts and standard error is a terminal.
pub fn show<T>(label: &'static str, bytes: usize, work: impl FnOnce(Option<&Job>) -> T) -> T {
    if bytes < SMALL_BYTES || !io::stderr().is_terminal() {
        return work(None);
    }
    let job = &Job::new();
    thread::scope(|scope| {
        // Dropping the sender, on return or on a panic, ends the watcher.
        let (_working, done) = mpsc::channel();
        // If no thread can start, the work goes on without a bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || watch(label, job, &done));
        work(Some(job))
    })
}

/// The same for a bootstrap over `rows`, in which a hundred picks count as one byte of text.
pub fn resample<T>(analysis: &Analysis, rows: usize, work: impl FnOnce(Option<&Job>) -> T) -> T {
    let picks = rows.saturating_mul(analysis.draws as usize);
    show("Resampling", picks / 100, work)
}

fn watch(label: &'static str, job: &Job, done: &Receiver<()>) {
    let outlasts = |time| done.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !outlasts(FIRST_DRAW) {
        return;
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
    let bar = ProgressBar::new(STEPS.into())
        .with_style(style.expect("the template is valid"))
        .with_message(label);
    while outlasts(REDRAW) {
        bar.set_position((job.progress() * f64::from(STEPS)) as u64);
    }
    bar.finish_and_clear();
}
