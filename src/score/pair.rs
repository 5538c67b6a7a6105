//! The counts of one pair.

use std::ops::Range;

use fearless_simd::Simd;

use super::scratch::Scratch;
use crate::align::{Aligner, Errors, TieBreak, short};
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::{common_prefix, common_suffix, portable, with_simd};
use crate::text::{Cut, Line, MAX_TOKENS};
use crate::{Census, Context, Counts, Error, ErrorKind, Result, Side};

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
}

impl Pair<'_> {
    /// A measure of the work, about one for each byte of text. Never 0.
    #[inline(always)]
    pub(super) fn weight(&self) -> usize {
        const PAIR: usize = 64;
        const TOKEN: usize = 4;
        let size = match self {
            Pair::Text(a, b) => a.len().saturating_add(b.len()),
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

impl Context {
    #[inline(always)]
    pub(crate) fn count(
        &self,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Counts> {
        if let Some(general) = self.general_for(pair) {
            return self.count_general(general, pair, scratch, census, watch);
        }
        let (length, errors) = match pair {
            Pair::Text(..) if self.aspect.is_some() => {
                return self.count_aspect(pair, scratch, census, watch);
            }
            Pair::Text(a, b) => self.count_text(&[a, b], scratch, census, watch)?,
            Pair::Tokens(a, b) => {
                scratch.number_tokens([a, b])?;
                (a.len(), self.count_numbered(scratch, watch)?)
            }
            Pair::Ids(a, b) if self.config.ignore_ids.is_empty() => {
                check_tokens(a.len(), Side::Reference)?;
                check_tokens(b.len(), Side::Hypothesis)?;
                let ids = [a, b].map(bytemuck::cast_slice);
                (a.len(), self.count_ids(ids, &mut scratch.aligner, watch)?)
            }
            Pair::Ids(a, b) => {
                self.keep_ids([a, b], &mut scratch.ids)?;
                (scratch.ids[0].len(), self.count_numbered(scratch, watch)?)
            }
        };
        Ok(Counts::of_pair(length, errors))
    }

    pub(super) fn ignores(&self, id: i32) -> bool {
        self.config.ignore_ids.binary_search(&id).is_ok()
    }

    /// Copies the ids that are not ignored.
    pub(super) fn keep_ids(&self, sides: [&[i32]; 2], kept: &mut [Vec<u32>; 2]) -> Result<()> {
        for ((ids, kept), side) in sides.into_iter().zip(kept).zip(Side::BOTH) {
            kept.clear();
            let ids = ids
                .iter()
                .filter(|&&id| !self.ignores(id))
                .take(MAX_TOKENS + 1);
            kept.try_extend(ids.map(|id| id.cast_unsigned()))?;
            check_tokens(kept.len(), side)?;
        }
        Ok(())
    }

    pub(crate) fn count_ids(
        &self,
        ids: [&[u32]; 2],
        aligner: &mut Aligner,
        watch: &mut Watch,
    ) -> Result<Errors> {
        aligner.count_ids(self.level, self.tie, ids, watch)
    }

    /// The counts when only ids whose `times` overlap may be a hit or a substitution.
    pub(crate) fn count_timed(
        &self,
        ids: [&[u32]; 2],
        times: [&[[f64; 2]]; 2],
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Counts> {
        scratch.aligner.count_timed(self.tie, ids, times, watch)
    }

    /// The errors between the ids in `scratch`.
    fn count_numbered(&self, scratch: &mut Scratch, watch: &mut Watch) -> Result<Errors> {
        let [a, b] = &scratch.ids;
        self.count_ids([a, b], &mut scratch.aligner, watch)
    }

    /// The reference's length, and the errors.
    pub(super) fn count_text(
        &self,
        texts: &[&[u8]; 2],
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<(usize, Errors)> {
        with_simd!(self.level, simd => {
            let is_copy = texts[0] == texts[1] && !matches!(self.cut, Cut::Graphemes { .. });
            for (side, &text) in texts.iter().enumerate() {
                let (line, mut met) = (&mut scratch.lines[side], Census::default());
                let loaded = self.normalizer.load(simd, (text, false), line, &mut scratch.stages, &mut met);
                loaded.map_err(|error| error.on(Side::BOTH[side]))?;
                if self.cut == Cut::Words {
                    met.tokens += line.words() as u64;
                }
                *census += met;
                if is_copy {
                    *census += met;
                    let length = match self.cut {
                        Cut::Chars { spaces } => line.chars(simd, spaces),
                        _ => line.words(),
                    };
                    check_tokens(length, Side::Reference)?;
                    return Ok((length, Errors::default()));
                }
            }
            let [a, b] = &scratch.lines;
            match self.cut {
                Cut::Words => self.count_words(simd, scratch, watch),
                Cut::Chars { spaces: true } | Cut::Graphemes { spaces: true } if a.is_ascii() && b.is_ascii() => {
                    let (a, b) = (a.bytes(), b.bytes());
                    check_tokens(a.len(), Side::Reference)?;
                    check_tokens(b.len(), Side::Hypothesis)?;
                    Ok((a.len(), scratch.aligner.count((self.level, simd), self.tie, [a, b], watch)?))
                }
                Cut::Chars { spaces } => {
                    let length = self.decode_middles(simd, spaces, scratch)?;
                    Ok((length, self.count_numbered(scratch, watch)?))
                }
                Cut::Graphemes { .. } => {
                    self.number_all(scratch)?;
                    Ok((scratch.ids[0].len(), self.count_numbered(scratch, watch)?))
                }
            }
        })
    }

    /// Most words are equal on both sides, so bytes are compared first and only the rest is cut.
    #[inline(always)]
    fn count_words<S: Simd>(
        &self,
        simd: S,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<(usize, Errors)> {
        /// Past this many bytes, the errors seldom fit the band in which keys are compared.
        const KEYED_BYTES: usize = 256;
        let Scratch {
            lines,
            vocabulary,
            keys,
            ..
        } = scratch;
        let length = lines[0].words();
        let mut middles = Line::middles(simd, lines, true);
        vocabulary.clear();
        check_tokens(length, Side::Reference)?;
        check_tokens(lines[1].words(), Side::Hypothesis)?;
        if middles[0].len().max(middles[1].len()) <= KEYED_BYTES {
            let mut lengths = [0; 2];
            for side in 0..2 {
                keys[side].grow_to(KEYED_BYTES / 2, [0; 4])?;
                let (keys, mut length) = (&mut keys[side][..KEYED_BYTES / 2], 0);
                lines[side].each_word(
                    simd,
                    middles[side].clone(),
                    #[inline(always)]
                    |bytes, word| {
                        vocabulary.key(simd, bytes, word.len(), &mut keys[length])?;
                        length += 1;
                        Ok(())
                    },
                )?;
                lengths[side] = length;
            }
            // The commonest case needs no table: the two words differ, or they would have been cut.
            if lengths == [1, 1] {
                return Ok((
                    length,
                    Errors {
                        substitutions: 1,
                        ..Errors::default()
                    },
                ));
            }
            let keys = [0, 1].map(|side| &keys[side][..lengths[side]]);
            if let Some(errors) = short::count(simd, TieBreak::MostHits, keys[0], keys[1])
                && self.tie.agrees_with_most_hits(errors)
            {
                return Ok((length, errors));
            }
        }
        if !self.tie.may_trim_suffix() {
            for (middle, line) in middles.iter_mut().zip(&*lines) {
                middle.end = line.all().end;
            }
        }
        self.number_words(middles, scratch)?;
        Ok((length, self.count_numbered(scratch, watch)?))
    }

    /// Numbers the words in a range of each line. Words of the hypothesis alone may share a number.
    #[inline(never)]
    pub(super) fn number_words(
        &self,
        ranges: [Range<usize>; 2],
        scratch: &mut Scratch,
    ) -> Result<()> {
        let Scratch {
            lines,
            vocabulary,
            ids,
            ..
        } = scratch;
        let ([left, right], [reference, hypothesis]) = (ranges, ids);
        for (line, ids) in lines.iter().zip([&mut *reference, &mut *hypothesis]) {
            ids.clear();
            ids.try_reserve(line.words())?;
        }
        lines[0].each_word(
            portable(),
            left,
            #[inline(always)]
            |bytes, word| {
                vocabulary
                    .id(bytes, word.len())
                    .map(|id| reference.push(id))
            },
        )?;
        lines[1].each_word(
            portable(),
            right,
            #[inline(always)]
            |bytes, word| {
                vocabulary
                    .known_id(bytes, word.len())
                    .map(|id| hypothesis.push(id))
            },
        )
    }

    /// Decodes only what lies between the lines' equal first and last bytes. Returns the reference's length.
    #[inline(always)]
    fn decode_middles<S: Simd>(
        &self,
        simd: S,
        spaces: bool,
        scratch: &mut Scratch,
    ) -> Result<usize> {
        let [a, b] = [scratch.lines[0].bytes(), scratch.lines[1].bytes()];
        let mut prefix = common_prefix(simd, a, b);
        while a.get(prefix).is_some_and(|byte| byte & 0xc0 == 0x80) {
            prefix -= 1;
        }
        // A character that starts before the equal ending is decoded whole.
        let mut suffix = 0;
        if self.tie.may_trim_suffix() {
            suffix = common_suffix(simd, &a[prefix..], &b[prefix..]);
        }
        let mut lengths = [0; 2];
        for (at, side) in Side::BOTH.into_iter().enumerate() {
            let line = &scratch.lines[at];
            lengths[at] = line.chars(simd, spaces);
            check_tokens(lengths[at], side)?;
            let middle = prefix..line.bytes().len() - suffix;
            let most = lengths[at].min(middle.len());
            line.decode(simd, (middle, most), spaces, &mut scratch.ids[at])?;
        }
        Ok(lengths[0])
    }

    /// Numbers every token of both lines.
    pub(super) fn number_all(&self, scratch: &mut Scratch) -> Result<()> {
        if let Cut::Chars { spaces } = self.cut {
            for ((line, ids), side) in scratch.lines.iter().zip(&mut scratch.ids).zip(Side::BOTH) {
                let length = line.chars(portable(), spaces);
                check_tokens(length, side)?;
                line.decode(portable(), (0..line.bytes().len(), length), spaces, ids)?;
            }
            return Ok(());
        }
        scratch.vocabulary.clear();
        for ((line, ids), side) in scratch.lines.iter().zip(&mut scratch.ids).zip(Side::BOTH) {
            let text = line.text()?;
            ids.clear();
            for token in self.cut.tokens(text) {
                let bytes = &line.bytes()[token.start..];
                ids.try_push(match bytes[0] {
                    byte if byte.is_ascii() && token.len() == 1 => u32::from(byte),
                    _ => 128 + scratch.vocabulary.id(bytes, token.len())?,
                })?;
                check_tokens(ids.len(), side)?;
            }
        }
        Ok(())
    }
}

impl Scratch {
    /// Numbers the caller's own tokens.
    pub(super) fn number_tokens(&mut self, sides: [&[&[u8]]; 2]) -> Result<()> {
        self.vocabulary.clear();
        for ((tokens, ids), side) in sides.into_iter().zip(&mut self.ids).zip(Side::BOTH) {
            check_tokens(tokens.len(), side)?;
            ids.clear();
            for token in tokens {
                ids.try_push(self.vocabulary.id(token, token.len())?)?;
            }
        }
        Ok(())
    }
}
