//! Reading the JSON objects that callers pass.

use std::fmt::Display;

use serde::Deserialize;

use crate::{Error, ErrorKind, Result};

/// Reads an object. An error is of `kind`, and begins with `what` the object is.
pub(crate) fn object<'a, T: Deserialize<'a>>(
    json: &'a str,
    kind: ErrorKind,
    what: &str,
) -> Result<T> {
    let invalid = |cause: &dyn Display| Error::new(kind, format!("{what}: {cause}"));
    // serde would also read an array, by position.
    if !json.trim_start().starts_with('{') {
        return Err(invalid(&"expected a JSON object"));
    }
    serde_json::from_str(json).map_err(|error| invalid(&error))
}
