"""Evaluations. A report is the library's JSON, parsed."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, cast

from . import _native, reports
from ._alignment import Alignment, read_alignment
from ._corpus import Corpus, read_summary
from ._counts import Counts, Scores
from ._errors import InputTypeError
from ._handles import Job, watch
from ._ids import id_batch
from ._inputs import Item, json_bytes, json_rows, ordered, paired, same_order
from ._options import Metadata
from ._state import Stateful
from ._tokens import Tokens, token_batch

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Any report. `werscore.reports` has the keys of each kind.
Report = Mapping[str, Any]


def _label(value: object) -> object:
    return str(value) if isinstance(value, Integral) else value


def _as_text(metadata: Any) -> Any:
    """Metadata with its id and its fields as text, where they are integers."""
    if not isinstance(metadata, Mapping):
        return metadata
    identity, fields = metadata.get("id", ""), metadata.get("fields", {})
    if not isinstance(fields, Mapping) or {type(identity), *map(type, fields.values())} == {str}:
        return metadata
    labels = {name: _label(value) for name, value in fields.items()}
    return {**metadata, "id": _label(identity), "fields": labels}


def _described(
    references: Iterable[Item], hypotheses: Iterable[Item], metadata: Iterable[Metadata] | None
) -> tuple[Sequence[Item], Sequence[Item], list[bytes]]:
    """Both sides of a batch, and the JSON of each row's metadata."""
    same_order(references, metadata, "metadata")
    references, hypotheses = paired(references, hypotheses)
    rows = (
        [b""] * len(references)
        if metadata is None
        else json_rows(map(_as_text, ordered(metadata, "metadata")), "metadata")
    )
    return references, hypotheses, rows


class Evaluation(Stateful):
    """Gathers utterances for a report. `Scorer.evaluation` makes one, and threads may share it."""

    _load = staticmethod(_native.evaluation_load)

    def add(
        self,
        reference: str,
        hypothesis: str,
        *,
        job: Job | None = None,
        **metadata: Unpack[Metadata],
    ) -> Counts:
        """Scores one utterance and adds it."""
        counts = _native.evaluation_add_fields(
            self._handle, reference, hypothesis, metadata, watch(job)
        )
        if counts is None:
            return self.add_batch([reference], [hypothesis], [metadata], job=job)[0]
        return Counts._make(counts)

    def add_aligned(
        self,
        reference: str,
        hypothesis: str,
        *,
        job: Job | None = None,
        **metadata: Unpack[Metadata],
    ) -> Alignment:
        """As `add`, and gives the alignment that was counted."""
        described = json_bytes(_as_text(metadata), "metadata")
        native = _native.evaluation_add_aligned(
            self._handle, reference, hypothesis, described, watch(job)
        )
        return read_alignment(native, reference, hypothesis)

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

    def add_corpus(self, corpus: Corpus, *, job: Job | None = None) -> reports.CorpusSummary:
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
        _native.merge(self._handle, _evaluation(other))

    def report(self, *, job: Job | None = None) -> reports.Report:
        """The report on all that was added so far."""
        text = _native.evaluation_report(self._handle, watch(job))
        return cast(reports.Report, json.loads(text))


def _evaluation(value: object) -> _native._Handle:
    if not isinstance(value, Evaluation):
        raise InputTypeError(f"expected an Evaluation, not {type(value).__name__}")
    return value._handle


def check_baseline(report: Report, baseline: Report) -> str | None:
    """A sentence that says how the report's rate rose above the baseline's, or None if it did not.

    A baseline with another signature or test set raises InvalidArgumentError.
    """
    reports = json_bytes(report, "report"), json_bytes(baseline, "baseline")
    return _native.check_baseline(*reports) or None
