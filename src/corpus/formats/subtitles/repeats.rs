//! Captions that show the same words in several cues, though they were said once.
//!
//! Equal text alone proves nothing: people repeat themselves, and so does a recogniser that is stuck,
//! whose insertions must count.

use std::ops::Range;

use super::{Cue, Line};

/// The longest pause, in seconds, across which a line is still on the screen.
const PAUSE: f64 = 0.5;
/// Rolling captions have at most four rows.
const MOST_CARRIED: usize = 3;

/// Makes one cue of the copies in which a highlight moves from word to word. In a pause between two
/// words there is a copy with no highlight.
pub fn drop_highlighted(cues: &mut Vec<Cue>, lines: &[Line<'_>]) {
    cues.dedup_by(|next, kept| {
        let moves_on = match (&kept.highlight, &next.highlight) {
            (Some(earlier), Some(later)) => later.start > earlier.start,
            (Some(earlier), None) => earlier.end != usize::MAX && touches(kept, next),
            (None, Some(_)) => touches(kept, next),
            (None, None) => false,
        };
        let is_copy = moves_on && same_text(lines, kept.lines.clone(), next.lines.clone());
        if is_copy {
            kept.times[1] = next.times[1];
            kept.highlight = next.highlight.take().or(kept.highlight.take());
        }
        is_copy
    });
}

/// In a file of rolling captions, takes from each cue the lines that moved up from the one before.
pub fn drop_rolled(cues: &mut Vec<Cue>, lines: &[Line<'_>]) {
    cues.retain(|cue| !cue.lines.is_empty());
    let pairs = || cues.iter().zip(cues.iter().skip(1));
    let carried: Vec<usize> = pairs().map(|(a, b)| carried(lines, a, b)).collect();
    // A cue that only says again what the last one said may be a recogniser's loop.
    let rolls = pairs().zip(&carried).filter(|&((last, next), &count)| {
        count > 0 && (is_scroll(next) || !same_text(lines, last.lines.clone(), next.lines.clone()))
    });
    let rolls = rolls.count();
    let is_youtube = cues.iter().any(|cue| cue.has_word_times || is_scroll(cue));
    let enough = if is_youtube { 1 } else { 2 };
    if rolls >= enough && rolls * 3 >= carried.len() {
        for (cue, count) in cues.iter_mut().skip(1).zip(carried) {
            cue.lines.start += count;
        }
    }
}

/// How many of the first lines of `next` are the last lines of `last`. Every cue but a scroll brings
/// a new line, even if it reads like the one above.
fn carried(lines: &[Line<'_>], last: &Cue, next: &Cue) -> usize {
    let old = next.lines.len() - usize::from(!is_scroll(next));
    let matches = |&count: &usize| {
        let (end, start) = (last.lines.end, next.lines.start);
        touches(last, next) && same_text(lines, end - count..end, start..start + count)
    };
    let most = old.min(last.lines.len()).min(MOST_CARRIED);
    (1..=most).rev().find(matches).unwrap_or(0)
}

/// YouTube moves a line up with a cue of 10 ms. Whisper's times go in steps of 20 ms.
fn is_scroll(cue: &Cue) -> bool {
    (0.005..0.015).contains(&(cue.times[1] - cue.times[0]))
}

fn touches(last: &Cue, next: &Cue) -> bool {
    next.times[0] - last.times[1] <= PAUSE
}

fn same_text(lines: &[Line<'_>], a: Range<usize>, b: Range<usize>) -> bool {
    let texts = |range: Range<usize>| lines[range].iter().map(|line| &line.text);
    texts(a).eq(texts(b))
}
