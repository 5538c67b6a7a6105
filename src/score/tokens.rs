//! The tokens of one text by itself, for callers that pair it with several others.

use super::scratch::Scratch;
use crate::error::utf8;
use crate::simd::portable;
use crate::text::{Cut, is_unspaced_token};
use crate::{Census, Context, Result, Side};

impl Context {
    /// Normalises `text` and calls `visit` with each token's number and bytes. The numbers hold
    /// until the scratch's vocabulary is cleared.
    ///
    /// Where the unit counts spaces, `space_due` says whether one parts this text from the one
    /// before, and is set for the one after.
    pub(crate) fn each_token(
        &self,
        text: &str,
        side: Side,
        space_due: &mut bool,
        scratch: &mut Scratch,
        census: &mut Census,
        mut visit: impl FnMut(u32, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let Scratch {
            sides: [prepared, _],
            work,
        } = scratch;
        let (line, vocabulary) = (&mut prepared.line, &mut work.vocabulary);
        self.load(text.as_bytes(), side, false, line, &mut work.stages, census)?;
        let (Cut::Chars { spaces } | Cut::Graphemes { spaces }) = self.cut else {
            return line.each_word(
                portable(),
                line.all(),
                #[inline(always)]
                |bytes, word| visit(vocabulary.id(bytes, word.len())?, &bytes[..word.len()]),
            );
        };
        let bytes = line.bytes();
        for token in self.cut.tokens(utf8(bytes)?) {
            let is_edge = token.start == 0 || token.end == bytes.len();
            if is_edge && spaces {
                let is_closed =
                    self.normalizer.closes_up() && is_unspaced_token(&bytes[token.clone()]);
                if token.start == 0 && *space_due && !is_closed {
                    visit(vocabulary.id(b" ", 1)?, b" ")?;
                }
                *space_due = !is_closed;
            }
            let id = vocabulary.id(&bytes[token.start..], token.len())?;
            visit(id, &bytes[token])?;
        }
        Ok(())
    }
}
