//! A corpus's rows as JSON, for callers outside Rust.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::Corpus;

/// The `count` rows from `start`, or as many as there are. Each is made as it is written.
pub(crate) struct RowsJson<'a> {
    pub corpus: &'a Corpus,
    pub start: usize,
    pub count: usize,
}

#[derive(Serialize)]
struct RowJson<'a> {
    id: Cow<'a, str>,
    reference: &'a str,
    hypothesis: Option<&'a str>,
    fields: BTreeMap<&'a str, &'a str>,
}

impl Serialize for RowsJson<'_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        let corpus = self.corpus;
        json.collect_seq((self.start..corpus.len()).take(self.count).map(|index| {
            let (row, fields) = (corpus.row(index), corpus.fields.iter());
            RowJson {
                id: corpus.id(index),
                reference: row.reference,
                hypothesis: row.hypothesis,
                fields: fields
                    .map(|field| (&*field.name, field.value(index)))
                    .collect(),
            }
        }))
    }
}
