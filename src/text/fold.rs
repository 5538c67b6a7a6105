//! One Unicode form and one case.
//!
//! Text is cut into segments that cannot combine with each other. Most need no change and are
//! copied in bulk; the rest go through [`Folder::fold`].

use icu_casemap::CaseMapper;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, decompose_compatible};
use writeable::Writeable;

use super::chars::{Traits, is_invisible, keeps_its_form};
use super::rewrite::Rewrite;
use super::steps::Steps;

/// The Thai and Lao vowel AM typed as two characters, and as the one that it is.
pub(super) const SPLIT_VOWELS: [(&str, char); 2] =
    [("\u{e4d}\u{e32}", '\u{e33}'), ("\u{ecd}\u{eb2}", '\u{eb3}')];

/// Buffers for folding.
#[derive(Default)]
pub(super) struct Folder {
    text: String,
    spare: String,
}

impl Folder {
    pub(super) fn rewrite(&mut self, text: &str, steps: &Steps, out: &mut Rewrite) {
        let (mut copied, mut at) = (0, 0);
        while let Some((start, end)) = next_change(text, at) {
            out.copy(text, copied..start);
            let segment = &text[start..end];
            let mut chars = segment.chars();
            match (
                chars.next().and_then(|c| Traits::of(c).folded()),
                chars.next(),
            ) {
                (Some(folded), None) => out.put(folded.encode_utf8(&mut [0; 4]), start..end),
                _ => out.put(self.fold(segment, steps), start..end),
            }
            (copied, at) = (end, end);
        }
        out.copy(text, copied..text.len());
        out.make_ascii_lowercase();
    }

    /// The definition of folding, which every faster route must equal.
    pub(super) fn fold(&mut self, segment: &str, _steps: &Steps) -> &str {
        let Self { text, spare } = self;
        text.clear();
        for c in segment.chars().filter(|&c| !is_invisible(c)) {
            if keeps_its_form(c) {
                text.push(c);
            } else {
                decompose_compatible(c, |part| text.push(part));
            }
        }
        spare.clear();
        spare.extend(text.nfd());
        text.clear();
        // Writing to a `String` cannot fail.
        let _ = CaseMapper::new().fold(spare).write_to(text);
        // `İ` folds to `i` and a dot, which `i` has already.
        let mut base = ' ';
        text.retain(|c| {
            if canonical_combining_class(c) == 0 {
                base = c;
            }
            (base, c) != ('i', '\u{307}')
        });
        spare.clear();
        spare.extend(text.nfc());
        for (split, vowel) in SPLIT_VOWELS {
            if spare.contains(split) {
                *spare = spare.replace(split, vowel.encode_utf8(&mut [0; 4]));
            }
        }
        spare
    }
}

/// The next segment from `from` on that folding may change.
fn next_change(text: &str, from: usize) -> Option<(usize, usize)> {
    // The last ASCII character may yet take a mark.
    let ascii = ascii_prefix(&text.as_bytes()[from..]);
    let from = from + ascii.saturating_sub(1);
    let (mut start, mut last_class) = (from, 0);
    let mut chars = text[from..].char_indices().map(|(at, c)| (from + at, c));
    for (at, c) in chars.by_ref() {
        let traits = Traits::of(c);
        let class = traits.combining_class();
        if traits.begins_segment() {
            start = at;
        }
        if traits.is_inert() && (class == 0 || class >= last_class) {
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
