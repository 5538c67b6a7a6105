//! The user's own phrases: replaced or dropped, whole tokens only, the longest first.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::RandomState;

use super::chars::{Class, class};
use super::rewrite::Rewrite;
use super::units::grapheme_length;
use super::words::{HYPHEN, PAUSE, ends_unspaced};
use super::{Census, MAX_TEXT_BYTES, Normalizer, Reader, Shortcut, Stages};
use crate::{Error, ErrorKind, Result};

/// The most rules that a config may have, of all kinds together.
pub const MAX_RULES: usize = 100_000;
/// The most bytes in a rule's phrase or replacement. It bounds the work at each token of a text.
pub const MAX_PHRASE_BYTES: usize = 256;

/// A trie of tokens, whose root is node 0.
pub(super) struct Rules {
    scanner: Scanner,
    tokens: HashMap<Box<str>, u32, RandomState>,
    /// From a node and a token to the next node.
    edges: HashMap<(u32, u32), u32, RandomState>,
    /// By node: what the phrase that ends there becomes.
    replacements: Vec<Option<Box<str>>>,
}

impl Normalizer {
    /// Adds `rules`, each a phrase and its replacement. Both are normalised as text is.
    pub(crate) fn with_rules(mut self, rules: &[(&str, &str)]) -> Result<Self> {
        if rules.is_empty() {
            return Ok(self);
        }
        check_limits(rules)?;
        let mut trie = Rules {
            scanner: Scanner {
                loose: matches!(self.reader, Reader::Whisper { .. }),
                marks: self.leaves_marks(),
            },
            tokens: HashMap::default(),
            edges: HashMap::default(),
            replacements: vec![None],
        };
        let mut stages = Stages::default();
        let mut prepare = |text: &str| {
            self.run_steps(text, false, &mut stages, &mut Census::default())?;
            Ok::<_, Error>(stages.text_or(text).trim().to_owned())
        };
        for &(phrase, replacement) in rules {
            let node = trie.insert(&prepare(phrase)?);
            let replacement = prepare(replacement)?.into_boxed_str();
            let fault = match &mut trie.replacements[node] {
                // The steps drop it already.
                _ if node == 0 && replacement.is_empty() => continue,
                _ if node == 0 => "has no token once normalised, so it can never match",
                Some(other) if *other != replacement => {
                    "is another rule's phrase once normalised, with a different result"
                }
                slot => {
                    *slot = Some(replacement);
                    continue;
                }
            };
            let cause = format!("config: the phrase {phrase:?} {fault}");
            return Err(Error::new(ErrorKind::InvalidConfig, cause));
        }
        (self.rules, self.shortcut) = (Some(trie), Shortcut::Never);
        Ok(self)
    }
}

fn check_limits(rules: &[(&str, &str)]) -> Result<()> {
    let mut texts = rules.iter().flat_map(|&(from, to)| [from, to]);
    let cause = if rules.len() > MAX_RULES {
        format!("config: more rules than the limit of {MAX_RULES}")
    } else if let Some(text) = texts.find(|text| text.len() > MAX_PHRASE_BYTES) {
        let start = &text[..text.floor_char_boundary(32)];
        format!(
            "config: the rule text that begins {start:?} is past the limit of {MAX_PHRASE_BYTES} bytes"
        )
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::LimitExceeded, cause))
}

impl Rules {
    /// Returns the node at which `phrase` ends.
    fn insert(&mut self, phrase: &str) -> usize {
        let (mut node, mut at) = (0, 0);
        while let Some(token) = self.scanner.next(phrase, at) {
            at = token.end;
            let key = self.scanner.key(&phrase[token], &mut String::new()).into();
            let fresh = self.tokens.len() as u32;
            let token = *self.tokens.entry(key).or_insert(fresh);
            node = *self.edges.entry((node, token)).or_insert_with(|| {
                self.replacements.push(None);
                self.replacements.len() as u32 - 1
            });
        }
        node as usize
    }

    /// Applies the rules to the last stage's output, in one pass: replacements are not read again.
    pub(super) fn run(&self, input: &str, stages: &mut Stages) -> Result<()> {
        stages.run(input, |text, out, _| self.rewrite(text, out))?;
        if stages.text().len() > MAX_TEXT_BYTES {
            let cause =
                format!("after its rules, the text is past the limit of {MAX_TEXT_BYTES} bytes");
            return Err(Error::new(ErrorKind::LimitExceeded, cause));
        }
        Ok(())
    }

    fn rewrite(&self, text: &str, out: &mut Rewrite) {
        let (mut copied, mut at, mut key) = (0, 0, String::new());
        while let Some(token) = self.scanner.next(text, at) {
            at = token.end;
            if let Some((end, replacement)) = self.longest(text, token.clone(), &mut key) {
                resume(text, copied..token.start, out);
                part(replacement, out);
                out.put(replacement, token.start..end);
                (copied, at) = (end, end);
                // One byte more may be a last space, which does not count.
                if out.text().len() > MAX_TEXT_BYTES + 1 {
                    return;
                }
            }
        }
        resume(text, copied..text.len(), out);
    }

    /// The end and the replacement of the longest phrase that begins with `token`.
    fn longest(&self, text: &str, token: Range<usize>, key: &mut String) -> Option<(usize, &str)> {
        let (mut node, mut found, mut next) = (0, None, Some(token));
        while let Some(token) = next {
            let id = self.tokens.get(self.scanner.key(&text[token.clone()], key));
            let Some(&child) = id.and_then(|&id| self.edges.get(&(node, id))) else {
                break;
            };
            node = child;
            if let Some(replacement) = &self.replacements[node as usize] {
                found = Some((token.end, &**replacement));
            }
            next = self.scanner.next(text, token.end);
        }
        found
    }
}

/// Copies the text between two matches, without doubling the space that a dropped phrase leaves.
fn resume(text: &str, mut range: Range<usize>, out: &mut Rewrite) {
    range.start += usize::from(!out.in_word() && text[range.clone()].starts_with(' '));
    part(&text[range.clone()], out);
    out.copy(text, range);
}

/// Keeps `next` from fusing with the word before it, where unspaced text stood between them.
fn part(next: &str, out: &mut Rewrite) {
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
    /// The text holds the steps' marks, which are no tokens.
    marks: bool,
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
            if !(token.is_empty() || self.marks && [PAUSE, HYPHEN].contains(&token)) {
                return Some(at - tail.len()..at - tail.len() + token.len());
            }
        }
    }

    /// What `token` is looked up by.
    fn key<'a>(&self, token: &'a str, buffer: &'a mut String) -> &'a str {
        if !self.loose {
            return token;
        }
        buffer.clear();
        buffer.extend(token.chars().flat_map(char::to_lowercase));
        buffer
    }
}
