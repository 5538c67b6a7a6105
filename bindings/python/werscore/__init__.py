"""Exact, fast word error rate scoring: `wer` for a rate, `evaluate` for a report, or `Scorer`."""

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
from ._evaluate import compare, evaluate
from ._evaluation import Evaluation, Report, check_baseline
from ._handles import Job
from ._lattice import Lattice, OraclePath
from ._options import (
    Analysis,
    Config,
    MeetingOptions,
    Metadata,
    ReadOptions,
    ReferenceSegment,
    RenderOptions,
    StreamTimes,
)
from ._rates import cer, wer
from ._render import render
from ._results import Ranking, Result
from ._running_rate import ErrorRate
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
    "ErrorRate",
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
    "Ranking",
    "ReadOptions",
    "ReferenceSegment",
    "RenderOptions",
    "RepeatedIdError",
    "Report",
    "Result",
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
    "evaluate",
    "features",
    "render",
    "reports",
    "wer",
]
