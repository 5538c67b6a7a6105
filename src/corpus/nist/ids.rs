//! Which ids and names are the same in NIST's files.

use foldhash::{HashMap, HashSet};

use crate::Result;
use crate::corpus::format::Format;
use crate::corpus::matching::{Ids, Matches, NO_ROW};

/// Whether case counts in ids, and in the names of files and channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::corpus) enum Case {
    Counts,
    /// That of ASCII letters does not.
    Ignored,
}

impl Case {
    /// The rule for files in these `formats`: case is ignored if all are NIST's, as in sclite.
    pub fn between(mut formats: impl ExactSizeIterator<Item = Format>) -> Self {
        let is_nist = |format| matches!(format, Format::Trn | Format::Stm | Format::Ctm);
        match formats.len() > 1 && formats.all(is_nist) {
            true => Self::Ignored,
            false => Self::Counts,
        }
    }

    /// What `name` shares with all that are the same.
    pub fn key(self, name: &str) -> String {
        match self {
            Self::Counts => name.to_owned(),
            Self::Ignored => name.to_ascii_lowercase(),
        }
    }

    pub fn is_same(self, a: &str, b: &str) -> bool {
        a == b || self == Self::Ignored && a.eq_ignore_ascii_case(b)
    }

    /// Pairs equal ids and then, of the rest, those that are the same under this rule.
    pub fn pair<I: Ids + ?Sized>(self, sides: [&I; 2]) -> Result<Matches> {
        let mut found = Matches::of(sides)?;
        if let (Self::Ignored, Matches::Listed { answers, strays }) = (self, &mut found) {
            let key = |side: usize, row| sides[side].id(row).to_ascii_lowercase();
            let mut left: HashMap<_, _> = strays.iter().map(|&row| (key(1, row), row)).collect();
            let mut taken = HashSet::default();
            for (row, answer) in answers.iter_mut().enumerate() {
                if *answer == NO_ROW
                    && let Some(own) = left.remove(&key(0, row))
                {
                    *answer = own as u32;
                    taken.insert(own);
                }
            }
            strays.retain(|row| !taken.contains(row));
        }
        Ok(found)
    }
}
