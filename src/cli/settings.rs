//! The options that make a [`Config`].

use std::path::{Path, PathBuf};

use werscore::{
    Apostrophes, Case, Config, Convention, Diacritics, Form, Hyphens, Numbers, Preset, Punctuation,
    Tags, Unit, Wording,
};

use super::Failure;
use crate::formats::File;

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
    /// How errors split into substitutions, deletions and insertions [default: standard]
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
    /// Read the settings and your own rules from a JSON file; the other options override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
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
    /// Abbreviations, contractions and spellings, under spoken
    #[arg(long, help_heading = STEPS)]
    wording: Option<Wording>,
    /// Numbers, under spoken
    #[arg(long, help_heading = STEPS)]
    numbers: Option<Numbers>,
}

impl Settings {
    pub fn config(&self) -> Result<Config, Failure> {
        let mut config = match &self.config {
            Some(path) => read_config(path)?,
            None => Config::default(),
        };
        config.preset = self.preset.unwrap_or(config.preset);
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
        config.wording = self.wording.or(config.wording);
        config.numbers = self.numbers.or(config.numbers);
        config.morpheme_marker = self.morpheme_marker.clone().or(config.morpheme_marker);
        config.punctuation_marks = self.punctuation_marks.clone().or(config.punctuation_marks);
        Ok(config)
    }
}

fn read_config(path: &Path) -> Result<Config, Failure> {
    let file = File::read(path, encoding_rs::UTF_8)?;
    let source = file.source()?;
    Config::from_json(source.text)
        .map_err(|error| Failure::Message(format!("{}: {error}", source.name)))
}
