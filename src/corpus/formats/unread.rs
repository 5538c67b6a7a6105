//! Files that are known but not read. Scored as text, their markup would count as words, and no
//! choice of encoding makes text of the binary ones.

use crate::Result;
use crate::corpus::file::{RawFile, split_extension};
use crate::corpus::{Format, fault};

struct Kind {
    what: &'static str,
    advice: &'static str,
    extensions: &'static [&'static str],
    /// What such a file starts with.
    signatures: &'static [&'static [u8]],
}

const TO_SRT: &str = "convert it to SRT or WebVTT";
const TO_TEXT: &str = "save the transcript as plain text";
const TO_TABLE: &str = "export its segments as CSV";

const fn kind(
    what: &'static str,
    advice: &'static str,
    extensions: &'static [&'static str],
    signatures: &'static [&'static [u8]],
) -> Kind {
    Kind {
        what,
        advice,
        extensions,
        signatures,
    }
}

#[rustfmt::skip]
const TEXT_KINDS: &[Kind] = &[
    kind("ASS subtitles", TO_SRT, &["ass", "ssa"], &[b"[Script Info]"]),
    kind("TTML subtitles", TO_SRT, &["ttml", "dfxp", "itt"], &[b"<tt ", b"<tt:tt "]),
    kind("SAMI subtitles", TO_SRT, &["smi", "sami"], &[b"<SAMI>"]),
    kind("Scenarist captions", TO_SRT, &["scc"], &[b"Scenarist_SCC"]),
    kind("LRC lyrics", TO_SRT, &["lrc"], &[b"[by:whisper.cpp]"]),
    kind("a Praat TextGrid", TO_TABLE, &["textgrid"], &[b"File type = \"ooTextFile"]),
    kind("an ELAN file", TO_TABLE, &["eaf"], &[]),
    kind("a CHAT transcript", TO_TEXT, &["cha"], &[b"@UTF8", b"@Begin"]),
    kind("XML or HTML", TO_TEXT, &[], &[b"<?xml ", b"<!DOCTYPE ", b"<!doctype ", b"<html"]),
    kind("an RTF document", TO_TEXT, &[], &[b"{\\rtf"]),
];

#[rustfmt::skip]
const BINARY_KINDS: &[Kind] = &[
    kind("a PDF", TO_TEXT, &["pdf"], &[b"%PDF-"]),
    kind("a word processor's document", TO_TEXT, &["docx", "odt"], &[]),
    kind("a spreadsheet of another kind than xlsx", "save it as xlsx or CSV", &["ods", "xlsb", "numbers"], &[]),
    kind("an xls, doc or password-protected Office file", "save it as xlsx, CSV or plain text, with no password",
        &[], &[b"\xd0\xcf\x11\xe0"]),
    kind("an archive", "unpack it", &["zip", "tar", "tgz", "7z", "rar", "bz2", "xz", "zst"],
        &[b"PK\x03\x04", b"PK\x05\x06", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh91AY"]),
    kind("an Arrow file", "save it as Parquet", &["arrow", "feather"], &[b"ARROW1\0"]),
    kind("audio or video", "give the transcript that a recogniser made of it",
        &["wav", "mp3", "flac", "ogg", "opus", "m4a", "aac", "sph", "mp4", "mkv", "webm", "mov"],
        &[b"fLaC", b"OggS\0", b"ID3\x03", b"ID3\x04", b"NIST_1A\n", b"\x1a\x45\xdf\xa3"]),
];

/// Refuses a file of such a kind, but not text that the user has `given` a format for.
pub fn refuse(file: &RawFile, given: Option<Format>) -> Result<()> {
    let RawFile { name, bytes } = file;
    let start = bytes
        .strip_prefix(b"\xef\xbb\xbf")
        .unwrap_or(bytes)
        .trim_ascii_start();
    // These containers have a length before their signature.
    let inner = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let is_media =
        (inner(0, b"RIFF") && inner(8, b"WAVE")) || (inner(0, b"\0") && inner(4, b"ftyp"));
    let extension = if is_media {
        "wav".to_owned()
    } else {
        split_extension(name).1
    };
    let texts = if given.is_none() { TEXT_KINDS } else { &[] };
    // `hyp.opus` may well be the transcript of what went through that codec.
    let is_binary = bytes.iter().take(1024).any(|&byte| byte < b'\t');
    let binaries = if is_binary { BINARY_KINDS } else { &[] };
    let by_name = texts
        .iter()
        .chain(binaries)
        .find(|kind| kind.extensions.contains(&&*extension));
    let by_start = || {
        texts
            .iter()
            .chain(BINARY_KINDS)
            .find(|kind| kind.signatures.iter().any(|mark| start.starts_with(mark)))
    };
    match by_name.or_else(by_start) {
        Some(Kind { what, advice, .. }) => Err(fault(format!(
            "{name} is {what}, which is not read; {advice}"
        ))),
        None => Ok(()),
    }
}
