//! The languages of `spoken`: one word table each.

use once_cell::sync::OnceCell;
use sha2::{Digest, Sha256};

use super::lexicon::{Lexicon, rule_lines};
use super::signs::Index;
use crate::text::whisper::spellings;
use crate::{Error, ErrorKind, Result};

macro_rules! tables {
    ($($code:literal)*) => { [$(($code, include_str!(concat!($code, ".txt")))),*] };
}

const TABLES: &[(&str, &str)] = &tables!("de" "en" "es" "fr" "it" "nl" "pl" "pt" "ru" "uz" "zh");

/// What every language adds to its own table.
const SHARED: &str = concat!(include_str!("symbols.txt"), include_str!("answers.txt"));

/// The version of the code that only English runs. Raise it with any change that can move a score.
const ENGLISH_RULES: u8 = 1;

static DIGESTS: [OnceCell<String>; TABLES.len()] = [const { OnceCell::new() }; TABLES.len()];

static LEXICONS: [OnceCell<Lexicon>; TABLES.len()] = [const { OnceCell::new() }; TABLES.len()];

static INDEXES: [OnceCell<Index>; TABLES.len()] = [const { OnceCell::new() }; TABLES.len()];

/// Changes with any rule of this language, and with no rule of another.
pub(crate) fn digest(language: &str) -> Option<&'static str> {
    let at = TABLES.iter().position(|table| table.0 == language)?;
    Some(DIGESTS[at].get_or_init(|| {
        let mut digest = Sha256::new();
        for line in rule_lines(&[TABLES[at].1, SHARED]) {
            digest.update(line);
            digest.update("\n");
        }
        if language == "en" {
            digest.update([ENGLISH_RULES]);
        }
        format!("{:.8x}", digest.finalize())
    }))
}

/// The lexicon for a primary language subtag, read on first use.
pub(super) fn index(language: &str) -> Result<&'static Index> {
    let Some(at) = TABLES.iter().position(|table| table.0 == language) else {
        let known: Vec<&str> = TABLES.iter().map(|table| table.0).collect();
        let fault = match language {
            "" => "needs a lang".to_owned(),
            _ => format!("has no rules for {language:?}"),
        };
        let cause = format!(
            "config: the spoken preset {fault}; it has rules for {}",
            known.join(", ")
        );
        return Err(Error::new(ErrorKind::InvalidConfig, cause));
    };
    let lexicon = LEXICONS[at].get_or_init(|| {
        let mut lexicon = Lexicon::parse(&[TABLES[at].1, SHARED]);
        if lexicon.options.english {
            for (british, american) in spellings() {
                // Whisper's list has markup in one pair, and changes the inflection in a few.
                let american = american.trim_end_matches("</span>");
                if ["s", "ed", "ing"]
                    .iter()
                    .all(|end| british.ends_with(end) == american.ends_with(end))
                {
                    lexicon.add_spelling(british, american);
                }
            }
        }
        lexicon
    });
    Ok(INDEXES[at].get_or_init(|| Index::new(lexicon)))
}
