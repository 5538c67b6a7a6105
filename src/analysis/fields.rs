//! The named values of an utterance or a segment, such as its speaker.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::json::exhausted;
use crate::memory::Grow;

type Field<'a> = (Cow<'a, str>, Cow<'a, str>);

/// Text by name. Of two with one name, the later counts.
// A list, since an utterance has few, and building a map took longer than scoring it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields<'a>(Vec<Field<'a>>);

impl<'a> Fields<'a> {
    /// Sets a field.
    #[inline]
    pub fn insert(&mut self, name: Cow<'a, str>, value: Cow<'a, str>) {
        self.0.push((name, value));
    }

    /// The value of the field `name`, if there is one.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&str> {
        let field = self.0.iter().rev().find(|field| field.0 == name);
        field.map(|field| &*field.1)
    }
}

impl<'a> From<Vec<Field<'a>>> for Fields<'a> {
    fn from(fields: Vec<Field<'a>>) -> Self {
        Self(fields)
    }
}

impl<'a, const N: usize> From<[Field<'a>; N]> for Fields<'a> {
    fn from(fields: [Field<'a>; N]) -> Self {
        Self(fields.into())
    }
}

impl<'a> FromIterator<Field<'a>> for Fields<'a> {
    fn from_iter<I: IntoIterator<Item = Field<'a>>>(fields: I) -> Self {
        Self(Vec::from_iter(fields))
    }
}

impl<'a> Extend<Field<'a>> for Fields<'a> {
    fn extend<I: IntoIterator<Item = Field<'a>>>(&mut self, fields: I) {
        self.0.extend(fields);
    }
}

/// serde borrows a `Cow` only where it is a field of a struct.
#[derive(Deserialize)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de: 'a, 'a> Deserialize<'de> for Fields<'a> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(FieldsVisitor(PhantomData))
    }
}

struct FieldsVisitor<'a>(PhantomData<Fields<'a>>);

impl<'de: 'a, 'a> Visitor<'de> for FieldsVisitor<'a> {
    type Value = Fields<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Fields<'a>, A::Error> {
        let mut fields = Vec::new();
        while let Some((Text(name), Text(value))) = entries.next_entry()? {
            fields.try_push((name, value)).map_err(exhausted)?;
        }
        Ok(Fields(fields))
    }
}
