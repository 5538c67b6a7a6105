//! One config in many languages: the contexts that score rows which name their own.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use crate::{Config, Context, Error, ErrorKind, Result};

/// The most tags that one context, or one evaluation, is asked for. It bounds the memory of a
/// service whose clients choose them.
pub const MAX_LANGUAGES: usize = 2000;
/// Far longer than any tag in use.
const MAX_TAG_BYTES: usize = 64;

/// What was made for each tag, as it was written.
pub(crate) struct ByLanguage<T>(RwLock<BTreeMap<String, Arc<T>>>);

impl<T> ByLanguage<T> {
    pub(crate) fn new() -> Self {
        Self(RwLock::default())
    }

    /// What was made for `tag`, or else what `make` gives now. No lock is held while it runs.
    pub(crate) fn get(&self, tag: &str, make: impl FnOnce() -> Result<Arc<T>>) -> Result<Arc<T>> {
        let made = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = made.get(tag) {
            return Ok(Arc::clone(known));
        }
        if made.len() >= MAX_LANGUAGES || tag.len() > MAX_TAG_BYTES {
            let cause =
                format!("lang: past the limit of {MAX_LANGUAGES} tags of {MAX_TAG_BYTES} bytes");
            return Err(Error::new(ErrorKind::LimitExceeded, cause));
        }
        drop(made);
        let new = make()?;
        let mut made = self.0.write().unwrap_or_else(PoisonError::into_inner);
        Ok(Arc::clone(made.entry(tag.to_owned()).or_insert(new)))
    }
}

impl Context {
    /// The context of this config with another `lang`. It is made once, and has no threads of its own.
    pub fn for_language(&self, lang: &str) -> Result<Arc<Context>> {
        self.languages.get(lang, || {
            let config = Config {
                lang: Some(lang.trim().to_owned()),
                ..self.config.try_clone()?
            };
            let context = Context::with_threads(config, 1).map_err(|error| match error.kind() {
                ErrorKind::InvalidConfig => {
                    let cause = error.cause().trim_start_matches("config: ");
                    Error::new(
                        ErrorKind::InvalidArgument,
                        format!("the row's lang: {cause}"),
                    )
                }
                _ => error,
            })?;
            Ok(Arc::new(context))
        })
    }
}
