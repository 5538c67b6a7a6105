"""The keys of the JSON objects that the library takes. include/werscore.h describes each."""

from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from typing import Literal, TypedDict

FilePath = str | PathLike[str]
Format = Literal[
    "kaldi",
    "lines",
    "document",
    "jsonl",
    "csv",
    "tsv",
    "trn",
    "stm",
    "ctm",
    "seglst",
    "json",
    "srt",
    "vtt",
    "console",
    "nlp",
    "recogs",
    "rttm",
    "parquet",
    "xlsx",
]


class Config(TypedDict, total=False):
    """How texts are normalised and scored. A key left out has the preset's value."""

    preset: Literal["basic", "raw", "spoken", "whisper-en", "whisper-basic", "open-asr-en"]
    lang: str
    unit: Literal["word", "char", "grapheme", "mixed", "segment", "morpheme", "punctuation", "case"]
    convention: Literal["standard", "kaldi", "sclite"]
    count_spaces: bool
    ignore_ids: Collection[int]

    case: Literal["keep", "fold"]
    punctuation: Literal["keep", "remove", "split"]
    apostrophes: Literal["keep", "unify", "remove", "split"]
    hyphens: Literal["keep", "split", "join"]
    tags: Literal["keep", "remove"]
    form: Literal["keep", "nfc", "nfkc"]
    diacritics: Literal["keep", "optional", "remove"]
    script: Literal["keep", "unify"]
    wording: Literal["keep", "unify"]
    numbers: Literal["keep", "unify"]

    replace: Mapping[str, str]
    replace_characters: Mapping[str, str]
    ignore_words: Collection[str]
    fillers: Collection[str]

    alternatives: bool
    optional_words: bool
    fragments: bool
    reference_separator: str
    compounds: bool

    morpheme_marker: str
    punctuation_marks: str


class Analysis(TypedDict, total=False):
    """What an evaluation's report holds."""

    slices: Sequence[str]
    block: str
    draws: int
    seed: int
    confidence: float
    top: int
    long_run: int
    keywords: Mapping[str, Collection[str]]
    classes: Sequence[Literal["numbers", "negations"]]
    weights: Mapping[str, float]
    notes: Mapping[str, str]


class ReferenceSegment(TypedDict):
    """A part of a reference with fields of its own. `end` is an offset in its UTF-8 bytes."""

    end: int
    fields: Mapping[str, str]


class Metadata(TypedDict, total=False):
    """What is known of one utterance of an evaluation."""

    id: str
    fields: Mapping[str, str]
    keywords: Mapping[str, Collection[str]]
    audio_seconds: float
    processing_seconds: float
    segments: Sequence[ReferenceSegment]


class StreamTimes(TypedDict, total=False):
    """The timing of one utterance of a stream, in seconds."""

    word_ends: Sequence[float]
    audio_seconds: float
    processing_seconds: float


class _UntimedSegment(TypedDict):
    session_id: str
    speaker: str
    words: str


class Segment(_UntimedSegment, total=False):
    """One speaker's turn in a meeting, as in SegLST."""

    start_time: float
    end_time: float


class MeetingOptions(TypedDict, total=False):
    """How meetings are scored."""

    metric: Literal["cp", "tcp"]
    collar: float
    missing: Literal["error", "empty", "skip"]


class ReadOptions(TypedDict, total=False):
    """How files are read and paired. A key left out is decided from the files."""

    format: Format
    ref_format: Format
    hyp_format: Format
    encoding: str
    ref_encoding: str
    hyp_encoding: str
    rows_key: str
    ref_column: str
    hyp_column: str
    id_column: str
    duration_column: str
    processing_column: str
    id_pattern: str
    join_by: str
    missing: Literal["error", "empty", "skip"]
    also_ref: Sequence[FilePath]
    metadata: Sequence[FilePath]
    utt2spk: FilePath
    speaker_from_id: str
    utterance_keywords: Mapping[str, FilePath]
    plain_braces: bool
