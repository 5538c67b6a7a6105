//! The one error type: a cause, and where in the input it lies.

use std::collections::TryReserveError;
use std::fmt;

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument breaks the call's contract.
    InvalidArgument,
    /// Text is not UTF-8.
    InvalidUtf8,
    /// The config cannot be read or contradicts itself.
    InvalidConfig,
    /// Alternatives or optional words are not closed, or not opened.
    InvalidMarkup,
    /// A file cannot be read, or its rows cannot be paired.
    InvalidFile,
    /// A saved state is cut, altered or foreign.
    InvalidState,
    /// An utterance with this id was already added.
    RepeatedId,
    /// Input is past a stated limit.
    LimitExceeded,
    /// A buffer could not be allocated.
    OutOfMemory,
    /// The call's [`Job`](crate::Job) was cancelled.
    Cancelled,
    /// A fault in werscore itself.
    Internal,
}

/// One side of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// What was said.
    Reference,
    /// What the recogniser wrote.
    Hypothesis,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::Reference, Side::Hypothesis];
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Side::Reference => "reference",
            Side::Hypothesis => "hypothesis",
        })
    }
}

/// A failed call. The context that returned it stays usable.
// Boxed, so that a `Result` on the hot path stays small.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, thiserror::Error)]
struct Details {
    kind: ErrorKind,
    cause: String,
    item: Option<usize>,
    side: Option<Side>,
    offset: Option<usize>,
}

impl fmt::Display for Details {
    #[inline(never)]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = [
            self.item.map(|item| format!("item {item}")),
            self.side.map(|side| side.to_string()),
            self.offset.map(|offset| format!("byte {offset}")),
        ];
        let place: Vec<String> = place.into_iter().flatten().collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join(", "))?;
        }
        f.write_str(&self.cause)
    }
}

impl Error {
    /// An error with no place yet.
    #[cold]
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self(Box::new(Details {
            kind,
            cause,
            item: None,
            side: None,
            offset: None,
        }))
    }

    /// Names the side at fault.
    #[must_use]
    pub fn on(mut self, side: Side) -> Self {
        self.0.side = Some(side);
        self
    }

    /// Names the item of a batch, counting from 0.
    #[must_use]
    pub fn in_item(mut self, item: usize) -> Self {
        self.0.item = Some(item);
        self
    }

    /// The error as it would be for its item alone, outside a batch.
    pub(crate) fn alone(mut self) -> Self {
        self.0.item = None;
        self
    }

    /// Names the byte of the text, counting from 0.
    #[must_use]
    pub fn at_byte(mut self, offset: usize) -> Self {
        self.0.offset = Some(offset);
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message without its place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The item of the batch at fault.
    pub fn item(&self) -> Option<usize> {
        self.0.item
    }

    /// The side at fault.
    pub fn side(&self) -> Option<Side> {
        self.0.side
    }

    /// The byte at fault.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn out_of_memory() -> Self {
        Self::new(ErrorKind::OutOfMemory, "out of memory")
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::out_of_memory()
    }
}

/// Checks that `bytes` are UTF-8, naming the first byte that is not.
#[inline]
pub(crate) fn utf8(bytes: &[u8]) -> Result<&str> {
    // Only bad text is read again, to find where it goes wrong.
    let checked = simdutf8::basic::from_utf8(bytes).or_else(|_| str::from_utf8(bytes));
    checked.map_err(|error| {
        Error::new(ErrorKind::InvalidUtf8, "text is not valid UTF-8").at_byte(error.valid_up_to())
    })
}
