//! Language tags: how a config's `lang` is checked and spelled, and whose rules it selects.

mod codes;
mod contexts;

use self::codes::{ALIASES, KNOWN, MEMBERS};
pub(crate) use self::contexts::ByLanguage;
pub use self::contexts::MAX_LANGUAGES;
use super::Config;
use super::signature::StepsUsed;
use crate::text::Spelling;
use crate::{Error, ErrorKind, Preset, Result};

/// The only aliases that are respelled where `lang` selects no rule. The spelling is part of the
/// signature, and those of `raw` and the Whisper presets never change, so neither may this list.
const LABEL_ALIASES: &str = " ara=ar aze=az cmn=zh deu=de eng=en fas=fa fra=fr heb=he ita=it \
    iw=he nld=nl pol=pl por=pt rus=ru spa=es tur=tr urd=ur uzb=uz zho=zh ";

/// Countries' codes that are often typed for their language's.
const COUNTRIES: &str = " cn=zh cz=cs dk=da gb=en gr=el il=he ir=fa jp=ja kz=kk ua=uk us=en vn=vi ";

/// BCP 47's code for several languages. Rules that need a language then take each row's.
pub const MULTIPLE_LANGUAGES: &str = "mul";

impl Config {
    pub(super) fn is_multilingual(&self) -> bool {
        self.language() == MULTIPLE_LANGUAGES
    }

    /// Whether it scores only the rows that name their language.
    pub(crate) fn awaits_language(&self) -> bool {
        self.is_multilingual() && self.needs_lang()
    }

    /// Whether no text can be scored without a language.
    pub(crate) fn needs_lang(&self) -> bool {
        self.preset == Preset::Spoken || self.unifies_script()
    }

    /// The code of the language whose rules apply, or nothing: `ar` for `ar-EG`, `arb` and `arz`.
    pub(crate) fn language(&self) -> &str {
        let Some(code) = self.lang.as_deref().and_then(|tag| tag.split('-').next()) else {
            return "";
        };
        let code = look_up(ALIASES, code).unwrap_or(code);
        look_up(MEMBERS, code).unwrap_or(code)
    }

    /// The region of a resolved `lang`: `mx` for `es-mx`, `419` for `es-latn-419`.
    pub(crate) fn region(&self) -> Option<&str> {
        let mut subtags = self
            .lang
            .as_deref()?
            .split('-')
            .skip(1)
            .take_while(|subtag| subtag.len() > 1);
        subtags.find(|subtag| {
            subtag.len() == 2 || subtag.len() == 3 && subtag.starts_with(char::is_numeric)
        })
    }

    /// Checks `lang`, and spells it in lower case, with hyphens and the language's usual code.
    pub(super) fn resolve_lang(&mut self) -> Result<()> {
        let Some(written) = self.lang.take() else {
            return Ok(());
        };
        let tag = well_formed(&written)?;
        self.lang = Some(tag.clone());
        let (code, rest) = tag.split_at(tag.find('-').unwrap_or(tag.len()));
        let steps = self.steps_used();
        if steps != StepsUsed::None && !is_known(code) {
            return Err(no_language(&written, code));
        }
        let aliases = match steps {
            StepsUsed::More => ALIASES,
            StepsUsed::CaseAlone if self.steps().spelling == Spelling::Turkic => ALIASES,
            StepsUsed::CaseAlone | StepsUsed::None => LABEL_ALIASES,
        };
        self.lang = Some([look_up(aliases, code).unwrap_or(code), rest].concat());
        Ok(())
    }
}

/// `tag` in lower case with hyphens. Its first subtag is then two or three letters.
fn well_formed(tag: &str) -> Result<String> {
    let lower = tag.to_ascii_lowercase().replace('_', "-");
    let is_subtag = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let is_code = |part: &str| {
        (2..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let mut subtags = lower.split('-');
    if subtags.next().is_some_and(is_code) && subtags.all(is_subtag) {
        return Ok(lower);
    }
    let cause = format!("config: lang {tag:?} is not a BCP 47 tag such as \"en\" or \"pt-BR\"");
    Err(Error::new(ErrorKind::InvalidConfig, cause))
}

/// Whether `code`, of two or three small letters, is in ISO 639 now or once was.
fn is_known(code: &str) -> bool {
    let mut letters = code.bytes().map(|letter| usize::from(letter - b'a'));
    let mut next = || letters.next().unwrap_or(26);
    let (first, second, third) = (next(), next(), next());
    KNOWN[first * 26 + second] >> third & 1 == 1
}

fn no_language(tag: &str, code: &str) -> Error {
    let fix = match look_up(COUNTRIES, code) {
        Some(language) => format!("{code:?} is a country, so try {language:?}"),
        None => "use an ISO 639 code such as \"en\" or \"arb\", or leave lang out".to_owned(),
    };
    let cause = format!("config: lang {tag:?} is no language; {fix}");
    Error::new(ErrorKind::InvalidConfig, cause)
}

/// The value of `code` in a list of `code=value` pairs, each between spaces.
#[inline(never)]
fn look_up(pairs: &'static str, code: &str) -> Option<&'static str> {
    let (_, after) = pairs.split_once(&[" ", code, "="].concat())?;
    after.split(' ').next()
}
