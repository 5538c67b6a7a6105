//! The rules that need no arithmetic: fillers, abbreviations, contractions and spellings.

use super::Parts;
use super::lexicon::{Lexicon, Roles};
use super::passage::{Gap, Passage};

/// Parts digits from the letters, signs and symbols written on them, and hours from minutes.
pub(super) fn cut_digits(from: &Passage, lexicon: &Lexicon, to: &mut Passage) {
    for (at, word) in from.words.iter().enumerate() {
        let (mut rest, mut gap) = (from.word(at), word.gap);
        if !rest.bytes().any(|byte| byte.is_ascii_digit()) || holds_filler(rest, lexicon) {
            to.keep(from, at..at + 1);
            continue;
        }
        while let Some(first) = rest.chars().next() {
            let in_number = |c: char| {
                c.is_numeric() && !c.is_alphabetic() || matches!(c, '.' | ',' | ':' | '/' | '⁻')
            };
            let length = match first {
                '-' => Some(1),
                _ => rest.find(|c| c == '-' || in_number(c) != in_number(first)),
            };
            let (piece, after) = rest.split_at(length.unwrap_or(rest.len()));
            // An apostrophe that is no longer inside a word is not heard: `5'10`.
            let piece = match piece.trim_matches('\'') {
                bare if bare.len() < piece.len() && lexicon.get(piece).is_none() => bare,
                _ => piece,
            };
            match clock_time(piece) {
                None if piece.is_empty() => {}
                Some((hours, "00")) => to.push(hours, word.source, gap),
                Some((hours, minutes)) if lexicon.options.english => {
                    let mut both = [0; 4];
                    both[..hours.len()].copy_from_slice(hours.as_bytes());
                    both[hours.len()..][..2].copy_from_slice(minutes.as_bytes());
                    to.push(
                        str::from_utf8(&both[..hours.len() + 2]).unwrap_or(piece),
                        word.source,
                        gap,
                    );
                }
                Some((hours, minutes)) => {
                    to.push(hours, word.source, gap);
                    to.push(minutes, word.source, Gap::Pause);
                }
                None => to.push(piece, word.source, gap),
            }
            (rest, gap) = (after, Gap::Glued);
        }
    }
}

/// Whether cutting `word` at its digits would leave a filler, as of `10Ah` or `ER2`, but not `5mm`.
fn holds_filler(word: &str, lexicon: &Lexicon) -> bool {
    let pieces = word.split(|c: char| !c.is_alphabetic()).enumerate();
    pieces
        .filter(|(_, letters)| !letters.is_empty())
        .filter_map(|(at, letters)| Some((at, &lexicon.get(letters)?.roles)))
        .any(|(at, roles)| roles.filler && (at == 0 || roles.measure.is_none()))
}

/// The hours, without a leading zero, and the minutes of `9:05`.
fn clock_time(text: &str) -> Option<(&str, &str)> {
    let (hours, minutes) = text
        .split_once(':')
        .filter(|(hours, minutes)| hours.len() <= 2 && minutes.len() == 2)?;
    (hours.parse::<u8>().ok()? <= 24 && minutes.parse::<u8>().ok()? < 60).then(|| {
        (
            hours
                .strip_prefix('0')
                .filter(|hour| !hour.is_empty())
                .unwrap_or(hours),
            minutes,
        )
    })
}

pub(super) fn rewrite(from: &Passage, parts: Parts, to: &mut Passage) {
    // A pause on either side of a dropped filler still parts its neighbours.
    let (mut at, mut paused) = (0, false);
    while at < from.len() {
        let counted =
            from.words[at].gap != Gap::Pause && !paused && is_count(to, to.len().wrapping_sub(1));
        let applies = |roles: &Roles| {
            // A phrase that is not rewritten still keeps its words from being taken for fillers.
            roles.measure.is_some() && counted
                || roles.phrase.is_some()
                || roles.whole
                || roles.filler && parts.fillers
        };
        let first = to.len();
        let (roles, end) = from.form(at, applies).unzip();
        let words = at..end.unwrap_or(at + 1);
        match roles.map(|roles| (roles.measure.filter(|_| counted), roles.phrase)) {
            Some((Some(text), _) | (_, Some(text))) if parts.wording => {
                for word in text.split_whitespace() {
                    to.push(word, from.source(words.clone()), Gap::Space);
                }
            }
            Some((None, None)) if roles.is_some_and(|roles| roles.filler) => {}
            _ => to.keep(from, words.clone()),
        }
        paused |= from.words[at].gap == Gap::Pause;
        if let Some(word) = to.words.get_mut(first) {
            word.gap = if std::mem::take(&mut paused) {
                Gap::Pause
            } else {
                from.words[at].gap
            };
        }
        at = words.end;
    }
}

fn is_count(passage: &Passage, at: usize) -> bool {
    passage
        .word(at)
        .as_bytes()
        .last()
        .is_some_and(u8::is_ascii_digit)
        || passage
            .roles(at)
            .is_some_and(|roles| roles.numeral.is_some())
}
