//! One pass in place of the stages, for ordinary prose in any script.
//!
//! Vector code finds the [stops](super::stops), the few characters that may need changing. At each,
//! a rule here does what the stages would do, if that depends on the two neighbours alone:
//!
//! ```text
//! Привет, кто-то!      the line
//! ^     ^    ^  ^      its stops: a capital, a comma, a hyphen and a mark
//! привет кто то
//! ```
//!
//! Anything else, such as `3.5`, `$` or `[`, sends the whole text to the stages. They define the
//! result, and tests hold this pass to them.

use fearless_simd::Simd;

use super::chars::{Class, Traits};
use super::encodings::is_pair;
use super::fold::is_special;
use super::line::Line;
use super::normal_forms::Equivalence::Canonical;
use super::normal_forms::{compose, decompose};
use super::quotes::is_hebrew;
use super::steps::{Apostrophes, Form, Hyphens, Punctuation, Steps};
use super::stops::{Scripts, Stops};
use super::units::{self, Census, Unspaced};
use super::{Normalizer, Stages};
use crate::Result;
use crate::error::utf8;
use crate::memory::Grow;
use crate::simd::WINDOW;

#[derive(Default)]
pub(super) struct Buffers {
    stops: Stops,
    words: Vec<u8>,
    spaced: Vec<u8>,
}

/// What the pass made of a line.
pub(super) enum Prose<'a> {
    /// It needs the stages.
    Refused,
    /// It is normal already.
    Unchanged,
    /// These bytes are its normal form.
    Rewritten(&'a [u8]),
}

/// What becomes of the character at a stop.
enum Change {
    None,
    /// It is written as another.
    Into(char),
    /// It goes, and ends the word.
    Boundary,
}

impl Normalizer {
    /// Normalises `line`, whose ASCII is in lower case. It is rewritten only if it `may_change`.
    #[inline(always)]
    pub(super) fn normalize_prose<'a, S: Simd>(
        &self,
        simd: S,
        line: &Line,
        may_change: bool,
        stages: &'a mut Stages,
        census: &mut Census,
    ) -> Result<Prose<'a>> {
        if !line.is_ascii() && line.text().is_err() {
            return Ok(Prose::Refused);
        }
        let stops = &mut stages.prose.stops;
        stops.find(simd, line, &self.blocks, &self.steps)?;
        self.follow_stops(line, may_change, stages, census)
    }

    #[inline(never)]
    fn follow_stops<'a>(
        &self,
        line: &Line,
        may_change: bool,
        stages: &'a mut Stages,
        census: &mut Census,
    ) -> Result<Prose<'a>> {
        let Buffers { stops, words, .. } = &mut stages.prose;
        let (text, mut scripts) = (line.padded(), stops.scripts);
        // No change makes the text longer. Runs are copied as whole windows, which needs more room.
        words.grow_to(line.bytes().len() + 2 * WINDOW, 0)?;
        let mut out = Output { words, length: 0 };
        let mut copied = 0;
        for at in stops.positions() {
            let (c, end) = line.char_at(at);
            let (before, after) = (line.char_before(at), line.char_at(end).0);
            let change = self.change_at_stop(before, c, after);
            let kept = match change {
                None => return Ok(Prose::Refused),
                Some(Change::None) => {
                    scripts.note(c);
                    continue;
                }
                _ if !may_change => return Ok(Prose::Refused),
                Some(Change::Into(other)) => Some(other),
                Some(Change::Boundary) => None,
            };
            out.copy(&text[copied..], at - copied);
            copied = end;
            match kept {
                Some(other) => {
                    scripts.note(other);
                    out.push(other);
                }
                None if self.closes_up() && Traits::of(after).class() == Class::Unspaced => {}
                None => out.end_word(),
            }
        }
        let length = (copied > 0).then(|| {
            out.copy(&text[copied..], line.bytes().len() - copied);
            out.length - usize::from(!out.is_in_word() && out.length > 0)
        });
        if scripts.has_unspaced && self.unspaced != Unspaced::AsWritten {
            return self.respace(line, length, scripts, may_change, stages, census);
        }
        Ok(length.map_or(Prose::Unchanged, |length| {
            Prose::Rewritten(&stages.prose.words[..length])
        }))
    }

    /// `None` if only the stages can tell. The neighbours are as written, or spaces at the ends.
    #[inline(always)]
    fn change_at_stop(&self, before: char, c: char, after: char) -> Option<Change> {
        let steps = &self.steps;
        let is_letter = |c| Traits::of(c).class() == Class::Letter;
        let removes = steps.punctuation == Punctuation::Remove;
        let is_boundary = match c {
            ' ' | '\t' | '\n' | '\r' => true,
            '\'' if is_letter(before) && is_letter(after) => return Some(Change::None),
            '’' if steps.apostrophes == Apostrophes::Unify => {
                return (is_letter(before) && is_letter(after)).then_some(Change::Into('\''));
            }
            '-' => removes && steps.hyphens == Hyphens::Split && is_letter(before),
            // Before a digit these may be part of a number, and a stop before a letter of initials.
            '.' => removes && after.is_ascii() && !after.is_ascii_alphanumeric(),
            ',' | ':' | '，' | '：' => removes && !after.is_ascii_digit(),
            // After a digit these may be inches, and before a Hebrew letter part of an acronym.
            '"' | '“' | '”' => {
                removes
                    && !before.is_ascii_digit()
                    && !Traits::of(after).folded().is_some_and(is_hebrew)
            }
            '?' | '!' | ';' | '(' | ')' | '_' => removes,
            '¡' | '«' | '»' | '¿' | '،' | '؛' | '؟' | '।' | '॥' | '—' | '„' | '…' => {
                removes
            }
            '、' | '。' | '〈'..='】' | '・' | '！' | '（' | '）' | '；' | '？' => {
                removes
            }
            _ if c.is_ascii() => false,
            _ => return change_of_letter(before, c, after, steps),
        };
        is_boundary.then_some(Change::Boundary)
    }

    /// Applies the unit's rule for unspaced scripts to the line, or to the `rewritten` bytes.
    #[inline(never)]
    fn respace<'a>(
        &self,
        line: &Line,
        rewritten: Option<usize>,
        scripts: Scripts,
        may_change: bool,
        stages: &'a mut Stages,
        census: &mut Census,
    ) -> Result<Prose<'a>> {
        let Buffers { words, spaced, .. } = &mut stages.prose;
        let text = rewritten.map_or(line.bytes(), |length| &words[..length]);
        let has_spaces = || rewritten.map_or(line.words() > 1, |_| text.contains(&b' '));
        if self.closes_up() && !has_spaces() {
            return Ok(rewritten.map_or(Prose::Unchanged, |length| {
                Prose::Rewritten(&stages.prose.words[..length])
            }));
        }
        if !may_change {
            return Ok(Prose::Refused);
        }
        if !self.closes_up() && !scripts.has_others {
            let length = space_out_triples(text, spaced, census)?;
            return Ok(Prose::Rewritten(&stages.prose.spaced[..length]));
        }
        let words = std::mem::take(words);
        let text = utf8(rewritten.map_or(line.bytes(), |length| &words[..length]))?;
        (stages.done, stages.tracking) = (0, false);
        stages.run(text, |text, out, _| {
            units::respace(self.unspaced, text, out, census)
        })?;
        stages.prose.words = words;
        Ok(Prose::Rewritten(stages.text().as_bytes()))
    }
}

/// The rule for a character beyond ASCII that is no mark of punctuation.
#[inline(never)]
fn change_of_letter(before: char, c: char, after: char, steps: &Steps) -> Option<Change> {
    let traits = Traits::of(c);
    let folded = traits.folded()?;
    // Digits of other scripts would change what the marks beside them do.
    if traits.class() >= Class::Digit || is_special(c, steps) || is_special(folded, steps) {
        return None;
    }
    let before = Traits::of(before).folded().unwrap_or(before);
    let [earlier_class, class] = [before, c].map(|c| Traits::of(c).combining_class());
    if is_pair(before, folded, steps.spelling) || is_pair(folded, after, steps.spelling) {
        return None;
    }
    if traits.is_inert() {
        return (class == 0 || class >= earlier_class).then_some(Change::None);
    }
    if folded != c {
        let is_simple = steps.form == Form::Nfkc
            && traits.begins_segment()
            && Traits::of(folded).is_inert()
            && Traits::of(folded).class() == traits.class()
            && !folded.is_ascii()
            && folded.len_utf8() <= c.len_utf8();
        return is_simple.then_some(Change::Into(folded));
    }
    // A nukta and some Indic vowel signs compose with a few letters, and stay after the others.
    let is_whole = |c: char| {
        let mut is_whole = true;
        decompose(c, Canonical, &mut |part| is_whole &= part == c);
        is_whole
    };
    let is_indic = ('\u{900}'..='\u{dff}').contains(&c);
    let stays = is_indic && earlier_class == 0 && is_whole(before) && is_whole(c);
    (stays && compose(before, c).is_none()).then_some(Change::None)
}

/// Words joined by single spaces, perhaps with one at the end.
struct Output<'a> {
    words: &'a mut [u8],
    length: usize,
}

impl Output<'_> {
    #[inline(always)]
    fn is_in_word(&self) -> bool {
        (self.words.get(self.length.wrapping_sub(1))).is_some_and(|&byte| byte != b' ')
    }

    #[inline(always)]
    fn end_word(&mut self) {
        self.words[self.length] = b' ';
        self.length += usize::from(self.is_in_word());
    }

    fn push(&mut self, c: char) {
        self.length += c.encode_utf8(&mut self.words[self.length..]).len();
    }

    /// Appends the first `length` bytes of `run`, which a window of padding follows. A space that
    /// begins it is left out where no word is open.
    #[inline(always)]
    fn copy(&mut self, run: &[u8], length: usize) {
        let skipped = usize::from((length > 0) & (run[0] == b' ') & !self.is_in_word());
        let mut at = skipped;
        loop {
            self.words[self.length + at - skipped..][..WINDOW]
                .copy_from_slice(&run[at..][..WINDOW]);
            at += WINDOW;
            if at >= length {
                break;
            }
        }
        self.length += length - skipped;
    }
}

/// Spaces out text of nothing but single spaces and graphemes of three bytes.
fn space_out_triples(text: &[u8], spaced: &mut Vec<u8>, census: &mut Census) -> Result<usize> {
    spaced.grow_to(text.len() / 3 * 4, 0)?;
    let (mut rest, mut count) = (text, 0);
    for slot in spaced.as_chunks_mut().0 {
        let [a, b, c, more @ ..] = rest else { break };
        *slot = [*a, *b, *c, b' '];
        rest = more.strip_prefix(b" ").unwrap_or(more);
        count += 1;
    }
    census.unspaced += count as u64;
    census.gaps += (text.len() - 3 * count) as u64;
    Ok(4 * count - 1)
}
