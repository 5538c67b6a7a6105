//! The keywords that can never match, which a report names.

/// How many emptied keywords a report lists.
const LISTED: usize = 10;

/// Keywords of which normalisation left nothing, so that they match nothing. The first few in
/// byte order are kept, which the order of utterances cannot change.
#[derive(Clone, Default)]
pub(super) struct Emptied(pub Vec<String>);

impl Emptied {
    pub(super) fn note(&mut self, phrase: &str) {
        let at = self.0.partition_point(|kept| **kept < *phrase);
        if at < LISTED && self.0.get(at).is_none_or(|kept| kept != phrase) {
            self.0.insert(at, phrase.to_owned());
            self.0.truncate(LISTED);
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|phrase| self.note(phrase));
    }
}
