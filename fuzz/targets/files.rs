//! The command on any files. The input is a byte for the command, one for the files' extensions, and
//! three files parted by form feeds.

#![no_main]

#[path = "../../src/cli/mod.rs"]
mod cli;

use std::ffi::OsString;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use tempfile::TempDir;
use werscore_fuzz::pick;

/// Seeds name these by their place, so a new one goes last.
const COMMANDS: [&str; 20] = [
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
    "compute-wer --text --mode=all ark:@0 ark:@1",
    "sclite -r @0 trn -h @1 trn -i spu_id -o all stdout -D -F",
    "sclite -r @0 trn -h @1 trn -i wsj -o all stdout -e utf-8 -c",
    "sclite -r @0 stm -h @1 ctm -o all stdout -D -F",
];
const EXTENSIONS: [&str; 4] = ["txt", "csv", "tsv", "jsonl"];

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

fuzz_target!(|data: &[u8]| {
    let Some((&[command, extensions], files)) = data.split_first_chunk() else {
        return;
    };
    let folder = FOLDER.path().display();
    let mut line = pick(&COMMANDS, command).replace("@out", &format!("{folder}/out"));
    let mut files = files.splitn(3, |&byte| byte == b'\x0c');
    for at in 0..3 {
        let path = format!(
            "{folder}/{at}.{}",
            pick(&EXTENSIONS, extensions >> (2 * at))
        );
        std::fs::write(&path, files.next().unwrap_or_default()).unwrap();
        line = line.replace(&format!("@{at}"), &path);
    }
    let words = ["werscore"].into_iter().chain(line.split(' '));
    cli::main(&Vec::from_iter(words.map(OsString::from)));
});
