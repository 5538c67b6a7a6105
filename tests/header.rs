//! The committed C header and the C manual's example are in step with their sources.

use std::{env, fs};

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/werscore.h"));
/// From here on the header is written and checked by `src/schema`.
const KEYS: &str = "\n// The keys of the JSON options.";

#[test]
fn the_committed_header_is_the_generated_one() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/werscore.h");
    let committed = fs::read_to_string(path).unwrap();
    let keys = committed.find(KEYS).map_or("", |start| &committed[start..]);
    let current = format!("{GENERATED}{keys}");
    if env::var_os("WERSCORE_UPDATE_HEADER").is_some() {
        fs::write(path, &current).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == current,
        "include/werscore.h is out of date: run scripts/update-header"
    );
}

/// A Rust name that cbindgen lets through has a capital in it, or is a function's.
#[test]
fn every_name_in_the_header_has_the_prefix() {
    let code = GENERATED.lines().filter_map(|line| line.split("//").next());
    let pieces =
        code.flat_map(|line| line.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_'));
    let names: Vec<&str> = pieces
        .filter(|piece| piece.starts_with(char::is_alphabetic))
        .filter(|piece| piece.ends_with('(') || piece.contains(char::is_uppercase))
        .filter(|piece| !["defined(", "visibility(", "C\""].contains(piece))
        .collect();
    assert!(names.contains(&"werscore_score(") && names.contains(&"WERSCORE_H"));
    for name in names {
        let prefixed = name.starts_with("werscore_") || name.starts_with("WERSCORE_");
        assert!(prefixed, "{name}");
    }
}

/// `scripts/c/test` builds and runs these files.
#[test]
fn the_c_page_shows_the_tested_example() {
    let page = include_str!("../docs/languages/c.md");
    for (name, file) in [
        ("score.c", include_str!("../examples/c/score.c")),
        ("score.out", include_str!("../examples/c/score.out")),
        (
            "CMakeLists.txt",
            include_str!("../examples/c/CMakeLists.txt"),
        ),
    ] {
        assert!(
            page.contains(file),
            "docs/languages/c.md differs from {name}"
        );
    }
}
