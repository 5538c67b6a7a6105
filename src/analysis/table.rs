//! One small row for each utterance: all that slices, intervals and comparisons need.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::memory::Grow;
use crate::{Counts, Result};

/// Ends each value in a group's key. UTF-8 never has this byte.
const END: u8 = 0xff;

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// A hash of the id and the reference.
    pub key: u128,
    /// Its place among all rows added, which pairs rows that have equal keys.
    pub order: u64,
    /// H, S, D and I.
    counts: [u32; 4],
    id: (usize, usize),
    /// The values of its fields, as an index of the table's groups.
    pub group: u32,
}

impl Row {
    pub(super) fn counts(&self) -> Counts {
        let [hits, substitutions, deletions, insertions] = self.counts.map(u64::from);
        let wrong_utterances = u64::from(substitutions + deletions + insertions > 0);
        Counts {
            hits,
            substitutions,
            deletions,
            insertions,
            utterances: 1,
            wrong_utterances,
        }
    }
}

#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<Row>,
    ids: String,
    /// Each distinct combination of values, and its number.
    groups: HashMap<Vec<u8>, u32, RandomState>,
    key: Vec<u8>,
}

impl Table {
    pub(super) fn id(&self, row: &Row) -> &str {
        &self.ids[row.id.0..row.id.1]
    }

    /// `values` are those of the evaluation's fields, in order; empty for none.
    pub(super) fn push<'a>(
        &mut self,
        (key, order): (u128, u64),
        id: &str,
        values: impl Iterator<Item = &'a str>,
        counts: &Counts,
    ) -> Result<()> {
        self.key.clear();
        for value in values {
            self.key.try_extend(value.bytes().chain([END]))?;
        }
        let group = number(&mut self.groups, &self.key)?;
        self.ids.try_reserve(id.len())?;
        self.ids.push_str(id);
        let counts = [
            counts.hits,
            counts.substitutions,
            counts.deletions,
            counts.insertions,
        ]
        .map(|count| count as u32);
        self.rows.try_push(Row {
            key,
            order,
            counts,
            id: (self.ids.len() - id.len(), self.ids.len()),
            group,
        })
    }

    /// Makes room, so that [`Self::append`] cannot fail half-way.
    pub(super) fn reserve(&mut self, other: &Table) -> Result<()> {
        self.rows.try_reserve(other.rows.len())?;
        self.ids.try_reserve(other.ids.len())?;
        Ok(self.groups.try_reserve(other.groups.len())?)
    }

    /// Adds the rows of `other`, as if `after` rows had come before them.
    pub(super) fn append(&mut self, other: &Table, after: u64) -> Result<()> {
        let mut groups = vec![0; other.groups.len()];
        for (key, &group) in &other.groups {
            groups[group as usize] = number(&mut self.groups, key)?;
        }
        let shift = self.ids.len();
        self.ids.push_str(&other.ids);
        self.rows.extend(other.rows.iter().map(|row| Row {
            order: row.order + after,
            id: (row.id.0 + shift, row.id.1 + shift),
            group: groups[row.group as usize],
            ..*row
        }));
        Ok(())
    }

    /// The distinct values of one field in order, and each group's index among them.
    pub(super) fn column(&self, field: usize) -> (Vec<&str>, Vec<usize>) {
        let mut by_group = vec![""; self.groups.len()];
        for (key, &group) in &self.groups {
            let value = key
                .split(|&byte| byte == END)
                .nth(field)
                .unwrap_or_default();
            by_group[group as usize] = str::from_utf8(value).unwrap_or_default();
        }
        // Numbers go by value, so that speaker 20 comes before speaker 100. No value comes last.
        let rank = |value: &str| (value.is_empty(), value.parse::<u64>().unwrap_or(u64::MAX));
        let order = |a: &&str, b: &&str| (rank(a), a).cmp(&(rank(b), b));
        let mut values = by_group.clone();
        values.sort_unstable_by(order);
        values.dedup();
        let index = by_group
            .iter()
            .map(|value| values.partition_point(|known| order(known, value).is_lt()))
            .collect();
        (values, index)
    }
}

fn number(groups: &mut HashMap<Vec<u8>, u32, RandomState>, key: &[u8]) -> Result<u32> {
    if let Some(&group) = groups.get(key) {
        return Ok(group);
    }
    groups.try_reserve(1)?;
    let group = groups.len() as u32;
    groups.insert(key.to_vec(), group);
    Ok(group)
}
