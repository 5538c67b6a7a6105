//! Which column of a table holds what: by the user's word, or by the names in common use.

use super::fault;
use super::options::ReadOptions;
use super::table::Table;
use crate::Result;

/// Groups of names, spelled as [`key`] gives them. An earlier group wins; two columns from one
/// group are ambiguous.
pub type Names = [&'static [&'static str]];

const TEXT: &[&str] = &["text", "transcript", "transcription", "sentence"];
pub const REFERENCE: &Names = &[
    &[
        "reference",
        "references",
        "referencelists",
        "ref",
        "referencetext",
        "reftext",
        "groundtruth",
        "truth",
        "gold",
    ],
    &["text", "transcript", "transcription", "sentence", "target"],
];
pub const HYPOTHESIS: &Names = &[
    &[
        "hypothesis",
        "hypotheses",
        "hyp",
        "hypothesistext",
        "hyptext",
        "predtext",
        "pred",
        "prediction",
        "predictions",
        "predicted",
        "predictedtext",
        "asr",
        "asrtext",
        "asroutput",
    ],
    TEXT,
];
pub const ID: &Names = &[
    &["uttid", "utteranceid", "segmentid"],
    &["id"],
    &["utt", "key", "sampleid", "clipid", "audioid"],
    &["fileid", "recordingid"],
    &[
        "audiofilepath",
        "audiopath",
        "audiofile",
        "filepath",
        "path",
    ],
    &["filename", "file", "wavfilename", "wav", "audio"],
];
pub const SPEAKER: &Names = &[&["speaker"], &["speakerid", "spk", "spkid"], &["clientid"]];
/// What puts the rows of one recording in order. Each name has a group of its own, so none is ambiguous.
pub const START: &Names = &[
    &["start"],
    &["starttime"],
    &["startseconds"],
    &["starts"],
    &["startms"],
    &["begin"],
    &["begintime"],
    &["offset"],
    &["chunkindex"],
    &["segmentindex"],
];
pub const END: &Names = &[
    &["end"],
    &["endtime"],
    &["endseconds"],
    &["ends"],
    &["endms"],
    &["stop"],
];
pub const AUDIO_DURATION: &Names = &[
    &[
        "audioseconds",
        "audioduration",
        "audiodurations",
        "audiolength",
        "audiolengths",
    ],
    &["duration", "durations", "durationsec", "durationseconds"],
    &["durationms", "audiodurationms"],
];
pub const PROCESSING_DURATION: &Names = &[
    &[
        "processingseconds",
        "processingtime",
        "processingtimes",
        "processingduration",
        "decodetime",
        "decodingtime",
        "inferencetime",
        "transcriptiontime",
        "transcriptiontimes",
    ],
    &[
        "processingms",
        "processingtimems",
        "decodetimems",
        "inferencetimems",
    ],
];

/// The value of a column's option that means that there is no such column.
const NONE: &str = "none";

/// Whether `key` names a text column.
pub fn is_text(key: &str, options: &ReadOptions) -> bool {
    is_among(key, &[REFERENCE, HYPOTHESIS])
        || is_named(key, &[&options.ref_column, &options.hyp_column])
}

pub fn is_id(key: &str) -> bool {
    is_among(key, &[ID])
}

/// Whether `key` names a column that is read for any purpose but slicing.
pub fn is_known(key: &str, options: &ReadOptions) -> bool {
    is_text(key, options)
        || is_among(key, &[ID, SPEAKER, AUDIO_DURATION, PROCESSING_DURATION])
        || is_named(key, &[&options.id_column, &options.join_by])
}

pub fn is_among(key: &str, usual: &[&Names]) -> bool {
    usual
        .iter()
        .copied()
        .flatten()
        .any(|group| group.contains(&key))
}

fn is_named(name: &str, named: &[&Option<String>]) -> bool {
    named
        .iter()
        .copied()
        .flatten()
        .any(|named| key(named) == name)
}

pub fn is_none(named: Option<&str>) -> bool {
    named == Some(NONE)
}

/// What `File ID`, `file_id` and `fileId` have in common.
pub fn key(name: &str) -> String {
    let counts = |c: &char| !c.is_ascii_punctuation() && !c.is_whitespace();
    name.chars()
        .filter(counts)
        .flat_map(char::to_lowercase)
        .collect()
}

/// The position of `name` among `names`: as it is spelled, or else in any case.
pub fn position<'a>(names: impl Iterator<Item = &'a str> + Clone, name: &str) -> Option<usize> {
    names.clone().position(|other| other == name).or_else(|| {
        let name = key(name);
        names.clone().position(|other| key(other) == name)
    })
}

impl Table {
    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.columns.iter().map(|column| column.name.as_str())
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        position(self.names(), name)
    }

    /// The column that the first fitting group of `usual` names, but for the `taken` one.
    pub(super) fn usual_column(
        &self,
        usual: &Names,
        taken: Option<usize>,
        option: &str,
    ) -> Result<Option<usize>> {
        for group in usual {
            let mut found = (self.names().enumerate())
                .filter(|&(column, name)| Some(column) != taken && group.contains(&&*key(name)));
            match (found.next(), found.next()) {
                (None, _) => {}
                (Some((column, _)), None) => return Ok(Some(column)),
                (Some((_, first)), Some((_, second))) => {
                    return Err(fault(format!(
                        "{}: the column could be \"{first}\" or \"{second}\"; name it with {option}",
                        self.header_place()
                    )));
                }
            }
        }
        Ok(None)
    }

    /// The column that the user has `named` with `option`, or else the usual one.
    pub(super) fn required_column(
        &self,
        named: Option<&str>,
        usual: &Names,
        taken: Option<usize>,
        option: &str,
    ) -> Result<usize> {
        let found = match named {
            Some(name) => self.column(name),
            None => self.usual_column(usual, taken, option)?,
        };
        found.ok_or_else(|| {
            let wanted = named.map_or_else(
                || format!("such as \"{}\"", usual[0][0]),
                |name| format!("\"{name}\""),
            );
            fault(format!(
                "{}: no column {wanted}; name one of these with {option}: {}",
                self.header_place(),
                self.names()
                    .filter(|name| !name.is_empty())
                    .collect::<Vec<_>>()
                    .join(", ")
            ))
        })
    }
}
