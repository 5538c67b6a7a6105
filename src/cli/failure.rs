//! Why a subcommand stopped.

use std::io;

/// The exit code for bad usage or input, which is also clap's.
pub const BAD_INPUT: u8 = 2;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Message(String),
    #[error("{0}")]
    Gate(String),
    #[error(transparent)]
    Library(#[from] werscore::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}
