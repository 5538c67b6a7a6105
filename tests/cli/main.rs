//! The command, run as a user runs it.

mod align;
mod docs;
mod explain;
mod files;
mod format;
mod normalize;
mod real_data;
mod run;
mod score;
mod stream;
