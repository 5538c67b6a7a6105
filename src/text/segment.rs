//! Dictionary words for the scripts written without spaces.

use icu_segmenter::WordSegmenter;
use icu_segmenter::options::WordBreakInvariantOptions;

use super::Stages;
use super::chars::{Class, class};
use super::rewrite::Rewrite;
use super::units::has_unspaced;
use super::words::ends_unspaced;
use crate::Result;

pub(super) fn run(input: &str, stages: &mut Stages) -> Result<()> {
    if has_unspaced(stages.text()) {
        stages.run(input, |text, out, _| close_gaps(text, out))?;
        stages.run(input, |text, out, _| cut(text, out))?;
    }
    Ok(())
}

fn is_unspaced(c: char) -> bool {
    class(c) == Class::Unspaced
}

/// Drops the spaces inside unspaced text, so that the same characters always give the same words.
fn close_gaps(text: &str, out: &mut Rewrite) {
    let mut copied = 0;
    for (at, _) in text.match_indices(' ') {
        if text[at + 1..].starts_with(is_unspaced) && ends_unspaced(&text[..at]) {
            out.copy(text, copied..at);
            copied = at + 1;
        }
    }
    out.copy(text, copied..text.len());
}

/// Only runs of unspaced letters go to the segmenter, whose other rules would undo the steps' work.
fn cut(text: &str, out: &mut Rewrite) {
    let segmenter = WordSegmenter::new_dictionary(WordBreakInvariantOptions::default());
    let mut at = 0;
    while at < text.len() {
        let start = text[at..]
            .find(is_unspaced)
            .map_or(text.len(), |gap| at + gap);
        out.copy(text, at + usize::from(text[at..].starts_with(' '))..start);
        let ends_run = |c| !matches!(class(c), Class::Unspaced | Class::Mark);
        let end = text[start..]
            .find(ends_run)
            .map_or(text.len(), |run| start + run);
        at = start;
        for boundary in segmenter.segment_str(&text[start..end]) {
            out.copy_word(text, at..start + boundary);
            at = start + boundary;
        }
    }
}
