"""Evaluations and streams. A report is the library's JSON, parsed."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._corpus import Corpus, CorpusSummary, read_summary
from ._counts import Counts, Scores
from ._errors import InputTypeError
from ._handles import Job, Resource, watch
from ._ids import id_batch
from ._inputs import Item, json_bytes, json_rows, paired, same_order
from ._options import Metadata, StreamTimes
from ._tokens import Tokens, token_batch

if TYPE_CHECKING:
    from typing_extensions import Unpack

Report = dict[str, Any]


def read_report(text: str) -> Report:
    report: Report = json.loads(text)
    return report


def _described(
    references: Iterable[Item], hypotheses: Iterable[Item], metadata: Iterable[Metadata] | None
) -> tuple[Sequence[Item], Sequence[Item], list[bytes]]:
    """Both sides of a batch, and the JSON of each row's metadata."""
    same_order(references, metadata, "metadata")
    references, hypotheses = paired(references, hypotheses)
    rows = [b""] * len(references) if metadata is None else json_rows(metadata, "metadata")
    return references, hypotheses, rows


class Evaluation(Resource):
    """Gathers utterances for a report. `Scorer.evaluation` makes one, and threads may share it."""

    def add(
        self,
        reference: str,
        hypothesis: str,
        *,
        job: Job | None = None,
        **metadata: Unpack[Metadata],
    ) -> Counts:
        """Scores one utterance and adds it."""
        return self.add_batch([reference], [hypothesis], [metadata], job=job)[0]

    def add_batch(
        self,
        references: Iterable[str],
        hypotheses: Iterable[str],
        metadata: Iterable[Metadata] | None = None,
        *,
        job: Job | None = None,
    ) -> Scores:
        """Adds all the utterances or, if one is bad, none."""
        references, hypotheses, rows = _described(references, hypotheses, metadata)
        return Scores(
            _native.evaluation_add(self._handle, references, hypotheses, rows, watch(job))
        )

    def add_tokens(
        self,
        reference: Tokens,
        hypothesis: Tokens,
        *,
        job: Job | None = None,
        **metadata: Unpack[Metadata],
    ) -> Counts:
        """As `add`, for the caller's own tokens, which are not normalised."""
        return self.add_batch_tokens([reference], [hypothesis], [metadata], job=job)[0]

    def add_batch_tokens(
        self,
        references: Iterable[Tokens],
        hypotheses: Iterable[Tokens],
        metadata: Iterable[Metadata] | None = None,
        *,
        job: Job | None = None,
    ) -> Scores:
        """As `add_batch`, for the caller's own tokens, which are not normalised."""
        references, hypotheses, rows = _described(references, hypotheses, metadata)
        packed = token_batch(references, hypotheses)
        return Scores(_native.evaluation_add_tokens(self._handle, *packed, rows, watch(job)))

    def add_ids(
        self,
        reference: Iterable[int],
        hypothesis: Iterable[int],
        *,
        job: Job | None = None,
        **metadata: Unpack[Metadata],
    ) -> Counts:
        """As `add`, for ids."""
        return self.add_batch_ids([reference], [hypothesis], [metadata], job=job)[0]

    def add_batch_ids(
        self,
        references: Iterable[Iterable[int]],
        hypotheses: Iterable[Iterable[int]],
        metadata: Iterable[Metadata] | None = None,
        *,
        job: Job | None = None,
    ) -> Scores:
        """As `add_batch`, for ids."""
        references, hypotheses, rows = _described(references, hypotheses, metadata)
        packed = id_batch(references, hypotheses)
        return Scores(_native.evaluation_add_ids(self._handle, *packed, rows, watch(job)))

    def add_corpus(self, corpus: Corpus, *, job: Job | None = None) -> CorpusSummary:
        """Adds every row of a corpus that was read with the same config.

        Gives its summary, with notes on the fields that the analysis uses.
        """
        if not isinstance(corpus, Corpus):
            raise InputTypeError(f"expected a Corpus, not {type(corpus).__name__}")
        return read_summary(_native.evaluation_add_corpus(self._handle, corpus._handle, watch(job)))

    def skip(self, rows: int) -> None:
        """Records that the caller left out so many more rows, which the report then says."""
        _native.evaluation_skip(self._handle, rows)

    def merge(self, other: Evaluation) -> None:
        """Adds all that `other` holds. It must have the same signature and analysis."""
        _native.evaluation_merge(self._handle, _evaluation(other))

    def report(self, *, job: Job | None = None) -> Report:
        """The report on all that was added so far."""
        return read_report(_native.evaluation_report(self._handle, watch(job)))


def _evaluation(value: object) -> _native._Handle:
    if not isinstance(value, Evaluation):
        raise InputTypeError(f"expected an Evaluation, not {type(value).__name__}")
    return value._handle


def compare(baseline: Evaluation, *candidates: Evaluation, job: Job | None = None) -> Report:
    """Compares each candidate with the baseline. All must have the same signature and test set."""
    handles = tuple(map(_evaluation, (baseline, *candidates)))
    return read_report(_native.compare(handles, watch(job)))


def check_baseline(report: Report, baseline: Report) -> str | None:
    """A sentence that says how the report's rate rose above the baseline's, or None if it did not.

    A baseline with another signature or test set raises InvalidArgumentError.
    """
    reports = json_bytes(report, "report"), json_bytes(baseline, "baseline")
    return _native.check_baseline(*reports) or None


class Stream(Resource):
    """Gathers the timed results of a streaming recogniser. `Scorer.stream` makes one."""

    def push(self, id: str, text: str, seconds: float, *, final: bool = False) -> None:
        """Adds the whole text so far, which came `seconds` after the utterance's audio began."""
        _native.stream_push(self._handle, id, text, seconds, final)

    def set_reference(self, id: str, text: str, **times: Unpack[StreamTimes]) -> None:
        """Gives an utterance its reference."""
        _native.stream_set_reference(self._handle, id, text, json_bytes(times, "times"))

    def report(self, *, job: Job | None = None) -> Report:
        """The final error rate, the stability and the delays."""
        return read_report(_native.stream_report(self._handle, watch(job)))
