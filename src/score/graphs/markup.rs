//! Finds the markup in a text or a list of tokens, before any normaliser sees it.

use std::ops::Range;

use crate::text::tag_at;
use crate::{Error, ErrorKind, Mark, MarkKind, Result, Side};

/// Which markup is read.
#[derive(Clone, Default)]
pub(crate) struct Syntax {
    pub alternatives: bool,
    pub optional_words: bool,
    pub fragments: bool,
    pub separator: Option<String>,
    /// As sclite reads it: `@` is no word anywhere, `-4` is a fragment and `(-ing)` is none.
    pub sclite: bool,
    /// The normaliser removes tags, so markup inside one is none.
    pub skips_tags: bool,
    /// It removes `[any text]`, as Whisper's does.
    pub skips_brackets: bool,
    /// The normaliser removes punctuation, so it may follow a fragment.
    pub skips_marks: bool,
}

/// A part of the input. Ranges and positions count bytes of text, or tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Words(Range<usize>),
    Fragment(Range<usize>),
    Open(usize),
    Or(usize),
    Close(usize),
    Null,
    BeginOptional,
    EndOptional,
    NextReference(usize),
}

impl Part {
    pub(super) fn of(mark: &Mark) -> Self {
        let at = mark.span.start as usize;
        match mark.kind {
            MarkKind::Open => Part::Open(at),
            MarkKind::Or => Part::Or(at),
            MarkKind::Close => Part::Close(at),
            MarkKind::Null => Part::Null,
            MarkKind::NextReference => Part::NextReference(at),
        }
    }
}

pub(super) fn broken(cause: &str, at: usize) -> Error {
    Error::new(ErrorKind::InvalidMarkup, cause).at_byte(at)
}

impl Syntax {
    /// Whether `text` has a byte that markup needs.
    pub(super) fn may_mark(&self, text: &[u8]) -> bool {
        let has = |mark: &String| memchr::memchr(mark.as_bytes()[0], text).is_some();
        self.may_have_choice(text) || self.separator.as_ref().is_some_and(has)
    }

    /// The same for all markup but the separator of references.
    pub(super) fn may_have_choice(&self, text: &[u8]) -> bool {
        let has = |[a, b, c]: [u8; 3]| memchr::memchr3(a, b, c, text).is_some();
        self.alternatives && has(*b"{}@")
            || self.optional_words && has(*b"())")
            || self.fragments && has(*b"---")
    }

    /// The same for one of the caller's tokens.
    #[inline]
    pub(super) fn may_be_markup(&self, token: &[u8]) -> bool {
        matches!(token, [b'{' | b'}' | b'@'] | [b'(' | b'-', ..] | [.., b'-'])
            || self
                .separator
                .as_ref()
                .is_some_and(|mark| mark.as_bytes() == token)
    }

    /// Gives `take` the parts of `text` in order: those of `marks` that are its `side`'s, and
    /// between them what the text itself has. Inside a marked choice, braces and slashes are text.
    pub(super) fn read_marked(
        &self,
        text: &str,
        marks: &[Mark],
        side: Side,
        take: &mut dyn FnMut(Part) -> Result<()>,
    ) -> Result<()> {
        let mut marks = marks.iter().filter(|mark| mark.side == side).peekable();

        if marks.peek().is_none() {
            return self.read_text(text, side, take);
        }
        let in_choice = Self {
            alternatives: false,
            separator: None,
            ..*self
        };
        let (mut start, mut depth) = (0, 0_usize);
        for mark in marks {
            let Range { start: at, end } = mark.span.range();
            if at < start || text.get(at..end).is_none() {
                return Err(broken(
                    "a mark is out of order, or not on characters of the text",
                    at,
                ));
            }
            if depth > 0 { &in_choice } else { self }.read_from(&text[..at], start, side, take)?;
            if mark.kind == MarkKind::Or && depth == 0 {
                return Err(broken("no choice is open", at));
            }
            take(Part::of(mark))?;
            depth += usize::from(mark.kind == MarkKind::Open);
            depth = depth.saturating_sub(usize::from(mark.kind == MarkKind::Close));
            start = end;
        }
        self.read_from(text, start, side, take)
    }

    /// The start of the first word from `at` on that markup may be in or beside. Most words have none.
    #[inline]
    fn skip_plain(&self, text: &str, at: usize) -> usize {
        let rest = &text.as_bytes()[at..];
        let may_be_markup = |&byte: &u8| match byte {
            b'{' | b'}' | b'/' | b'@' => self.alternatives,
            b'(' | b')' => self.optional_words,
            b'-' => self.fragments,
            _ => byte == b'[',
        };
        match rest.iter().position(may_be_markup) {
            Some(found) => {
                at + rest[..found]
                    .iter()
                    .rposition(|&byte| byte == b' ')
                    .map_or(0, |space| space + 1)
            }
            None => text.len(),
        }
    }

    /// Gives `take` the parts of `text` in order. Only a reference is cut at the separator.
    pub(super) fn read_text(
        &self,
        text: &str,
        side: Side,
        take: &mut dyn FnMut(Part) -> Result<()>,
    ) -> Result<()> {
        if !self.may_mark(text.as_bytes()) {
            return take(Part::Words(0..text.len()));
        }
        self.read_from(text, 0, side, take)
    }

    /// The same from byte `from` on.
    fn read_from(
        &self,
        text: &str,
        from: usize,
        side: Side,
        take: &mut dyn FnMut(Part) -> Result<()>,
    ) -> Result<()> {
        let separator = self.separator_of(side);
        let mut start = from;
        for (found, mark) in separator
            .into_iter()
            .flat_map(|mark| text[from..].match_indices(mark))
        {
            let end = from + found;
            self.read_one(&text[..end], start, take)?;
            take(Part::NextReference(end))?;
            start = end + mark.len();
        }
        self.read_one(text, start, take)
    }

    fn read_one(
        &self,
        text: &str,
        mut at: usize,
        take: &mut dyn FnMut(Part) -> Result<()>,
    ) -> Result<()> {
        let (mut pending, mut depth, mut optional) = (at, 0_usize, None);
        let last_bracket =
            memchr::memrchr(b']', &text.as_bytes()[at..]).map_or(0, |found| at + found);
        while let Some(first) = text[at..].chars().next() {
            let is_brace = |c| self.alternatives && (c == '{' || c == '}' || c == '/' && depth > 0);
            let ends_word =
                |c: char| c.is_whitespace() || is_brace(c) || c == ')' && optional.is_some();
            let mut end = at + first.len_utf8();
            let part = match first {
                '[' if self.skips_tags && tag_at(&text[at..]).is_some() => {
                    end += text[end..].find(']').unwrap_or(0);
                    None
                }
                '[' if self.skips_brackets && at < last_bracket => {
                    end += text[end..].find(']').unwrap_or(0);
                    None
                }
                _ if is_brace(first) && optional.is_some() => {
                    return Err(broken("optional words cannot hold alternatives", at));
                }
                _ if is_brace(first) && first == '{' => {
                    depth += 1;
                    Some(Part::Open(at))
                }
                _ if is_brace(first) && first == '}' => {
                    depth = depth.saturating_sub(1);
                    Some(Part::Close(at))
                }
                _ if is_brace(first) => Some(Part::Or(at)),
                '(' if self.optional_words => match optional.replace(at) {
                    Some(_) => return Err(broken("`(` inside optional words", at)),
                    None => Some(Part::BeginOptional),
                },
                ')' if optional.is_some() => {
                    optional = None;
                    Some(Part::EndOptional)
                }
                _ if first.is_whitespace() => None,
                _ => {
                    end = text[at..]
                        .find(ends_word)
                        .map_or(text.len(), |found| at + found);
                    match &text[at..end] {
                        "@" if self.reads_null(depth > 0) => Some(Part::Null),
                        word => self.word_part(word, at, optional.is_some())?,
                    }
                }
            };
            if let Some(part) = part {
                if !text[pending..at].trim_start().is_empty() {
                    take(Part::Words(pending..at))?;
                }
                pending = if let Part::Fragment(word) = &part {
                    word.end
                } else {
                    end
                };
                take(part)?;
            }
            at = end;
            // Searching only after a space keeps the time linear in text that has few.
            if first == ' ' {
                at = self.skip_plain(text, at);
            }
        }
        if let Some(open) = optional {
            return Err(broken("`(` is never closed", open));
        }
        if text[pending..].trim_start().is_empty() {
            return Ok(());
        }
        take(Part::Words(pending..text.len()))
    }

    /// What `word` is, if it is more than a word.
    fn word_part(&self, word: &str, at: usize, is_optional: bool) -> Result<Option<Part>> {
        // `401(k)` is a word like any other.
        if self.optional_words
            && let Some(close) = word.find(')').filter(|&close| !word[..close].contains('('))
        {
            return Err(broken("`)` closes nothing", at + close));
        }
        let word = word.trim_end_matches(|c| self.skips_marks && ",.?!;:…".contains(c));
        let is_fragment = self.is_fragment(word.as_bytes(), is_optional);
        Ok(is_fragment.then_some(Part::Fragment(at..at + word.len())))
    }

    /// Only a reference may be several, so in a hypothesis the separator is text.
    fn separator_of(&self, side: Side) -> Option<&str> {
        self.separator
            .as_deref()
            .filter(|_| side == Side::Reference)
    }

    fn reads_null(&self, in_braces: bool) -> bool {
        self.alternatives && (in_braces || self.sclite)
    }

    fn is_fragment(&self, word: &[u8], is_optional: bool) -> bool {
        let is_stem =
            |next: &u8| self.sclite || !next.is_ascii_digit() && !next.is_ascii_punctuation();
        self.fragments
            && (matches!(word, [.., next, b'-'] if is_stem(next))
                || matches!(word, [b'-', next, ..] if is_stem(next) && !(self.sclite && is_optional)))
    }

    /// Gives `take` the parts of `tokens` in order. Only whole tokens are markup.
    pub(super) fn read_tokens(
        &self,
        tokens: &[&[u8]],
        side: Side,
        take: &mut dyn FnMut(Part) -> Result<()>,
    ) -> Result<()> {
        let separator = self.separator_of(side);
        let mut depth = 0_usize;
        for (at, &token) in tokens.iter().enumerate() {
            let inner = self.optional_token(token);
            let part = match token {
                _ if separator.is_some_and(|mark| mark.as_bytes() == token) => {
                    Part::NextReference(at)
                }
                b"{" if self.alternatives => {
                    depth += 1;
                    Part::Open(at)
                }
                b"}" if self.alternatives => {
                    depth = depth.saturating_sub(1);
                    Part::Close(at)
                }
                b"/" if depth > 0 => Part::Or(at),
                b"@" if self.reads_null(depth > 0) => Part::Null,
                _ if self.is_fragment(inner.unwrap_or(token), inner.is_some()) => {
                    Part::Fragment(at..at + 1)
                }
                _ => Part::Words(at..at + 1),
            };
            if inner.is_some() {
                [Part::BeginOptional, part, Part::EndOptional]
                    .into_iter()
                    .try_for_each(&mut *take)?;
            } else {
                take(part)?;
            }
        }
        Ok(())
    }

    /// The word inside `token`, if that is optional.
    pub(super) fn optional_token<'a>(&self, token: &'a [u8]) -> Option<&'a [u8]> {
        match token {
            [b'(', inner @ .., b')'] if self.optional_words => Some(inner),
            _ => None,
        }
    }
}

/// Whether two words match, when either is a fragment. The reference's hyphen decides first.
pub(super) fn fragment_matches(reference: &[u8], hypothesis: &[u8]) -> bool {
    let fits = |fragment: &[u8], word: &[u8]| match fragment {
        [b'-', end @ ..] if !end.is_empty() => Some(word.ends_with(end)),
        [start @ .., b'-'] if !start.is_empty() => Some(word.starts_with(start)),
        _ => None,
    };
    fits(reference, hypothesis)
        .or_else(|| fits(hypothesis, reference))
        .unwrap_or(reference == hypothesis)
}
