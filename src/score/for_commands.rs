//! What `werscore sclite` and `werscore compute-wer` need of a context beyond the public API.

use crate::{Config, Context, Preset, Result, Unit};

impl Context {
    /// A context for texts in any encoding, whose words are parted by ASCII white space alone and
    /// compared as bytes. Only whole words are markup, and alignments have no normalised texts.
    #[doc(hidden)]
    pub fn for_bytes(config: Config) -> Result<Self> {
        let mut context = Self::new(Config {
            preset: Preset::Raw,
            unit: Some(Unit::Word),
            ..config
        })?;
        context.normalizer.take_bytes();
        Ok(context)
    }

    /// What `make` gives for each of `items`, on the context's threads.
    #[doc(hidden)]
    pub fn map<T: Sync, U: Send + Sync>(
        &self,
        items: &[T],
        make: impl Fn(&T) -> U + Sync,
    ) -> Result<Vec<U>> {
        self.pool.map(items, |item| Ok(make(item)))
    }
}
