//! The Rust API, as its users see it.

mod alignment;
mod alternatives;
mod basic;
mod batch_alignment;
mod batches;
mod confidence;
mod config;
mod corpora;
#[cfg(feature = "tables")]
mod damaged_files;
mod decoders;
mod evaluation;
mod fillers;
mod golden;
mod keyword_terms;
mod keywords;
mod language_codes;
mod lattices;
mod life_cycle;
mod marks;
mod meeting;
mod normalisation;
mod open_asr;
mod ranking;
mod rates;
mod rules;
mod saved_states;
mod script;
mod segments;
#[path = "../skips/mod.rs"]
mod skips;
mod spoken;
mod spoken_features;
mod spoken_languages;
mod steps;
mod stream;
mod stream_states;
mod units;
mod whisper;

use werscore::{Config, Context, Counts};

fn context(json: &str) -> Context {
    Context::new(Config::from_json(json).unwrap()).unwrap()
}

/// The cause for which a config is refused.
fn refusal(json: &str) -> String {
    let error = Config::from_json(json)
        .and_then(Context::new)
        .err()
        .expect(json);
    error.cause().to_owned()
}

fn sdin(counts: Counts) -> [u64; 4] {
    [
        counts.substitutions,
        counts.deletions,
        counts.insertions,
        counts.reference_length(),
    ]
}
