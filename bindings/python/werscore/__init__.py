"""Exact, fast word error rate scoring. `wer` and `cer` give a rate, and `Scorer` the rest."""

from . import _native, reports
from ._alignment import Alignment, Edit, Op
from ._batch_alignment import BatchAlignment, Run
from ._corpus import Corpus, Row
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
    InvalidStateError,
    InvalidTextError,
    LimitExceededError,
    OutOfMemoryError,
    RepeatedIdError,
)
from ._evaluation import Evaluation, Report, check_baseline, compare
from ._handles import Job
from ._lattice import Lattice, OraclePath
from ._options import (
    Analysis,
    Config,
    MeetingOptions,
    Metadata,
    ReadOptions,
    ReferenceSegment,
    StreamTimes,
)
from ._rates import cer, wer
from ._scorer import Scorer
from ._segments import Segment
from ._stream import Stream
from .reports import CorpusSummary, Unpaired

__version__ = _native.VERSION


def features() -> list[str]:
    """The optional parts that the library was built with, such as "segment", sorted."""
    return _native.FEATURES.split()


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
    "InvalidStateError",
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
    "RepeatedIdError",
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
    "features",
    "reports",
    "wer",
]
