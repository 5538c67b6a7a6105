//! The way from raw text to a config, one step at a time.

use crate::{Config, Context, Numbers, Preset, Script, Wording};

impl Context {
    /// Configs that turn on this context's steps one by one, each with the name of its step.
    ///
    /// The first only splits on white space, and the last equals this context's. All count the same
    /// unit, so the difference in errors between two neighbours is what a step forgave.
    pub fn ladder(&self) -> Vec<(&'static str, Config)> {
        let (full, steps) = (&self.config, self.config.steps());
        let mut config = Config {
            preset: Preset::Raw,
            lang: full.lang.clone(),
            unit: full.unit,
            convention: full.convention,
            count_spaces: full.count_spaces,
            morpheme_marker: full.morpheme_marker.clone(),
            punctuation_marks: full.punctuation_marks.clone(),
            ignore_ids: full.ignore_ids.clone(),
            alternatives: full.alternatives,
            optional_words: full.optional_words,
            reference_separator: full.reference_separator.clone(),
            ..Config::default()
        };
        let mut ladder = vec![("raw", config.clone())];
        let mut climb = |name, change: &dyn Fn(&mut Config)| {
            let mut next = config.clone();
            change(&mut next);
            // A step that the config leaves off is no rung.
            if next.clone().resolve().ok() != config.clone().resolve().ok() {
                ladder.push((name, next.clone()));
            }
            config = next;
        };
        climb("form", &|config| config.form = Some(steps.form));
        climb("case", &|config| config.case = Some(steps.case));
        climb("diacritics", &|config| {
            config.diacritics = Some(steps.diacritics)
        });
        // Set even when off, or the rung that turns `spoken` on would bring it along.
        let unifies = steps.script.is_some() || full.is_multilingual() && full.unifies_script();
        climb("script", &|config| {
            config.script = Some(if unifies { Script::Unify } else { Script::Keep })
        });
        climb("tags", &|config| config.tags = Some(steps.tags));
        climb("punctuation", &|config| {
            config.punctuation = Some(steps.punctuation)
        });
        climb("apostrophes", &|config| {
            config.apostrophes = Some(steps.apostrophes)
        });
        climb("hyphens", &|config| config.hyphens = Some(steps.hyphens));
        // Rules match more under Whisper, so they must come after it to get their due.
        if full.preset.is_whisper() {
            climb("whisper", &|config| config.preset = full.preset);
        }
        climb("replace_characters", &|config| {
            (config.replace_characters).clone_from(&full.replace_characters)
        });
        climb("replace", &|config| {
            config.replace.clone_from(&full.replace)
        });
        climb("ignore_words", &|config| {
            config.ignore_words.clone_from(&full.ignore_words)
        });
        climb("fillers", &|config| {
            config.fillers.clone_from(&full.fillers);
            if full.preset == Preset::Spoken {
                config.preset = Preset::Spoken;
                (config.wording, config.numbers) = (Some(Wording::Keep), Some(Numbers::Keep));
            }
        });
        climb("wording", &|config| config.wording = full.wording);
        climb("numbers", &|config| config.numbers = full.numbers);
        climb("fragments", &|config| config.fragments = full.fragments);
        climb("compounds", &|config| config.compounds = full.compounds);
        if let [_, .., (_, last)] = &mut ladder[..] {
            last.clone_from(full);
        }
        ladder
    }
}
