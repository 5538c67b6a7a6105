"""Exact, fast word error rate scoring. `wer` and `cer` give a rate, and `Scorer` the rest."""

from . import _native
from ._alignment import Alignment, Edit, Op
from ._batch_alignment import BatchAlignment, Run
from ._corpus import Corpus, CorpusSummary, Row, Unpaired
from ._counts import Counts, Metric, NBest, NBestLists, Scores
from ._errors import (
    CancelledError,
    ClosedError,
    Error,
    InputTypeError,
    InvalidArgumentError,
    InvalidConfigError,
    InvalidFileError,
    InvalidMarkupError,
    InvalidTextError,
    LimitExceededError,
    OutOfMemoryError,
)
from ._handles import Job
from ._lattice import Lattice, OraclePath
from ._options import (
    Analysis,
    Config,
    MeetingOptions,
    Metadata,
    ReadOptions,
    ReferenceSegment,
    Segment,
    StreamTimes,
)
from ._rates import cer, wer
from ._reports import Evaluation, Report, Stream, check_baseline, compare
from ._scorer import Scorer

__version__ = _native.VERSION

__all__ = [
    "Alignment",
    "Analysis",
    "BatchAlignment",
    "CancelledError",
    "ClosedError",
    "Config",
    "Corpus",
    "CorpusSummary",
    "Counts",
    "Edit",
    "Error",
    "Evaluation",
    "InputTypeError",
    "InvalidArgumentError",
    "InvalidConfigError",
    "InvalidFileError",
    "InvalidMarkupError",
    "InvalidTextError",
    "Job",
    "Lattice",
    "LimitExceededError",
    "MeetingOptions",
    "Metadata",
    "Metric",
    "NBest",
    "NBestLists",
    "Op",
    "OraclePath",
    "OutOfMemoryError",
    "ReadOptions",
    "ReferenceSegment",
    "Report",
    "Row",
    "Run",
    "Scorer",
    "Scores",
    "Segment",
    "Stream",
    "StreamTimes",
    "Unpaired",
    "cer",
    "check_baseline",
    "compare",
    "wer",
]
