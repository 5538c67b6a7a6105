//! The options that make a [`Config`].

use std::path::{Path, PathBuf};

use werscore::{
    Apostrophes, Case, Config, Convention, Diacritics, Form, Hyphens, MeetingOptions, Numbers,
    Preset, Punctuation, Script, Stored, StoredReport, Tags, Unit, Wording,
};

use super::failure::Failure;
use super::stored;

const ANSWERS: &str = "More than one right answer; =false turns each off";
const STEPS: &str = "Steps, each by default the preset's";

#[derive(clap::Args)]
#[command(next_help_heading = "Scoring")]
pub struct Settings {
    /// How text is normalised [default: basic]
    #[arg(long)]
    preset: Option<Preset>,
    /// The language, as a BCP 47 tag such as en or pt-BR
    #[arg(long, value_name = "TAG")]
    lang: Option<String>,
    /// What counts as a token [default: the preset's]
    #[arg(long)]
    unit: Option<Unit>,
    /// How errors split into substitutions, deletions and insertions [default: standard; kaldi under open-asr-en]
    #[arg(long)]
    convention: Option<Convention>,
    /// Do not count spaces under the units char and grapheme
    #[arg(long)]
    no_spaces: bool,
    /// What parts morphemes in the text, under the unit morpheme
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    morpheme_marker: Option<String>,
    /// The marks that the unit punctuation counts [default: .,?]
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    punctuation_marks: Option<String>,
    /// Read the settings from a JSON config, or repeat a stored report; other options override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read { a / b c / @ } as a choice of a, b c or nothing
    #[arg(long, value_name = "BOOL", help_heading = ANSWERS, require_equals = true, hide_possible_values = true)]
    #[arg(num_args = 0..=1, default_missing_value = "true")]
    alternatives: Option<bool>,
    /// Let a word in parentheses, such as (uh), be left out
    #[arg(long, value_name = "BOOL", help_heading = ANSWERS, require_equals = true, hide_possible_values = true)]
    #[arg(num_args = 0..=1, default_missing_value = "true")]
    optional_words: Option<bool>,
    /// Let th- match any word that starts so, and -ing any that ends so
    #[arg(long, value_name = "BOOL", help_heading = ANSWERS, require_equals = true, hide_possible_values = true)]
    #[arg(num_args = 0..=1, default_missing_value = "true")]
    fragments: Option<bool>,
    /// Let note book match notebook
    #[arg(long, value_name = "BOOL", help_heading = ANSWERS, require_equals = true, hide_possible_values = true)]
    #[arg(num_args = 0..=1, default_missing_value = "true")]
    compounds: Option<bool>,
    /// Capital letters
    #[arg(long, help_heading = STEPS)]
    case: Option<Case>,
    /// Punctuation and symbols
    #[arg(long, help_heading = STEPS)]
    punctuation: Option<Punctuation>,
    /// An apostrophe inside a word
    #[arg(long, help_heading = STEPS)]
    apostrophes: Option<Apostrophes>,
    /// A hyphen inside a word
    #[arg(long, help_heading = STEPS)]
    hyphens: Option<Hyphens>,
    /// Tags in angle or square brackets
    #[arg(long, help_heading = STEPS)]
    tags: Option<Tags>,
    /// The Unicode form
    #[arg(long, help_heading = STEPS)]
    form: Option<Form>,
    /// Accents and optional marks
    #[arg(long, help_heading = STEPS)]
    diacritics: Option<Diacritics>,
    /// The two scripts of Chinese, Uzbek or Serbian, with --lang
    #[arg(long, help_heading = STEPS)]
    script: Option<Script>,
    /// Abbreviations, contractions and spellings, under spoken
    #[arg(long, help_heading = STEPS)]
    wording: Option<Wording>,
    /// Numbers, under spoken
    #[arg(long, help_heading = STEPS)]
    numbers: Option<Numbers>,
}

impl Settings {
    /// The file that the options read.
    pub fn path(&self) -> Option<&Path> {
        self.config.as_deref()
    }

    pub fn config(&self) -> Result<Config, Failure> {
        Ok(self.load()?.0)
    }

    /// The config, and the report that it came from if `--config` names one.
    pub fn load(&self) -> Result<(Config, Option<Box<StoredReport>>), Failure> {
        let Some((stored, name)) = self.path().map(stored::read).transpose()? else {
            return Ok((self.apply(Config::default()), None));
        };
        let config = self.apply(stored.config().clone());
        let report = match stored {
            Stored::Report(report) => Some(*report),
            Stored::Comparison(comparison) => comparison.systems.into_iter().next(),
            _ => None,
        };
        Ok((config, report.map(|report| stored::named(report, name))))
    }

    /// The config, and the options that came with it if `--config` names a meeting's report.
    pub fn for_meeting(&self) -> Result<(Config, MeetingOptions), Failure> {
        let (config, options) = match self.path().map(stored::read).transpose()? {
            None => Default::default(),
            Some((Stored::Meeting(report), _)) => (report.config, report.options),
            Some((other, _)) => (other.config().clone(), MeetingOptions::default()),
        };
        Ok((self.apply(config), options))
    }

    /// `config`, with each option that was given in place of its own.
    fn apply(&self, mut config: Config) -> Config {
        if let Some(preset) = self.preset {
            config = config.with_preset(preset);
        }
        config.unit = self.unit.or(config.unit);
        config.convention = self.convention.unwrap_or(config.convention);
        config.count_spaces &= !self.no_spaces;
        config.lang = self.lang.clone().or(config.lang);
        config.case = self.case.or(config.case);
        config.punctuation = self.punctuation.or(config.punctuation);
        config.apostrophes = self.apostrophes.or(config.apostrophes);
        config.hyphens = self.hyphens.or(config.hyphens);
        config.tags = self.tags.or(config.tags);
        config.form = self.form.or(config.form);
        config.diacritics = self.diacritics.or(config.diacritics);
        config.script = self.script.or(config.script);
        config.wording = self.wording.or(config.wording);
        config.numbers = self.numbers.or(config.numbers);
        config.morpheme_marker = self.morpheme_marker.clone().or(config.morpheme_marker);
        config.punctuation_marks = self.punctuation_marks.clone().or(config.punctuation_marks);
        config.alternatives = self.alternatives.unwrap_or(config.alternatives);
        config.optional_words = self.optional_words.unwrap_or(config.optional_words);
        config.fragments = self.fragments.unwrap_or(config.fragments);
        config.compounds = self.compounds.unwrap_or(config.compounds);
        config
    }

    /// Braces that are plainly markup are scored as text only at the user's word.
    pub fn has_plain_braces(&self) -> bool {
        self.alternatives == Some(false)
    }
}
