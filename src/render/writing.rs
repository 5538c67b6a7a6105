//! Writes a sheet in each style.

use super::escape::{for_markdown, for_terminal};
use super::sheet::{Part, Sheet};
use super::{RenderOptions, Step, Style, Table, alignment, html};
use crate::{Error, ErrorKind, Result};

impl Sheet {
    /// As text for a terminal.
    pub fn text(&self) -> String {
        self.joined(|part| match part {
            Part::Line(line) => format!("{}\n", for_terminal(line)),
            Part::Gap => "\n".to_owned(),
            Part::Table(table) => table.text(),
            Part::Alignment(edits) => {
                alignment(edits.iter().map(Step::from), &RenderOptions::default())
            }
        })
    }

    /// In any style.
    pub fn write(&self, style: Style) -> Result<String> {
        Ok(match style {
            Style::Text => self.text(),
            Style::Markdown => self.joined(|part| match part {
                Part::Line(line) => format!("{}\n\n", for_markdown(line)),
                Part::Gap | Part::Alignment(_) => String::new(),
                Part::Table(table) => table.markdown(),
            }),
            Style::Latex => self.joined(|part| match part {
                // TeX reads `^^M` as the end of a line, though not in a comment.
                Part::Line(line) => format!("% {}\n", for_terminal(line)),
                Part::Gap | Part::Alignment(_) => String::new(),
                Part::Table(table) => table.latex(),
            }),
            Style::Csv => self.first_table()?.csv()?,
            Style::Html => html::sheet(self),
            Style::Page => html::page(self.headline(), &html::sheet(self)),
        })
    }

    fn joined(&self, write: impl Fn(&Part) -> String) -> String {
        self.parts.iter().map(write).collect()
    }

    fn headline(&self) -> &str {
        match self.parts.first() {
            Some(Part::Line(line)) => line,
            _ => "",
        }
    }

    fn first_table(&self) -> Result<&Table> {
        let table = self.parts.iter().find_map(|part| match part {
            Part::Table(table) => Some(table),
            _ => None,
        });
        table.ok_or_else(|| Error::new(ErrorKind::InvalidArgument, "there is no table to write"))
    }
}
