//! From counts to a decision: slices, error lists, keywords, intervals, comparisons and streams.

mod baseline;
mod classes;
mod compare;
mod counted;
mod entry;
mod error_lists;
mod evaluation;
mod fields;
mod id_set;
mod intake;
mod keywords;
mod leaderboard;
mod mean_rate;
mod meeting;
mod options;
mod plan;
mod provenance;
mod ranking;
mod removed_tags;
mod report;
mod reporting;
mod row;
mod row_key;
mod row_table;
mod segments;
mod slices;
mod slicing;
mod snapshot;
mod state;
mod statistics;
mod stored;
mod stream;
mod sums;
mod tally;
mod timing;

pub use self::baseline::distinct_percentages;
pub use self::evaluation::Evaluation;
pub use self::fields::Fields;
pub use self::leaderboard::{Leaderboard, LeaderboardSet, LeaderboardSystem};
pub use self::meeting::*;
pub use self::options::{Analysis, Class, Metadata, Repeats};
pub use self::report::*;
pub use self::segments::ReferenceSegment;
pub use self::slicing::slice_fields;
pub use self::state::STATE_FORMAT;
pub use self::statistics::Interval;
pub use self::stored::{Stored, StoredReport};
pub use self::stream::{
    Delay, Delays, PartialResults, Stability, Stream, StreamReport, StreamTimes,
};
