//! What a caller gives to be scored.

use crate::text::MAX_TOKENS;
use crate::{Error, ErrorKind, Result, Side, Span};

/// A reference and a hypothesis, in that order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Pair<'a> {
    /// UTF-8 text, which is checked and normalised.
    Text(&'a [u8], &'a [u8]),
    /// The caller's own tokens, compared as bytes.
    Tokens(&'a [&'a [u8]], &'a [&'a [u8]]),
    /// The caller's own ids, less those in [`Config::ignore_ids`](crate::Config::ignore_ids).
    Ids(&'a [i32], &'a [i32]),
    /// Text whose choices the caller knows already, so that no word can be taken for markup. They
    /// count whether or not the config reads `alternatives`. Each side's marks are in order.
    ///
    /// ```
    /// use werscore::{Config, Context, Mark, MarkKind, Pair, Side};
    ///
    /// let mark = |kind, at| Mark::new(Side::Reference, kind, at..at + 1);
    /// let marks = [mark(MarkKind::Open, 0), mark(MarkKind::Or, 5), mark(MarkKind::Close, 11)];
    /// let pair = Pair::Marked(b"(7/10|seven) now", b"7/10 now", &marks);
    /// let counts = Context::new(Config::default())?.score_pair(pair, None)?;
    /// assert_eq!((counts.errors(), counts.reference_length()), (0, 2));
    /// # Ok::<(), werscore::Error>(())
    /// ```
    Marked(&'a [u8], &'a [u8], &'a [Mark]),
}

/// Bytes of a text that are no speech, but lay out its choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// Whose text it is in.
    pub side: Side,
    /// What it does.
    pub kind: MarkKind,
    /// Its bytes, which may be none.
    pub span: Span,
}

/// What a [`Mark`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkKind {
    /// It opens a choice, and its first branch.
    Open,
    /// It begins the next branch.
    Or,
    /// It closes the choice.
    Close,
    /// It is a branch with no word.
    Null,
    /// It parts two whole references.
    NextReference,
}

impl Mark {
    /// A mark on these `bytes` of the text of `side`.
    pub fn new(side: Side, kind: MarkKind, bytes: std::ops::Range<usize>) -> Self {
        let place = |at| u32::try_from(at).unwrap_or(u32::MAX);
        let span = Span {
            start: place(bytes.start),
            end: place(bytes.end),
        };
        Self { side, kind, span }
    }
}

/// One side of a pair.
#[derive(Clone, Copy)]
pub(crate) enum Input<'a> {
    /// With the marks of both sides.
    Text(&'a [u8], &'a [Mark]),
    Tokens(&'a [&'a [u8]]),
    Ids(&'a [i32]),
}

impl Input<'_> {
    /// Whether the caller gave nothing but white space.
    pub(crate) fn is_blank(self) -> bool {
        match self {
            Input::Text(text, _) => String::from_utf8_lossy(text).trim().is_empty(),
            Input::Tokens(tokens) => tokens.is_empty(),
            Input::Ids(ids) => ids.is_empty(),
        }
    }
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub(crate) fn inputs(self) -> [Input<'a>; 2] {
        match self {
            Pair::Text(a, b) => [Input::Text(a, &[]), Input::Text(b, &[])],
            Pair::Marked(a, b, marks) => [Input::Text(a, marks), Input::Text(b, marks)],
            Pair::Tokens(a, b) => [Input::Tokens(a), Input::Tokens(b)],
            Pair::Ids(a, b) => [Input::Ids(a), Input::Ids(b)],
        }
    }

    /// The two texts, if it is of text.
    #[inline(always)]
    pub(crate) fn texts(self) -> Option<[&'a [u8]; 2]> {
        match self {
            Pair::Text(a, b) | Pair::Marked(a, b, _) => Some([a, b]),
            Pair::Tokens(..) | Pair::Ids(..) => None,
        }
    }

    /// A measure of the work, about one for each byte of text. Never 0.
    #[inline(always)]
    pub(crate) fn weight(&self) -> usize {
        const PAIR: usize = 64;
        const TOKEN: usize = 4;
        let size = match self {
            Pair::Text(a, b) | Pair::Marked(a, b, _) => a.len().saturating_add(b.len()),
            Pair::Tokens(a, b) => (a.len() + b.len()).saturating_mul(TOKEN),
            Pair::Ids(a, b) => (a.len() + b.len()).saturating_mul(TOKEN),
        };
        PAIR + size.min(1 << 30)
    }
}

#[inline(always)]
pub(super) fn check_tokens(count: usize, side: Side) -> Result<()> {
    #[cold]
    fn too_many(side: Side) -> Error {
        let cause = format!("more tokens than the limit of {MAX_TOKENS} a side");
        Error::new(ErrorKind::LimitExceeded, cause).on(side)
    }
    if count > MAX_TOKENS {
        Err(too_many(side))
    } else {
        Ok(())
    }
}
