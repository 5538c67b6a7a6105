//! The command, run as a user runs it.

mod align;
mod docs;
mod files;
mod format;
mod normalize;
mod real_data;
mod run;
mod score;
