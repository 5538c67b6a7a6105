//! The levels of detail at which a pair is scored.

/// How much is wanted of a pair beyond its counts. Each level costs more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Counts,
    /// The path and its tokens, but perhaps not the hits at either end.
    Errors,
    /// The whole path, with every token.
    Tokens,
    /// The same, with each token's place in the caller's input.
    Spans,
}
