//! The counts of one pair.

use fearless_simd::Simd;

use super::detail::Detail;
use super::pair::check_tokens;
use super::prepared::{Prepared, middles, number_words};
use super::readings::Extent;
use super::scratch::{Scratch, Workspace};
use crate::align::{Aligner, Errors, TieBreak, short};
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::{are_equal, common_prefix, common_suffix, portable, with_simd};
use crate::text::{Cut, Line};
use crate::{Census, Context, Counts, Pair, Result, Side};

impl Context {
    #[inline(always)]
    pub(crate) fn count(
        &self,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Counts> {
        self.with_readings(
            pair,
            Extent::Whole,
            scratch,
            watch,
            #[inline(always)]
            |scratch, watch| self.count_as_read(pair, scratch, census, watch),
        )
    }

    #[inline(always)]
    fn count_as_read(
        &self,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Counts> {
        if self.may_have_choices(pair) {
            return self.count_choices(pair, scratch, census, watch);
        }
        match pair {
            Pair::Text(a, b) | Pair::Marked(a, b, _) if self.aspect.is_none() => {
                let Scratch { sides, work } = scratch;
                if are_equal(a, b) && !matches!(self.cut, Cut::Graphemes { .. }) {
                    return self.count_copy(a, sides, work, census);
                }
                self.prepare_lines(&[a, b], Side::Reference, sides, &mut work.stages, census)?;
                self.count_lines(sides, work, watch)
            }
            Pair::Ids(a, b) if self.config.ignore_ids.is_empty() => {
                check_tokens(a.len(), Side::Reference)?;
                check_tokens(b.len(), Side::Hypothesis)?;
                let ids = [a, b].map(bytemuck::cast_slice);
                let errors = self.count_ids(ids, &mut scratch.work.aligner, watch)?;
                Ok(Counts::of_pair(a.len(), errors))
            }
            _ => self.count_otherwise(pair, scratch, census, watch),
        }
    }

    /// Whether `pair` has no markup or other choice, so that a text matches its copy.
    #[inline]
    pub(crate) fn is_plain(&self, pair: Pair) -> bool {
        !self.may_have_choices(pair)
    }

    /// Out of line, to spare the commonest pairs.
    #[inline(never)]
    fn count_otherwise(
        &self,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Counts> {
        // Punctuation and case are counted along a path.
        if pair.texts().is_some() {
            return Ok(self
                .trace(pair, Detail::Tokens, scratch, census, watch)?
                .counts);
        }
        let Scratch { sides, work } = scratch;
        self.prepare_pair(pair, Detail::Counts, sides, work, census)?;
        Ok(Counts::of_pair(
            sides[0].ids.len(),
            self.count_numbered(sides, work, watch)?,
        ))
    }

    /// Prepares both sides of a pair that has no choices.
    pub(super) fn prepare_pair(
        &self,
        pair: Pair,
        detail: Detail,
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
        census: &mut Census,
    ) -> Result<()> {
        work.vocabulary.clear();
        for ((input, side), prepared) in pair.inputs().into_iter().zip(Side::BOTH).zip(sides) {
            self.prepare(input, side, detail, prepared, work, census)?;
        }
        Ok(())
    }

    /// The counts of `text` against itself, which is normalised only once.
    #[inline(always)]
    fn count_copy(
        &self,
        text: &[u8],
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
        census: &mut Census,
    ) -> Result<Counts> {
        let mut met = Census::default();
        self.prepare_lines(&[text], Side::Reference, sides, &mut work.stages, &mut met)?;
        *census += met;
        *census += met;
        let length = self.length_of(portable(), &sides[0].line);
        check_tokens(length, Side::Reference)?;
        Ok(Counts::of_pair(length, Errors::default()))
    }

    /// The tokens of `line`, unless they are graphemes.
    #[inline(always)]
    pub(super) fn length_of<S: Simd>(&self, simd: S, line: &Line) -> usize {
        match self.cut {
            Cut::Chars { spaces } => line.chars(simd, spaces),
            _ => line.words(),
        }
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
        scratch
            .work
            .aligner
            .count_timed(self.tie, ids, times, watch)
            .map(Counts::from)
    }

    /// The path behind [`Self::count_timed`] or, without `times`, [`Self::count_ids`].
    pub(crate) fn path_of_ids(
        &self,
        ids: [&[u32]; 2],
        times: Option<[&[[f64; 2]]; 2]>,
        aligner: &mut Aligner,
        watch: &mut Watch,
    ) -> Result<Vec<crate::Op>> {
        if let Some(times) = times {
            return aligner.timed_path(self.tie, ids, times, watch);
        }
        let mut path = Vec::new();
        aligner.path(self.level, self.tie, ids, &mut path, watch)?;
        Ok(path)
    }

    /// The SIMD level of its kernels.
    pub(crate) fn level(&self) -> crate::simd::Level {
        self.level
    }

    /// The errors between the ids of two sides.
    fn count_numbered(
        &self,
        [a, b]: &[Prepared; 2],
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<Errors> {
        self.count_ids([&a.ids, &b.ids], &mut work.aligner, watch)
    }

    /// The counts of two sides' lines, which stay as they are.
    #[inline(always)]
    pub(super) fn count_lines(
        &self,
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<Counts> {
        let (length, errors) = self.errors_of_lines(sides, work, watch)?;
        Ok(Counts::of_pair(length, errors))
    }

    /// The reference's length, and the errors.
    fn errors_of_lines(
        &self,
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<(usize, Errors)> {
        with_simd!(self.level, simd => {
            let [a, b] = [&sides[0].line, &sides[1].line];
            match self.cut {
                Cut::Words => self.count_words(simd, sides, work, watch),
                Cut::Chars { spaces: true } | Cut::Graphemes { spaces: true } if a.is_ascii() && b.is_ascii() => {
                    let (a, b) = (a.bytes(), b.bytes());
                    check_tokens(a.len(), Side::Reference)?;
                    check_tokens(b.len(), Side::Hypothesis)?;
                    Ok((a.len(), work.aligner.count(self.level, simd, self.tie, [a, b], watch)?))
                }
                Cut::Chars { spaces } => {
                    let length = self.decode_middles(simd, spaces, sides)?;
                    Ok((length, self.count_numbered(sides, work, watch)?))
                }
                Cut::Graphemes { .. } => {
                    self.number_all(sides, &mut work.vocabulary)?;
                    Ok((sides[0].ids.len(), self.count_numbered(sides, work, watch)?))
                }
            }
        })
    }

    /// Most words are equal on both sides, so bytes are compared first and only the rest is cut.
    #[inline(always)]
    fn count_words<S: Simd>(
        &self,
        simd: S,
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<(usize, Errors)> {
        /// Past this many bytes, the errors seldom fit the band in which keys are compared.
        const KEYED_BYTES: usize = 256;
        let length = sides[0].line.words();
        let mut middles = middles(simd, sides, true);
        let vocabulary = &mut work.vocabulary;
        vocabulary.clear();
        if middles[0].len().max(middles[1].len()) <= KEYED_BYTES {
            let mut lengths = [0; 2];
            for (side, Prepared { line, keys, .. }) in sides.iter_mut().enumerate() {
                keys.grow_to(KEYED_BYTES / 2, [0; 4])?;
                let (keys, mut length) = (&mut keys[..KEYED_BYTES / 2], 0);
                line.each_word(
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
            let keys = [0, 1].map(|side| &sides[side].keys[..lengths[side]]);
            if let Some(errors) = short::count(simd, TieBreak::MostHits, keys[0], keys[1])
                && self.tie.agrees_with_most_hits(errors)
            {
                return Ok((length, errors));
            }
        }
        if !self.tie.may_trim_suffix() {
            for (middle, side) in middles.iter_mut().zip(&*sides) {
                middle.end = side.line.all().end;
            }
        }
        number_words(sides, middles, vocabulary)?;
        Ok((length, self.count_numbered(sides, work, watch)?))
    }

    /// Decodes only what lies between the lines' equal first and last bytes. Returns the reference's length.
    #[inline(always)]
    pub(super) fn decode_middles<S: Simd>(
        &self,
        simd: S,
        spaces: bool,
        sides: &mut [Prepared; 2],
    ) -> Result<usize> {
        let [a, b] = [sides[0].line.bytes(), sides[1].line.bytes()];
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
            let Prepared { line, ids, .. } = &mut sides[at];
            lengths[at] = line.chars(simd, spaces);
            check_tokens(lengths[at], side)?;
            let middle = prefix..line.bytes().len() - suffix;
            let most = lengths[at].min(middle.len());
            line.decode(simd, middle, most, spaces, ids)?;
        }
        Ok(lengths[0])
    }
}
