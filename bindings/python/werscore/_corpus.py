"""Utterances that were read from files or a table, and how they were read."""

import json
from typing import TypedDict

from . import _native
from ._alignment import Alignment, read_alignment
from ._counts import Scores
from ._handles import Job, Resource, watch
from ._inputs import json_bytes, path_bytes
from ._options import ReadOptions
from ._typing import FilePath
from .reports import CorpusSummary, Forgiven


class Row(TypedDict):
    """One utterance of a corpus. `hypothesis` is None where it is missing."""

    id: str
    reference: str
    hypothesis: str | None
    fields: dict[str, str]


def file_arguments(
    reference: FilePath, hypothesis: FilePath | None, options: ReadOptions
) -> tuple[bytes, bytes, bytes]:
    """What to read, as the extension takes it."""
    second = b"" if hypothesis is None else path_bytes(hypothesis, "hypothesis")
    return path_bytes(reference, "reference"), second, json_bytes(options, "options")


def read_summary(text: str) -> CorpusSummary:
    summary: CorpusSummary = json.loads(text)
    return summary


class Corpus(Resource):
    """Paired utterances. `Scorer.read_corpus` makes one, which may outlive the scorer."""

    def __len__(self) -> int:
        return _native.corpus_length(self._handle)

    @property
    def summary(self) -> CorpusSummary:
        """How the files were read."""
        return read_summary(_native.corpus_summary(self._handle))

    def rows(self, start: int = 0, count: int | None = None) -> list[Row]:
        """The rows from the index `start`: all of them, or at most `count`."""
        count = len(self) if count is None else count
        rows: list[Row] = json.loads(_native.corpus_rows(self._handle, start, count))
        return rows

    def score(self, *, job: Job | None = None) -> Scores:
        """The counts of each row."""
        return Scores(_native.corpus_score(self._handle, watch(job)))

    def align(self, row: int, *, job: Job | None = None) -> Alignment:
        """The alignment of the row at an index."""
        native = _native.corpus_align(self._handle, row, watch(job))
        [texts] = self.rows(row, 1)
        return read_alignment(native, texts["reference"], texts["hypothesis"])

    def explain(self, *, job: Job | None = None) -> list[Forgiven]:
        """How many errors each step of the normaliser forgave, from raw text on."""
        steps: list[Forgiven] = json.loads(_native.corpus_explain(self._handle, watch(job)))
        return steps
