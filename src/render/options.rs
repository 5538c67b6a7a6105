//! How a result is to be rendered.

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use crate::choice::choice;
use crate::{ErrorKind, Result, json};

choice! {
    /// What a result is written as.
    #[derive(Default)]
    Style {
        /// For a terminal
        #[default]
        Text,
        /// Markdown, with GitHub's tables
        Markdown,
        /// A tabular for each table, with the other lines as comments
        Latex,
        /// The first table alone: a ranking or a leaderboard
        Csv,
        /// A piece of HTML, as for a notebook
        Html,
        /// The same as a whole page, with no script
        Page,
    }
}

/// How a result is rendered.
#[derive(Clone, Debug, SmartDefault, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RenderOptions {
    /// What to write. An alignment is text, HTML or a page.
    pub style: Style,
    /// How much of each list to show. By default, ten missed keywords and no error list.
    pub top: Option<usize>,
    /// The systems' names, in their order. By default, those in the JSON, or else their numbers.
    #[serde(deserialize_with = "json::list")]
    pub names: Vec<String>,
    /// The name of the test set, for the title of a page. By default, that of the reference's file.
    pub title: Option<String>,
    /// The column at which an alignment's text wraps.
    #[default = 100]
    pub width: usize,
    /// Whether an alignment's text has a terminal's colours.
    pub colour: bool,
}

impl RenderOptions {
    /// Reads a JSON object. Unknown keys are errors; missing ones take their defaults.
    pub fn from_json(json: &str) -> Result<Self> {
        json::object(json, ErrorKind::InvalidConfig, "options")
    }
}
