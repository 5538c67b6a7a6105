//! The options that make a [`Config`].

use std::path::{Path, PathBuf};

use werscore::{Config, Convention, Preset, Unit};

use super::Failure;
use crate::formats::File;

#[derive(clap::Args)]
#[command(next_help_heading = "Scoring")]
pub struct Settings {
    /// How text is normalised [default: basic]
    #[arg(long)]
    preset: Option<Preset>,
    /// What counts as a token [default: the preset's]
    #[arg(long)]
    unit: Option<Unit>,
    /// How errors split into substitutions, deletions and insertions [default: standard]
    #[arg(long)]
    convention: Option<Convention>,
    /// Do not count spaces under the units char and grapheme
    #[arg(long)]
    no_spaces: bool,
    /// Read the settings from a JSON file; the options above override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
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
        Ok(config)
    }
}

fn read_config(path: &Path) -> Result<Config, Failure> {
    let file = File::read(path, encoding_rs::UTF_8)?;
    let source = file.source()?;
    Config::from_json(source.text)
        .map_err(|error| Failure::Message(format!("{}: {error}", source.name)))
}
