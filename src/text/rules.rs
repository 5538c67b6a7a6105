//! The user's own phrases: replaced or dropped, whole tokens only, the longest first.

use std::collections::BTreeMap;
use std::ops::Range;

use super::chars::{Class, class, ends_unspaced};
use super::phrases::{Phrases, check_phrases};
use super::rewrite::{Rewrite, Span};
use super::units::grapheme_length;
use super::{Census, Normalizer, Reader, Shortcut, Stages};
use crate::memory::{Grow, own};
use crate::{Error, ErrorKind, Result};

/// The most rules that a config may have, of all kinds together.
pub const MAX_RULES: usize = 100_000;

/// So many tokens are matched at a time, with enough after them to finish any phrase.
const WINDOW: usize = 1024;

/// The rules as a config has them.
pub(crate) struct RuleTexts<'a> {
    pub replaced: &'a BTreeMap<String, String>,
    pub characters: &'a BTreeMap<String, String>,
    pub dropped: [&'a [String]; 2],
}

impl RuleTexts<'_> {
    pub(crate) fn count(&self) -> usize {
        self.replaced.len() + self.characters.len() + self.dropped[0].len() + self.dropped[1].len()
    }

    /// Each phrase and its replacement.
    fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let replaced = self.replaced.iter().map(|(from, to)| (&**from, &**to));
        let dropped = self.dropped[0].iter().chain(self.dropped[1]);
        replaced.chain(dropped.map(|phrase| (&**phrase, "")))
    }
}

pub(super) struct Rules {
    scanner: Scanner,
    /// A phrase's value is the index of its replacement.
    phrases: Phrases,
    replacements: Vec<String>,
    /// No token with more bytes is in a phrase.
    widest: usize,
}

/// Reusable memory: tokens in a row that are each in some phrase.
#[derive(Default)]
pub(super) struct Window {
    tokens: Vec<Known>,
    key: String,
}

struct Known {
    span: Span,
    token: u32,
    state: u32,
}

impl Normalizer {
    /// Adds `rules`, whose phrases and replacements are normalised as text is.
    pub(crate) fn with_rules(mut self, rules: &RuleTexts) -> Result<Self> {
        match rules.count() {
            0 => return Ok(self),
            1..=MAX_RULES => {}
            _ => {
                let cause = format!("config: more rules than the limit of {MAX_RULES}");
                return Err(Error::new(ErrorKind::LimitExceeded, cause));
            }
        }
        self = self.with_characters(rules.characters)?;
        if rules.iter().next().is_none() {
            return Ok(self);
        }
        let texts = &mut rules.iter().flat_map(|(from, to)| [from, to]);
        check_phrases("config: the rule text", texts)?;
        let scanner = Scanner {
            loose: matches!(self.reader, Reader::Whisper { .. }),
        };
        let (mut phrases, mut replacements, mut widest) = (Phrases::new(), Vec::new(), 0);
        let mut stages = Stages::default();
        let mut prepare = |text: &str| {
            self.run_steps(text, false, &mut stages, &mut Census::default())?;
            own(stages.text_or(text).trim())
        };
        for (phrase, replacement) in rules.iter() {
            let (normal, replacement) = (prepare(phrase)?, prepare(replacement)?);
            // No spelling of a key has more characters than this has bytes.
            widest = widest.max(4 * normal.len());
            let fault = match phrases.insert(&scanner.keys(&normal))? {
                // The steps drop it already.
                None if replacement.is_empty() => continue,
                None => "has no token once normalised, so it can never match",
                Some(&mut Some(other)) if replacements[other as usize] != replacement => {
                    "is another rule's phrase once normalised, with a different result"
                }
                Some(value) => {
                    *value = Some(replacements.len() as u32);
                    replacements.try_push(replacement)?;
                    continue;
                }
            };
            let cause = format!("config: the phrase {phrase:?} {fault}");
            return Err(Error::new(ErrorKind::InvalidConfig, cause));
        }
        phrases.link();
        let rules = Rules {
            scanner,
            phrases,
            replacements,
            widest,
        };
        (self.rules, self.shortcut) = (Some(rules), Shortcut::Never);
        Ok(self)
    }
}

impl Rules {
    /// Applies the rules to the last stage's output, in one pass: replacements are not read again.
    pub(super) fn run(&self, input: &str, stages: &mut Stages) -> Result<()> {
        let mut window = std::mem::take(&mut stages.window);
        stages.run(input, |text, out, _| self.rewrite(text, &mut window, out))?;
        stages.window = window;
        Ok(())
    }

    fn rewrite(&self, text: &str, Window { tokens, key }: &mut Window, out: &mut Rewrite) {
        let (mut copied, mut at) = (0, 0);
        while !out.has_failed() {
            let next = self.scanner.next(text, at);
            let known = next.clone().filter(|range| range.len() <= self.widest);
            let known = known.and_then(|range| {
                let token = self.scanner.key(&text[range.clone()], key);
                Some(Known {
                    span: Span::of(range),
                    token: self.phrases.token(token.as_bytes())?,
                    state: 0,
                })
            });
            let settled = match known {
                None => tokens.len(),
                Some(known) => {
                    tokens.push(known);
                    usize::from(tokens.len() >= WINDOW + self.phrases.longest()) * WINDOW
                }
            };
            if settled > 0 {
                copied = self.replace(text, copied, tokens, settled, out);
            }
            let Some(token) = next else { break };
            at = token.end;
        }
        resume(text, copied..text.len(), out);
    }

    /// Replaces the phrases that begin within the first `settled` tokens, and takes out the tokens
    /// that this passes. The text before `copied` is written; returns how far that then goes.
    #[inline(never)]
    fn replace(
        &self,
        text: &str,
        mut copied: usize,
        tokens: &mut Vec<Known>,
        settled: usize,
        out: &mut Rewrite,
    ) -> usize {
        let mut state = 0;
        for known in tokens.iter_mut().rev() {
            state = self.phrases.step(state, known.token);
            known.state = state;
        }
        let mut at = 0;
        while at < settled {
            let Some((length, value)) = self.phrases.found(tokens[at].state).next() else {
                at += 1;
                continue;
            };
            let (start, end) = (tokens[at].span.start, tokens[at + length - 1].span.end);
            let replacement = &self.replacements[value as usize];
            resume(text, copied..start as usize, out);
            part(replacement, out);
            out.put(replacement, Span { start, end }.range());
            (copied, at) = (end as usize, at + length);
        }
        tokens.drain(..at);
        copied
    }
}

/// Copies the text between two matches, without doubling the space that a dropped phrase leaves.
pub(super) fn resume(text: &str, mut range: Range<usize>, out: &mut Rewrite) {
    range.start += usize::from(!out.in_word() && text[range.clone()].starts_with(' '));
    part(&text[range.clone()], out);
    out.copy(text, range);
}

/// Keeps `next` from fusing with the word before it, where unspaced text stood between them.
pub(super) fn part(next: &str, out: &mut Rewrite) {
    if next.starts_with(|c| matches!(class(c), Class::Letter | Class::Digit))
        && out.text().ends_with(|c| class(c).is_word())
        && !ends_unspaced(out.text())
    {
        out.end_word();
    }
}

/// Finds the tokens that rules match: words, and the graphemes of unspaced scripts.
struct Scanner {
    /// A reader that does its own case and punctuation comes later, so they must not hinder a match.
    loose: bool,
}

impl Scanner {
    /// The first token from `at` on.
    fn next(&self, text: &str, mut at: usize) -> Option<Range<usize>> {
        let is_edge = |c| self.loose && matches!(class(c), Class::Silent | Class::Apostrophe);
        loop {
            let rest = text[at..].trim_start();
            let (start, first) = (text.len() - rest.len(), rest.chars().next()?);
            if class(first) == Class::Unspaced {
                return Some(start..start + grapheme_length(first, rest));
            }
            let ends = |c: char| c.is_whitespace() || !c.is_ascii() && class(c) == Class::Unspaced;
            let word = &rest[..rest.find(ends).unwrap_or(rest.len())];
            at = start + word.len();
            // The stop of `.5` is part of its value.
            let tail = word.trim_start_matches(|c| c != '.' && is_edge(c));
            let token = tail.trim_end_matches(is_edge);
            if !token.is_empty() {
                return Some(at - tail.len()..at - tail.len() + token.len());
            }
        }
    }

    /// What the tokens of `phrase` are looked up by.
    fn keys(&self, phrase: &str) -> Vec<Vec<u8>> {
        let (mut keys, mut at) = (Vec::new(), 0);
        while let Some(token) = self.next(phrase, at) {
            at = token.end;
            keys.push(self.key(&phrase[token], &mut String::new()).into());
        }
        keys
    }

    /// What `token` is looked up by.
    fn key<'a>(&self, token: &'a str, buffer: &'a mut String) -> &'a str {
        if !self.loose {
            return token;
        }
        buffer.clear();
        // `char::to_lowercase` would add a table of 12 kB beside ICU's.
        for c in token.chars() {
            match c {
                _ if c.is_ascii() => buffer.push(c.to_ascii_lowercase()),
                'İ' => buffer.push_str("i\u{307}"),
                _ => buffer.push(icu_casemap::CaseMapper::new().simple_lowercase(c)),
            }
        }
        buffer
    }
}
