//! A convention's order of preference among pairings of speakers, as one number that adds up.

use crate::{Convention, Counts, MAX_TOKENS};

/// The most tokens, of both sides and in all branches, in a session that has alternatives. It
/// keeps three digits of a rank within an `i64`.
pub(super) const MAX_BRANCHED_TOKENS: usize = 500_000;

/// What decides between pairings.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub errors: u64,
    pub substitutions: u64,
    pub hits: u64,
    pub reference_length: u64,
}

impl From<Counts> for Outcome {
    fn from(counts: Counts) -> Self {
        Self {
            errors: counts.errors(),
            substitutions: counts.substitutions,
            hits: counts.hits,
            reference_length: counts.reference_length(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Preference {
    pub convention: Convention,
    /// Whether the session has alternatives, so that its lengths depend on the pairing.
    pub branched: bool,
}

impl Preference {
    /// The convention's cost first, then what else fixes the counts. The least is the best: it
    /// grows with errors and substitutions, and falls with hits and the reference's length.
    pub(super) fn rank(self, outcome: Outcome) -> i64 {
        let (errors, substitutions) = (outcome.errors as i64, outcome.substitutions as i64);
        let (first, second) = match self.convention {
            Convention::Sclite => (3 * errors + substitutions, errors),
            _ if self.branched => (errors, -(outcome.hits as i64)),
            // With the errors and lengths fixed, fewer substitutions mean more hits.
            _ => (errors, substitutions),
        };
        // Each base is more than the digit after it can add up to in a session.
        if self.branched {
            let base = MAX_BRANCHED_TOKENS as i64 + 1;
            (first * base + second) * base - outcome.reference_length as i64
        } else {
            first * 4 * MAX_TOKENS as i64 + second
        }
    }
}
