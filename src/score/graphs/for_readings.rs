//! A text's stretches and choices, for picking its readings.

use super::Passage;
use super::markup::Part;
use crate::score::readings::Outline;
use crate::text::Flags;
use crate::{Context, Result, Side};

impl Context {
    /// Gives `take` the stretches that scoring will normalise, and the markup between them if the
    /// text is `branched`. Says whether its choices are all opened and closed.
    pub(in crate::score) fn each_part(
        &self,
        &Passage { text, marks, .. }: &Passage,
        side: Side,
        branched: bool,
        take: &mut dyn FnMut(Outline) -> Result<()>,
    ) -> Result<bool> {
        if !(cfg!(feature = "lattices") && branched) {
            return take(Outline::Text(text)).map(|()| true);
        }
        let (mut depth, mut is_sound) = (0, true);
        (self.choices.syntax).read_marked(text, marks, side, &mut |part| {
            is_sound &= match part {
                Part::Or(_) | Part::Close(_) => depth > 0,
                Part::NextReference(_) => depth == 0,
                _ => true,
            };
            depth += i32::from(matches!(part, Part::Open(_)))
                - i32::from(matches!(part, Part::Close(_)));
            match part {
                Part::Words(words) => take(Outline::Text(&text[words])),
                Part::Fragment(word) => {
                    let word = &text[word];
                    take(Outline::Text(word.strip_prefix('-').unwrap_or(
                        &word[..word.floor_char_boundary(word.len() - 1)],
                    )))
                }
                Part::Open(_) | Part::BeginOptional => take(Outline::Markup(Flags::OPEN)),
                Part::Or(_) => take(Outline::Markup(Flags::OR)),
                Part::Close(_) => take(Outline::Markup(Flags::CLOSE)),
                Part::EndOptional => {
                    take(Outline::Markup(Flags::OR)).and(take(Outline::Markup(Flags::CLOSE)))
                }
                Part::NextReference(_) => take(Outline::NextReference),
                Part::Null => Ok(()),
            }
        })?;
        Ok(is_sound && depth == 0)
    }
}
