//! Dictionary words for the scripts written without spaces.

use icu_segmenter::WordSegmenter;
use icu_segmenter::options::WordBreakInvariantOptions;

use super::Stages;
use super::chars::ends_unspaced;
use super::chars::{Class, class};
use super::rewrite::Rewrite;
use super::units::has_unspaced;
use crate::Result;

/// The segmenter's time grows with the square of its input, so it gets this many bytes at a time.
const WINDOW: usize = 1024;
/// No word of the dictionaries is longer, so a window's end moves no boundary this far before it.
const MARGIN: usize = 256;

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
        while at < end {
            let (from, to) = (at, text.floor_char_boundary(end.min(at + WINDOW)));
            for boundary in segmenter.segment_str(&text[from..to]) {
                if to < end && at > from && at + MARGIN > to {
                    break;
                }
                out.copy_word(text, at..from + boundary);
                at = from + boundary;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn windows_move_no_boundary() {
        let segmenter = WordSegmenter::new_dictionary(WordBreakInvariantOptions::default());
        let mut random = StdRng::seed_from_u64(1);
        for words in [
            "今天 天气 很 好 中华人民共和国 研究 生命 起源 研究生",
            "私 は 東京 に 行きます コンピューター テスト ありがとう",
            "วันนี้ อากาศ ดี มาก กรุงเทพมหานคร ตา กลม ที่",
        ] {
            let words = Vec::from_iter(words.split(' '));
            let text = String::from_iter((0..2000).map(|_| *words.choose(&mut random).unwrap()));
            let boundaries = Vec::from_iter(segmenter.segment_str(&text));
            let whole = Vec::from_iter(boundaries.windows(2).map(|ends| &text[ends[0]..ends[1]]));
            let mut out = Rewrite::default();
            cut(&text, &mut out);
            out.finish().unwrap();
            assert!(out.text() == whole.join(" "), "{words:?}");
        }
    }
}
