//! Works out, once for a grammar, what the [prefilter](super::prefilter) knows of each rule.

use super::grammar::{Class, Element, FORMS, Notation, RuleKind, Wanted};
use super::prefilter::{Candidate, DIGIT, LETTERS, Prefilter, characters, first_character};
use crate::Result;
use crate::memory::Grow;

/// Makes the index of every class.
#[inline(never)]
pub(super) fn work_out(classes: &mut [Class]) -> Result<()> {
    /// Each pass is sound, and sees one class deeper.
    const PASSES: usize = 6;
    let mut each = Vec::new();
    for pass in 1..=PASSES {
        for class in (0..classes.len()).filter(|&class| class != FORMS || pass == PASSES) {
            let mut all = Prefilter {
                first: 0,
                needed: u64::MAX,
            };
            each.clear();
            for rule in &classes[class].rules {
                let one = Prefilter::of(&rule.pattern, classes);
                (all.first, all.needed) = (all.first | one.first, all.needed & one.needed);
                each.try_push(one)?;
            }
            let Class { rules, index } = &mut classes[class];
            index.all = all;
            for character in (0..=u64::BITS).filter(|_| pass == PASSES) {
                index.starts.push(index.candidates.len() as u32);
                for (at, (one, rule)) in (0..).zip(each.iter().zip(&*rules)) {
                    if one.first.unbounded_shr(character) & 1 == 1 {
                        index.candidates.try_push(Candidate {
                            needed: one.needed,
                            rule: at,
                            begins_with_literal: matches!(
                                rule.pattern.first(),
                                Some(Element::Literal(..))
                            ),
                            is_extra: rule.kind == RuleKind::Extra,
                        })?;
                    }
                }
            }
        }
    }
    Ok(())
}

impl Prefilter {
    fn of(pattern: &[Element], classes: &[Class]) -> Self {
        let mut after = Self::default();
        for element in pattern.iter().rev() {
            let (first, needed) = match element {
                Element::Literal(text, _) if text.is_empty() => continue,
                Element::Literal(text, _) => (first_character(text.as_bytes()), characters(text)),
                Element::Gap => (characters(" -") | after.first, 0),
                Element::Capture(_, wanted) => match *wanted {
                    Wanted::Class(class) | Wanted::Ahead(class, true) => (
                        classes[class].index.all.first,
                        classes[class].index.all.needed,
                    ),
                    Wanted::Has(ref text) => (after.first, characters(text)),
                    Wanted::Ahead(..) | Wanted::ClauseStart | Wanted::ClauseEnd => continue,
                    Wanted::Word | Wanted::Acronym | Wanted::Letter => (LETTERS, 0),
                    Wanted::Number(Notation::Roman | Notation::CapitalRoman, _) => {
                        (characters("ivxlcdm"), 0)
                    }
                    Wanted::Number(..) | Wanted::Amount(_) => (DIGIT, DIGIT),
                    Wanted::Point => (characters(".,"), 0),
                    Wanted::Symbol => (!DIGIT, 0),
                },
            };
            after = Self {
                first,
                needed: needed | after.needed,
            };
        }
        after
    }
}
