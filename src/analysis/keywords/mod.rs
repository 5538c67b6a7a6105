//! Words that matter: named lists, and a weight for each word.
//!
//! All phrases are found in one pass, so an utterance costs its tokens and its matches, however
//! many lists and weights there are.

mod emptied;
mod finder;
mod lists;
mod rates;
mod tally;
mod terms;

pub(super) use self::finder::KeywordFinder;
pub(super) use self::lists::Lists;
pub(super) use self::rates::{keyword_changes, set_keyword_intervals};
pub(super) use self::tally::KeywordTally;

/// Weights are summed in millionths, so that the order of utterances cannot change the sum.
const WEIGHT_ONE: f64 = 1e6;
