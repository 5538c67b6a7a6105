//! The row that an evaluation keeps for an utterance, or for a share of one, and its group of labels.

use crate::{Census, Counts, Error, MAX_TOKENS, Result};

/// Ends each value in a group's key. UTF-8 has neither this byte nor the next two.
pub(super) const END: u8 = 0xff;
/// The value of a row that is in none of a field's slices.
pub(super) const NO_SLICE: u8 = 0xfe;
/// Parts the values of a slice by several fields, and the lists in a row's keyword counts.
pub(super) const NEXT_PART: u8 = 0xfd;
/// The bit of `id_length` that says that an id is only the row's number.
pub(super) const NUMBERED: u32 = 1 << 31;

/// The least reference length in each slice by length.
pub(super) const LENGTHS: [u64; 9] = [0, 1, 3, 6, 11, 21, 41, 101, 1001];

pub(super) fn length_slice(length: u64) -> usize {
    LENGTHS.partition_point(|&least| least <= length) - 1
}

/// A row before it has its place in a table.
#[derive(Default)]
pub(super) struct NewRow {
    pub key: u128,
    /// Its value in each column of the plan, each followed by [`END`].
    pub group: Vec<u8>,
    pub counts: Counts,
}

/// In the order in which rows and saved states keep them, which so must not change.
#[inline]
pub(super) fn fields_of(counts: &Counts) -> [u64; 6] {
    [
        counts.hits,
        counts.substitutions,
        counts.deletions,
        counts.insertions,
        counts.utterances,
        counts.wrong_utterances,
    ]
}

/// `counts` as a row holds them, unless no row could have them.
#[inline]
pub(super) fn pack(counts: &Counts, folding: Folding) -> Option<[u32; 6]> {
    let all = fields_of(counts);
    let (most_utterances, most) = match folding {
        Folding::None => (1, 16 * MAX_TOKENS as u64),
        _ => (u32::MAX.into(), u32::MAX.into()),
    };
    let is_sound = (counts.wrong_utterances.max(1)..=most_utterances).contains(&counts.utterances)
        && all.iter().all(|&count| count <= most);
    is_sound.then(|| all.map(|count| count as u32))
}

/// Which kinds of token a group's utterances have, which decides the name of its rate.
#[derive(Clone, Copy, Default)]
pub(super) struct Scripts(pub u8);

impl Scripts {
    const SPACED: u8 = 1;
    const UNSPACED: u8 = 2;

    #[inline]
    pub(super) fn of(census: &Census) -> Self {
        let spaced = u8::from(census.unspaced < census.tokens) * Self::SPACED;
        Self(spaced | (u8::from(census.unspaced > 0) * Self::UNSPACED))
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The least census with these kinds.
    pub(super) fn census(self) -> Census {
        let has = |kind| u64::from(self.0 & kind != 0);
        Census {
            tokens: has(Self::SPACED) + has(Self::UNSPACED),
            unspaced: has(Self::UNSPACED),
            ..Census::default()
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ScoredRow {
    /// A hash of the id and the reference; in a folded row, the sum of those.
    pub key: u128,
    /// Its place among all rows added, which pairs rows that have equal keys.
    pub order: u64,
    /// The fields of [`Counts`].
    pub counts: [u32; 6],
    pub id_start: usize,
    pub id_length: u32,
    /// The values of its fields, as an index of the table's groups.
    pub group: u32,
}

impl ScoredRow {
    pub(super) fn counts(&self) -> Counts {
        let [
            hits,
            substitutions,
            deletions,
            insertions,
            utterances,
            wrong_utterances,
        ] = self.counts.map(u64::from);
        Counts {
            hits,
            substitutions,
            deletions,
            insertions,
            utterances,
            wrong_utterances,
        }
    }

    /// Its slice by length. A folded row's mean length lies in the slice of all its utterances.
    pub(super) fn length_slice(&self) -> usize {
        let counts = self.counts();
        length_slice(counts.reference_length() / counts.utterances)
    }

    /// Adds `other`, unless a count would overflow.
    pub(super) fn absorb(&mut self, other: &ScoredRow) -> bool {
        let fits = self
            .counts
            .iter()
            .zip(other.counts)
            .all(|(sum, count)| sum.checked_add(count).is_some());
        if fits {
            self.key = self.key.wrapping_add(other.key);
            self.counts
                .iter_mut()
                .zip(other.counts)
                .for_each(|(sum, count)| *sum += count);
        }
        fits
    }
}

/// Which utterances share a row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Folding {
    #[default]
    None,
    /// Those of a group that have the same counts, which is all that an interval can tell apart.
    ByGroupAndCounts,
    ByGroup,
    ByGroupAndLength,
}

/// How much of an utterance a row counts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Extent {
    Whole,
    /// The segments that have one value of one field.
    Share,
}

#[inline]
pub(super) fn id_length(id: &str, is_numbered: bool) -> Result<u32> {
    match u32::try_from(id.len()) {
        Ok(0) => Ok(0),
        Ok(length @ ..NUMBERED) => Ok(length | (u32::from(is_numbered) * NUMBERED)),
        _ => Err(Error::out_of_memory()),
    }
}
