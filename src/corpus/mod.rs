//! Transcript files to paired utterances.
//!
//! ```no_run
//! use std::path::Path;
//! use werscore::corpus::{Corpus, ReadOptions};
//! use werscore::{Config, Context};
//!
//! let context = Context::new(Config::default())?;
//! let (reference, hypothesis) = (Path::new("said"), Path::new("heard"));
//! let corpus = Corpus::read(&context, reference, Some(hypothesis), &ReadOptions::default())?;
//! println!("{} errors", corpus.score(&context, None, None)?.counts.errors());
//! # Ok::<(), werscore::Error>(())
//! ```
//!
//! Every format's reader gives the same thing, a table of rows. All that follows is written once,
//! on that: choosing the columns, joining or cutting recordings, pairing, and adding metadata.
//! `reading.rs` runs those steps in order.
//!
//! Messages name an option by its key in backticks, as `` `format=lines` ``.

mod bare_text;
mod columns;
mod cutting;
mod durations;
mod explain;
mod field_spellings;
mod file;
mod file_report;
mod folder;
mod format;
mod formats;
mod id_columns;
mod in_memory;
#[doc(hidden)]
pub mod index;
mod keywords;
mod languages;
mod lattices;
mod leaderboard;
mod marks;
mod matching;
mod meeting;
mod metadata;
#[doc(hidden)]
pub mod nist;
mod options;
mod paired;
mod pairing;
mod reading;
mod recordings;
mod references;
mod rows_json;
mod scoring;
mod segments;
#[doc(hidden)]
pub mod spans;
#[doc(hidden)]
pub mod stream_log;
mod table;
mod transcript;
mod word_variants;

pub use self::explain::Forgiven;
pub use self::file::{Encoding, TextFile, read_bytes};
pub use self::file_report::{CorpusSummary, FileReport, score_files};
pub use self::format::Format;
pub use self::keywords::{read_keywords, read_weights};
pub use self::lattices::{Labels, LatticeOptions, OracleReport, score_lattices};
pub use self::leaderboard::LeaderboardFiles;
pub use self::meeting::MeetingFiles;
pub use self::options::{Missing, ReadOptions};
pub use self::paired::{Corpus, Row};
pub use self::recordings::ReferenceSegment;
pub(crate) use self::rows_json::RowsJson;
pub use self::segments::ScoredSegment;
pub use self::transcript::Transcript;
pub use crate::Unpaired;
use crate::{Error, ErrorKind};

/// What is wrong with the input, where, and how to put it right.
#[cold]
fn fault(message: String) -> Error {
    Error::new(ErrorKind::InvalidFile, message)
}
