//! What the page and the records of utterances are written from.

use serde::Serialize;
use werscore::Report;
use werscore::corpus::Corpus;

/// A recogniser's results. All the systems of a page have the same test set.
#[derive(Clone, Copy, Serialize)]
pub struct System<'a> {
    pub name: &'a str,
    pub report: &'a Report,
    #[serde(skip)]
    pub corpus: &'a Corpus,
}
