//! Transcript files to paired utterances.
//!
//! A file is read once ([`source`]); ids and texts are slices of that buffer. Each format has a
//! module that yields [`Utterance`]s, and [`pairing`] joins the two sides into a [`Corpus`].

mod detect;
mod kaldi;
mod lines;
mod pairing;
mod source;
pub mod stream_log;

pub use pairing::{Corpus, Missing, Row, Unpaired};
pub use source::{File, Source};

/// What is wrong with the input, where, and how to put it right.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

/// How a transcript file is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// An id, then its words, on each line; paired by id
    Kaldi,
    /// One utterance a line; paired by line number
    Lines,
}

/// One side of a pair.
#[derive(Clone, Copy, Debug)]
pub struct Utterance<'a> {
    /// Empty in a format without ids.
    pub id: &'a str,
    pub text: &'a str,
}

impl Format {
    /// The utterances of one file, in its order.
    pub fn utterances<'a>(
        self,
        source: Source<'a>,
    ) -> Box<dyn Iterator<Item = Utterance<'a>> + 'a> {
        match self {
            Self::Kaldi => Box::new(kaldi::utterances(source)),
            Self::Lines => Box::new(lines::utterances(source)),
        }
    }
}

/// Pairs two files. Without a `format`, it is decided from both of them.
pub fn pair<'a>(
    reference: Source<'a>,
    hypothesis: Source<'a>,
    format: Option<Format>,
    missing: Missing,
) -> Result<Corpus<'a>, InputError> {
    if reference.is_empty() || (reference.is_blank() && hypothesis.is_blank()) {
        return Err(InputError(format!("{} has no utterances", reference.name)));
    }
    let chosen = format.map_or_else(|| detect::format(reference, hypothesis), Ok)?;
    match chosen {
        Format::Lines => pairing::by_position(reference, hypothesis, chosen),
        Format::Kaldi => {
            pairing::by_id(reference, hypothesis, chosen, missing).map_err(|error| match format {
                Some(_) => error,
                None => InputError(format!(
                    "{error} (if the lines have no ids, pass --format lines)"
                )),
            })
        }
    }
}
