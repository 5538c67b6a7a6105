//! A few words of a transcript with their punctuation put back, which is what patterns match.

use std::ops::Range;

use super::flags::Flags;
use super::prefilter;
use super::transcript::Transcript;
use crate::text::chars::{Class, class};

/// No written form is longer. These bound the work at each word.
const MAX_BYTES: usize = 200;
const MAX_WORDS: usize = 32;
/// A longer gap holds a tag or the like, and no form reaches across it.
const MAX_GAP_BYTES: usize = 12;

#[derive(Default)]
pub(super) struct Surface {
    pub text: String,
    /// The same bytes, with the capitals of the original.
    pub cased: Vec<u8>,
    /// The gap after each word, which may be empty.
    gaps: Vec<Range<usize>>,
    /// Its characters, for prefilters.
    pub characters: u64,
    /// Whether rules that begin with no literal can match at its start.
    pub tries_all_rules: bool,
    pub begins_clause: bool,
    /// Whether nothing follows it in its text.
    is_last: bool,
}

impl Surface {
    /// Takes words from `words.start` on, as far as a pattern could reach.
    pub(super) fn load(&mut self, transcript: &Transcript, words: Range<usize>, decimal_mark: u8) {
        self.text.clear();
        self.cased.clear();
        self.gaps.clear();
        let (first, flags) = (words.start, transcript.flags[words.start]);
        self.begins_clause = first == 0
            || transcript.flags[first - 1].any(Flags::LAST)
            || transcript.gap_after(first - 1).contains(is_pause);
        for at in words.take(MAX_WORDS) {
            let flags = transcript.flags[at];
            if self.text.len() + transcript.word(at).len() > MAX_BYTES {
                break;
            }
            self.push_word(transcript.word(at), transcript.source(at), decimal_mark);
            let end = self.text.len();
            self.push_gap(transcript.gap_after(at));
            self.gaps.push(end..self.text.len());
            self.is_last = flags.any(Flags::LAST);
            if self.is_last || !flags.any(Flags::LEADS_ON) {
                break;
            }
        }
        self.characters = prefilter::characters(&self.text) | prefilter::characters(" ");
        self.tries_all_rules = flags.any(Flags::TRIES_ALL_RULES);
    }

    fn push_word(&mut self, word: &str, source: &str, decimal_mark: u8) {
        let start = self.text.len();
        if word.is_ascii() && word.len() == source.len() {
            self.text.push_str(word);
        } else {
            // The steps join initials, but `т.е.` is not the word `те`.
            let letters = source.chars().filter(|&c| c != '.').count();
            let has_initials = !word.contains('.') && letters == word.chars().count();
            let mut written = source.chars().peekable();
            for c in word.chars() {
                self.text.push(match c {
                    '٫' => char::from(decimal_mark),
                    '٬' => '\'',
                    '−' => '-',
                    _ => c,
                });
                written.next();
                self.text
                    .extend(written.next_if(|&c| c == '.' && has_initials));
            }
        }
        let same_length = self.text.len() - start == source.len();
        let cased = if same_length {
            source
        } else {
            &self.text[start..]
        };
        self.cased.extend_from_slice(cased.as_bytes());
    }

    /// Gives each mark its ASCII shape, and makes one space of several.
    fn push_gap(&mut self, gap: &str) {
        let start = self.text.len();
        let gap = match gap.trim() {
            "" if !gap.is_empty() => " ",
            marks if marks.len() > MAX_GAP_BYTES => " ; ",
            _ => gap,
        };
        for c in gap.chars() {
            let c = match (c, class(c)) {
                (_, Class::Space) => ' ',
                ('–' | '—' | '−', _) | (_, Class::Hyphen) => '-',
                (_, Class::Apostrophe) => '\'',
                ('〜', _) => '~',
                ('！'..='～', _) => char::from((c as u32 - 0xfee0) as u8),
                _ => c,
            };
            if c != ' ' || !self.text.ends_with(' ') {
                self.text.push(c);
            }
        }
        self.cased.extend_from_slice(&self.text.as_bytes()[start..]);
    }

    /// How many words a match takes that ends at `end`, unless it ends inside one.
    pub(super) fn words_up_to(&self, end: usize) -> Option<usize> {
        let last = self
            .gaps
            .iter()
            .position(|gap| (gap.start..=gap.end).contains(&end))?;
        Some(last + 1)
    }

    pub(super) fn ends_clause(&self, at: usize) -> bool {
        self.words_up_to(at).is_some_and(|words| {
            self.is_last && words == self.gaps.len()
                || self.text[self.gaps[words - 1].clone()].contains(is_pause)
        })
    }
}

fn is_pause(c: char) -> bool {
    matches!(
        c,
        ',' | '.' | ';' | ':' | '?' | '!' | '—' | '…' | '。' | '、' | '，' | '？' | '！'
    )
}
