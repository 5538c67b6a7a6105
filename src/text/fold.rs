//! One Unicode form and one case.

use icu_casemap::CaseMapper;
use writeable::Writeable;

use super::encodings::{JOINED_LETTERS, JOINER, common_form, own_letter, own_mark};
use super::normal_forms::Equivalence::{Canonical, Compatible};
use super::normal_forms::{Sequence, combining_class, decompose};
use super::properties::{is_invisible, keeps_its_form, narrow_bracket};
use super::steps::{Case, Diacritics, Form, Spelling, Steps, Tags};

/// Buffers for folding.
#[derive(Default)]
pub(super) struct Folder {
    text: String,
    spare: String,
}

impl Folder {
    /// The definition of folding, which every faster route must equal.
    pub(super) fn fold(&mut self, segment: &str, steps: &Steps) -> &str {
        let Self { text, spare } = self;
        let turkic = steps.spelling == Spelling::Turkic;
        let is_compatible = steps.form == Form::Nfkc;
        text.clear();
        for c in segment.chars() {
            // Full-width brackets hold speech, so they must not become those of a tag.
            let is_bracket = steps.tags == Tags::Remove && narrow_bracket(c).is_some();
            if steps.form != Form::Keep && is_invisible(c) {
                if c == JOINER {
                    join_letter(text);
                }
            } else if is_compatible && !keeps_its_form(c) && !is_bracket {
                decompose(c, Compatible, &mut |part| match common_form(part) {
                    Some(form) => text.push_str(form),
                    None => text.push(part),
                });
            } else {
                text.push(c);
            }
        }
        // Marks can only be dropped from decomposed letters.
        let decomposes = steps.form != Form::Keep || segment.chars().any(|c| loses_marks(c, steps));
        if decomposes {
            spare.clear();
            spare.extend(Sequence::decomposed(text.chars(), Canonical).chars());
            std::mem::swap(text, spare);
        }
        if steps.case == Case::Fold {
            spare.clear();
            // Writing to a `String` cannot fail.
            let _ = match turkic {
                true => CaseMapper::new()
                    .fold_turkic(&text.replace("I\u{307}", "i"))
                    .write_to(spare),
                false => CaseMapper::new().fold(text).write_to(spare),
            };
            std::mem::swap(text, spare);
        }
        let mut base = ' ';
        text.retain(|c| {
            if combining_class(c) == 0 {
                base = c;
            }
            // `İ` folds to `i` and a dot, which `i` has already.
            !(is_dropped(base, c, steps)
                || steps.case == Case::Fold && (base, c) == ('i', '\u{307}'))
        });
        if !decomposes {
            return text;
        }
        spare.clear();
        let mut base = ' ';
        let marked = text.chars().map(|c| {
            if combining_class(c) == 0 {
                base = c;
            }
            match is_compatible {
                true => own_mark(base, c, steps.spelling),
                false => c,
            }
        });
        let mut marked = Sequence::decomposed(marked, Canonical);
        // Letters are exchanged once composed, since the yeh inside `ئ` is right as it is.
        spare.extend(marked.composed().map(|c| match is_compatible {
            true => own_letter(c, steps.spelling),
            false => c,
        }));
        spare
    }
}

/// Makes the letter that the end of `text` is with a joiner after it, if it is one.
fn join_letter(text: &mut String) {
    if let Some((start, letter)) = JOINED_LETTERS.iter().find(|pair| text.ends_with(pair.0)) {
        text.truncate(text.len() - start.len());
        text.push_str(letter);
    }
}

/// Whether the diacritics step drops `mark` from the letter `base`.
#[inline]
fn is_dropped(base: char, mark: char, steps: &Steps) -> bool {
    // Hamza and madda are not among them: they make other letters.
    let arabic = matches!(mark, '\u{610}'..='\u{61a}' | '\u{640}' | '\u{64b}'..='\u{652}' | '\u{670}' | '\u{6d6}'..='\u{6dc}');
    let hebrew = matches!(
        mark,
        '\u{591}'
            ..='\u{5bd}' | '\u{5bf}' | '\u{5c1}' | '\u{5c2}' | '\u{5c4}' | '\u{5c5}' | '\u{5c7}'
    );
    let cyrillic = matches!(base, 'А'..='я');
    match (steps.diacritics, steps.spelling) {
        (Diacritics::Keep, _) => false,
        // The stroke of `≠` is no accent.
        (Diacritics::Remove, _) => {
            arabic || hebrew || matches!(mark, '\u{300}'..='\u{337}' | '\u{339}'..='\u{36f}')
        }
        (_, Spelling::Arabic | Spelling::Persian | Spelling::Urdu) => arabic,
        (_, Spelling::Hebrew) => hebrew,
        (_, Spelling::Russian) => {
            matches!((base, mark), ('е' | 'Е', '\u{308}')) || cyrillic && mark == '\u{301}'
        }
        _ => false,
    }
}

/// Whether the diacritics step may drop `c` or a part of it.
#[inline]
pub(super) fn loses_marks(c: char, steps: &Steps) -> bool {
    match (steps.diacritics, steps.spelling) {
        (Diacritics::Keep, _) => false,
        (Diacritics::Optional, Spelling::Russian) => matches!(c, 'ё' | 'Ё' | '\u{301}' | '\u{308}'),
        _ if c.is_ascii() => false,
        // The other optional marks are those of Hebrew and Arabic.
        (Diacritics::Optional, _) if !matches!(c, '\u{591}'..='\u{6ff}' | '\u{fb1d}'..) => false,
        _ => {
            let mut loses = false;
            decompose(c, Canonical, &mut |part| {
                loses |= is_dropped(' ', part, steps)
            });
            loses
        }
    }
}
