//! The user's own characters, replaced wherever they stand.

use std::collections::BTreeMap;

use super::phrases::check_phrases;
use super::rewrite::Rewrite;
use super::steps::Steps;
use super::{Normalizer, Shortcut};
use crate::{Error, ErrorKind, Result};

/// The most characters that one rule may replace, which bounds the look-ups at each place in a text.
const MAX_CHARACTERS: usize = 8;

pub(super) struct CharacterRules {
    replacements: BTreeMap<String, String>,
    /// By a character's last byte: the most characters in a rule that begins with such a one.
    longest: [u8; 256],
}

impl Normalizer {
    /// Adds `rules`, whose letters are folded as those of the text are.
    pub(super) fn with_characters(mut self, rules: &BTreeMap<String, String>) -> Result<Self> {
        if !rules.is_empty() {
            self.characters = Some(Box::new(CharacterRules::new(rules, &self.steps)?));
            self.shortcut = Shortcut::Never;
        }
        Ok(self)
    }
}

impl CharacterRules {
    fn new(rules: &BTreeMap<String, String>, steps: &Steps) -> Result<Self> {
        let texts = &mut rules.iter().flat_map(|(from, to)| [&**from, &**to]);
        check_phrases("config: the rule text", texts)?;
        let (mut replacements, mut longest) = (BTreeMap::new(), [0; 256]);
        for (written, replacement) in rules {
            let from = steps.fold_and_transliterate(written)?;
            let to = steps.fold_and_transliterate(replacement)?;
            let (length, first) = (from.chars().count(), from.chars().next());
            let fault = match first {
                // The steps drop it already.
                None if to.is_empty() && !written.is_empty() => continue,
                None => "is nothing once normalised, so it can never match".into(),
                Some(_) if length > MAX_CHARACTERS => format!(
                    "has more than {MAX_CHARACTERS} characters; use replace for words and phrases"
                ),
                Some(first) => {
                    let longest = &mut longest[usize::from(first as u8)];
                    *longest = (length as u8).max(*longest);
                    match replacements.insert(from, to.clone()) {
                        Some(other) if other != to => {
                            "is another rule's once normalised, with a different result".into()
                        }
                        _ => continue,
                    }
                }
            };
            let cause = format!("config: in replace_characters, {written:?} {fault}");
            return Err(Error::new(ErrorKind::InvalidConfig, cause));
        }
        Ok(Self {
            replacements,
            longest,
        })
    }

    /// One pass that takes the longest rule. A replacement is not read again.
    pub(super) fn rewrite(&self, text: &str, out: &mut Rewrite) {
        let mut copied = 0;
        for (start, first) in text.char_indices() {
            let longest = usize::from(self.longest[usize::from(first as u8)]);
            if longest == 0 || start < copied {
                continue;
            }
            let chars = text[start..].char_indices().take(longest);
            let ends = chars.map(|(at, c)| start + at + c.len_utf8());
            let rule = |end| Some((end, self.replacements.get(&text[start..end])?));
            if let Some((end, replacement)) = ends.filter_map(rule).last() {
                out.copy(text, copied..start);
                out.put(replacement, start..end);
                copied = end;
            }
        }
        out.copy(text, copied..text.len());
    }
}
