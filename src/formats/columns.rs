//! Which column of a table holds what: by the user's word, or by the names in common use.

use super::{InputError, Table};

/// Groups of names, spelled as [`key`] gives them. An earlier group wins; two columns from one
/// group are ambiguous.
pub type Names = [&'static [&'static str]];

const TEXT: &[&str] = &["text", "transcript", "transcription", "sentence"];
pub const REFERENCE: &Names = &[
    &[
        "reference",
        "references",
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

/// The columns that the user has named.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Columns {
    /// The column or JSON key of the reference [default: reference, text or their like]
    #[arg(long, value_name = "NAME")]
    pub ref_column: Option<String>,
    /// The same for the hypothesis [default: hypothesis, pred_text or their like]
    #[arg(long, value_name = "NAME")]
    pub hyp_column: Option<String>,
    /// The same for the id; none pairs rows by position [default: id, audio_filepath or their like]
    #[arg(long, value_name = "NAME")]
    pub id_column: Option<String>,
    /// The same for the audio's length in seconds, or none [default: duration or its like]
    #[arg(long, value_name = "NAME")]
    pub duration_column: Option<String>,
    /// The same for the recogniser's time, or none [default: processing_time or its like]
    #[arg(long, value_name = "NAME")]
    pub processing_column: Option<String>,
}

impl Columns {
    /// Whether `key` names a text column.
    pub(super) fn is_text(&self, key: &str) -> bool {
        is_among(
            key,
            &[REFERENCE, HYPOTHESIS],
            &[&self.ref_column, &self.hyp_column],
        )
    }

    /// Whether `key` names a column that is read for any purpose but slicing.
    pub(super) fn is_known(&self, key: &str) -> bool {
        let usual = [ID, SPEAKER, AUDIO_DURATION, PROCESSING_DURATION];
        self.is_text(key) || is_among(key, &usual, &[&self.id_column])
    }
}

fn is_among(name: &str, usual: &[&Names], named: &[&Option<String>]) -> bool {
    usual
        .iter()
        .copied()
        .flatten()
        .any(|group| group.contains(&name))
        || named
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
    ) -> Result<Option<usize>, InputError> {
        for group in usual {
            let mut found = (self.names().enumerate())
                .filter(|&(column, name)| Some(column) != taken && group.contains(&&*key(name)));
            match (found.next(), found.next()) {
                (None, _) => {}
                (Some((column, _)), None) => return Ok(Some(column)),
                (Some((_, first)), Some((_, second))) => {
                    return Err(InputError(format!(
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
    ) -> Result<usize, InputError> {
        let found = match named {
            Some(name) => self.column(name),
            None => self.usual_column(usual, taken, option)?,
        };
        found.ok_or_else(|| {
            let wanted = named.map_or_else(
                || format!("such as \"{}\"", usual[0][0]),
                |name| format!("\"{name}\""),
            );
            InputError(format!(
                "{}: no column {wanted}; name one of these with {option}: {}",
                self.header_place(),
                self.names().collect::<Vec<_>>().join(", ")
            ))
        })
    }

    pub(super) fn header_place(&self) -> String {
        match self.header_line {
            Some(line) => format!("{}, line {line}", self.name),
            None => self.name.clone(),
        }
    }
}
