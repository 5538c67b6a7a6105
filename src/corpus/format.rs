//! The names of the formats. `formats/` has their readers.

use crate::choice::choice;

choice! {
    /// How a transcript is laid out.
    Format {
        /// An id, then its words, on each line; paired by id
        Kaldi,
        /// One utterance a line; paired by line number
        Lines,
        /// The whole file is one utterance
        Document,
        /// A JSON object on each line, as in a NeMo manifest
        Jsonl,
        /// Any other JSON: a recogniser's output, or rows in a list or by id
        Json,
        /// A table with a header, split at commas, semicolons or bars
        Csv,
        /// A table with a header, split at tabs
        Tsv,
        /// NIST's transcripts: the words, then the id in parentheses
        Trn,
        /// NIST's segments: file, channel, speaker, start, end and words
        Stm,
        /// NIST's timed words: file, channel, start, duration and word
        Ctm,
        /// A JSON list of segments, as meeteval reads
        Seglst,
        /// SubRip or SBV subtitles; a file is one recording
        Srt,
        /// WebVTT subtitles
        Vtt,
        /// What Whisper prints: times in brackets, then the words
        Console,
        /// Rev's tokens, one a line, with speakers and entities
        Nlp,
        /// icefall's lists of reference and hypothesis words
        Recogs,
        /// NIST's rich transcription, whose LEXEME rows are words
        Rttm,
        /// A Parquet table
        Parquet,
        /// A sheet of an Excel workbook
        Xlsx,
        /// One file for each recording; paired by file name
        #[cfg_attr(feature = "cli", value(skip))]
        #[serde(skip_deserializing)]
        Folder,
        /// A table that a program holds
        #[cfg_attr(feature = "cli", value(skip))]
        #[serde(skip_deserializing)]
        Memory,
    }
}

impl Format {
    /// Whether it is text with no marks of its own, which only the other side can tell apart.
    pub(super) fn is_bare(self) -> bool {
        matches!(self, Self::Kaldi | Self::Lines | Self::Document)
    }
}
