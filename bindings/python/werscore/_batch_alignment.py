"""The alignments of a batch, which stay in the library's flat arrays until they are read."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from struct import Struct
from typing import NamedTuple, overload

from . import _native
from ._alignment import OPS, Op, str_indices
from ._counts import Counts, Scores

_RUN = Struct("6I")

# The values of werscore_align_flag.
_ERRORS_ONLY = 1
_SPANS = 2


def align_flags(*, errors_only: bool, spans: bool = False) -> int:
    return (_ERRORS_ONLY if errors_only else 0) | (_SPANS if spans else 0)


class Run(NamedTuple):
    """`length` steps in a row with the same op.

    `reference` and `hypothesis` slice the caller's tokens or ids. For texts they count the tokens
    as scored or, with `spans=True`, slice the texts.
    """

    op: Op
    length: int
    reference: slice
    hypothesis: slice


class BatchAlignment(Sequence[list[Run]]):
    """The runs of each pair of a batch. A Run is made only when asked for.

    `scores` has the counts of each pair and their total. Pair k has the runs from `row_splits[k]`
    up to `row_splits[k + 1]` of `flat_runs()`.
    """

    def __init__(
        self,
        native: _native._BatchAlignment,
        references: Sequence[str] = (),
        hypotheses: Sequence[str] = (),
    ) -> None:
        """The texts are given if the runs count their bytes."""
        total, each, self._runs, row_splits = native
        self._references, self._hypotheses = references, hypotheses
        self.scores = Scores(each, Counts._make(total))
        self.row_splits = array("q", row_splits)

    def flat_runs(self) -> memoryview:
        """Six integers for each run: op, length, and the start and end on each side.

        The op is 0 for a hit, then substitution, deletion, insertion. Spans count bytes of UTF-8.
        """
        return memoryview(self._runs).cast("I")

    def __len__(self) -> int:
        return len(self.scores)

    @overload
    def __getitem__(self, index: int) -> list[Run]: ...
    @overload
    def __getitem__(self, index: slice) -> list[list[Run]]: ...
    def __getitem__(self, index: int | slice) -> list[Run] | list[list[Run]]:
        pairs = range(len(self))
        if isinstance(index, slice):
            return [self._runs_of(pair) for pair in pairs[index]]
        return self._runs_of(pairs[index])

    def _runs_of(self, pair: int) -> list[Run]:
        left = str_indices(self._references[pair] if self._references else None)
        right = str_indices(self._hypotheses[pair] if self._hypotheses else None)
        rows = self._runs[self.row_splits[pair] * _RUN.size : self.row_splits[pair + 1] * _RUN.size]
        return [
            Run(OPS[op], length, slice(left[start], left[end]), slice(right[first], right[past]))
            for op, length, start, end, first, past in _RUN.iter_unpack(rows)
        ]

    def __repr__(self) -> str:
        return f"<BatchAlignment of {len(self)} pairs: {self.scores.total}>"
