//! How many errors each step of the normaliser forgave.

use serde::{Deserialize, Serialize};

use super::Corpus;
use crate::{Context, Job, MULTIPLE_LANGUAGES, Result, Summary};

/// The totals with one more step of the normaliser turned on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Forgiven {
    /// The config's key for the step, or `raw` for none.
    pub step: String,
    /// Negative where the step shows more errors than it forgives. Raw text has none.
    pub forgiven: Option<i64>,
    /// The errors that are left.
    pub errors: u64,
    /// The reference's tokens.
    pub reference_length: u64,
    /// The headline rate.
    pub rate: Option<f64>,
}

impl Corpus {
    /// Scores the corpus once for each step of the [ladder](Context::ladder).
    pub fn explain(&self, context: &Context, job: Option<&Job>) -> Result<Vec<Forgiven>> {
        let mut steps: Vec<Forgiven> = Vec::new();
        // A step that does nothing in the config's language may do something in a row's.
        let ladder = match self.has_languages() {
            true => context.for_language(MULTIPLE_LANGUAGES)?.ladder(),
            false => context.ladder(),
        };
        for (step, mut config) in ladder {
            config.lang.clone_from(&context.config().lang);
            let rung = Context::with_threads(config, context.threads())?;
            let Summary { counts, census, .. } = self.score(&rung, None, job)?;
            let before = steps.last().map(|before| before.errors.cast_signed());
            steps.push(Forgiven {
                step: step.to_owned(),
                forgiven: before.map(|before| before - counts.errors().cast_signed()),
                errors: counts.errors(),
                reference_length: counts.reference_length(),
                rate: rung.measure(&census).rate(&counts),
            });
        }
        Ok(steps)
    }
}
