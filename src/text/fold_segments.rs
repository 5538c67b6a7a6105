//! The quick way to [fold](super::fold) a whole text.
//!
//! Text is cut into segments that cannot combine with each other. Most need no change and are
//! copied in bulk; the rest go through [`Folder::fold`].

use super::chars::Traits;
use super::encodings::own_letter;
use super::fold::{Folder, loses_marks};
use super::properties::narrow_bracket;
use super::rewrite::Rewrite;
use super::steps::{Case, Form, Spelling, Steps, Tags};

impl Folder {
    pub(super) fn rewrite(&mut self, text: &str, steps: &Steps, out: &mut Rewrite) {
        // What is remembered of each character holds for `basic`'s steps. Others only ever change
        // less, apart from the characters that `is_special` names.
        let like_basic = (steps.case, steps.form) == (Case::Fold, Form::Nfkc);
        let (mut copied, mut at) = (0, 0);
        while let Some((start, end)) = next_change(text, at, steps) {
            out.copy(text, copied..start);
            if !out.admits(&(start..end)) {
                return;
            }
            let segment = &text[start..end];
            let mut chars = segment.chars();
            let known = chars
                .next()
                .filter(|&c| like_basic && !is_special(c, steps));
            match (known.and_then(|c| Traits::of(c).folded()), chars.next()) {
                (Some(folded), None) if !is_special(folded, steps) => {
                    out.put(folded.encode_utf8(&mut [0; 4]), start..end);
                }
                _ => out.put(self.fold(segment, steps), start..end),
            }
            (copied, at) = (end, end);
        }
        out.copy(text, copied..text.len());
        if steps.case == Case::Fold {
            out.make_ascii_lowercase();
        }
    }
}

/// Whether these steps may change `c` otherwise than `basic` with no language does.
#[inline]
pub(super) fn is_special(c: char, steps: &Steps) -> bool {
    loses_marks(c, steps)
        || own_letter(c, steps.spelling) != c
        || steps.spelling == Spelling::Romanian && matches!(c, 'ş' | 'ţ' | '\u{326}' | '\u{327}')
        || steps.tags == Tags::Keep && narrow_bracket(c).is_some()
        || steps.spelling == Spelling::Turkic
            && (c == 'I' || Traits::of(c).folded() == Some('i') && c != 'i')
}

/// The next segment from `from` on that folding may change.
fn next_change(text: &str, from: usize, steps: &Steps) -> Option<(usize, usize)> {
    // The last ASCII character may yet take a mark.
    let ascii = if steps.spelling == Spelling::Turkic {
        0
    } else {
        ascii_prefix(&text.as_bytes()[from..])
    };
    let from = from + ascii.saturating_sub(1);
    let usual = steps.is_usual();
    let (mut start, mut last_class) = (from, 0);
    let mut chars = text[from..].char_indices().map(|(at, c)| (from + at, c));
    for (at, c) in chars.by_ref() {
        let traits = Traits::of(c);
        let class = traits.combining_class();
        if traits.begins_segment() {
            start = at;
        }
        if traits.is_inert()
            && (class == 0 || class >= last_class)
            && (usual || !is_special(c, steps))
        {
            last_class = class;
            continue;
        }
        let next = chars.find(|&(_, c)| Traits::of(c).begins_segment());
        return Some((start, next.map_or(text.len(), |(at, _)| at)));
    }
    None
}

/// How many leading bytes are ASCII, to the whole block below.
fn ascii_prefix(bytes: &[u8]) -> usize {
    let (blocks, rest) = bytes.as_chunks::<16>();
    let clean = blocks.iter().take_while(|block| block.is_ascii()).count();
    if clean == blocks.len() && rest.is_ascii() {
        bytes.len()
    } else {
        16 * clean
    }
}
