//! Generates the C header and the packed tables of spellings, normal forms and `spoken` into `OUT_DIR`.
//! `tests/header.rs` compares the header with the committed one.

#[path = "src/text/spoken/languages/pack.rs"]
mod languages;
#[path = "src/text/normal_forms/pack.rs"]
mod normal_forms;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

/// The exports, and the modules that define the plain types that they share with C.
/// cbindgen ignores module paths, so the fewer it reads, the fewer names can clash.
const MODULES: [&str; 4] = ["src/ffi", "src/align", "src/score", "src/text"];

/// The features that change what the library can do.
const PARTS: [&str; 8] = [
    "files",
    "languages",
    "lattices",
    "render",
    "reports",
    "segment",
    "tables",
    "threads",
];

/// Windows reaches a DLL's functions without `dllimport`, so one header serves both libraries.
const EXPORT_MACRO: &str = r#"

// Marks the library's functions. Neither the shared nor the static library needs a definition.
#ifndef WERSCORE_API
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define WERSCORE_API __attribute__((visibility("default")))
#else
#define WERSCORE_API
#endif
#endif"#;

fn main() -> Result<(), Box<dyn Error>> {
    for path in MODULES.iter().chain(&["cbindgen.toml"]) {
        println!("cargo::rerun-if-changed={path}");
    }
    let features = env::var("CARGO_CFG_FEATURE")?;
    let features = features.split(',').filter(|name| PARTS.contains(name));
    let features = features.collect::<Vec<_>>().join(" ");
    println!("cargo::rustc-env=WERSCORE_FEATURES={features}");
    let version = format!(
        "\n#define WERSCORE_VERSION \"{}\"\n\
         #define WERSCORE_VERSION_MAJOR {}\n\
         #define WERSCORE_VERSION_MINOR {}\n\
         #define WERSCORE_VERSION_PATCH {}",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    );
    let builder = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_after_include(version + EXPORT_MACRO);
    MODULES
        .iter()
        .map(|module| Path::new(module).join("mod.rs"))
        .fold(builder, cbindgen::Builder::with_src)
        .generate()?
        .write_to_file(Path::new(&env::var("OUT_DIR")?).join("werscore.h"));
    let packed = pack(&fs::read_to_string("src/text/whisper/spellings.txt")?);
    fs::write(
        Path::new(&env::var("OUT_DIR")?).join("spellings.packed"),
        miniz_oxide::deflate::compress_to_vec(&packed, 10),
    )?;
    normal_forms::pack(Path::new(&env::var("OUT_DIR")?))?;
    languages::pack(Path::new(&env::var("OUT_DIR")?))
}

/// The pairs of `list` in the form that `src/text/whisper/spellings.rs` describes.
fn pack(list: &str) -> Vec<u8> {
    let pairs = list.lines().filter(|line| !line.starts_with('#'));
    let (mut packed, mut previous) = (Vec::new(), "");
    for word in pairs.flat_map(|pair| pair.splitn(2, ' ')) {
        let bytes = word.bytes().zip(previous.bytes());
        let shared = bytes.take_while(|(a, b)| a == b).take(25).count();
        packed.push(b'A' + shared as u8);
        packed.extend(&word.as_bytes()[shared..]);
        previous = word;
    }
    packed
}
