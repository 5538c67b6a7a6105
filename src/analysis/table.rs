//! One small row for each utterance: all that slices, intervals and comparisons need. Where only
//! sums are asked for, utterances that fall in the same slices fold into one row.
//!
//! An utterance whose segments carry a field is in none of that field's slices. Its shares are: one
//! more row for each value, which is in no slice of any other field.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::memory::{Grow, collect, copy};
use crate::{Counts, Error, Result};

/// Ends each value in a group's key. UTF-8 never has this byte.
const END: u8 = 0xff;
/// The value of a row that is in none of a field's slices. UTF-8 never has this byte either.
const NO_SLICE: u8 = 0xfe;

/// The least reference length in each slice by length.
pub(super) const LENGTHS: [u64; 9] = [0, 1, 3, 6, 11, 21, 41, 101, 1001];

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// A hash of the id and the reference; in a folded row, the sum of those.
    pub key: u128,
    /// Its place among all rows added, which pairs rows that have equal keys.
    pub order: u64,
    /// The fields of [`Counts`].
    counts: [u32; 6],
    id_start: usize,
    id_length: u32,
    /// The values of its fields, as an index of the table's groups.
    pub group: u32,
}

impl Row {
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
        let length = counts.reference_length() / counts.utterances;
        LENGTHS.partition_point(|&least| least <= length) - 1
    }

    /// Adds `other`, unless a count would overflow.
    fn absorb(&mut self, other: &Row) -> bool {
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

/// The values of one field.
#[derive(Default)]
pub(super) struct Column<'a> {
    /// Distinct and in order.
    pub values: Vec<&'a str>,
    /// Each group's index among them, unless it is in none of the field's slices.
    pub index: Vec<Option<usize>>,
}

#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<Row>,
    pub shares: Vec<Row>,
    ids: String,
    /// Each distinct combination of values, and its number.
    groups: HashMap<Vec<u8>, u32, RandomState>,
    key: Vec<u8>,
    /// The row that takes the next utterance of each group and kind.
    folded: HashMap<(Extent, u32, [u32; 4]), usize, RandomState>,
}

impl Table {
    pub(super) fn id(&self, row: &Row) -> &str {
        &self.ids[row.id_start..][..row.id_length as usize]
    }

    /// Adds `row`, for which there must be room.
    fn place(&mut self, row: Row, extent: Extent, folding: Folding) {
        let rows = match extent {
            Extent::Whole => &mut self.rows,
            Extent::Share => &mut self.shares,
        };
        if folding != Folding::None {
            let [hits, substitutions, deletions, insertions, utterances, _] = row.counts;
            let kind = match folding {
                Folding::ByGroupAndCounts => {
                    [hits, substitutions, deletions, insertions].map(|sum| sum / utterances)
                }
                Folding::ByGroupAndLength if extent == Extent::Whole => {
                    [row.length_slice() as u32; 4]
                }
                _ => [0; 4],
            };
            let at = self
                .folded
                .entry((extent, row.group, kind))
                .or_insert(usize::MAX);
            if rows.get_mut(*at).is_some_and(|sum| sum.absorb(&row)) {
                return;
            }
            *at = rows.len();
        }
        rows.push(row);
    }

    /// `values` are those of the evaluation's fields, in order: empty for no value, and `None`
    /// for no slice.
    pub(super) fn push<'a>(
        &mut self,
        (key, order): (u128, u64),
        extent: Extent,
        id: &str,
        values: impl Iterator<Item = Option<&'a str>>,
        counts: &Counts,
        folding: Folding,
    ) -> Result<()> {
        self.key.clear();
        for value in values {
            let value = value.map_or(&[NO_SLICE][..], str::as_bytes);
            self.key.try_extend(value.iter().copied().chain([END]))?;
        }
        let group = number(&mut self.groups, &self.key)?;
        let id = if folding == Folding::None { id } else { "" };
        let id_length = u32::try_from(id.len()).map_err(|_| Error::out_of_memory())?;
        self.ids.try_reserve(id.len())?;
        match extent {
            Extent::Whole => self.rows.try_reserve(1)?,
            Extent::Share => self.shares.try_reserve(1)?,
        }
        self.folded
            .try_reserve(usize::from(folding != Folding::None))?;
        let counts = [
            counts.hits,
            counts.substitutions,
            counts.deletions,
            counts.insertions,
            counts.utterances,
            counts.wrong_utterances,
        ];
        let row = Row {
            key,
            order,
            counts: counts.map(|count| count as u32),
            id_start: self.ids.len(),
            id_length,
            group,
        };
        self.ids.push_str(id);
        self.place(row, extent, folding);
        Ok(())
    }

    /// Adds the rows of `other`, as if `after` rows had come before them. If it fails, nothing has
    /// changed.
    pub(super) fn append(&mut self, other: &Table, after: u64, folding: Folding) -> Result<()> {
        self.rows.try_reserve(other.rows.len())?;
        self.shares.try_reserve(other.shares.len())?;
        self.ids.try_reserve(other.ids.len())?;
        self.folded.try_reserve(other.folded.len())?;
        let (mut groups, known) = (Vec::new(), self.groups.len() as u32);
        groups.grow_to(other.groups.len(), 0)?;
        for (key, &group) in &other.groups {
            groups[group as usize] = number(&mut self.groups, key)
                .inspect_err(|_| self.groups.retain(|_, group| *group < known))?;
        }
        let shift = self.ids.len();
        self.ids.push_str(&other.ids);
        for (extent, rows) in [(Extent::Whole, &other.rows), (Extent::Share, &other.shares)] {
            for row in rows {
                let row = Row {
                    order: row.order + after,
                    id_start: row.id_start + shift,
                    group: groups[row.group as usize],
                    ..*row
                };
                self.place(row, extent, folding);
            }
        }
        Ok(())
    }

    /// The values of the field at this place in the groups' keys.
    pub(super) fn column(&self, field: usize) -> Result<Column<'_>> {
        let mut by_group = Vec::new();
        by_group.grow_to(self.groups.len(), None)?;
        for (key, &group) in &self.groups {
            let value = key
                .split(|&byte| byte == END)
                .nth(field)
                .unwrap_or_default();
            by_group[group as usize] = str::from_utf8(value).ok();
        }
        // Numbers go by value, so that speaker 20 comes before speaker 100. No value comes last.
        let rank = |value: &str| (value.is_empty(), value.parse::<u64>().unwrap_or(u64::MAX));
        let order = |a: &&str, b: &&str| (rank(a), a).cmp(&(rank(b), b));
        let mut values = collect(by_group.iter().flatten().copied())?;
        values.sort_unstable_by(order);
        values.dedup();
        let index = by_group.iter().map(|value| {
            value.map(|value| values.partition_point(|known| order(known, &value).is_lt()))
        });
        let index = collect(index)?;
        Ok(Column { values, index })
    }
}

fn number(groups: &mut HashMap<Vec<u8>, u32, RandomState>, key: &[u8]) -> Result<u32> {
    if let Some(&group) = groups.get(key) {
        return Ok(group);
    }
    groups.try_reserve(1)?;
    let group = groups.len() as u32;
    groups.insert(copy(key)?, group);
    Ok(group)
}
