//! References that are a JSON list with the accepted spellings of each word, as the benchmarks
//! for Indian languages have them: `[["colour", "color"], ["chart"]]`.

use std::borrow::Cow;
use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use smallvec::{SmallVec, smallvec};

use super::columns::{self, HYPOTHESIS};
use super::marks::MarkedText;
use super::options::ReadOptions;
use super::table::Table;
use crate::Result;

/// Makes a text with choices of each such list in the text columns of `table`.
///
/// Any other list of strings becomes no text, which is an error if its column is scored.
pub(super) fn rewrite(table: &mut Table, options: &ReadOptions) -> Result<()> {
    for column in 0..table.columns.len() {
        let name = columns::key(&table.columns[column].name);
        if !columns::is_text(&name, options) {
            continue;
        }
        let is_named = options
            .ref_column
            .as_deref()
            .is_some_and(|named| columns::key(named) == name);
        let may_be_reference = is_named || !HYPOTHESIS[0].contains(&&*name);
        for row in 0..table.len() {
            if let Some(list) = table.cell(row, column).filter(|cell| is_list(cell)) {
                match slots(list)
                    .filter(|_| may_be_reference)
                    .map(with_choices)
                    .transpose()?
                {
                    Some(MarkedText { text, marks }) => {
                        table.replace(row, column, Some(&text))?;
                        table.mark(row, column, &marks)?;
                    }
                    None => table.replace(row, column, None)?,
                }
            }
        }
    }
    Ok(())
}

/// True of JSON's and Python's lists of strings, but not of `[noise]` or `['tis] the season`.
pub(super) fn is_list(cell: &str) -> bool {
    let is_layout = |c: char| c == '[' || c == ']' || c.is_whitespace();
    let quotes = ['"', '\''];
    cell.starts_with('[') && cell.ends_with(']') && {
        let inside = cell.trim_matches(is_layout);
        inside.starts_with(quotes) && (inside.ends_with(quotes) || cell.starts_with("[["))
    }
}

/// `None` for a flat list too, whose items could be words or whole references.
fn slots(list: &str) -> Option<Vec<Slot<'_>>> {
    let slots: Vec<Slot> = serde_json::from_str(list).ok()?;
    slots.iter().any(|slot| slot.is_list).then_some(slots)
}

fn with_choices(slots: Vec<Slot>) -> Result<MarkedText> {
    let mut text = MarkedText::default();
    for Slot { variants, .. } in &slots {
        match &variants[..] {
            [] => {}
            // Only inside a marked choice are these text under every config.
            [Variant(only)] if !only.contains(['{', '}', '@']) => text.push(only.trim(), &[])?,
            _ => {
                for (index, Variant(variant)) in variants.iter().enumerate() {
                    text.begin_branch(index)?;
                    match variant.trim() {
                        "" => text.push_null()?,
                        words => text.push(words, &[])?,
                    }
                }
                text.close_choice()?;
            }
        }
    }
    Ok(text)
}

/// One place in the reference: a list of variants, or a bare word.
struct Slot<'a> {
    variants: SmallVec<[Variant<'a>; 4]>,
    is_list: bool,
}

#[derive(Deserialize)]
struct Variant<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Slot<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(AnySlot)
    }
}

struct AnySlot;

impl<'de> Visitor<'de> for AnySlot {
    type Value = Slot<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a word or a list of variants")
    }

    fn visit_str<E>(self, word: &str) -> std::result::Result<Self::Value, E> {
        Ok(Slot {
            variants: smallvec![Variant(word.to_owned().into())],
            is_list: false,
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(
        self,
        mut list: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        let mut variants = SmallVec::new();
        while let Some(variant) = list.next_element()? {
            variants.push(variant);
        }
        Ok(Slot {
            variants,
            is_list: true,
        })
    }
}
