//! One way to slice: by a field, or by several at once, as in `tenant+model`.

use std::collections::BTreeSet;

use super::options::{LANG, LENGTH};
use super::row::{LENGTHS, NEXT_PART, length_slice};
use super::{Metadata, ReferenceSegment};
use crate::error::utf8;
use crate::memory::{Grow, map, own};
use crate::{Error, ErrorKind, Result};

/// Each row keeps a value for every field that is sliced by, and a tally one bit of 128.
const MAX_SLICE_FIELDS: usize = 100;

/// The fields that a name in [`Analysis::slices`](super::Analysis::slices) joins, or itself alone.
pub fn slice_fields(name: &str) -> Vec<&str> {
    let parts = name.split('+').map(str::trim).take(MAX_SLICE_FIELDS + 1);
    let parts: Vec<&str> = parts.collect();
    match parts.len() > 1 && !parts.contains(&"") {
        true => parts,
        false => vec![name],
    }
}

pub(super) struct Slicing {
    pub name: String,
    fields: Vec<String>,
    /// Each field of each slicing has a bit, which says that some utterance has named it.
    first_bit: usize,
}

/// What a slicing reads of one utterance.
#[derive(Clone, Copy)]
pub(super) struct Labels<'a> {
    pub metadata: &'a Metadata<'a>,
    /// Its language, as a config spells it.
    pub lang: &'a str,
    pub reference_length: u64,
}

impl<'a> Labels<'a> {
    /// The utterance's own value of `field`, if it names one, even an empty one.
    #[inline]
    pub(super) fn get(&self, field: &str) -> Option<&'a str> {
        let named = self.metadata.fields.get(field);
        match field {
            LANG if !self.metadata.lang.is_empty() => Some(self.lang),
            LANG if named.is_none() => Some(self.lang).filter(|lang| !lang.is_empty()),
            _ => named,
        }
    }
}

impl Slicing {
    /// All but `length` alone, which a row's counts give.
    pub(super) fn all(names: &[String]) -> Result<Vec<Self>> {
        let (mut all, mut first_bit) = (Vec::new(), 0);
        for name in BTreeSet::from_iter(names.iter().take(MAX_SLICE_FIELDS + 1)) {
            let fields = Vec::from_iter(slice_fields(name).into_iter().map(str::to_owned));
            let bits = fields.len();
            if name != LENGTH {
                let name = name.clone();
                all.push(Self {
                    name,
                    fields,
                    first_bit,
                });
            }
            first_bit += bits;
        }
        if first_bit.max(names.len()) > MAX_SLICE_FIELDS {
            let cause =
                format!("analysis: more fields to slice by than the limit of {MAX_SLICE_FIELDS}");
            return Err(Error::new(ErrorKind::LimitExceeded, cause));
        }
        Ok(all)
    }

    pub(super) fn has_field(&self, field: &str) -> bool {
        self.name == field || self.fields.iter().any(|own| own == field)
    }

    /// The fields to read. One that is itself called `a+b` is taken as it is.
    #[inline]
    fn fields_of(&self, metadata: &Metadata) -> &[String] {
        let is_literal = self.fields.len() > 1
            && (metadata.fields.get(&self.name).is_some() || metadata.is_divided_by(&self.name));
        match is_literal {
            true => std::slice::from_ref(&self.name),
            false => &self.fields,
        }
    }

    /// Whether the utterance's segments fall in slices of their own.
    #[inline]
    pub(super) fn divides(&self, metadata: &Metadata) -> bool {
        !metadata.segments.is_empty()
            && (self.fields_of(metadata).iter()).any(|field| metadata.is_divided_by(field))
    }

    /// Appends the value of an utterance, or of one of its segments, to `key`. Gives the bits of the
    /// fields that were named.
    #[inline]
    pub(super) fn write_value(
        &self,
        labels: Labels,
        segment: Option<&ReferenceSegment>,
        key: &mut Vec<u8>,
    ) -> Result<u128> {
        let (fields, mut named) = (self.fields_of(labels.metadata), 0);
        for (at, field) in fields.iter().enumerate() {
            if at > 0 {
                key.try_push(NEXT_PART)?;
            }
            let own = segment.and_then(|segment| segment.fields.get(field));
            let length;
            let value = match own {
                _ if field == LENGTH => {
                    // A number, so that the slices are in order.
                    length = LENGTHS[length_slice(labels.reference_length)].to_string();
                    Some(&*length)
                }
                None => labels.get(field),
                Some("") => labels.get(field).or(Some("")),
                own => own,
            };
            named |= u128::from(value.is_some()) << at;
            key.try_extend(value.unwrap_or_default().bytes())?;
        }
        if fields.len() < self.fields.len() {
            named = (1 << self.fields.len()) - 1;
        }
        Ok(named << self.first_bit)
    }

    /// Refuses a field that no utterance has `named`, which is most likely misspelt.
    pub(super) fn check_named(&self, named: u128) -> Result<()> {
        let first_unnamed = (named >> self.first_bit).trailing_ones() as usize;
        let Some(field) = self.fields.get(first_unnamed) else {
            return Ok(());
        };
        let cause = format!(
            "no utterance has a field {field:?} to slice by; fields come from each utterance's metadata"
        );
        Err(Error::new(ErrorKind::InvalidArgument, cause))
    }

    /// What [`Self::write_value`] wrote, as a report shows it.
    pub(super) fn name_of(&self, value: &[u8]) -> Result<SliceName> {
        let parts = value.split(|&byte| byte == NEXT_PART);
        let is_single = !value.contains(&NEXT_PART);
        let mut values = map(parts.zip(&self.fields), |(part, field)| {
            Ok(match utf8(part)? {
                "" => None,
                least if field == LENGTH && !is_single => {
                    Some(length_name(length_slice(least.parse().unwrap_or(0))))
                }
                value => Some(own(value)?),
            })
        })?;
        if is_single {
            return Ok(SliceName::single(values.pop().flatten()));
        }
        let shown = values.iter().map(|it| it.as_deref().unwrap_or("(none)"));
        let value = (values.iter().any(Option::is_some)).then(|| Vec::from_iter(shown).join(" + "));
        Ok(SliceName { value, values })
    }
}

/// The keys of a [`Slice`](super::Slice) that tell it from the others.
pub(super) struct SliceName {
    pub value: Option<String>,
    pub values: Vec<Option<String>>,
}

impl SliceName {
    pub(super) fn single(value: Option<String>) -> Self {
        let values = Vec::new();
        Self { value, values }
    }
}

pub(super) fn length_name(at: usize) -> String {
    match LENGTHS.get(at + 1).map(|next| next - 1) {
        Some(0) => "0".to_owned(),
        Some(most) => format!("{}-{most}", LENGTHS[at]),
        None => format!("{}+", LENGTHS[at]),
    }
}
