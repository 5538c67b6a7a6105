//! One small row for each utterance: all that slices, intervals and comparisons need. Where only
//! sums are asked for, utterances that fall in the same slices fold into one row.
//!
//! An utterance whose segments carry a field is in none of that field's slices. Its shares are: one
//! more row for each value, which is in no slice of any other field.

use std::collections::HashMap;

use super::entry::Entry;
use super::plan::Plan;
use super::row::{
    END, Extent, Folding, NEXT_PART, NO_SLICE, NUMBERED, NewRow, ScoredRow, Scripts, id_length,
    pack,
};
use super::state::{MAX_COUNT, StateReader, StateWriter, ensure, inconsistent};
use crate::hash::RandomState;
use crate::memory::{Grow, collect, copy, map};
use crate::{Counts, Error, Result};

/// The values of one field.
pub(super) struct Column<'a> {
    /// Distinct and in order.
    pub values: Vec<&'a [u8]>,
    /// Each group's index among them, unless it is in none of the field's slices.
    pub index: Vec<Option<usize>>,
}

#[derive(Default)]
pub(super) struct RowTable {
    pub rows: Vec<ScoredRow>,
    pub shares: Vec<ScoredRow>,
    ids: String,
    /// Each distinct combination of values, and its number.
    groups: HashMap<Vec<u8>, u32, RandomState>,
    /// For each group.
    scripts: Vec<Scripts>,
    /// The row that takes the next utterance of each group and kind.
    folded: HashMap<(Extent, u32, [u32; 4]), usize, RandomState>,
}

impl RowTable {
    pub(super) fn id(&self, row: &ScoredRow) -> &str {
        &self.ids[row.id_start..][..(row.id_length & !NUMBERED) as usize]
    }

    /// The id by which a repeat of `row` would be known, if it has one.
    #[inline]
    pub(super) fn own_id(&self, row: &ScoredRow) -> Option<&str> {
        (1..NUMBERED).contains(&row.id_length).then(|| self.id(row))
    }

    /// The length of all ids together.
    pub(super) fn id_bytes(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn scripts(&self, row: &ScoredRow) -> Scripts {
        self.scripts[row.group as usize]
    }

    pub(super) fn totals(&self) -> Counts {
        self.rows.iter().map(ScoredRow::counts).sum()
    }

    /// The indices of rows that are not folded, in the order in which they were given.
    pub(super) fn in_order(&self) -> Result<Vec<usize>> {
        let mut indices = Vec::new();
        indices.grow_to(self.rows.len(), 0)?;
        for (at, row) in self.rows.iter().enumerate() {
            indices[row.order as usize] = at;
        }
        Ok(indices)
    }

    /// Adds `row`, for which there must be room.
    fn place(&mut self, row: ScoredRow, extent: Extent, folding: Folding) {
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

    /// Adds the rows of `entry`, if there is room for them and `last_step` then succeeds. If it
    /// fails, nothing has changed.
    #[inline]
    pub(super) fn add(
        &mut self,
        entry: &Entry,
        order: u64,
        folding: Folding,
        last_step: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let id = if folding == Folding::None {
            &*entry.id
        } else {
            ""
        };
        let id_length = id_length(id, entry.is_numbered)?;
        self.reserve([1, entry.shares.len()], id.len(), folding)?;
        let known = self.scripts.len();
        let number_groups = || {
            let whole = self.number(&entry.row.group)?;
            let shares = map(&entry.shares, |share| self.number(&share.group))?;
            last_step().map(|()| (whole, shares))
        };
        let (whole, shares) = number_groups().inspect_err(|_| self.forget_groups_from(known))?;
        let (id_start, scripts) = (self.ids.len(), Scripts::of(&entry.sums.census));
        self.ids.push_str(id);
        let mut place = |new: &NewRow, group: u32, extent| {
            self.scripts[group as usize] = self.scripts[group as usize].and(scripts);
            let counts = pack(&new.counts, Folding::None).expect("a pair is within the limits");
            let row = ScoredRow {
                key: new.key,
                order,
                counts,
                id_start,
                id_length,
                group,
            };
            self.place(row, extent, folding);
        };
        place(&entry.row, whole, Extent::Whole);
        for (share, group) in entry.shares.iter().zip(shares) {
            place(share, group, Extent::Share);
        }
        Ok(())
    }

    #[inline]
    fn reserve(&mut self, [rows, shares]: [usize; 2], ids: usize, folding: Folding) -> Result<()> {
        self.rows.try_reserve(rows)?;
        self.shares.try_reserve(shares)?;
        self.ids.try_reserve(ids)?;
        if folding != Folding::None {
            self.folded.try_reserve(rows + shares)?;
        }
        Ok(())
    }

    /// The number of the group with this key, which is made if it is new.
    #[inline]
    fn number(&mut self, key: &[u8]) -> Result<u32> {
        if let Some(&group) = self.groups.get(key) {
            return Ok(group);
        }
        let (key, group) = (copy(key)?, self.scripts.len() as u32);
        self.groups.try_reserve(1)?;
        self.scripts.try_push(Scripts::default())?;
        self.groups.insert(key, group);
        Ok(group)
    }

    #[cold]
    fn forget_groups_from(&mut self, first: usize) {
        self.groups.retain(|_, group| (*group as usize) < first);
        self.scripts.truncate(first);
    }

    /// Adds the rows of `other`, as if `after` rows had come before them. If it fails, nothing has
    /// changed.
    pub(super) fn append(&mut self, other: &RowTable, after: u64, folding: Folding) -> Result<()> {
        self.reserve(
            [other.rows.len(), other.shares.len()],
            other.ids.len(),
            folding,
        )?;
        let (mut groups, known) = (Vec::new(), self.scripts.len());
        groups.grow_to(other.groups.len(), 0)?;
        for (key, &group) in &other.groups {
            groups[group as usize] =
                (self.number(key)).inspect_err(|_| self.forget_groups_from(known))?;
        }
        for (&group, &scripts) in groups.iter().zip(&other.scripts) {
            self.scripts[group as usize] = self.scripts[group as usize].and(scripts);
        }
        let shift = self.ids.len();
        self.ids.push_str(&other.ids);
        for (extent, rows) in [(Extent::Whole, &other.rows), (Extent::Share, &other.shares)] {
            for row in rows {
                let row = ScoredRow {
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

    /// Each group's value at this place in its key, unless it is in none of that field's slices.
    pub(super) fn values(&self, at: usize) -> Result<Vec<Option<&[u8]>>> {
        let mut by_group = Vec::new();
        by_group.grow_to(self.groups.len(), None)?;
        for (key, &group) in &self.groups {
            let value = key.split(|&byte| byte == END).nth(at);
            by_group[group as usize] = value.filter(|&value| value != [NO_SLICE]);
        }
        Ok(by_group)
    }

    /// The same values, put in order.
    pub(super) fn column(&self, at: usize) -> Result<Column<'_>> {
        let by_group = self.values(at)?;
        let order = |a: &&[u8], b: &&[u8]| ranks(a).cmp(ranks(b));
        let mut values = collect(by_group.iter().flatten().copied())?;
        values.sort_unstable_by(order);
        values.dedup();
        let index = by_group.iter().map(|value| {
            value.map(|value| values.partition_point(|known| order(known, &value).is_lt()))
        });
        let index = collect(index)?;
        Ok(Column { values, index })
    }

    /// Gives the indices of the rows in the order in which it wrote them.
    pub(super) fn save(&self, state: &mut StateWriter, folding: Folding) -> Result<Vec<usize>> {
        let mut groups = collect(&self.groups)?;
        groups.sort_unstable();
        let mut ranks = Vec::new();
        ranks.grow_to(groups.len(), 0)?;
        state.length(groups.len());
        for (rank, (key, &group)) in (0..).zip(groups) {
            ranks[group as usize] = rank;
            state.bytes(key);
            state.raw(&[self.scripts[group as usize].0]);
        }
        let sorted = |rows: &[ScoredRow]| -> Result<Vec<usize>> {
            let mut indices = collect(0..rows.len())?;
            indices.sort_unstable_by_key(|&at| match (folding, &rows[at]) {
                (Folding::None, row) => (row.order, row.key),
                (_, row) => (ranks[row.group as usize], row.key),
            });
            Ok(indices)
        };
        let order = match folding {
            Folding::None => self.in_order()?,
            _ => sorted(&self.rows)?,
        };
        let write = |row: &ScoredRow, state: &mut StateWriter| {
            state.wide(row.key);
            state.number(ranks[row.group as usize]);
            state.counts(&row.counts());
        };
        state.length(order.len());
        for row in order.iter().map(|&at| &self.rows[at]) {
            write(row, state);
            let id = self.id(row);
            state.length(2 * id.len() + usize::from(row.id_length >= NUMBERED));
            state.raw(id.as_bytes());
        }
        state.length(self.shares.len());
        for share in sorted(&self.shares)?.into_iter().map(|at| &self.shares[at]) {
            write(share, state);
            if folding == Folding::None {
                state.number(share.order);
            }
        }
        Ok(order)
    }

    pub(super) fn load(state: &mut StateReader, plan: &Plan) -> Result<Self> {
        /// A key, and a byte for the group and for each count.
        const LEAST_ROW_BYTES: usize = 16 + 7;
        let (mut table, folding) = (Self::default(), plan.folding);
        let groups = state.length()?;
        for group in 0..groups {
            let key = state.bytes()?;
            ensure(is_sound_group(key, plan) && table.number(key)? as usize == group)?;
            table.scripts[group] = Scripts(u8::from_le_bytes(state.raw()?));
        }
        let mut sum = 0;
        let mut read = |state: &mut StateReader, order| {
            let (key, group, counts) = (state.wide()?, state.number()?, state.counts()?);
            sum += counts.reference_length() + counts.insertions + counts.utterances;
            ensure(group < groups as u64 && sum <= MAX_COUNT)?;
            let counts = pack(&counts, folding).ok_or_else(inconsistent)?;
            let group = group as u32;
            Ok::<_, Error>(ScoredRow {
                key,
                order,
                counts,
                id_start: 0,
                id_length: 0,
                group,
            })
        };
        let rows = state.length_of(LEAST_ROW_BYTES)?;
        table.reserve([rows, 0], 0, folding)?;
        for order in 0..rows as u64 {
            let mut row = read(state, order)?;
            let marked_length = state.number()?;
            let id = state.text_of(marked_length / 2)?;
            ensure(id.is_empty() || folding == Folding::None)?;
            (row.id_start, row.id_length) =
                (table.ids.len(), id_length(id, marked_length % 2 == 1)?);
            table.ids.try_reserve(id.len())?;
            table.ids.push_str(id);
            table.place(row, Extent::Whole, folding);
        }
        let shares = state.length_of(LEAST_ROW_BYTES)?;
        table.reserve([0, shares], 0, folding)?;
        for _ in 0..shares {
            let mut share = read(state, 0)?;
            if folding == Folding::None {
                let whole = usize::try_from(state.number()?).ok();
                let whole = whole.and_then(|at| table.rows.get(at));
                let ScoredRow {
                    order,
                    id_start,
                    id_length,
                    ..
                } = *whole.ok_or_else(inconsistent)?;
                share = ScoredRow {
                    order,
                    id_start,
                    id_length,
                    ..share
                };
            }
            table.place(share, Extent::Share, folding);
        }
        Ok(table)
    }
}

/// What orders the parts of a value. Numbers go by value, so that speaker 20 comes before speaker
/// 100. No value comes last.
fn ranks(value: &[u8]) -> impl Iterator<Item = (bool, u64, &[u8])> {
    value.split(|&byte| byte == NEXT_PART).map(|part| {
        let number = str::from_utf8(part).ok().and_then(|it| it.parse().ok());
        (part.is_empty(), number.unwrap_or(u64::MAX), part)
    })
}

impl NewRow {
    /// Whether scoring could have given it.
    pub(super) fn is_sound(&self, plan: &Plan) -> bool {
        is_sound_group(&self.group, plan) && pack(&self.counts, Folding::None).is_some()
    }
}

/// Whether `key` has a value for each column of `plan`, and each is text.
fn is_sound_group(key: &[u8], plan: &Plan) -> bool {
    let is_text = |part| str::from_utf8(part).is_ok();
    let values = key.split(|&byte| byte == END);
    let has_parts = |at| at < plan.slicings.len() || at == plan.keyword_column();
    values.clone().count() == plan.keyword_column() + 2
        && values.enumerate().all(|(at, value)| match has_parts(at) {
            true => value == [NO_SLICE] || value.split(|&byte| byte == NEXT_PART).all(is_text),
            false => is_text(value),
        })
}
