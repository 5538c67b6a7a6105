//! Why a subcommand stopped.

use std::io;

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
