//! One side of a pair, made ready once. Counting, tracing and aligning each take two of them.

use std::ops::Range;

use fearless_simd::Simd;

use super::graphs::TokenGraph;
use super::places::Places;
use crate::Result;
use crate::simd::portable;
use crate::text::{Line, Vocabulary};

/// Text is a `line`, which is numbered only where it differs from the other side's. The caller's
/// tokens or ids are `ids`. Whatever has more than one right answer is a `graph`.
#[derive(Default)]
pub(crate) struct Prepared {
    pub line: Line,
    pub ids: Vec<u32>,
    /// A few words as sixteen bytes each, which spares numbering them.
    pub(super) keys: Vec<[u32; 4]>,
    pub places: Places,
    pub(super) graph: TokenGraph,
}

/// A normalised text, and where its tokens are.
pub(super) struct Located<'a> {
    pub line: &'a mut Line,
    pub places: &'a mut Places,
}

/// The words of each line that lie between their equal first words and, with `suffix`, last words.
#[inline(always)]
pub(super) fn middles<S: Simd>(simd: S, [a, b]: &[Prepared; 2], suffix: bool) -> [Range<usize>; 2] {
    Line::middles(simd, [&a.line, &b.line], suffix)
}

/// Numbers the words in a range of each line. Words of the hypothesis alone may share a number.
#[inline(never)]
pub(super) fn number_words(
    [reference, hypothesis]: &mut [Prepared; 2],
    [left, right]: [Range<usize>; 2],
    vocabulary: &mut Vocabulary,
) -> Result<()> {
    for Prepared { line, ids, .. } in [&mut *reference, &mut *hypothesis] {
        ids.clear();
        ids.try_reserve(line.words())?;
    }
    let Prepared { line, ids, .. } = reference;
    line.each_word(
        portable(),
        left,
        #[inline(always)]
        |bytes, word| vocabulary.id(bytes, word.len()).map(|id| ids.push(id)),
    )?;
    let Prepared { line, ids, .. } = hypothesis;
    line.each_word(
        portable(),
        right,
        #[inline(always)]
        |bytes, word| {
            vocabulary
                .known_id(bytes, word.len())
                .map(|id| ids.push(id))
        },
    )
}
