//! Exact, fast word error rates for speech recognition.
//!
//! ```
//! use werscore::{Config, Context, Metric};
//!
//! let context = Context::new(Config::default())?;
//! let counts = context.score("Turn the lights on.", "turn the light on now")?;
//! assert_eq!((counts.substitutions, counts.deletions, counts.insertions), (1, 0, 1));
//! assert_eq!(counts.rate(Metric::ErrorRate), Some(0.5));
//! # Ok::<(), werscore::Error>(())
//! ```

mod align;
mod analysis;
mod choice;
#[cfg(feature = "files")]
pub mod corpus;
mod error;
mod features;
#[allow(unsafe_code)]
mod ffi;
mod hash;
mod job;
mod json;
mod memory;
#[cfg(feature = "render")]
pub mod render;
#[cfg(all(test, feature = "files", feature = "render"))]
mod schema;
mod score;
mod simd;
mod text;

pub use align::Op;
pub use align::graph::MAX_LATTICE_TOKENS;
pub use align::graph::lattice::{Lattice, LatticeArc, MAX_LATTICE_ARCS};
pub use analysis::*;
pub use error::{Error, ErrorKind, Result, Side};
pub use features::features;
pub use job::Job;
pub use score::{
    Alignment, AlignmentJson, BatchAlignment, Config, Context, Convention, Counts, Edit,
    Hypotheses, MAX_LANGUAGES, MAX_NESTING, MULTIPLE_LANGUAGES, Mark, MarkKind, Measure, Metric,
    NbestLists, Numbers, OraclePath, Pair, Preset, Run, RunOptions, SegmentScore, Summary, Unit,
    Wording,
};
pub use text::{
    Apostrophes, Case, Census, Diacritics, Form, Hyphens, MAX_LISTED_READINGS, MAX_PHRASE_BYTES,
    MAX_RULES, MAX_TEXT_BYTES, MAX_TOKENS, Punctuation, Script, Span, Tags,
};

/// Runs the Rust examples of the README and the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/guides/meetings.md")]
#[doc = include_str!("../docs/guides/normalisation.md")]
#[doc = include_str!("../docs/guides/saved-state.md")]
#[doc = include_str!("../docs/guides/streaming.md")]
#[doc = include_str!("../docs/languages/rust.md")]
#[doc = include_str!("../docs/reference/scoring.md")]
#[doc = include_str!("../docs/reference/text.md")]
struct Manual;
