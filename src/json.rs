//! The JSON that callers pass and get, within limits and without a large allocation that can abort.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io;
use std::marker::PhantomData;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::memory::Grow;
use crate::{Error, ErrorKind, Result};

/// The most bytes in the JSON of a config, an analysis, options, or one utterance's metadata or times.
const MAX_JSON_BYTES: usize = 64 << 20;
/// The most entries in all the lists and objects of such JSON.
const MAX_JSON_ENTRIES: usize = 1_000_000;
/// The most bytes between the quotes of a string in such JSON.
const MAX_JSON_STRING_BYTES: usize = 64 << 10;
/// The deepest that lists and objects may nest in any JSON.
const MAX_JSON_DEPTH: usize = 64;

/// serde's errors carry only a message, so this one stands for the kind.
const OUT_OF_MEMORY: &str = "out of memory";

/// Reads an object. An error is of `kind`, and begins with `what` the object is.
pub(crate) fn object<'a, T: Deserialize<'a>>(
    json: &'a str,
    kind: ErrorKind,
    what: &str,
) -> Result<T> {
    // serde would also read an array, by position.
    if !json.trim_start().starts_with('{') {
        return Err(Error::new(kind, format!("{what}: expected a JSON object")));
    }
    // A shorter text is within the limits, or nests in a way that no type allows.
    if json.len() > MAX_JSON_STRING_BYTES {
        check(json, what, true)?;
    }
    serde_json::from_str(json).map_err(|error| failure(&error, kind, what))
}

/// What serde's `error` means to a caller.
#[cold]
pub(crate) fn failure(error: &serde_json::Error, kind: ErrorKind, what: &str) -> Error {
    match is_exhausted(error) {
        true => Error::out_of_memory(),
        false => Error::new(kind, format!("{what}: {error}")),
    }
}

/// Whether `error` came from [`exhausted`].
pub(crate) fn is_exhausted(error: &serde_json::Error) -> bool {
    error.to_string().starts_with(OUT_OF_MEMORY)
}

/// A failed allocation, as serde passes it on.
pub(crate) fn exhausted<E: de::Error>(_: impl Display) -> E {
    E::custom(OUT_OF_MEMORY)
}

/// Refuses JSON that nests too deep or, if its size `is_limited`, is past another limit. It comes
/// before parsing, which would copy what it reads. Faults of syntax are left to the parser.
#[inline(never)]
pub(crate) fn check(json: &str, what: &str, is_limited: bool) -> Result<()> {
    let past = |limit: usize, unit: &str| {
        let cause = format!("{what}: the JSON is past the limit of {limit} {unit}");
        Err(Error::new(ErrorKind::LimitExceeded, cause))
    };
    if is_limited && json.len() > MAX_JSON_BYTES {
        return past(MAX_JSON_BYTES, "bytes");
    }
    let (mut bytes, mut depth, mut commas) = (json.bytes(), 0_usize, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'[' | b'{' if depth == MAX_JSON_DEPTH => return past(depth, "levels of nesting"),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' if is_limited => {
                commas += 1;
                if commas >= MAX_JSON_ENTRIES {
                    return past(MAX_JSON_ENTRIES, "entries");
                }
            }
            b'"' => {
                let before = bytes.len();
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(b'\\') {
                    bytes.next();
                }
                if is_limited && before - bytes.len() > MAX_JSON_STRING_BYTES + 1 {
                    return past(MAX_JSON_STRING_BYTES, "bytes a string");
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Reads a struct from an object alone. That leaves out the code that serde derives to read it from
/// an array, which is 6 kB for the config.
pub(crate) struct ObjectOnly<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for ObjectOnly<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(
        self,
        visitor: V,
    ) -> std::result::Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// A list that grows fallibly as it is read.
struct List<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> std::result::Result<Self, D::Error> {
        list(json).map(List)
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Vec<T>, A::Error> {
        let mut all = Vec::new();
        while let Some(item) = items.next_element()? {
            all.try_push(item).map_err(exhausted)?;
        }
        Ok(all)
    }
}

/// For `deserialize_with`: a list.
pub(crate) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    json: D,
) -> std::result::Result<Vec<T>, D::Error> {
    json.deserialize_seq(ListVisitor(PhantomData))
}

/// For `deserialize_with`: a list or `null`.
pub(crate) fn optional_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    json: D,
) -> std::result::Result<Option<Vec<T>>, D::Error> {
    Ok(Option::<List<T>>::deserialize(json)?.map(|list| list.0))
}

/// For `deserialize_with`: an object of lists.
pub(crate) fn lists<'de, D: Deserializer<'de>, K: Deserialize<'de> + Ord, T: Deserialize<'de>>(
    json: D,
) -> std::result::Result<BTreeMap<K, Vec<T>>, D::Error> {
    let mut lists = BTreeMap::new();
    // `collect` would gather the entries in one buffer first.
    for (name, list) in BTreeMap::<K, List<T>>::deserialize(json)? {
        lists.insert(name, list.0);
    }
    Ok(lists)
}

/// Passes JSON on as it is written.
pub(crate) struct Sink<'a>(pub &'a mut dyn FnMut(&[u8]) -> Result<()>);

impl io::Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(never)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0(bytes).map_err(|_| io::ErrorKind::OutOfMemory.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `value` as JSON.
pub(crate) fn text(value: &impl Serialize) -> Result<String> {
    let mut json = Vec::new();
    let mut append = |bytes: &[u8]| {
        json.try_reserve(bytes.len())?;
        json.extend_from_slice(bytes);
        Ok(())
    };
    let bug = |cause: &dyn Display| Error::new(ErrorKind::Internal, cause.to_string());
    match serde_json::to_writer(Sink(&mut append), value) {
        Ok(()) => String::from_utf8(json).map_err(|cause| bug(&cause)),
        Err(cause) if cause.is_io() => Err(Error::out_of_memory()),
        Err(cause) => Err(bug(&cause)),
    }
}

/// The first key in which the JSON objects of two values differ, with both values if they are short.
#[cold]
pub(crate) fn difference<T: Serialize>(first: &T, second: &T) -> Option<String> {
    /// Longer values are lists, which would bury the message.
    const SHOWN_BYTES: usize = 80;
    let texts = [text(first).ok()?, text(second).ok()?];
    let read = |text| serde_json::from_str::<BTreeMap<&str, &RawValue>>(text).ok();
    let objects = [read(&texts[0])?, read(&texts[1])?];
    objects.iter().flat_map(BTreeMap::keys).find_map(|key| {
        let [a, b] = (objects.each_ref()).map(|all| all.get(key).map_or("unset", |it| it.get()));
        (a != b).then(|| match a.len() + b.len() <= SHOWN_BYTES {
            true => format!("\"{key}\" ({a} and {b})"),
            false => format!("\"{key}\""),
        })
    })
}
