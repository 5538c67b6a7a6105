//! The `script` step: one script for a language that is written in two.
//!
//! `scripts/update-chinese-characters` writes `transliteration/simplified.bin` from the tables of
//! OpenCC, under the Apache License 2.0, which is in `scripts/notices/data/opencc.txt`.

use icu_casemap::CaseMapper;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use once_cell::sync::OnceCell;

use super::normal_forms::compose;
use super::properties::is_invisible;
use super::rewrite::Rewrite;
use super::steps::{Steps, Transliteration};
use crate::Result;
use crate::memory::Grow;

impl Transliteration {
    /// For the primary subtag of a language tag.
    pub(crate) fn of(language: &str) -> Option<Self> {
        match language {
            "sr" => Some(Self::Serbian),
            "uz" => Some(Self::Uzbek),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }

    /// Raise a language's version with any change that can move a score in it.
    pub(crate) fn version(self) -> u32 {
        match self {
            Self::Chinese | Self::Serbian | Self::Uzbek => 1,
        }
    }

    /// Cyrillic goes before letters are folded, which may take the marks off `ё` and `ў`. Chinese
    /// goes after, once compatibility ideographs have their usual form.
    pub(super) fn precedes_folding(self) -> bool {
        self != Self::Chinese
    }

    pub(super) fn rewrite(self, text: &str, out: &mut Rewrite) {
        match self {
            Self::Chinese => simplify(text, out),
            Self::Serbian | Self::Uzbek => self.romanize(text, out),
        }
    }

    fn romanize(self, text: &str, out: &mut Rewrite) {
        let (mut copied, mut previous) = (0, ' ');
        for (start, written) in text.char_indices() {
            if is_passed_over(written) {
                continue;
            }
            let mut end = start + written.len_utf8();
            let mut letter = written;
            if let Some(mark) = text[end..].chars().next().filter(|_| !written.is_ascii())
                && let Some(composed) = compose(written, mark)
            {
                (letter, end) = (composed, end + mark.len_utf8());
            }
            let next = text[end..].chars().find(|&c| !is_passed_over(c));
            let next = next.unwrap_or(' ');
            let latin = match self {
                _ if letter.is_ascii() => None,
                Self::Uzbek => uzbek(small(previous), small(letter), small(next)),
                _ => serbian(small(letter)),
            };
            if let Some(latin) = latin {
                // `Ш` is `Sh` at the start of a name, and `SH` among capitals.
                let is_among_capitals =
                    next.is_uppercase() || previous.is_uppercase() && !next.is_lowercase();
                out.copy(text, copied..start);
                for (index, c) in latin.chars().enumerate() {
                    let is_capital = letter.is_uppercase() && (index == 0 || is_among_capitals);
                    let c = if is_capital { capital(c) } else { c };
                    out.put(c.encode_utf8(&mut [0; 4]), start..end);
                }
                copied = end;
            }
            previous = letter;
        }
        out.copy(text, copied..text.len());
    }
}

impl Steps {
    /// A few characters, as the steps that change letters leave them, this one included.
    pub(super) fn fold_and_transliterate(&self, text: &str) -> Result<String> {
        let Some(script) = self.script else {
            return Ok(self.fold(text));
        };
        let mut out = Rewrite::default();
        match script.precedes_folding() {
            true => script.rewrite(text, &mut out),
            false => script.rewrite(&self.fold(text), &mut out),
        }
        // Taken first, since finishing drops a last space.
        let folded = self.fold(out.text());
        out.finish().map(|()| folded)
    }
}

/// Whether the letters on either side of `c` are neighbours.
fn is_passed_over(c: char) -> bool {
    let category = || CodePointMapData::<GeneralCategory>::new().get(c);
    !c.is_ascii() && (is_invisible(c) || GeneralCategoryGroup::Mark.contains(category()))
}

fn small(letter: char) -> char {
    // `char::to_lowercase` would add a table of 12 kB beside ICU's.
    CaseMapper::new().simple_lowercase(letter)
}

/// For the letters of the two Latin alphabets, whose capitals beyond ASCII come just before them.
fn capital(letter: char) -> char {
    match letter {
        'è' => 'È',
        'ì' => 'Ì',
        _ if letter.is_ascii() => letter.to_ascii_uppercase(),
        _ => char::from_u32(u32::from(letter) - 1).unwrap_or(letter),
    }
}

/// What follows `letter` in a list of letters, each with its Latin spelling and a space.
fn look_up(alphabet: &'static str, letter: char) -> Option<&'static str> {
    if !matches!(letter, 'а'..='ӿ') {
        return None;
    }
    let (_, after) = alphabet.split_once(letter)?;
    after.split(' ').next()
}

/// The letters that both languages spell alike.
const SHARED: &str = "аa бb вv гg дd еe зz иi кk лl мm нn оo пp рr сs тt уu фf ";

fn serbian(letter: char) -> Option<&'static str> {
    const OWN: &str = "ђđ жž јj љlj њnj ћć хh цc чč џdž шš ѐè ѝì ";
    look_up(SHARED, letter).or_else(|| look_up(OWN, letter))
}

fn uzbek(previous: char, letter: char, next: char) -> Option<&'static str> {
    const OWN: &str = "ёyo жj йy хx цs чch шsh щsh ъ' ыi ь эe юyu яya ўo' қq ғg' ҳh ";
    let follows_vowel = "аеёиоуыэюяў".contains(previous);
    Some(match (previous, letter, next) {
        ('ъ' | 'ь', 'е', _) => "ye",
        (_, 'е', _) if follows_vowel || !previous.is_alphabetic() => "ye",
        (_, 'ц', _) if follows_vowel => "ts",
        // `ў` has its apostrophe already, and the `y` of the next letter parts the sounds.
        ('ў', 'ъ', _) | (_, 'ъ', 'е' | 'ё' | 'ю' | 'я') => "",
        (_, 'ь', 'и' | 'о') => "y",
        // Without the apostrophe these two would be `ш`.
        (_, 'с', 'ҳ') => "s'",
        _ => return look_up(SHARED, letter).or_else(|| look_up(OWN, letter)),
    })
}

fn simplify(text: &str, out: &mut Rewrite) {
    static FORMS: OnceCell<Vec<u16>> = OnceCell::new();
    let forms = match FORMS.get_or_try_init(unpack) {
        Ok(forms) => forms,
        Err(error) => return out.fail(error),
    };
    let mut copied = 0;
    for (start, c) in text.char_indices() {
        if let Some(&form @ 1..) = forms.get(c as usize)
            && let Some(form) = char::from_u32(form.into())
        {
            out.copy(text, copied..start);
            copied = start + c.len_utf8();
            out.put(form.encode_utf8(&mut [0; 4]), start..copied);
        }
    }
    out.copy(text, copied..text.len());
}

/// The simplified form of each code point, or 0 where it stays.
///
/// The file holds pairs of a character and its form. Each is one byte, 128 more than its distance
/// from the same of the last pair, or else a zero and the code point in two bytes, low one first.
#[cold]
fn unpack() -> Result<Vec<u16>> {
    let mut bytes = include_bytes!("transliteration/simplified.bin").iter();
    let mut after = |last: u16| match *bytes.next()? {
        0 => Some(u16::from_le_bytes([*bytes.next()?, *bytes.next()?])),
        distance => Some(last + u16::from(distance) - 128),
    };
    let mut forms = Vec::new();
    forms.grow_to(1 << 16, 0)?;
    let mut pair = (0, 0);
    while let Some(next) = after(pair.0).zip(after(pair.1)) {
        pair = next;
        forms[usize::from(pair.0)] = pair.1;
    }
    Ok(forms)
}
