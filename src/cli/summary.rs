//! One system's report, with how its files were read: what is printed, and what is stored.

use serde::Serialize;
use werscore::corpus::{Corpus, Format, Unpaired};
use werscore::{Report, render};

use super::terminal;

#[derive(Serialize)]
pub struct Summary<'a> {
    #[serde(flatten)]
    pub report: &'a Report,
    /// A saved state does not say.
    #[serde(flatten)]
    files: Option<Files>,
}

#[derive(Serialize)]
struct Files {
    format: Format,
    unpaired: Unpaired,
    #[serde(skip)]
    layout: String,
}

impl<'a> Summary<'a> {
    pub fn new(report: &'a Report, corpus: &Corpus) -> Self {
        let files = Some(Files {
            format: corpus.format(),
            unpaired: corpus.unpaired(),
            layout: corpus.description(),
        });
        Self { report, files }
    }

    pub fn of_states(report: &'a Report) -> Self {
        Self {
            report,
            files: None,
        }
    }

    /// Gives advice on standard error.
    pub fn advise(&self) {
        if self.report.looks_segmented {
            let advice = "text in a script without spaces was scored by character, but it looks \
                          already split into words; pass --unit word to score those";
            terminal::tell("note", advice);
        }
    }

    pub fn system(&'a self, name: &'a str) -> render::System<'a> {
        render::System {
            name,
            report: self.report,
            unpaired: self.files.as_ref().map(|files| files.unpaired),
            layout: self.files.as_ref().map(|files| &*files.layout),
        }
    }

    /// With `top`, it shows so much of each list.
    pub fn write_text(
        &self,
        top: Option<usize>,
        out: &mut impl std::io::Write,
    ) -> std::io::Result<()> {
        terminal::write_text(out, &render::summary(&self.system(""), top))
    }
}
