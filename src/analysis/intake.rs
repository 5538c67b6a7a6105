//! Where scored utterances enter an evaluation, and repeated ids are found.

use super::Repeats;
use super::entry::Desk;
use super::id_set::IdSet;
use super::plan::Plan;
use super::state::inconsistent;
use super::tally::{Languages, Tally};
use crate::memory::Grow;
use crate::{Counts, Error, ErrorKind, Result};

/// What was added since the last snapshot, and what must be known of all that came before. Every
/// method that fails leaves it as it was.
#[derive(Default)]
pub(super) struct Intake {
    pub recent: Tally,
    pub totals: Counts,
    ids: IdSet,
    languages: Languages,
}

#[cold]
fn repeated(id: &str) -> Error {
    let cause = format!(
        "the id {id:?} was already added; to allow that, set the analysis's `repeats` to \"first\" or \"both\""
    );
    Error::new(ErrorKind::RepeatedId, cause)
}

impl Intake {
    /// The intake of an evaluation that already holds `tally`.
    pub(super) fn after(tally: &Tally, plan: &Plan) -> Result<Self> {
        let mut intake = Self::default();
        if plan.repeats() != Repeats::Both {
            let table = &tally.table;
            intake.ids.reserve(table.rows.len(), table.id_bytes())?;
            for id in table.rows.iter().filter_map(|row| table.own_id(row)) {
                if !intake.ids.insert(id)? {
                    return Err(inconsistent());
                }
            }
        }
        intake.totals = tally.table.totals();
        intake.languages.merge(&tally.languages);
        Ok(intake)
    }

    #[inline]
    pub(super) fn admit_one(&mut self, desk: &Desk, plan: &Plan) -> Result<()> {
        if let Some(language) = &desk.language {
            self.languages.check(language.tag(), &language.provenance)?;
        }
        let mark = self.ids.mark();
        if plan.repeats() != Repeats::Both
            && let Some(id) = desk.entry.own_id()
            && !self.ids.insert(id)?
        {
            if plan.repeats() == Repeats::Error {
                return Err(repeated(id));
            }
            self.recent.repeated += 1;
            return Ok(());
        }
        let order = self.recent.table.rows.len() as u64;
        (self.recent.add(desk, order, plan)).inspect_err(|_| self.ids.forget_since(mark))?;
        self.totals += desk.entry.row.counts;
        if let Some(language) = &desk.language {
            self.languages.note(language.tag(), &language.provenance);
        }
        Ok(())
    }

    /// As [`Self::admit`], but the first batch is moved in, not copied.
    pub(super) fn admit_batch(&mut self, batch: Tally, plan: &Plan) -> Result<()> {
        if !self.recent.is_empty() {
            return self.admit(&batch, plan);
        }
        let mark = self.ids.mark();
        let kept = (self.sift(&batch, plan)).inspect_err(|_| self.ids.forget_since(mark))?;
        self.recent = kept.unwrap_or(batch);
        self.totals += self.recent.table.totals();
        self.languages.merge(&self.recent.languages);
        Ok(())
    }

    /// An error's item is the place of the first row at fault.
    pub(super) fn admit(&mut self, tally: &Tally, plan: &Plan) -> Result<()> {
        let mark = self.ids.mark();
        let admitted = self.sift(tally, plan).and_then(|kept| {
            let kept = kept.as_ref().unwrap_or(tally);
            self.recent.append(kept, plan)?;
            self.totals += kept.table.totals();
            self.languages.merge(&kept.languages);
            Ok(())
        });
        admitted.inspect_err(|_| self.ids.forget_since(mark))
    }

    /// Takes in the ids of `tally`. Gives what is left of it, if it has rows to leave out.
    fn sift(&mut self, tally: &Tally, plan: &Plan) -> Result<Option<Tally>> {
        for (tag, provenance) in &tally.languages.0 {
            self.languages.check(tag, provenance)?;
        }
        if plan.repeats() == Repeats::Both {
            return Ok(None);
        }
        let (table, mut kept) = (&tally.table, Vec::new());
        if table.id_bytes() > 0 {
            self.ids.reserve(table.rows.len(), table.id_bytes())?;
        }
        for (item, at) in table.in_order()?.into_iter().enumerate() {
            match table.own_id(&table.rows[at]) {
                Some(id) if !self.ids.insert(id)? => match plan.repeats() {
                    Repeats::Error => return Err(repeated(id).in_item(item)),
                    _ => continue,
                },
                _ => kept.try_push(at)?,
            }
        }
        (kept.len() < table.rows.len())
            .then(|| tally.only(&kept, plan))
            .transpose()
    }
}
