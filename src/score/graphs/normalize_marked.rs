//! Text as it is scored, with its markup still in it.

use super::markup::Part;
use crate::{Context, Result, Side};

impl Context {
    /// As [`Context::normalize`], but the markup that the config reads is kept, and only the words
    /// between it are normalised. Whether braces pair up is not checked.
    pub fn normalize_marked(&self, text: &str) -> Result<String> {
        if !self.choices.are_read {
            return self.normalize(text);
        }
        let syntax = &self.choices.syntax;
        let mut parts: Vec<String> = Vec::new();
        let mut optional = 0;
        syntax.read_text(text, Side::Reference, &mut |part| {
            // A branch that the normaliser has emptied is the choice of nothing.
            let opens = |last: &String| last == "{" || last == "/";
            if matches!(part, Part::Or(_) | Part::Close(_)) && parts.last().is_some_and(opens) {
                parts.push("@".into());
            }
            let shown = match part {
                Part::Words(range) => self.normalize(&text[range])?,
                Part::Fragment(range) => {
                    let word = &text[range];
                    let stem = self.normalize(word.trim_matches('-'))?;
                    let mark = |is_cut| if is_cut && !stem.is_empty() { "-" } else { "" };
                    [
                        mark(word.starts_with('-')),
                        &stem,
                        mark(word.ends_with('-')),
                    ]
                    .concat()
                }
                Part::Open(_) => "{".into(),
                Part::Or(_) => "/".into(),
                Part::Close(_) => "}".into(),
                Part::Null => "@".into(),
                Part::BeginOptional => {
                    optional = parts.len();
                    String::new()
                }
                Part::EndOptional if parts.len() == optional => String::new(),
                Part::EndOptional => format!("({})", parts.split_off(optional).join(" ")),
                Part::NextReference(_) => syntax.separator.clone().unwrap_or_default(),
            };
            parts.extend(Some(shown).filter(|shown| !shown.is_empty()));
            Ok(())
        })?;
        Ok(parts.join(" "))
    }
}
