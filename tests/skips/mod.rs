//! What a test needs from outside the checkout. Without it the test passes, and says that it was
//! skipped, as `scripts/needs.sh` describes.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs, io, thread};

/// The folder that an environment variable names. If there is none, the test must return.
pub fn folder_from(variable: &str) -> Option<PathBuf> {
    let folder = env::var_os(variable).filter(|folder| !folder.is_empty());
    if folder.is_none() {
        report(&format!("{variable} is not set")).unwrap();
    }
    folder.map(PathBuf::from)
}

/// Says that the test leaves something out for want of a program.
#[allow(dead_code)] // Not every suite runs one.
pub fn lacks(program: &str) {
    report(&format!("not installed: {program}")).unwrap();
}

fn report(reason: &str) -> io::Result<()> {
    let thread = thread::current();
    let (suite, test) = (env!("CARGO_CRATE_NAME"), thread.name().unwrap_or("a test"));
    let what = format!("tests/{suite}: {test}");
    // The harness hides what `eprintln!` prints in a test that passes, but not this.
    io::stderr().write_all(format!("skipped {what}: {reason}\n").as_bytes())?;
    if let Some(list) = env::var_os("WERSCORE_SKIPS") {
        let mut list = fs::File::options().append(true).create(true).open(list)?;
        // One write, so that the lines of tests that run together stay whole.
        list.write_all(format!("{reason}\t{what}\n").as_bytes())?;
    }
    Ok(())
}
