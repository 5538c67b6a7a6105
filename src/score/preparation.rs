//! Makes a side [ready](super::prepared): normalises its text, and finds and numbers its tokens.

use super::detail::Detail;
use super::pair::{Input, check_tokens};
use super::places::Places;
use super::prepared::{Located, Prepared};
use super::scratch::Workspace;
use crate::memory::Grow;
use crate::simd::{portable, with_simd};
use crate::text::{Cut, Line, MAX_TOKENS, Origin, Stages, Vocabulary, byte_words};
use crate::{Census, Context, Result, Side, Span};

impl Context {
    /// Normalises each of `texts` into the line of one of `sides`. The first is of the side `first`.
    ///
    /// Both sides of a pair go through one call, since choosing the SIMD level shows in short pairs.
    #[inline(never)]
    pub(crate) fn prepare_lines(
        &self,
        texts: &[&[u8]],
        first: Side,
        sides: &mut [Prepared],
        stages: &mut Stages,
        census: &mut Census,
    ) -> Result<()> {
        with_simd!(self.level, simd => {
            for ((&text, Prepared { line, .. }), side) in texts.iter().zip(sides).zip([first, Side::Hypothesis]) {
                stages.side = Some(side);
                let loaded = self.normalizer.load(simd, text, false, line, stages, census);
                loaded.map_err(|error| error.on(side))?;
                check_tokens(line.words(), side)?;
                if self.cut == Cut::Words {
                    census.tokens += line.words() as u64;
                }
            }
            Ok(())
        })
    }

    /// Normalises `text` into a `line`, and finds the `places` of its tokens.
    pub(super) fn prepare_located(
        &self,
        text: &[u8],
        side: Side,
        detail: Detail,
        Located { line, places }: Located,
        stages: &mut Stages,
        census: &mut Census,
    ) -> Result<()> {
        let tracking = detail == Detail::Spans;
        let origin = self.load(text, side, tracking, line, stages, census);
        let origin = origin.map_err(|error| error.on(side))?;
        self.locate(line, side, places)?;
        if tracking && self.normalizer.takes_bytes() && matches!(origin, Origin::ByteWords) {
            places.original.try_extend(byte_words(text).map(Span::of))?;
        } else if tracking {
            let tokens = places.normalized[1..].iter().copied();
            places.original.try_extend(tokens)?;
            stages.trace_back(origin, &mut places.original[1..]);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn load(
        &self,
        text: &[u8],
        side: Side,
        tracking: bool,
        line: &mut Line,
        stages: &mut Stages,
        census: &mut Census,
    ) -> Result<Origin> {
        stages.side = Some(side);
        let origin = with_simd!(self.level, simd => self.normalizer.load(simd, text, tracking, line, stages, census))?;
        if self.cut == Cut::Words {
            census.tokens += line.words() as u64;
        }
        Ok(origin)
    }

    /// Finds where the tokens of `line` are in it.
    pub(super) fn locate(&self, line: &Line, side: Side, places: &mut Places) -> Result<()> {
        check_tokens(line.words(), side)?;
        places.clear();
        let spans = &mut places.normalized;
        match self.cut {
            Cut::Words => {
                spans.try_reserve(line.words())?;
                line.each_word(portable(), line.all(), |_, word| {
                    spans.try_push(Span::of(word))
                })?;
            }
            Cut::Chars { spaces } => {
                let (length, bytes) = (line.chars(portable(), spaces), line.bytes().len());
                check_tokens(length, side)?;
                spans.try_reserve(length)?;
                if length == bytes {
                    spans.extend((0..length).map(|at| Span::of(at..at + 1)));
                } else {
                    line.each_char(portable(), 0..bytes, spaces, |[lead, ..], at| {
                        spans.push(Span::of(at..at + lead.leading_ones().max(1) as usize));
                    });
                }
            }
            Cut::Graphemes { .. } => {
                for token in self.cut.tokens(line.text()?) {
                    check_tokens(spans.len(), side)?;
                    spans.try_push(Span::of(token))?;
                }
            }
        }
        Ok(())
    }

    /// Prepares one side that has no choices. The caller's tokens are numbered by the vocabulary.
    pub(super) fn prepare(
        &self,
        input: Input,
        side: Side,
        detail: Detail,
        prepared: &mut Prepared,
        work: &mut Workspace,
        census: &mut Census,
    ) -> Result<()> {
        let Prepared {
            line, ids, places, ..
        } = prepared;
        ids.clear();
        let has_places = detail > Detail::Counts;
        match input {
            Input::Text(text, _) => self.prepare_located(
                text,
                side,
                detail,
                Located { line, places },
                &mut work.stages,
                census,
            ),
            Input::Tokens(tokens) => {
                check_tokens(tokens.len(), side)?;
                for token in tokens {
                    ids.try_push(work.vocabulary.id(token, token.len())?)?;
                }
                places.set_indices((0..tokens.len()).take_while(|_| has_places))
            }
            Input::Ids(own) => {
                let kept = own.iter().filter(|&&id| !self.ignores(id));
                ids.try_extend(kept.take(MAX_TOKENS + 1).map(|id| id.cast_unsigned()))?;
                check_tokens(ids.len(), side)?;
                let indices = (0..own.len()).take_while(|_| has_places);
                places.set_indices(indices.filter(|&at| !self.ignores(own[at])))
            }
        }
    }

    pub(super) fn ignores(&self, id: i32) -> bool {
        self.config.ignore_ids.binary_search(&id).is_ok()
    }

    /// Numbers every token of both lines.
    pub(super) fn number_all(
        &self,
        sides: &mut [Prepared; 2],
        vocabulary: &mut Vocabulary,
    ) -> Result<()> {
        vocabulary.clear();
        for (Prepared { line, ids, .. }, side) in sides.iter_mut().zip(Side::BOTH) {
            if let Cut::Chars { spaces } = self.cut {
                let length = line.chars(portable(), spaces);
                check_tokens(length, side)?;
                line.decode(portable(), 0..line.bytes().len(), length, spaces, ids)?;
                continue;
            }
            ids.clear();
            for token in self.cut.tokens(line.text()?) {
                let bytes = &line.bytes()[token.start..];
                ids.try_push(match bytes[0] {
                    byte if byte.is_ascii() && token.len() == 1 => u32::from(byte),
                    _ => 128 + vocabulary.id(bytes, token.len())?,
                })?;
                check_tokens(ids.len(), side)?;
            }
        }
        Ok(())
    }
}
