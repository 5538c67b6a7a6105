//! The C ABI. It converts types and owns handles; the logic is in the rest of the crate.
//!
//! The comments on exported items become `include/werscore.h`, so they speak to C programmers.
//! The rules at the top of that header (kept in `cbindgen.toml`) are the safety contract of every
//! export. A pointer to one value is taken as an `Option` of a reference or a `Box`, which has the
//! same ABI and makes the NULL check impossible to forget. Only arrays need raw pointers.

// The header lists functions in the order of these modules. Blank lines stop rustfmt sorting them.
mod context;
mod pair;
mod rate;

mod batch;
mod nbest;
mod nbest_lists;

mod all_pairs;
mod partial;

mod alignment;
mod batch_alignment;
mod text;

mod lattice;

mod evaluation;
mod evaluation_tokens;
mod stream;

mod state;

mod meeting;

mod corpus;

mod baseline;
mod leaderboard;
mod render;

mod job;

mod error;
mod packed;
#[cfg(test)]
mod panics;
mod view;
/// cbindgen:ignore
#[cfg(target_arch = "wasm32")]
mod wasm;
