//! One encoding for a letter that people type in several ways, where Unicode's own forms give none.
//!
//! The Indic sequences are those that the Unicode Standard's chapter 12 says not to use.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

use super::normal_forms::{Equivalence, compose, decompose};
use super::rewrite::Rewrite;
use super::steps::Spelling;

pub(super) const JOINER: char = '\u{200d}';

/// A consonant and a virama, and the letter that they are with a joiner after them. Elsewhere a
/// joiner only shapes the text, and is dropped.
pub(super) const JOINED_LETTERS: [(&str, &str); 9] = [
    ("ണ്", "ൺ"),
    ("ന്", "ൻ"),
    ("ര്", "ർ"),
    ("റ്", "ർ"),
    ("ല്", "ൽ"),
    ("ള്", "ൾ"),
    ("ക്", "ൿ"),
    ("ত্", "ৎ"),
    ("र्", "ऱ्"),
];

/// Mending one pair can make another, as in a Thai syllable whose three marks are all out of order.
pub(super) const MOST_PASSES: usize = 4;

/// What `c` is written as in every language, if that is other text.
pub(super) fn common_form(c: char) -> Option<&'static str> {
    Some(match c {
        'œ' => "oe",
        'Œ' => "OE",
        'װ' => "וו",
        'ױ' => "וי",
        'ײ' => "יי",
        '٪' => "%",
        '؉' => "‰",
        '٫' => ".",
        '٬' => ",",
        '〜' => "~",
        '♯' => "#",
        _ => {
            let digit = digit_value(c)?;
            &"0123456789"[digit..=digit]
        }
    })
}

/// Unicode keeps each script's digits in a run from 0 to 9, though runs may touch.
fn digit_value(c: char) -> Option<usize> {
    let categories = CodePointMapData::<GeneralCategory>::new();
    let is_digit = |c: &char| categories.get(*c) == GeneralCategory::DecimalNumber;
    let before = ('0'..=c).rev().take_while(is_digit).count();
    Some(before.checked_sub(1)? % 10)
}

/// The letter that `spelling` means by `c`, which another language's keyboard gives in its place.
#[inline]
pub(super) fn own_letter(c: char, spelling: Spelling) -> char {
    use Spelling::{Arabic, Persian, Urdu, Vietnamese};
    match (spelling, c) {
        (Persian | Urdu, 'ي' | 'ى') => 'ی',
        (Persian | Urdu, 'ك') => 'ک',
        (Persian | Arabic, 'ہ' | 'ھ' | 'ە') => 'ه',
        (Urdu, 'ه') => 'ہ',
        (Urdu, 'ة') => 'ۃ',
        (Arabic, 'ٱ') => 'ا',
        (Arabic, 'ی') => 'ي',
        (Arabic, 'ک') => 'ك',
        (Vietnamese, 'ð') => 'đ',
        (Vietnamese, 'Ð') => 'Đ',
        _ => c,
    }
}

/// The mark that `spelling` means by `mark` under `base`. No language tells `ş` from `ș`, so there
/// is one of them, and Romanian has its own.
pub(super) fn own_mark(base: char, mark: char, spelling: Spelling) -> char {
    const CEDILLA: char = '\u{327}';
    const COMMA: char = '\u{326}';
    match (base, mark, spelling) {
        ('s' | 't' | 'S' | 'T', CEDILLA, Spelling::Romanian) => COMMA,
        (_, _, Spelling::Romanian) => mark,
        ('s' | 't' | 'S' | 'T', COMMA, _) => CEDILLA,
        _ => mark,
    }
}

/// What two characters in a row should have been.
enum Mended {
    Text(&'static str),
    One(char),
    Two(char, char),
}

#[inline]
fn mend(first: char, second: char, spelling: Spelling) -> Option<Mended> {
    match second {
        '\u{900}'..='\u{dff}' => mend_indic(first, second).map(Mended::Text),
        '\u{e00}'..='\u{17ff}' => mend_southeast_asian(first, second),
        _ if spelling == Spelling::Vietnamese && !first.is_ascii() => move_tone(first, second),
        _ => None,
    }
}

/// A vowel built from two characters that look like it together, and Malayalam's ways to write NTA.
fn mend_indic(first: char, second: char) -> Option<&'static str> {
    Some(match (first, second) {
        ('अ', 'ा') => "आ",
        ('अ', 'ो') | ('आ', 'े') => "ओ",
        ('अ', 'ौ') | ('आ', 'ै') => "औ",
        ('अ', 'ॉ') | ('आ', 'ॅ') => "ऑ",
        ('अ', 'ॅ') => "ॲ",
        ('ए', 'े') => "ऐ",
        ('ए', 'ॅ') => "ऍ",
        ('ा', 'े') => "ो",
        ('ा', 'ै') => "ौ",
        ('ा', 'ॅ') => "ॉ",
        ('অ', 'া') => "আ",
        ('ਅ', 'ਾ') => "ਆ",
        ('ਅ', 'ੈ') => "ਐ",
        ('ਅ', 'ੌ') => "ਔ",
        ('ੲ', 'ਿ') => "ਇ",
        ('ੲ', 'ੀ') => "ਈ",
        ('ੲ', 'ੇ') => "ਏ",
        ('ੳ', 'ੁ') => "ਉ",
        ('ੳ', 'ੂ') => "ਊ",
        ('ੳ', 'ੋ') => "ਓ",
        ('અ', 'ા') => "આ",
        ('અ', 'ે') => "એ",
        ('અ', 'ૈ') => "ઐ",
        ('અ', 'ો') | ('આ', 'ે') => "ઓ",
        ('અ', 'ૌ') | ('આ', 'ૈ') => "ઔ",
        ('ଅ', 'ା') => "ଆ",
        ('அ', 'ூ') => "ஆ",
        ('ఒ', 'ౕ') => "ఓ",
        ('ఒ', 'ౌ') => "ఔ",
        ('ಒ', 'ೌ') => "ಔ",
        ('ഇ', 'ൗ') => "ഈ",
        ('ഉ', 'ൗ') => "ഊ",
        ('എ', 'െ') => "ഐ",
        ('ഒ', 'ാ') => "ഓ",
        ('ഒ', 'ൗ') => "ഔ",
        ('െ', 'െ') => "ൈ",
        ('ൻ', '്') => "ന്",
        ('ൻ', 'റ') => "ന്റ",
        ('අ', 'ා') => "ආ",
        ('අ', 'ැ') => "ඇ",
        ('අ', 'ෑ') => "ඈ",
        _ => return None,
    })
}

/// Thai, Lao and Khmer look the same whichever way their marks are typed, and with one typed twice.
fn mend_southeast_asian(first: char, second: char) -> Option<Mended> {
    // Lao has Thai's layout, 128 further on.
    let as_thai = |c: char| match c {
        '\u{e00}'..='\u{eff}' => c as u32 & !0x80,
        _ => 0,
    };
    let is_tone = |c| matches!(as_thai(c), 0xe48..=0xe4c);
    let is_vowel_mark = |c| matches!(as_thai(c), 0xe31 | 0xe34..=0xe3b | 0xe47);
    let ends_syllable = |c| matches!(as_thai(c), 0xe33 | 0xe4d);
    Some(match (first, second) {
        ('เ', 'เ') => Mended::One('แ'),
        ('ເ', 'ເ') => Mended::One('ແ'),
        ('\u{e4d}', 'า') => Mended::One('ำ'),
        ('\u{ecd}', 'າ') => Mended::One('ຳ'),
        ('ฤ' | 'ฦ', 'า') => Mended::Two(first, 'ๅ'),
        ('េ', 'ា') => Mended::One('ោ'),
        ('េ', 'ី') => Mended::One('ើ'),
        // A Thai mark beside a Lao one has no order but Unicode's.
        _ if (first as u32 ^ second as u32) & 0x80 != 0 => return None,
        _ if first == second && (is_tone(first) || is_vowel_mark(first)) => Mended::One(first),
        _ if is_tone(first) && is_vowel_mark(second) || ends_syllable(first) && is_tone(second) => {
            Mended::Two(second, first)
        }
        _ => return None,
    })
}

/// Vietnamese puts the tone of `oa`, `oe` and `uy` on either vowel. Before a consonant both ways
/// have it on the second, so it goes there.
fn move_tone(first: char, second: char) -> Option<Mended> {
    let glide = match second.to_ascii_lowercase() {
        'a' | 'e' => 'o',
        'y' => 'u',
        _ => return None,
    };
    let (mut parts, mut count) = (['\0'; 2], 0);
    decompose(first, Equivalence::Canonical, &mut |part| {
        parts[count.min(1)] = part;
        count += 1;
    });
    let [vowel, tone] = parts;
    let is_tone = matches!(
        tone,
        '\u{300}' | '\u{301}' | '\u{303}' | '\u{309}' | '\u{323}'
    );
    if count != 2 || !is_tone || vowel.to_ascii_lowercase() != glide {
        return None;
    }
    Some(Mended::Two(vowel, compose(second, tone)?))
}

/// The first pair of characters from `from` on that needs mending.
fn next_pair(text: &str, from: usize, spelling: Spelling) -> Option<(Range<usize>, Mended)> {
    let (mut start, mut first) = (from, ' ');
    for (at, second) in text[from..].char_indices() {
        if let Some(mended) = mend(first, second, spelling) {
            return Some((start..from + at + second.len_utf8(), mended));
        }
        (start, first) = (from + at, second);
    }
    None
}

/// Whether these two characters in a row need mending.
#[inline(never)]
pub(super) fn is_pair(first: char, second: char, spelling: Spelling) -> bool {
    mend(first, second, spelling).is_some()
}

/// Whether [`mend_pairs`] would change `text`.
pub(super) fn has_pair(text: &str, spelling: Spelling) -> bool {
    // The scripts from Devanagari to Khmer have these first bytes.
    (spelling == Spelling::Vietnamese || memchr::memchr2(0xe0, 0xe1, text.as_bytes()).is_some())
        && next_pair(text, 0, spelling).is_some()
}

/// One pass over composed text.
pub(super) fn mend_pairs(text: &str, spelling: Spelling, out: &mut Rewrite) {
    let mut copied = 0;
    while let Some((pair, mended)) = next_pair(text, copied, spelling) {
        out.copy(text, copied..pair.start);
        copied = pair.end;
        let mut put = |c: char| out.put(c.encode_utf8(&mut [0; 4]), pair.clone());
        match mended {
            Mended::Text(letters) => letters.chars().for_each(put),
            Mended::One(c) => put(c),
            Mended::Two(first, second) => [first, second].into_iter().for_each(put),
        }
    }
    out.copy(text, copied..text.len());
}
