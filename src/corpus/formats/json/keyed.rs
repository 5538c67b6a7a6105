//! Tables that are one object: rows or texts by id, and columns by name, as pandas writes them.

use std::borrow::Cow;

use foldhash::HashMap;

use super::rows::Rows;
use super::syntax::{Document, Entry, Json, Object};
use crate::Result;
use crate::corpus::columns::{self, ID};

/// `{"u1": "open the gate"}`
pub fn read_texts<'a>(texts: Object<'a>, rows: &mut Rows<'_, 'a>) -> Result<()> {
    texts.0.into_iter().try_for_each(|Entry { key, value }| {
        rows.begin(value.0)?;
        rows.fill_text("id", &key)?;
        rows.fill("text".into(), value)
    })
}

/// `{"u1": {"text": "open the gate"}}`
pub fn read_rows<'a>(
    document: &Document<'a>,
    by_id: Object<'a>,
    rows: &mut Rows<'_, 'a>,
) -> Result<()> {
    let mut label_name = None;
    for Entry { key, value } in &by_id.0 {
        let row: Object = document.parse(value.0)?;
        let name = *label_name.get_or_insert_with(|| name_of_labels(&by_id, &row));
        rows.add(row)?;
        if let Some(name) = name {
            rows.fill_text(name, key)?;
        }
    }
    Ok(())
}

/// `{"text": {"u1": "open the gate"}}`, or `{"text": ["open the gate"]}`
pub fn read_columns<'a>(
    document: &Document<'a>,
    columns: Object<'a>,
    rows: &mut Rows<'_, 'a>,
) -> Result<()> {
    let first = &columns.0[0];
    let labels: Option<Object> = first
        .value
        .is_object()
        .then(|| document.parse(first.value.0))
        .transpose()?;
    let mut cells: Vec<Vec<Json>> = Vec::new();
    for Entry { key, value } in &columns.0 {
        let column = match &labels {
            Some(labels) => in_order_of(labels, document.parse(value.0)?),
            None => Some(document.parse(value.0)?),
        };
        let fits = |column: &Vec<Json>| {
            cells
                .first()
                .is_none_or(|first| first.len() == column.len())
        };
        let cause = || {
            format!(
                "the columns \"{}\" and \"{key}\" do not have the same rows, each once",
                first.key
            )
        };
        cells.push(
            column
                .filter(fits)
                .ok_or_else(|| document.fault(value.0, cause()))?,
        );
    }
    let label_name = labels
        .as_ref()
        .and_then(|labels| name_of_labels(labels, &columns));
    for (row, at) in cells[0].iter().enumerate() {
        rows.begin(at.0)?;
        if let (Some(labels), Some(name)) = (&labels, label_name) {
            rows.fill_text(name, &labels.0[row].key)?;
        }
        for (column, cells) in columns.0.iter().zip(&cells) {
            rows.fill(column.key.clone(), cells[row])?;
        }
    }
    Ok(())
}

fn in_order_of<'a>(labels: &Object<'a>, column: Object<'a>) -> Option<Vec<Json<'a>>> {
    if labels
        .0
        .iter()
        .map(|label| &label.key)
        .eq(column.0.iter().map(|cell| &cell.key))
    {
        return Some(column.values().collect());
    }
    let same_length = labels.0.len() == column.0.len();
    let mut by_label: HashMap<Cow<str>, Json> = column
        .0
        .into_iter()
        .map(|cell| (cell.key, cell.value))
        .collect();
    labels
        .0
        .iter()
        .map(|label| by_label.remove(&label.key).filter(|_| same_length))
        .collect()
}

/// The column for the keys that label the rows.
///
/// They are the ids, unless the rows have their own. Numbers may be only pandas' index, so they go
/// unnamed, as in its CSV, and do not win over a column such as `call_id`.
fn name_of_labels(labels: &Object<'_>, row: &Object<'_>) -> Option<&'static str> {
    let is_among = |groups: &[&[&str]]| {
        let mut names = row.0.iter().map(|entry| columns::key(&entry.key));
        names.any(|name| groups.iter().any(|group| group.contains(&&*name)))
    };
    let is_number = |label: &Entry| label.key.bytes().all(|byte| byte.is_ascii_digit());
    match labels.0.iter().all(is_number) {
        true => Some("").filter(|_| !is_among(ID)),
        false => Some("id").filter(|_| !is_among(&[&["id"]])),
    }
}
