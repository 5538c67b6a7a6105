//! A result as lines and tables, before it is written in any style.

use super::Table;
use crate::TokenEdit;

/// Lines and tables, from the top. The first line is the headline.
#[derive(Default)]
pub struct Sheet {
    pub(super) parts: Vec<Part>,
}

pub(super) enum Part {
    Line(String),
    /// Ends a paragraph.
    Gap,
    Table(Table),
    /// Two speakers' words, which text and HTML show.
    Alignment(Vec<TokenEdit>),
}

impl Sheet {
    /// Adds a line, which may hold users' text.
    pub fn line(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Line(text.into()));
    }

    /// Ends a paragraph.
    pub fn gap(&mut self) {
        self.parts.push(Part::Gap);
    }

    /// Adds a table, unless it has no rows.
    pub fn table(&mut self, table: Table) {
        self.parts
            .extend((!table.is_empty()).then_some(Part::Table(table)));
    }
}
