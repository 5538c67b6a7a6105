//! The committed C header and the C manual's example are in step with their sources.

use std::{env, fs};

#[test]
fn the_committed_header_is_the_generated_one() {
    let generated = include_str!(concat!(env!("OUT_DIR"), "/werscore.h"));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/werscore.h");
    if env::var_os("WERSCORE_UPDATE_HEADER").is_some() {
        fs::write(path, generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == generated,
        "include/werscore.h is out of date: run scripts/update-header"
    );
}

/// `scripts/c/test` builds and runs these files.
#[test]
fn the_c_page_shows_the_tested_example() {
    let page = include_str!("../docs/c.md");
    for (name, file) in [
        ("score.c", include_str!("../examples/c/score.c")),
        ("score.out", include_str!("../examples/c/score.out")),
        (
            "CMakeLists.txt",
            include_str!("../examples/c/CMakeLists.txt"),
        ),
    ] {
        assert!(page.contains(file), "docs/c.md differs from {name}");
    }
}
