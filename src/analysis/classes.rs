//! The ready-made lists. A token is in one if a reading of it under `spoken` has a number or a negation.

use std::collections::HashMap;

use super::Class;
use crate::error::utf8;
use crate::hash::RandomState;
use crate::memory::{Grow, copy};
use crate::text::NumberWords;
use crate::{Config, Context, Error, Preset, Result, Unit};

pub(super) struct Classifier {
    spoken: Context,
    numbers: Option<NumberWords>,
    negations: Vec<&'static str>,
}

/// The tokens already classified.
#[derive(Default)]
pub(super) struct Classified {
    /// By language and token: whether it is a number, and a negation.
    classes: HashMap<Vec<u8>, [bool; 2], RandomState>,
    key: Vec<u8>,
}

/// A thread remembers so many bytes of one token, and so many tokens before it starts afresh.
const MAX_TOKEN_BYTES: usize = 64;
const MAX_CLASSIFIED: usize = 50_000;

impl Classifier {
    pub(super) fn new(config: &Config) -> Result<Self> {
        let config = Config {
            preset: Preset::Spoken,
            lang: config.lang.clone(),
            unit: Some(Unit::Word),
            ..Config::default()
        };
        let spoken = Context::with_threads(config, 1).map_err(|error| {
            let cause = error
                .cause()
                .replace("config: the spoken preset", "analysis: a class of words");
            Error::new(error.kind(), cause)
        })?;
        let lists = include_str!("negations.txt")
            .lines()
            .filter_map(|line| line.split_once(' '));
        let words = lists
            .filter(|list| list.0 == spoken.config().language())
            .flat_map(|list| list.1.split(' '));
        Ok(Self {
            negations: words.collect(),
            numbers: spoken.number_words(),
            spoken,
        })
    }

    pub(super) fn holds(&self, class: Class, token: &[u8], known: &mut Classified) -> Result<bool> {
        let Classified {
            classes: known,
            key,
        } = known;
        let lang = self.spoken.config().lang.as_deref().unwrap_or_default();
        key.clear();
        key.try_extend(lang.bytes().chain([b' ']).chain(token.iter().copied()))?;
        if let Some(classes) = known.get(key) {
            return Ok(classes[class as usize]);
        }
        let classes = match utf8(token)?.contains(char::is_numeric) {
            true => [true, false],
            false => self.classify_word(token)?,
        };
        if known.len() == MAX_CLASSIFIED {
            known.clear();
        }
        if token.len() <= MAX_TOKEN_BYTES {
            known.try_reserve(1)?;
            known.insert(copy(key)?, classes);
        }
        Ok(classes[class as usize])
    }

    fn classify_word(&self, word: &[u8]) -> Result<[bool; 2]> {
        let (commonest, readings) = (self.spoken.normalize(word)?, self.spoken.readings(word)?);
        let is_number =
            |word| (self.numbers.as_ref()).is_some_and(|numbers| numbers.contains(word));
        let mut said = readings
            .iter()
            .flatten()
            .flat_map(|reading| reading.split(' '));
        Ok([
            commonest.split(' ').any(is_number),
            said.any(|word| self.negations.contains(&word)),
        ])
    }
}
