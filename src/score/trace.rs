//! The path through one pair, in scratch memory, with nothing copied. Alignments and all analysis
//! are made from it.

use std::io::Write;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::detail::Detail;
use super::pair::Input;
use super::places::Places;
use super::prepared::{Prepared, middles, number_words};
use super::readings::Extent;
use super::scratch::{Scratch, Workspace};
use crate::align::{EqualEnds, Errors, TieBreak, pairing};
use crate::job::Watch;
use crate::memory::{Grow, copy, map};
use crate::simd::{low_bits, portable};
use crate::text::Cut;
use crate::{Census, Context, Counts, Op, Pair, Result, Side, Span};

/// One side's tokens.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    /// The normalised text, in UTF-8; empty for the caller's tokens or ids, unless they are spelled.
    pub(super) text: &'a [u8],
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

    /// The text from the first of these `tokens` to the last.
    #[inline]
    pub(crate) fn stretch(&self, tokens: Range<usize>) -> &'a [u8] {
        match &self.spans[tokens] {
            [] => &[],
            [first, .., last] | [first @ last] => {
                &self.text[first.start as usize..last.end as usize]
            }
        }
    }
}

/// A path through two prepared sides. One through graphs has only the tokens that it chose.
pub(crate) struct Trace<'a> {
    pub counts: Counts,
    pub path: &'a [Op],
    pub reference: Tokens<'a>,
    pub hypothesis: Tokens<'a>,
    /// The hits before `path`, which only [`Detail::Errors`] leaves out.
    pub leading_hits: usize,
    /// Where the tokens of the reference and of the hypothesis are.
    pub(super) places: [&'a Places; 2],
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
    /// The path through `pair`, which is the same at every level of `detail`.
    pub(crate) fn trace<'a>(
        &self,
        pair: Pair,
        detail: Detail,
        scratch: &'a mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Trace<'a>> {
        let trimmed = self.find_path(pair, detail, scratch, census, watch)?;
        Ok(scratch.as_trace(trimmed, pair.texts().is_some()))
    }

    /// The same, but the caller's tokens or ids have a text too: their bytes, or their decimal digits.
    pub(crate) fn trace_spelled<'a>(
        &self,
        pair: Pair,
        detail: Detail,
        scratch: &'a mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Trace<'a>> {
        let trimmed = self.find_path(pair, detail, scratch, census, watch)?;
        for (input, side) in pair.inputs().into_iter().zip(&mut scratch.sides) {
            spell(input, side, &mut scratch.work.text)?;
        }
        Ok(scratch.as_trace(trimmed, true))
    }

    /// Prepares both sides, and leaves the path through them in the workspace.
    fn find_path(
        &self,
        pair: Pair,
        detail: Detail,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<EqualEnds> {
        let trimmed =
            self.with_readings(pair, Extent::Whole, scratch, watch, |scratch, watch| {
                if self.may_have_choices(pair) {
                    self.find_chosen_path(pair, detail, scratch, census, watch)?;
                    return Ok(EqualEnds::default());
                }
                self.find_plain_path(pair, detail, scratch, census, watch)
            })?;
        if self.tie == TieBreak::MostHits && self.aspect.is_none() {
            pair_similar(pair, scratch);
        }
        Ok(trimmed)
    }

    pub(super) fn find_plain_path(
        &self,
        pair: Pair,
        detail: Detail,
        Scratch { sides, work }: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<EqualEnds> {
        let texts = pair.texts();
        if let Some(aspect) = self.aspect.filter(|_| texts.is_some()) {
            self.prepare_pair(pair, Detail::Spans, sides, work, census)?;
            self.aspect_path(aspect, sides, work, watch)?;
            return Ok(EqualEnds::default());
        }
        let trims = self.cut == Cut::Words;
        let is_whole = detail > Detail::Errors || !trims;
        match texts.filter(|_| !is_whole) {
            Some(texts) => {
                self.prepare_lines(&texts, Side::Reference, sides, &mut work.stages, census)?
            }
            None => self.prepare_pair(pair, detail.max(Detail::Errors), sides, work, census)?,
        }
        let mut trimmed = EqualEnds::default();
        match texts {
            Some(_) if trims => trimmed = self.number_middles(is_whole, sides, work)?,
            Some(_) => self.number_all(sides, &mut work.vocabulary)?,
            None => {}
        }
        let Workspace { aligner, path, .. } = work;
        let ends = if is_whole {
            std::mem::take(&mut trimmed)
        } else {
            EqualEnds::default()
        };
        path.clear();
        path.grow_to(ends.leading, Op::Hit)?;
        aligner.path(
            self.level,
            self.tie,
            [&sides[0].ids, &sides[1].ids],
            path,
            watch,
        )?;
        path.grow_to(path.len() + ends.trailing, Op::Hit)?;
        Ok(trimmed)
    }

    /// Numbers only the words between the equal ends, and finds their places if none `are_located`.
    fn number_middles(
        &self,
        are_located: bool,
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
    ) -> Result<EqualEnds> {
        let mut middles = middles(portable(), sides, self.tie.may_trim_suffix());
        // sclite walks back from the end and prefers a hit, so it may pair that word later.
        if cfg!(feature = "lattices")
            && self.tie == TieBreak::Sclite
            && repeats_word_before(sides, &middles)
        {
            middles = middles.map(|middle| 0..middle.end);
        }
        for (Prepared { line, places, .. }, middle) in
            sides.iter_mut().zip(&middles).filter(|_| !are_located)
        {
            places.clear();
            line.each_word(portable(), middle.clone(), |_, word| {
                places.normalized.try_push(Span::of(word))
            })?;
        }
        let before = &sides[0].line.padded()[..middles[0].start];
        let leading = before.iter().filter(|&&byte| byte == b' ').count();
        work.vocabulary.clear();
        number_words(sides, middles, &mut work.vocabulary)?;
        let trailing = sides[0].line.words() - leading - sides[0].ids.len();
        Ok(EqualEnds { leading, trailing })
    }

    /// The tokens that are counted in `text`.
    pub(crate) fn tokens(&self, text: &str, scratch: &mut Scratch) -> Result<Vec<Vec<u8>>> {
        let Scratch {
            sides: [side, _],
            work,
        } = scratch;
        let (input, census) = (Input::Text(text.as_bytes(), &[]), &mut Census::default());
        self.prepare(input, Side::Reference, Detail::Tokens, side, work, census)?;
        let tokens = side.tokens(true);
        map(0..tokens.len(), |at| copy(tokens.get(at)))
    }
}

impl Prepared {
    fn tokens(&self, has_text: bool) -> Tokens<'_> {
        Tokens {
            text: if has_text { self.line.bytes() } else { &[] },
            spans: &self.places.normalized[1..],
        }
    }
}

impl Scratch {
    fn as_trace(&self, trimmed: EqualEnds, has_text: bool) -> Trace<'_> {
        let ([reference, hypothesis], path) = (&self.sides, &self.work.path);
        let errors = Errors::along(path);
        let length = trimmed.leading + path.len() - errors.insertions + trimmed.trailing;
        Trace {
            counts: Counts::of_pair(length, errors),
            path,
            reference: reference.tokens(has_text),
            hypothesis: hypothesis.tokens(has_text),
            leading_hits: trimmed.leading,
            places: [&reference.places, &hypothesis.places],
        }
    }
}

/// Whether the last word of the lines' equal start is in either of their `middles` too.
fn repeats_word_before(sides: &[Prepared; 2], middles: &[Range<usize>; 2]) -> bool {
    let is_space = |&byte: &u8| byte == b' ';
    let last = sides[0].line.padded()[..middles[0].start]
        .rsplit(is_space)
        .nth(1);
    last.is_some_and(|last| {
        (sides.iter().zip(middles)).any(|(side, middle)| {
            side.line.padded()[middle.clone()]
                .split(is_space)
                .any(|word| word == last)
        })
    })
}

/// Gives a side of the caller's tokens or ids a line, with a space after each.
fn spell(
    input: Input,
    Prepared { line, places, .. }: &mut Prepared,
    text: &mut Vec<u8>,
) -> Result<()> {
    /// The longest id in decimal, and a space.
    const ID_BYTES: usize = 12;
    if let Input::Text(..) = input {
        return Ok(());
    }
    text.clear();
    for (original, normalized) in places.original.iter().zip(&mut places.normalized).skip(1) {
        let start = text.len();
        for at in original.range() {
            match input {
                Input::Tokens(tokens) => {
                    text.try_extend(String::from_utf8_lossy(tokens[at]).bytes())?
                }
                Input::Ids(ids) => {
                    text.try_reserve(ID_BYTES)?;
                    // There is room, and writing to a `Vec` cannot fail otherwise.
                    let _ = write!(text, "{}", ids[at]);
                }
                Input::Text(..) => {}
            }
        }
        *normalized = Span::of(start..text.len());
        text.try_push(b' ')?;
    }
    line.load::<_, false>(portable(), text).map(drop)
}

/// Where a run of errors could pair its tokens in several ways, makes the similar ones its substitutions.
fn pair_similar(pair: Pair, Scratch { sides, work }: &mut Scratch) {
    let [left, right] = &*sides;
    match pair {
        Pair::Tokens(a, b) => pairing::pair_similar(&mut work.path, &|i, j| {
            let index = |side: &Prepared, at: usize| side.places.original(at + 1).start as usize;
            likeness(a[index(left, i)], b[index(right, j)])
        }),
        Pair::Ids(..) => {}
        Pair::Text(..) | Pair::Marked(..) => {
            let (left, right) = (left.tokens(true), right.tokens(true));
            pairing::pair_similar(&mut work.path, &|i, j| likeness(left.get(i), right.get(j)));
        }
    }
}

/// The share of two tokens' first 32 bytes that is common to both, in order, in thousandths.
pub(super) fn likeness(a: &[u8], b: &[u8]) -> u32 {
    let mut head = [0; 32];
    let (a, b) = (&a[..a.len().min(head.len())], &b[..b.len().min(head.len())]);
    head[..a.len()].copy_from_slice(a);
    let head = u8x32::simd_from(portable(), head);
    // Bit-parallel longest common subsequence: each zero bit is one common byte.
    let unmatched = b.iter().fold(u64::MAX, |row, &byte| {
        let equal = head.simd_eq(byte).to_bitmask() & low_bits(a.len());
        row.wrapping_add(row & equal) | (row & !equal)
    });
    2000 * unmatched.count_zeros() / (a.len() + b.len()).max(1) as u32
}
