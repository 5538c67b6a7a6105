//! The language of each row, from the column that `lang_column` names.

use std::sync::Arc;

use foldhash::HashMap;

use super::fault;
use super::paired::{Corpus, Languages};
use crate::memory::map;
use crate::{Context, Result};

/// The slice that goes by each row's language.
const LANG: &str = "lang";

const _: () = assert!(crate::MAX_LANGUAGES < u16::MAX as usize);

impl Corpus {
    /// Reads the field `column` as tags, which `context` must have rules for.
    pub(super) fn read_languages(&self, context: &Context, column: &str) -> Result<Languages> {
        if self.segment_field(column).is_some() {
            return Err(fault(format!(
                "the field \"{column}\" of `lang_column` can change within a recording, which is \
                 scored in one language; give each recording's in a table of `metadata`"
            )));
        }
        let value = (self.values(column)).ok_or_else(|| self.unknown_field(column))?;
        let (mut tags, mut places) = (vec![String::new()], HashMap::default());
        places.insert("", 0);
        let rows = map(0..self.len(), |row| {
            let written = value(row).trim();
            if let Some(&place) = places.get(written) {
                return Ok(place);
            }
            let own = context.for_language(written);
            let own = own.map_err(|error| self.locate(error, row))?;
            let place = tags.len() as u16;
            tags.push(own.config().lang.clone().unwrap_or_default());
            places.insert(written, place);
            Ok(place)
        })?;
        Ok(Languages {
            default: context.config().lang.clone().unwrap_or_default(),
            tags,
            rows,
        })
    }

    /// Whether the rows were read with a `lang_column`.
    pub fn has_languages(&self) -> bool {
        self.languages.is_some()
    }

    /// A row's language, as a config spells it. Empty if it names none, and so has the config's.
    pub(super) fn lang(&self, row: usize) -> &str {
        let languages = self.languages.as_ref();
        languages.map_or("", |all| &all.tags[usize::from(all.rows[row])])
    }

    /// The context that scores a row in place of `context`, if the row names its language.
    pub(super) fn own_context(
        &self,
        context: &Context,
        row: usize,
    ) -> Result<Option<Arc<Context>>> {
        match self.lang(row) {
            "" => Ok(None),
            tag => context.for_language(tag).map(Some),
        }
    }

    /// Whether the field `name` stands for the rows' languages, and so for no column.
    pub(super) fn slices_by_language(&self, name: &str) -> bool {
        name == LANG && self.has_languages()
    }

    /// The language that a row is scored in: its own, or else the config's.
    pub(super) fn scored_lang(&self, row: usize) -> &str {
        match (self.lang(row), &self.languages) {
            ("", Some(languages)) => &languages.default,
            (own, _) => own,
        }
    }
}
