//! Results for people: as text, Markdown, LaTeX, CSV or HTML.
//!
//! ```
//! use werscore::render::{self, RenderOptions};
//! use werscore::{Config, Context};
//!
//! let (said, heard) = ("turn the lights on", "turn the light on");
//! let alignment = Context::new(Config::default())?.align(said, heard)?;
//! let json = serde_json::to_string(&alignment.json(said, heard)?).unwrap();
//! let text = render::from_json(&json, &RenderOptions::default())?;
//! assert!(text.starts_with("REF: turn the lights on\nHYP: turn the light  on\n"));
//! # Ok::<(), werscore::Error>(())
//! ```
//!
//! Each kind of result becomes a [`Sheet`] of lines and tables, which holds users' text as it is.
//! The writer of each [`Style`] escapes it, so that it stays text there.

mod columns;
mod comparison;
mod details;
mod document;
mod escape;
mod figures;
mod html;
mod keywords;
mod leaderboard;
mod meeting;
mod options;
#[cfg(feature = "files")]
mod page;
mod ranking;
mod sheet;
mod sheet_table;
mod slice_changes;
mod summary;
mod writing;

pub use self::columns::{Step, alignment, steps};
pub use self::comparison::comparison;
pub use self::document::from_json;
#[cfg(feature = "files")]
pub(crate) use self::document::page_from_json;
pub use self::escape::{for_spreadsheet, for_terminal};
pub use self::figures::percent;
pub use self::leaderboard::leaderboard;
pub use self::meeting::meeting;
pub use self::options::{RenderOptions, Style};
#[cfg(feature = "files")]
pub use self::page::Page;
pub use self::sheet::Sheet;
pub use self::sheet_table::Table;
#[cfg(feature = "files")]
pub use self::summary::explanation;
pub use self::summary::{System, summary};
