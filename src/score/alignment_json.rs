//! The JSON of an alignment, which is the same in every language.

use serde::Serialize;

use crate::memory::map;
use crate::{Alignment, Counts, Edit, Error, ErrorKind, Op, Result, Side, Span};

/// An alignment with the texts that its spans point into.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Alignment"))]
pub struct AlignmentJson<'a> {
    /// What the steps add up to.
    counts: Counts,
    /// The steps, in order.
    edits: Vec<EditJson<'a>>,
    /// The normalised reference. All four texts are empty for the caller's tokens or ids.
    reference: &'a str,
    /// The normalised hypothesis.
    hypothesis: &'a str,
    /// The original reference.
    reference_text: &'a str,
    /// The original hypothesis.
    hypothesis_text: &'a str,
}

/// One step of an alignment. A side that has no token in it has an empty span, at the end of that
/// side's token before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Edit"))]
struct EditJson<'a> {
    /// What happened.
    op: Op,
    /// The UTF-8 bytes of `reference_text`; for the caller's tokens or ids, their indices.
    reference: Span,
    /// The same for `hypothesis_text`.
    hypothesis: Span,
    /// The normalised reference token; empty for an insertion, and for the caller's tokens or ids.
    reference_token: &'a str,
    /// The normalised hypothesis token; empty for a deletion, and for the caller's tokens or ids.
    hypothesis_token: &'a str,
}

impl Alignment {
    /// The form to serialise, given the texts that were aligned. For tokens or ids, give empty ones.
    /// A text in which the spans do not fit is an error.
    pub fn json<'a>(
        &'a self,
        reference: &'a str,
        hypothesis: &'a str,
    ) -> Result<AlignmentJson<'a>> {
        let normalised = [&*self.reference, &*self.hypothesis];
        AlignmentJson::new(
            &self.edits,
            self.counts,
            normalised,
            [reference, hypothesis],
        )
    }
}

impl<'a> AlignmentJson<'a> {
    pub(crate) fn new(
        edits: &[Edit],
        counts: Counts,
        [reference, hypothesis]: [&'a str; 2],
        [reference_text, hypothesis_text]: [&'a str; 2],
    ) -> Result<Self> {
        // The spans of tokens and ids are indices, and point into no text.
        let has_texts = !(reference.is_empty() && hypothesis.is_empty());
        let edits = map(edits, |edit| {
            if has_texts {
                part(reference_text, edit.reference, Side::Reference)?;
                part(hypothesis_text, edit.hypothesis, Side::Hypothesis)?;
            }
            Ok(EditJson {
                op: edit.op,
                reference: edit.reference,
                hypothesis: edit.hypothesis,
                reference_token: part(reference, edit.reference_token, Side::Reference)?,
                hypothesis_token: part(hypothesis, edit.hypothesis_token, Side::Hypothesis)?,
            })
        })?;
        Ok(Self {
            counts,
            edits,
            reference,
            hypothesis,
            reference_text,
            hypothesis_text,
        })
    }
}

fn part(text: &str, span: Span, side: Side) -> Result<&str> {
    let cause = "not the text that was aligned: a span does not fit in it";
    (text.get(span.range())).ok_or_else(|| Error::new(ErrorKind::InvalidArgument, cause).on(side))
}
