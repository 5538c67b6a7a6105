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

impl Failure {
    /// Whether the output's reader, such as `head`, has left with all that it wants.
    pub fn is_closed_pipe(&self) -> bool {
        /// Windows has this error too for it, which Rust gives no kind.
        const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
        let Self::Output(error) = self else {
            return false;
        };
        error.kind() == io::ErrorKind::BrokenPipe
            || cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED)
    }
}
