//! Rendering a result from its JSON, which is how every other language holds it.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::columns::Step;
use super::{RenderOptions, Style, System, html};
use crate::{Comparison, Error, ErrorKind, Op, Report, Result, Stored, Unpaired, json};

fn refusal(cause: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause.to_string())
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    json::check(text, "the result", false)?;
    serde_json::from_str(text)
        .map_err(|error| json::failure(&error, ErrorKind::InvalidArgument, "the result"))
}

/// What may stand beside the keys of a report, or tell that it is none.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Beside {
    name: Option<String>,
    unpaired: Option<Unpaired>,
    description: Option<String>,
    systems: Vec<Beside>,
    schema: Option<IgnoredAny>,
    edits: Option<IgnoredAny>,
}

/// The report of one system or a comparison, with each system's name.
struct Named {
    stored: Stored,
    beside: Vec<Beside>,
}

impl Named {
    fn new(text: &str, whole: Beside, names: &[String]) -> Result<Self> {
        if whole.schema.is_none() {
            return Err(refusal("the JSON is neither a report nor an alignment"));
        }
        let stored = Stored::from_json(text)?;
        let mut beside = match &stored {
            Stored::Comparison(comparison) => check_indices(comparison).map(|()| whole.systems)?,
            _ => vec![whole],
        };
        if !names.is_empty() && names.len() != beside.len() {
            let (given, systems) = (names.len(), beside.len());
            return Err(refusal(format!(
                "there are {given} names for {systems} systems"
            )));
        }
        for (at, system) in beside.iter_mut().enumerate() {
            let name = names.get(at).cloned().or(system.name.take());
            system.name = Some(name.unwrap_or_else(|| format!("system {}", at + 1)));
        }
        Ok(Self { stored, beside })
    }

    fn systems<'a>(&'a self, reports: &'a [Report]) -> Vec<System<'a>> {
        let system = |(report, beside): (&'a Report, &'a Beside)| System {
            name: beside.name.as_deref().unwrap_or_default(),
            report,
            unpaired: beside.unpaired,
            layout: beside.description.as_deref(),
        };
        reports.iter().zip(&self.beside).map(system).collect()
    }

    /// The systems, and their comparison if there are several.
    fn parts(&self) -> Result<(Vec<System<'_>>, Option<&Comparison>)> {
        match &self.stored {
            Stored::Report(report) => Ok((self.systems(std::slice::from_ref(report)), None)),
            Stored::Comparison(all) => Ok((self.systems(&all.systems), Some(all))),
            _ => Err(refusal("this kind of report cannot be rendered so")),
        }
    }
}

fn check_indices(comparison: &Comparison) -> Result<()> {
    let differing = comparison.differences.iter().map(|it| it.system);
    let mut all = differing.chain(comparison.ranking.iter().map(|it| it.system));
    match all.any(|system| system >= comparison.systems.len()) {
        true => Err(refusal(
            "the comparison speaks of a system that it does not have",
        )),
        false => Ok(()),
    }
}

/// Renders the JSON of a report, a comparison, a leaderboard or an alignment.
pub fn from_json(text: &str, options: &RenderOptions) -> Result<String> {
    let whole: Beside = parse(text)?;
    if whole.edits.is_some() {
        return alignment(&parse(text)?, options);
    }
    let named = Named::new(text, whole, &options.names)?;
    let sheet = match &named.stored {
        Stored::Leaderboard(board) => super::leaderboard(board),
        Stored::Meeting(report) => super::meeting(report),
        _ => match named.parts()? {
            (systems, Some(comparison)) => super::comparison(&systems, comparison, options.top),
            (systems, None) => super::summary(&systems[0], options.top),
        },
    };
    sheet.write(options.style)
}

/// The page of a report or a comparison, with the corpus that each system was scored on.
#[cfg(feature = "files")]
pub(crate) fn page_from_json(
    text: &str,
    context: &crate::Context,
    corpora: &[&crate::corpus::Corpus],
    options: &RenderOptions,
    job: Option<&crate::Job>,
) -> Result<String> {
    let named = Named::new(text, parse(text)?, &options.names)?;
    let (systems, comparison) = named.parts()?;
    let page = super::Page {
        systems: &systems,
        corpora,
        comparison,
        title: options.title.as_deref(),
    };
    page.html(context, job)
}

#[derive(Deserialize)]
struct AlignmentJson<'a> {
    #[serde(borrow, deserialize_with = "json::list")]
    edits: Vec<EditJson<'a>>,
    #[serde(borrow)]
    reference: Cow<'a, str>,
    #[serde(borrow)]
    hypothesis: Cow<'a, str>,
}

#[derive(Deserialize)]
struct EditJson<'a> {
    op: Op,
    reference: Start,
    hypothesis: Start,
    #[serde(borrow)]
    reference_token: Cow<'a, str>,
    #[serde(borrow)]
    hypothesis_token: Cow<'a, str>,
}

#[derive(Deserialize)]
struct Start {
    start: u32,
}

impl EditJson<'_> {
    /// The caller's own tokens and ids are not in the JSON, so those go by their index, as `#3`.
    fn tokens(&self, has_texts: bool) -> [Cow<'_, str>; 2] {
        let sides = [
            (&self.reference_token, &self.reference),
            (&self.hypothesis_token, &self.hypothesis),
        ];
        std::array::from_fn(|side| match sides[side] {
            (token, span) if token.is_empty() && !has_texts && self.op.takes()[side] => {
                format!("#{}", span.start).into()
            }
            (token, _) => Cow::Borrowed(&**token),
        })
    }
}

fn alignment(json: &AlignmentJson<'_>, options: &RenderOptions) -> Result<String> {
    let texts = [&json.reference, &json.hypothesis];
    let has_texts = texts.iter().any(|text| !text.is_empty());
    let tokens: Vec<_> = json
        .edits
        .iter()
        .map(|edit| (edit.op, edit.tokens(has_texts)))
        .collect();
    let steps = tokens
        .iter()
        .map(|(op, [said, written])| Step::new(*op, [said, written]));
    let fragment = || {
        let spaces_count = tokens.iter().flat_map(|it| &it.1).any(|token| token == " ");
        let has_spaces = !has_texts || texts.iter().any(|text| text.contains(' '));
        html::alignment(
            &steps.clone().collect::<Vec<_>>(),
            has_spaces && !spaces_count,
        )
    };
    match options.style {
        Style::Text => Ok(super::alignment(steps.clone(), options)),
        Style::Html => Ok(fragment()),
        Style::Page => Ok(html::page("Alignment", &fragment())),
        style => Err(refusal(format!(
            "an alignment is text, html or a page, not {style}"
        ))),
    }
}
