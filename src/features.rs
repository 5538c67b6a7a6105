//! The parts that a small build leaves out. Every way into one asks here first, so that the linker
//! drops its code while every export stays.

use crate::{Error, ErrorKind, Result};

/// The Cargo features of the library that this build has, in the order of their names.
pub fn features() -> impl Iterator<Item = &'static str> {
    env!("WERSCORE_FEATURES").split_terminator(' ')
}

/// Fails in a build without the `reports` feature.
#[inline(always)]
pub(crate) fn reports() -> Result<()> {
    require(
        cfg!(feature = "reports"),
        "this build of werscore has no evaluations, streams, meetings or batch alignments: it lacks the `reports` feature",
    )
}

/// Fails in a build without the `reports` feature, which holds this call too.
#[inline(always)]
pub(crate) fn readings() -> Result<()> {
    require(
        cfg!(feature = "reports"),
        "this build of werscore lists no readings: it lacks the `reports` feature",
    )
}

/// Fails in a build without the `reports` feature, which holds this call too.
#[inline(always)]
pub(crate) fn alignment_json() -> Result<()> {
    require(
        cfg!(feature = "reports"),
        "this build of werscore writes no alignment as JSON: it lacks the `reports` feature",
    )
}

/// Fails in a build without the `lattices` feature.
#[inline(always)]
pub(crate) fn lattices() -> Result<()> {
    require(
        cfg!(feature = "lattices"),
        "this build of werscore has no sclite convention, markup, compounds or lattices: it lacks the `lattices` feature",
    )
}

/// Fails in a build without the `lattices` feature, which holds these calls too.
#[inline(always)]
pub(crate) fn partials_and_all_pairs() -> Result<()> {
    require(
        cfg!(feature = "lattices"),
        "this build of werscore has no partial scoring or all pairs: it lacks the `lattices` feature",
    )
}

/// Fails in a build without the `lattices` feature, whose compounds the preset needs.
#[inline(always)]
pub(crate) fn open_asr() -> Result<()> {
    require(
        cfg!(feature = "lattices"),
        "this build of werscore has no preset open-asr-en: it lacks the `lattices` feature",
    )
}

/// What a build without the `files` feature answers. It has no `corpus` module to ask.
#[cfg(not(feature = "files"))]
pub(crate) fn no_files() -> Error {
    let cause = "this build of werscore reads no files: it lacks the `files` feature";
    Error::new(ErrorKind::InvalidConfig, cause)
}

/// Likewise for the `render` feature.
#[cfg(not(feature = "render"))]
pub(crate) fn no_render() -> Error {
    let cause = "this build of werscore renders nothing: it lacks the `render` feature";
    Error::new(ErrorKind::InvalidConfig, cause)
}

#[inline(always)]
fn require(is_built: bool, cause: &str) -> Result<()> {
    if is_built {
        Ok(())
    } else {
        Err(Error::new(ErrorKind::InvalidConfig, cause))
    }
}
