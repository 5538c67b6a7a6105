//! The languages of `spoken`. `build.rs` joins each one's table to its part of `cldr.txt`, and
//! compresses them.

use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use super::grammar::Grammar;
use super::table_reader::{Fold, TableReader};
use crate::error::utf8;
use crate::memory::{Grow, own};
use crate::text::whisper::spellings;
use crate::{Error, ErrorKind, Result};

/// A line for each language: its code, its digest, its table's length, and where its packed table ends.
const INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/languages.index"));
/// `common.txt`, and then the languages' tables in the order of the index.
const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/languages.packed"));

#[derive(Clone, Copy)]
pub(crate) struct Language {
    code: &'static str,
    digest: &'static str,
    packed: &'static [u8],
    /// Of the table, once unpacked.
    length: usize,
}

/// The first is no language, but what all of them share.
fn all() -> impl Iterator<Item = Language> {
    let mut start = 0;
    INDEX.lines().filter_map(move |line| {
        let (code, rest) = line.split_once(' ')?;
        let (digest, rest) = rest.split_once(' ')?;
        let (length, end) = rest.split_once(' ')?;
        let end = end.parse().ok()?;
        let packed = &PACKED[std::mem::replace(&mut start, end)..end];
        Some(Language {
            code,
            digest,
            packed,
            length: length.parse().ok()?,
        })
    })
}

/// Changes with any rule of this language, and with no rule of another.
pub(crate) fn digest(code: &str) -> Option<&'static str> {
    all()
        .find(|language| language.code == code)
        .map(|language| language.digest)
}

impl Language {
    /// For a primary language subtag.
    pub(crate) fn of(code: &str) -> Result<Self> {
        all()
            .skip(1)
            .find(|language| language.code == code)
            .ok_or_else(|| {
                let known: Vec<&str> = all().skip(1).map(|language| language.code).collect();
                let fault = match code {
                    "" => "needs a lang, or \"mul\" if each row names its own".to_owned(),
                    _ => format!("has no rules for {code:?}"),
                };
                let more = match cfg!(feature = "languages") {
                    true => "",
                    false => ", and a build with the Cargo feature languages has more",
                };
                let cause = format!(
                    "config: the spoken preset {fault}; it has rules for {}{more}",
                    known.join(", ")
                );
                Error::new(ErrorKind::InvalidConfig, cause)
            })
    }

    fn table(self) -> Result<String> {
        let mut table = Vec::new();
        table.grow_to(self.length, 0)?;
        let inflated =
            decompress_slice_iter_to_slice(&mut table, [self.packed].into_iter(), false, true);
        assert!(
            inflated == Ok(self.length),
            "a table is not as it was packed"
        );
        own(utf8(&table)?)
    }

    pub(super) fn grammar(self, region: Option<&str>, fold: Fold) -> Result<Grammar> {
        let tables = [self.table()?, all().next().unwrap_or(self).table()?];
        let mut reader = TableReader::new(region, fold)?;
        for table in &tables {
            reader.read(table)?;
        }
        for (british, american) in reader.wants_spellings.then(spellings).into_iter().flatten() {
            // Whisper's list has markup in one pair, and changes the inflection in a few.
            let american = american.trim_end_matches("</span>");
            let ends_alike = |end| british.ends_with(end) == american.ends_with(end);
            if ["s", "ed", "ing"].into_iter().all(ends_alike) && !american.contains(' ') {
                reader.add_spelling(british, american);
            }
        }
        reader.finish()
    }
}
