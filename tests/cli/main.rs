//! The command, run as a user runs it.

mod align;
mod alternatives;
mod analysis;
mod cases;
mod compare;
mod compute_wer;
mod docs;
mod explain;
mod files;
mod format;
mod json_recordings;
mod json_tables;
mod keyword_files;
mod limits;
mod marked_choices;
mod meeting;
mod metadata;
mod nist;
mod normalize;
mod one_nist;
mod oracle;
mod outputs;
mod real_data;
mod recordings;
mod report_types;
mod reports;
mod run;
mod sclite;
mod score;
mod segments;
#[path = "../skips/mod.rs"]
mod skips;
mod stream;
mod subtitles;
mod tables;
mod toolkit_formats;
