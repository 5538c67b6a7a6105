//! The Rust API, as its users see it.

mod alignment;
mod batches;
mod config;
mod corpora;
mod golden;
mod normalisation;
mod rates;
mod spoken;
mod whisper;

use werscore::{Config, Context, Counts};

fn context(json: &str) -> Context {
    Context::new(Config::from_json(json).unwrap()).unwrap()
}

fn sdin(counts: Counts) -> [u64; 4] {
    [
        counts.substitutions,
        counts.deletions,
        counts.insertions,
        counts.reference_length(),
    ]
}
