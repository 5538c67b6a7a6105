//! An alignment as analysis reads it: normalised tokens in scratch memory, with nothing copied.

use super::alignment::likeness;
use super::pair::check_tokens;
use super::scratch::Scratch;
use crate::align::{Errors, TieBreak, pairing};
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::with_simd;
use crate::text::{Cut, Line};
use crate::{Census, Context, Counts, Op, Pair, Result, Side, Span};

/// One side's tokens.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    /// UTF-8.
    text: &'a [u8],
    spans: &'a [Span],
}

impl<'a> Tokens<'a> {
    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> &'a [u8] {
        &self.text[self.spans[at].range()]
    }

    /// The text from token `first` to token `last`.
    pub(crate) fn stretch(&self, first: usize, last: usize) -> &'a [u8] {
        &self.text[self.spans[first].start as usize..self.spans[last].end as usize]
    }
}

pub(crate) struct Trace<'a> {
    pub counts: Counts,
    pub path: &'a [Op],
    pub reference: Tokens<'a>,
    pub hypothesis: Tokens<'a>,
    /// Where the reference's tokens are in the caller's text; empty unless the trace is whole.
    pub(super) reference_origins: &'a [Span],
}

impl Trace<'_> {
    /// Each step, with the index of the next token on each side.
    #[inline]
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Op, usize, usize)> {
        self.path.iter().scan((0, 0), |(i, j), &op| {
            let step = (op, *i, *j);
            *i += usize::from(op != Op::Insertion);
            *j += usize::from(op != Op::Deletion);
            Some(step)
        })
    }
}

impl Context {
    /// The path that [`Self::align`] gives. Unless `whole`, it may leave out hits at either end.
    pub(crate) fn trace<'a>(
        &self,
        texts: [&[u8]; 2],
        whole: bool,
        scratch: &'a mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Trace<'a>> {
        let pair = Pair::Text(texts[0], texts[1]);
        let length = if whole || !self.plots_middles() || self.general_for(pair).is_some() {
            self.plot(pair, scratch, census, watch)?;
            scratch.places[0].len()
        } else {
            self.plot_middles(texts, scratch, census, watch)?;
            scratch.lines[0].words()
        };
        let Scratch {
            lines,
            places,
            path,
            ..
        } = scratch;
        let [reference, hypothesis] = [0, 1].map(|side| Tokens {
            text: lines[side].bytes(),
            spans: &places[side].normalized[1..],
        });
        if self.pairs_by_likeness() {
            pairing::pair_similar(path, |i, j| likeness(reference.get(i), hypothesis.get(j)));
        }
        let errors = Errors::along(path);
        Ok(Trace {
            counts: Counts::of_pair(length, errors),
            path,
            reference,
            hypothesis,
            reference_origins: if whole { places[0].originals() } else { &[] },
        })
    }

    pub(super) fn pairs_by_likeness(&self) -> bool {
        self.tie == TieBreak::MostHits && self.aspect.is_none()
    }

    /// Whether the path between the equal words at either end is all that needs finding. sclite's
    /// gaps can move into an equal start.
    pub(super) fn plots_middles(&self) -> bool {
        self.cut == Cut::Words && self.aspect.is_none() && self.tie != TieBreak::Sclite
    }

    /// Finds the places of only the words between the equal ends, and the path through them.
    fn plot_middles(
        &self,
        texts: [&[u8]; 2],
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<()> {
        let Scratch {
            lines,
            stages,
            vocabulary,
            ids,
            places,
            path,
            aligner,
            ..
        } = scratch;
        with_simd!(self.level, simd => {
            for (side, &text) in texts.iter().enumerate() {
                let loaded = self.normalizer.load(simd, (text, false), &mut lines[side], stages, census);
                loaded.map_err(|error| error.on(Side::BOTH[side]))?;
                check_tokens(lines[side].words(), Side::BOTH[side])?;
                census.tokens += lines[side].words() as u64;
            }
            vocabulary.clear();
            for (side, middle) in Line::middles(simd, lines, self.tie.may_trim_suffix()).iter().enumerate() {
                let (ids, spans) = (&mut ids[side], &mut places[side].normalized);
                ids.clear();
                spans.clear();
                spans.push(Span::default());
                lines[side].each_word(simd, middle.clone(), #[inline(always)] |bytes, word| {
                    ids.try_push(vocabulary.id(bytes, word.len())?)?;
                    spans.try_push(Span::of(word))
                })?;
            }
            Ok::<(), crate::Error>(())
        })?;
        path.clear();
        aligner.path(self.level, self.tie, [&ids[0], &ids[1]], path, watch)
    }

    /// The tokens that are counted in `text`.
    pub(crate) fn tokens(&self, text: &str, scratch: &mut Scratch) -> Result<Vec<Vec<u8>>> {
        self.locate(
            text.as_bytes(),
            Side::Reference,
            scratch,
            &mut Census::default(),
        )?;
        let spans = &scratch.places[0].normalized[1..];
        Ok(spans
            .iter()
            .map(|span| scratch.lines[0].bytes()[span.range()].to_vec())
            .collect())
    }
}
