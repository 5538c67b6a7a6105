//! Words as Kaldi and sclite have them: any bytes, parted by ASCII white space alone.

use std::ops::Range;

use super::{Line, Normalizer, Origin, Shortcut};
use crate::Result;
use crate::memory::Grow;
use crate::simd::portable;

/// White space as C's `isspace` has it, which includes the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Where the words of `text` are.
pub(crate) fn byte_words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    text.split(|&byte| is_space(byte)).filter_map(move |word| {
        let start = next;
        next += word.len() + 1;
        (!word.is_empty()).then(|| start..start + word.len())
    })
}

impl Normalizer {
    /// Makes it cut such words, and change nothing in them.
    #[cfg(feature = "cli")]
    pub(crate) fn take_bytes(&mut self) {
        self.shortcut = Shortcut::Bytes;
    }

    /// Only the command needs it, so other builds leave the code out.
    #[inline(always)]
    pub(crate) fn takes_bytes(&self) -> bool {
        cfg!(feature = "cli") && self.shortcut == Shortcut::Bytes
    }
}

/// Loads the words of `text` into `line`, by way of `buffer`.
#[inline(never)]
pub(super) fn load_respaced(text: &[u8], line: &mut Line, buffer: &mut Vec<u8>) -> Result<Origin> {
    buffer.clear();
    buffer.try_reserve(text.len() + 1)?;
    for word in byte_words(text) {
        buffer.extend_from_slice(&text[word]);
        buffer.try_push(b' ')?;
    }
    buffer.pop();
    line.load::<_, false>(portable(), buffer)?;
    Ok(Origin::ByteWords)
}
