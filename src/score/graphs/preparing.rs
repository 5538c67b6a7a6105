//! Prepares a side as a graph: from text with markup or marks, from tokens, or from a plain line.

use std::ops::Range;

use super::builder::{Builder, Position};
use super::markup::{Part, Syntax, broken};
use crate::error::utf8;
use crate::memory::Grow;
use crate::score::detail::Detail;
use crate::score::pair::{Input, Mark};
use crate::score::places::Places;
use crate::score::prepared::{Located, Prepared};
use crate::score::scratch::Workspace;
use crate::simd::portable;
use crate::text::{Cut, Line, Vocabulary, byte_words, check_length, is_unspaced_token};
use crate::{Census, Context, Error, Result, Side, Span};

/// Where a token stands that is a part by itself.
const WHOLE_WORD: Position = Position {
    follows_markup: true,
    starts_word: true,
};

/// One side's graph while it is built, and the memory that each stretch of its text goes through.
pub(super) struct GraphDraft<'a> {
    pub builder: Builder<'a>,
    side: Side,
    detail: Detail,
    line: &'a mut Line,
    places: &'a mut Places,
    ids: &'a mut Vec<u32>,
}

impl Context {
    /// Starts the graph of `prepared`.
    pub(super) fn begin_graph<'a>(
        &self,
        side: Side,
        detail: Detail,
        prepared: &'a mut Prepared,
    ) -> Result<GraphDraft<'a>> {
        let Prepared {
            line,
            places,
            ids,
            graph,
            ..
        } = prepared;
        let counts_spaces = matches!(
            self.cut,
            Cut::Chars { spaces: true } | Cut::Graphemes { spaces: true }
        );
        let mut builder = Builder::new(graph, &self.choices, detail)?;
        if counts_spaces {
            builder.count_spaces();
        }
        Ok(GraphDraft {
            builder,
            side,
            detail,
            line,
            places,
            ids,
        })
    }

    /// Prepares `input` as a graph, whose tokens are numbered by the vocabulary.
    pub(super) fn prepare_graph(
        &self,
        input: Input,
        side: Side,
        detail: Detail,
        prepared: &mut Prepared,
        work: &mut Workspace,
        census: &mut Census,
    ) -> Result<()> {
        let built = match input {
            Input::Text(text, marks) if self.normalizer.takes_bytes() => {
                let builder = Builder::new(&mut prepared.graph, &self.choices, detail)?;
                let marks = marks.iter().filter(|mark| mark.side == side);
                add_byte_words(
                    &self.choices.syntax,
                    text,
                    marks,
                    builder,
                    &mut work.vocabulary,
                )
            }
            Input::Text(text, marks) => {
                let mut draft = self.begin_graph(side, detail, prepared)?;
                (self.add_text(text, marks, &mut draft, work, census))
                    .and_then(|()| draft.builder.finish())
            }
            Input::Tokens(tokens) => {
                let builder = Builder::new(&mut prepared.graph, &self.choices, detail)?;
                add_tokens(
                    &self.choices.syntax,
                    tokens,
                    side,
                    builder,
                    &mut work.vocabulary,
                )
            }
            Input::Ids(_) => unreachable!("ids have no choices"),
        };
        built.map_err(|error| error.on(side))
    }

    /// Makes a graph of a side's line, which is not normalised again.
    pub(super) fn chain_line(
        &self,
        side: Side,
        prepared: &mut Prepared,
        vocabulary: &mut Vocabulary,
    ) -> Result<()> {
        let mut draft = self.begin_graph(side, Detail::Counts, prepared)?;
        draft
            .add_words(vocabulary)
            .and_then(|()| draft.builder.finish())
            .map_err(|error| error.on(side))
    }

    /// Each stretch between markup is normalised by itself.
    pub(super) fn add_text(
        &self,
        text: &[u8],
        marks: &[Mark],
        draft: &mut GraphDraft,
        work: &mut Workspace,
        census: &mut Census,
    ) -> Result<()> {
        check_length(text)?;
        let side = draft.side;
        self.choices
            .syntax
            .read_marked(utf8(text)?, marks, side, &mut |part| {
                draft.builder.part(&part)?;
                let (stretch, hyphen) = match part {
                    Part::Words(words) => (words, None),
                    Part::Fragment(word) if text[word.start] == b'-' => {
                        (word.start + 1..word.end, Some(word.start))
                    }
                    Part::Fragment(word) => (word.start..word.end - 1, Some(word.end - 1)),
                    _ => return Ok(()),
                };
                let (words, detail) = (&text[stretch.clone()], draft.detail);
                if self.cut == Cut::Words && hyphen.is_none() && detail < Detail::Spans {
                    self.load(words, side, false, draft.line, &mut work.stages, census)?;
                    return draft.add_words(&mut work.vocabulary);
                }
                let GraphDraft {
                    builder,
                    line,
                    places,
                    ..
                } = &mut *draft;
                self.prepare_located(
                    words,
                    side,
                    detail,
                    Located { line, places },
                    &mut work.stages,
                    census,
                )?;
                let is_closed_up = |number| {
                    self.normalizer.closes_up()
                        && places.len() > 0
                        && is_unspaced_token(&line.bytes()[places.token(number)])
                };
                if is_closed_up(1) {
                    builder.omit_next_space()?;
                }
                add_stretch(builder, line, places, &mut work.vocabulary, stretch, hyphen)?;
                if is_closed_up(places.len()) {
                    builder.omit_next_space()?;
                }
                Ok(())
            })
    }
}

impl GraphDraft<'_> {
    /// Adds all the words of the line at once, with no places in the caller's text.
    #[inline]
    fn add_words(&mut self, vocabulary: &mut Vocabulary) -> Result<()> {
        let Self {
            builder, line, ids, ..
        } = self;
        ids.clear();
        ids.try_reserve(line.words())?;
        if line.words() == 0 {
            return Ok(());
        }
        let from = builder.source()?;
        line.each_word(
            portable(),
            line.all(),
            #[inline(always)]
            |bytes, word| {
                ids.push(vocabulary.id(bytes, word.len())?);
                builder.spell_word(bytes, word.len())
            },
        )?;
        builder.words(from, ids)
    }
}

/// Adds the located tokens of `stretch`. The one beside a fragment's `hyphen` gets that back.
fn add_stretch(
    builder: &mut Builder,
    line: &Line,
    places: &Places,
    vocabulary: &mut Vocabulary,
    stretch: Range<usize>,
    hyphen: Option<usize>,
) -> Result<()> {
    let (text, tokens) = (line.padded(), places.len());
    for number in 1..=tokens {
        let token = places.token(number);
        let inside = places
            .originals()
            .get(number - 1)
            .map_or(0..0, |span| span.range());
        let mut original = stretch.start + inside.start..stretch.start + inside.end;
        let position = Position {
            follows_markup: number == 1,
            starts_word: token.start == 0 || text[token.start - 1] == b' ',
        };
        let hyphen = hyphen.filter(|&at| number == if at < stretch.start { 1 } else { tokens });
        let Some(hyphen) = hyphen else {
            let bytes = &text[token.start..];
            builder.token(vocabulary, bytes, token.len(), Span::of(original), position)?;
            continue;
        };
        let mut word = Vec::new();
        word.try_extend(text[token].iter().copied().chain([b'-']))?;
        if hyphen < stretch.start {
            word.rotate_right(1);
        }
        original = original.start.min(hyphen)..original.end.max(hyphen + 1);
        builder.token(vocabulary, &word, word.len(), Span::of(original), position)?;
        builder.mark_fragment();
    }
    Ok(())
}

/// Builds one side from the caller's tokens.
fn add_tokens(
    syntax: &Syntax,
    tokens: &[&[u8]],
    side: Side,
    mut builder: Builder,
    vocabulary: &mut Vocabulary,
) -> Result<()> {
    let read = syntax.read_tokens(tokens, side, &mut |part| {
        let token = |at: usize| (tokens[at], Span::of(at..at + 1));
        add_part(syntax, &part, token, &mut builder, vocabulary)
    });
    read.and_then(|()| builder.finish())
        .map_err(|error| match error.offset() {
            Some(token) => Error::new(error.kind(), format!("token {token}: {}", error.cause())),
            None => error,
        })
}

/// Builds one side from words of any bytes, each of which is read as a caller's token is.
fn add_byte_words<'a>(
    syntax: &Syntax,
    text: &[u8],
    marks: impl Iterator<Item = &'a Mark>,
    mut builder: Builder,
    vocabulary: &mut Vocabulary,
) -> Result<()> {
    check_length(text)?;
    let mut start = 0;
    for mark in marks.map(Some).chain([None]) {
        let span = mark.map_or(text.len()..text.len(), |mark| mark.span.range());
        let stretch = text
            .get(start..span.start)
            .ok_or_else(|| broken("a mark is out of order", span.start))?;
        for word in byte_words(stretch) {
            let (at, word) = (start + word.start, &stretch[word]);
            let place = Span::of(at..at + word.len());
            // The bytes after a word let it be read as a whole vector.
            if !syntax.may_be_markup(word) {
                builder.part(&Part::Words(place.range()))?;
                builder.token(vocabulary, &text[at..], word.len(), place, WHOLE_WORD)?;
                continue;
            }
            // Read as a hypothesis, it is never taken for the separator of references.
            syntax.read_tokens(&[word], Side::Hypothesis, &mut |part| {
                add_part(syntax, &part, |_| (word, place), &mut builder, vocabulary)
            })?;
        }
        if let Some(mark) = mark {
            builder.part(&Part::of(mark))?;
        }
        start = span.end;
    }
    builder.finish()
}

/// Adds a `part` of a list of tokens. `token` gives the bytes and the place of one, by its index.
#[inline]
fn add_part<'a>(
    syntax: &Syntax,
    part: &Part,
    token: impl Fn(usize) -> (&'a [u8], Span),
    builder: &mut Builder,
    vocabulary: &mut Vocabulary,
) -> Result<()> {
    builder.part(part)?;
    if let Part::Words(at) | Part::Fragment(at) = part {
        let (token, place) = token(at.start);
        let word = syntax.optional_token(token).unwrap_or(token);
        builder.token(vocabulary, word, word.len(), place, WHOLE_WORD)?;
    }
    if let Part::Fragment(_) = part {
        builder.mark_fragment();
    }
    Ok(())
}
