//! Damaged copies of a small file in each format get an answer or a refusal, never a panic.
//!
//! `WERSCORE_MUTATIONS` sets how many are tried.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;
use werscore::corpus::{Corpus, MeetingFiles, ReadOptions};
use werscore::{Context, ErrorKind, MeetingOptions, Result};

use crate::context;

/// Every sample can be read with the first, which names the nested rows and the sheet.
const OPTIONS: [&str; 6] = [
    r#"{"rows_key": "data.rows"}"#,
    r#"{"missing": "empty"}"#,
    r#"{"missing": "skip", "id_pattern": "[a-z]+.?[0-9]?"}"#,
    r#"{"missing": "empty", "join_by": "speaker"}"#,
    r#"{"id_column": "none", "hyp_encoding": "windows-1252"}"#,
    r#"{"hyp_format": "document", "speaker_from_id": ""}"#,
];

/// What a flipped byte rarely makes: whole characters, and numbers at their limits.
const PIECES: &str = "é|好|😀|\u{a0}|\u{feff}|İ|\r|\n|\n\n| |\t|\"|\\|{|}|[|]|<|>|;|:|,|-|.|&|\\ud800|null|\
                      NaN|inf|1e308|-1|18446744073709551615|99999999999999999999";

struct Sample {
    name: String,
    bytes: Vec<u8>,
}

fn samples() -> Vec<Sample> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/samples");
    let read = |entry: fs::DirEntry| Sample {
        name: entry.file_name().into_string().unwrap(),
        bytes: fs::read(entry.path()).unwrap(),
    };
    let mut samples: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(read).collect();
    samples.sort_by(|a, b| a.name.cmp(&b.name));
    samples
}

fn damage(bytes: &mut Vec<u8>, other: &[u8], random: &mut StdRng) {
    let mut span = |length: usize| {
        let start = random.random_range(0..=length);
        let most = *[1, 4, 60].choose(random).unwrap();
        start..length.min(start + random.random_range(0..=most))
    };
    let (own, foreign) = (span(bytes.len()), span(other.len()));
    match random.random_range(0..8) {
        0 => bytes.truncate(own.start),
        1 => drop(bytes.drain(own)),
        2 | 3 => {
            (bytes[own].iter_mut().take(1)).for_each(|byte| *byte ^= 1 << random.random_range(0..8))
        }
        4 => {
            let repeated = bytes[own.clone()].repeat(random.random_range(2..6));
            bytes.splice(own, repeated);
        }
        5 => drop(bytes.splice(own, other[foreign].iter().copied())),
        _ => {
            let pieces: Vec<_> = PIECES.split('|').collect();
            bytes.splice(own, pieces.choose(random).unwrap().bytes());
        }
    }
}

/// The reference's length.
fn score(context: &Context, paths: [&Path; 2], options: &ReadOptions) -> Result<u64> {
    let corpus = Corpus::read(context, paths[0], Some(paths[1]), options)?;
    Ok(corpus.score(context, None, None)?.counts.reference_length())
}

fn meet(context: &Context, paths: [&Path; 2], options: &ReadOptions) -> Result<()> {
    let files = MeetingFiles::read(context, paths[0], &paths[1..], options)?;
    let [reference, hypothesis] = files.segments()?;
    let report = context.score_meetings(&reference, &hypothesis, &MeetingOptions::default(), None);
    report.map(drop)
}

#[test]
fn every_sample_is_valid() {
    let context = context(r#"{"alternatives": true}"#);
    let options = ReadOptions::from_json(OPTIONS[0]).unwrap();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/samples");
    let faults = samples().into_iter().filter_map(|Sample { name, .. }| {
        let path = folder.join(&name);
        let length = score(&context, [&path, &path], &options);
        (!matches!(length, Ok(1..))).then(|| format!("{name}: {length:?}"))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_damaged_file_causes_a_panic() {
    let count = std::env::var("WERSCORE_MUTATIONS").map_or(3000, |count| count.parse().unwrap());
    let config = werscore::Config::from_json(r#"{"alternatives": true}"#).unwrap();
    let context = Context::with_threads(config, 1).unwrap();
    let (samples, scratch) = (samples(), TempDir::new().unwrap());
    let (whole, folder) = (scratch.path().join("whole"), scratch.path().join("damaged"));
    fs::create_dir(&whole).unwrap();
    fs::create_dir(&folder).unwrap();
    for sample in &samples {
        fs::write(whole.join(&sample.name), &sample.bytes).unwrap();
    }
    let (mut accepted, mut failures) = (0, Vec::new());
    for seed in 0..count {
        let random = &mut StdRng::seed_from_u64(seed);
        let [sample, other] = [(); 2].map(|()| samples.choose(random).unwrap());
        let mut bytes = sample.bytes.clone();
        for _ in 0..random.random_range(1..4) {
            damage(&mut bytes, &other.bytes, random);
        }
        // With no extension, the format must be known from the contents.
        let name = *[&*sample.name, &sample.name, "unnamed"]
            .choose(random)
            .unwrap();
        let damaged = folder.join(name);
        fs::write(&damaged, &bytes).unwrap();
        let [own, foreign] = [sample, other].map(|sample| whole.join(&sample.name));
        let pairs: [[&Path; 2]; 6] = [
            [&damaged, &damaged],
            [&damaged, &own],
            [&own, &damaged],
            [&damaged, &foreign],
            [&foreign, &damaged],
            [&folder, &folder],
        ];
        let paths = *pairs.choose(random).unwrap();
        let json = OPTIONS.choose(random).unwrap();
        let options = ReadOptions::from_json(json).unwrap();
        let outcome = catch_unwind(AssertUnwindSafe(|| match seed % 8 {
            0 => meet(&context, paths, &options),
            1 => Corpus::read(&context, paths[0], None, &options).map(drop),
            _ => score(&context, paths, &options).map(drop),
        }));
        match outcome.map(|result| result.map_err(|error| error.kind())) {
            Ok(Ok(())) => accepted += 1,
            Err(_) | Ok(Err(ErrorKind::Internal | ErrorKind::OutOfMemory)) => {
                let start = bytes[..bytes.len().min(600)].escape_ascii();
                failures.push(format!("seed {seed}, {paths:?}, {json}: {start}"));
            }
            Ok(Err(_)) => {}
        }
        fs::remove_file(damaged).unwrap();
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(
        accepted > count / 10,
        "only {accepted} inputs got past the readers"
    );
}
