//! The JSON Schema of the options and reports, from which the bindings generate their types.
//! It is a test, so that no library carries it. `scripts/update-types` rewrites what it checks.

mod key_tables;
mod simplify;

use std::path::Path;
use std::{env, fs};

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::corpus::{CorpusSummary, FileReport, Forgiven, OracleReport, ReadOptions};
use crate::render::RenderOptions;
use crate::{
    AlignmentJson, Analysis, Comparison, Config, Leaderboard, MeetingOptions, MeetingReport,
    Metadata, Report, StreamReport, StreamTimes,
};

/// What can be read: a key that reports once lacked, or that may be null, is not required.
fn schema() -> Value {
    let mut generator = SchemaSettings::draft07().for_deserialize().into_generator();
    generator.subschema_for::<Config>();
    generator.subschema_for::<Analysis>();
    generator.subschema_for::<Metadata>();
    generator.subschema_for::<ReadOptions>();
    generator.subschema_for::<MeetingOptions>();
    generator.subschema_for::<StreamTimes>();
    generator.subschema_for::<RenderOptions>();
    generator.subschema_for::<Report>();
    generator.subschema_for::<Comparison>();
    generator.subschema_for::<Leaderboard>();
    generator.subschema_for::<StreamReport>();
    generator.subschema_for::<MeetingReport>();
    generator.subschema_for::<CorpusSummary>();
    generator.subschema_for::<FileReport>();
    generator.subschema_for::<Forgiven>();
    generator.subschema_for::<OracleReport>();
    generator.subschema_for::<AlignmentJson>();
    // Draft 7's transforms would wrap each described `$ref` in an `allOf`, which few generators see
    // through. Validators ignore what stands beside a `$ref`, and none of it is a constraint.
    let mut definitions = generator.take_definitions(false);
    for (name, definition) in &mut definitions {
        simplify::definition(name, definition);
    }
    json!({
        "$schema": generator.settings().meta_schema,
        "$comment": "Generated from the Rust types by scripts/update-types. Do not edit.",
        "title": "werscore",
        "definitions": definitions,
    })
}

/// Checks that the file at `path` is what `update` makes of it, after rewriting it if asked to.
fn check_current(path: &str, update: impl FnOnce(&str) -> String) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let committed = fs::read_to_string(&file).unwrap_or_default();
    let current = update(&committed);
    if committed != current {
        let may_update = env::var_os("WERSCORE_UPDATE_TYPES").is_some();
        assert!(
            may_update,
            "{path} is out of date: run scripts/update-types"
        );
        fs::write(file, current).unwrap();
    }
}

#[test]
fn the_committed_schema_is_the_generated_one() {
    check_current("schema/werscore.schema.json", |_| {
        format!("{:#}\n", schema())
    });
}

/// What `text` has before `start`, or all of it.
fn before<'a>(text: &'a str, start: &str) -> &'a str {
    text.split_once(start).map_or(text, |(before, _)| before)
}

#[test]
fn the_header_lists_every_key() {
    // `tests/header.rs` looks for this line too, and keeps what is before it current.
    let start = "\n// The keys of the JSON options.";
    let rule = "A key that is left out takes its default; an unknown one is an error.";
    let keys = key_tables::c_comments(&schema()["definitions"]);
    check_current("include/werscore.h", |header| {
        format!("{}{start}\n// {rule}\n{keys}", before(header, start))
    });
}
