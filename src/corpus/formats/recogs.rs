//! icefall's `recogs` files: `id:<TAB>ref=['A', 'B']`, then the same with `hyp`.

use super::first_lines;
use crate::Result;
use crate::corpus::table::{Origin, Table};
use crate::corpus::{Format, ReadOptions, TextFile, fault};

struct Entry<'a> {
    id: &'a str,
    key: &'a str,
    value: &'a str,
}

pub fn is_signed(file: &TextFile) -> bool {
    first_lines(file).next().and_then(entry).is_some()
}

pub fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let mut table = Table::with_header(file, Format::Recogs);
    for name in ["id", "reference", "hypothesis"] {
        table.add_column(name)?;
    }
    let separator = if is_spelled_out(file) { "" } else { " " };
    let refuse = |part, what| fault(format!("{}: {what}", file.place_of(part)));
    let unpaired = |half: Entry<'_>| {
        let place = file.place_of(half.key);
        fault(format!(
            "{place}: \"{}\" needs one ref line and one hyp line, together",
            half.id
        ))
    };
    let (mut half, mut text) = (None::<Entry<'_>>, String::new());
    for (index, line) in file
        .lines()
        .enumerate()
        .filter(|(_, line)| !line.is_empty())
    {
        let entry =
            entry(line).ok_or_else(|| refuse(line, "not a line such as id: ref=['A', 'B']"))?;
        let column = match entry.key {
            "ref" => 1,
            "hyp" => 2,
            _ => continue,
        };
        let value = entry.value;
        match half.take() {
            Some(first) if first.id == entry.id && first.key != entry.key => {}
            Some(first) => return Err(unpaired(first)),
            None => {
                table.add_row(Origin::Line(index + 1))?;
                table.fill(0, Some(entry.id))?;
                half = Some(entry);
            }
        }
        // Some recipes store a string, which is printed as it is.
        if value.starts_with('[') {
            text.clear();
            for_each_item(value, |item| text.extend([item, separator]))
                .ok_or_else(|| refuse(line, "not a whole Python list of strings"))?;
            table.fill(column, Some(&text))?;
        } else {
            table.fill(column, Some(value))?;
        }
    }
    half.map_or(Ok(table), |half| Err(unpaired(half)))
}

fn entry(line: &str) -> Option<Entry<'_>> {
    line.match_indices('=').find_map(|(at, _)| {
        let (id, key) = line[..at].rsplit_once(['\t', ' '])?;
        let (id, value) = (id.trim_end().strip_suffix(':')?, &line[at + 1..]);
        let is_known = matches!(key, "ref" | "hyp" | "timestamp_ref" | "timestamp_hyp");
        is_known.then_some(Entry { id, key, value })
    })
}

/// Whether the lists hold characters with the spaces among them, as `list("a cat")` does. Without
/// spaces, as in Chinese, each character is a token, as icefall counts it.
fn is_spelled_out(file: &TextFile) -> bool {
    let mut has_space = false;
    let mut texts = file
        .lines()
        .filter_map(entry)
        .filter(|entry| entry.key.len() == 3);
    let only_characters = texts.all(|entry| {
        let mut is_short = true;
        for_each_item(entry.value, |item| {
            is_short &= item.chars().nth(1).is_none();
            has_space |= item == " ";
        });
        is_short
    });
    only_characters && has_space
}

/// Visits the strings of a list as Python prints it. `None` if it is not one.
fn for_each_item(list: &str, mut visit: impl FnMut(&str)) -> Option<()> {
    let mut rest = list.strip_prefix('[')?.strip_suffix(']')?.trim_ascii();
    let mut unescaped = String::new();
    while let Some(quote) = rest.bytes().next() {
        rest = rest.get(1..).filter(|_| matches!(quote, b'\'' | b'"'))?;
        unescaped.clear();
        loop {
            let at = rest
                .bytes()
                .position(|byte| byte == quote || byte == b'\\')?;
            let (part, is_last) = (&rest[..at], rest.as_bytes()[at] == quote);
            rest = &rest[at + 1..];
            if is_last && unescaped.is_empty() {
                visit(part);
                break;
            }
            unescaped.push_str(part);
            if is_last {
                visit(&unescaped);
                break;
            }
            unescaped.push(take_escape(&mut rest)?);
        }
        if !rest.is_empty() {
            rest = rest.strip_prefix(',')?.trim_ascii_start();
        }
    }
    Some(())
}

/// Takes what follows a backslash from `rest`.
fn take_escape(rest: &mut &str) -> Option<char> {
    let (letter, after) = rest.split_at_checked(1)?;
    *rest = after;
    let digits = match letter {
        "x" => 2,
        "u" => 4,
        "U" => 8,
        "n" | "r" | "t" => return Some(' '),
        _ => return letter.chars().next(),
    };
    let (code, after) = rest.split_at_checked(digits)?;
    *rest = after;
    char::from_u32(u32::from_str_radix(code, 16).ok()?)
}
