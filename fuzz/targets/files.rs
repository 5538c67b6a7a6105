//! The command on any files. The input is a byte for the command, one for each file's extension and
//! packing, and three files parted by [`SEPARATOR`].

#![no_main]

#[path = "../../src/cli/mod.rs"]
mod cli;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;
use libfuzzer_sys::fuzz_target;
use tempfile::TempDir;
use werscore_fuzz::pick;

/// Seeds name these by their place, so a new one goes last.
const COMMANDS: [&str; 35] = [
    "score @0 @1 --draws 9 --json",
    "score @0 @1 --draws 0 --missing empty --speaker-from-id --slice speaker --html @out.html",
    "score @0 --draws 0 --missing skip --utterances @out.csv",
    "score @0 @1 --draws 0 --metadata @2 --slice speaker",
    "score @0 @1 --draws 0 --utt2spk @2",
    "score @0 @1 --draws 0 --keywords @2",
    "score @0 @1 --draws 0 --weights @2",
    "score @0 @1 --draws 0 --utterance-keywords @2",
    "score @0 @1 --draws 0 --also-ref @2 --alternatives --optional-words",
    "score @0 @1 --draws 0 --config @2 --baseline @2",
    "align @0 @1 --missing empty",
    "compare @0 @1 @2 --draws 9",
    "stream @0 --missing empty",
    "stream @0 @1",
    "meeting @0 @1 --missing empty",
    "meeting @0 @1 @2 --metric tcp",
    "meeting @0 @1 @2 --metric orc --html @out.html",
    "meeting @0 @1 @2 --metric tcorc",
    "compute-wer --text --mode=all ark:@0 ark:@1",
    "sclite -r @0 trn -h @1 trn -i spu_id -o all spk dtl prf sgml stdout -D -F",
    "sclite -r @0 trn -h @1 trn -i wsj -o all stdout -e utf-8 -c",
    "sclite -r @0 stm -h @1 ctm -o all dtl prf sgml stdout -D -F -m ref hyp",
    "score @0 @1 --draws 0 --missing skip --id-pattern [a-z]+.?[0-9]?",
    "score @0 @1 --draws 0 --join-by speaker --alternatives --utterances @out.csv",
    "score @0 @1 --draws 0 --rows-key data.rows --alternatives --slice speaker",
    "score @0 @1 --draws 0 --hyp-format document --ref-encoding windows-1252",
    "score @0 @1 --draws 0 --format document --hyp-encoding utf-16le",
    "score @folder @folder --draws 0 --alternatives",
    "score @folder @1 --draws 0 --missing empty --id-pattern [0-9]",
    "compare @0 @1 @2 --draws 9 --missing skip",
    "meeting @0 @1 --alternatives --join-by speaker --rows-key data.rows",
    "meeting @0 @folder --missing skip --id-pattern [a-z0-9]",
    "stream @0 @1 --missing skip --join-by speaker --id-pattern [a-z]+",
    "oracle @0 @1 --words @2 --ignore now",
    "oracle @0 @1 --missing empty --convention kaldi",
];
/// Those of every reader. seed.py reads this list.
const EXTENSIONS: [&str; 19] = [
    "txt", "csv", "tsv", "jsonl", "json", "ndjson", "seglst", "trn", "stm", "ctm", "rttm", "srt",
    "sbv", "vtt", "nlp", "log", "lab", "parquet", "xlsx",
];
/// This bit of a file's byte packs it with gzip, whose checksum no mutation would get past.
const PACKED: u8 = 0x80;
/// Longer than a byte, so that a binary file can be held whole.
const SEPARATOR: &[u8] = b"\x0c\x0c\x0c\x0c";

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

/// Writes the `at`th file, and gives its path.
fn write(folder: &Path, at: usize, kind: u8, contents: &[u8]) -> String {
    let extension = pick(&EXTENSIONS, kind & !PACKED);
    let path = format!("{}/{at}.{extension}", folder.display());
    if kind & PACKED == 0 {
        std::fs::write(&path, contents).unwrap();
        return path;
    }
    let (path, mut packer) = (
        path + ".gz",
        GzEncoder::new(Vec::new(), Compression::fast()),
    );
    packer.write_all(contents).unwrap();
    std::fs::write(&path, packer.finish().unwrap()).unwrap();
    path
}

fuzz_target!(|data: &[u8]| {
    let Some((&[command, ref kinds @ ..], mut rest)) = data.split_first_chunk::<4>() else {
        return;
    };
    let folder = TempDir::new_in(FOLDER.path()).unwrap();
    let mut line = pick(&COMMANDS, command)
        .replace("@out", &format!("{}/out", FOLDER.path().display()))
        .replace("@folder", &folder.path().display().to_string());
    for (at, &kind) in kinds.iter().enumerate() {
        let end = memchr::memmem::find(rest, SEPARATOR).unwrap_or(rest.len());
        let path = write(folder.path(), at, kind, &rest[..end]);
        line = line.replace(&format!("@{at}"), &path);
        rest = rest.get(end + SEPARATOR.len()..).unwrap_or_default();
    }
    let words = ["werscore"].into_iter().chain(line.split(' '));
    cli::main(&Vec::from_iter(words.map(OsString::from)));
});
