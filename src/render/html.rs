//! Sheets and alignments as HTML with no script. Styles stand on the elements, since a notebook
//! shows each piece inside a page of its own.

use super::columns::Step;
use super::escape::{for_html, for_html_title};
use super::sheet::{Part, Sheet};
use super::sheet_table::Table;
use crate::Op;

/// MathJax leaves these classes alone.
const OPENING: &str = r#"<div class="werscore tex2jax_ignore mathjax_ignore""#;

pub(super) fn sheet(sheet: &Sheet) -> String {
    let parts = sheet.parts.iter().enumerate().map(|(at, part)| match part {
        Part::Line(line) if at == 0 => format!("<p><strong>{}</strong></p>\n", for_html(line)),
        Part::Line(line) => format!(
            "<div style=\"overflow-wrap:anywhere\">{}</div>\n",
            for_html(line)
        ),
        Part::Gap => "<p></p>\n".to_owned(),
        Part::Table(own) => table(own),
        Part::Alignment(edits) => {
            let counts_spaces = edits
                .iter()
                .any(|it| it.reference == " " || it.hypothesis == " ");
            alignment(
                &Vec::from_iter(edits.iter().map(Step::from)),
                !counts_spaces,
            )
        }
    });
    format!("{OPENING}>\n{}</div>\n", parts.collect::<String>())
}

fn table(table: &Table) -> String {
    let columns = table.columns();
    let row = |tag: &str, cells: &[String]| {
        let cells = columns.iter().map(|&at| {
            let style = match table.is_label(at) {
                true => "text-align:left;white-space:pre-wrap",
                false => "text-align:right;white-space:nowrap",
            };
            format!(
                "<{tag} style=\"{style}\"><bdi>{}</bdi></{tag}>",
                for_html(&cells[at])
            )
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let head = match table.headings.is_empty() {
        true => String::new(),
        false => format!("<thead>{}</thead>", row("th", &table.headings)),
    };
    let body: String = table.rows.iter().map(|cells| row("td", cells)).collect();
    format!("<table style=\"margin:0.7em 0\">{head}<tbody>\n{body}</tbody></table>\n")
}

/// The text once, with each error in its place: what was said struck out, and what was written
/// underlined. As running text, it keeps the order and the joined letters of any script.
///
/// `are_spaced` says whether spaces part the tokens.
pub(super) fn alignment(steps: &[Step], are_spaced: bool) -> String {
    let space = if are_spaced { " " } else { "" };
    let steps = steps.iter().map(|step| {
        let (name, colour) = match step.op {
            Op::Hit => return for_html(step.reference.or(step.hypothesis).unwrap_or_default()),
            Op::Substitution => ("Substitution", "230,160,0"),
            Op::Deletion => ("Deletion", "230,50,40"),
            Op::Insertion => ("Insertion", "20,170,90"),
        };
        let sides = [("del", step.reference), ("ins", step.hypothesis)].into_iter();
        let sides = sides.filter_map(|(tag, token)| Some(format!("<{tag}>{}</{tag}>", for_html(token?))));
        format!(
            "<span title=\"{name}\" style=\"background:rgba({colour},0.3);border-radius:3px\">{}</span>",
            sides.collect::<Vec<_>>().join(space)
        )
    });
    let text = steps.collect::<Vec<_>>().join(space);
    format!("{OPENING} dir=\"auto\" style=\"white-space:pre-wrap;line-height:1.7\">{text}</div>\n")
}

/// A whole page around `body`.
pub(super) fn page(title: &str, body: &str) -> String {
    let title = for_html_title(title);
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} – werscore</title>
<style>
:root {{ color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }}
body {{ margin: 1rem auto; padding: 0 1rem; max-width: 72rem; }}
strong {{ font-size: 1.4rem; }}
table {{ display: block; overflow-x: auto; border-collapse: collapse; font-variant-numeric: tabular-nums; }}
th, td {{ padding: 0.2rem 0.6rem; border-bottom: 1px solid #8884; }}
@media print {{ table {{ display: table; font-size: 0.75rem; }} }}
</style>
{body}</html>
"#
    )
}
