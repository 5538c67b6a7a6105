//! The segments of a recording's reference, which have fields of their own.

use serde::Deserialize;

use super::{Fields, Metadata};
use crate::error::utf8;
use crate::{Error, ErrorKind, Result, Side};

/// A part of a reference with fields of its own, such as one speaker's turn.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ReferenceSegment<'a> {
    /// The offset in the reference's UTF-8 bytes at which it ends and the next one starts.
    pub end: usize,
    /// For a field that is missing or empty here, it has the utterance's value.
    #[serde(borrow, default)]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, String>"))]
    pub fields: Fields<'a>,
}

impl Metadata<'_> {
    /// Whether a segment names `field`, so that its slices divide the utterance.
    pub(super) fn is_divided_by(&self, field: &str) -> bool {
        let mut segments = self.segments.iter();
        segments.any(|segment| segment.fields.get(field).is_some())
    }

    /// Refuses segments that do not cover `reference`, as when their ends count characters.
    pub(super) fn check_segments(&self, pair: crate::Pair) -> Result<()> {
        if self.segments.is_empty() {
            return Ok(());
        }
        let Some([reference, _]) = pair.texts() else {
            let cause = "metadata: segments end at bytes of a text, so tokens and ids have none";
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        };
        let reference = utf8(reference).map_err(|error| error.on(Side::Reference))?;
        let mut start = 0;
        for (at, &ReferenceSegment { end, .. }) in self.segments.iter().enumerate() {
            let fault = if end < start {
                "before the one before it"
            } else if end > reference.len() {
                "past the end of the reference"
            } else if !reference.is_char_boundary(end) {
                "inside a character"
            } else if at + 1 == self.segments.len() && end < reference.trim_end().len() {
                "but it is the last, and the reference goes on"
            } else {
                start = end;
                continue;
            };
            let cause = format!(
                "metadata: segment {at} ends at {end}, {fault}; an end is an offset in the reference's {} bytes of UTF-8",
                reference.len()
            );
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        Ok(())
    }
}
