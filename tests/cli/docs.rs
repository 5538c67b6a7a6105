//! The manual's `console` blocks print what they show, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::run::{Outcome, werscore};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            pages.extend(pages_under(&path));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    pages
}

fn manual() -> Vec<PathBuf> {
    let mut pages = pages_under(&root().join("docs"));
    pages.push(root().join("README.md"));
    pages
}

/// A first or last line of `...` stands for any lines.
fn shows(shown: &str, printed: &str) -> bool {
    match (shown.strip_prefix("...\n"), shown.strip_suffix("...\n")) {
        (None, None) => printed == shown,
        (None, Some(start)) => printed.starts_with(start),
        (Some(end), None) => printed.ends_with(end),
        (Some(rest), Some(_)) => printed.contains(rest.trim_end_matches("...\n")),
    }
}

#[test]
fn examples_print_what_the_manual_shows() {
    let mut checked = 0;
    for page in manual() {
        let folder = if page.ends_with("tutorial.md") {
            root().join("examples/data/tutorial")
        } else {
            root().to_path_buf()
        };
        let text = fs::read_to_string(&page).unwrap();
        for example in text.split("```console\n$ werscore ").skip(1) {
            let (block, _) = example.split_once("```").unwrap();
            let (arguments, shown) = block.split_once('\n').unwrap();
            let mut command = werscore();
            command
                .current_dir(&folder)
                .args(arguments.split(' ').map(|word| word.trim_matches('\'')));
            let outcome = Outcome::of(&mut command);
            let printed = outcome.text();
            assert!(
                shows(shown, printed),
                "{}: werscore {arguments} printed\n{printed}",
                page.display()
            );
            checked += 1;
        }
    }
    assert!(checked > 20);
}

/// A page without its code blocks.
fn prose(page: &Path) -> String {
    let text = fs::read_to_string(page).unwrap();
    text.split("\n```").step_by(2).collect()
}

/// The anchor that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let mut words = heading.trim_start_matches('#').trim().to_lowercase();
    words.retain(|c| c.is_alphanumeric() || " -_".contains(c));
    words.replace(' ', "-")
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() {
        page.to_path_buf()
    } else {
        page.parent().unwrap().join(file)
    };
    let is_its_heading = |line: &str| line.starts_with('#') && anchor_of(line) == anchor;
    target.exists() && (anchor.is_empty() || prose(&target).lines().any(is_its_heading))
}

#[test]
fn every_relative_link_resolves() {
    let mut pages = manual();
    pages.extend(pages_under(&root().join("src")));
    pages.extend(["CHANGELOG.md", "CONTRIBUTING.md"].map(|name| root().join(name)));
    let mut broken = Vec::new();
    for page in pages {
        let text = prose(&page);
        for rest in text.split("](").skip(1) {
            let (link, _) = rest.split_once(')').unwrap();
            if !link.contains("://") && !resolves(&page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
