"""The counts of one pair, and of many."""

from __future__ import annotations

import operator
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from struct import Struct
from typing import Any, Literal, NamedTuple, get_args, overload

from . import _native
from ._errors import InvalidArgumentError

# In the order of werscore_metric.
Metric = Literal["error_rate", "wrr", "ser", "mer", "wil", "wip"]
METRICS = {name: number for number, name in enumerate(get_args(Metric))}

_ROW = Struct("6Q")


class Counts(NamedTuple):
    """The outcome of one pair or many. Counts add, and an undefined rate is NaN."""

    hits: int = 0
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0
    utterances: int = 0
    wrong_utterances: int = 0

    def __add__(self, other: Counts) -> Counts:  # type: ignore[override]
        if not isinstance(other, Counts):
            return NotImplemented
        return Counts._make(map(operator.add, self, other))

    def __radd__(self, other: Literal[0]) -> Counts:
        """Lets `sum` start from its default of 0."""
        return self if other == 0 else NotImplemented

    @property
    def errors(self) -> int:
        """S + D + I."""
        return self.substitutions + self.deletions + self.insertions

    @property
    def reference_length(self) -> int:
        """N, which is H + S + D."""
        return self.hits + self.substitutions + self.deletions

    @property
    def error_rate(self) -> float:
        """(S + D + I) / N: WER or CER, by the unit."""
        return _native.rate(self, METRICS["error_rate"])

    @property
    def wrr(self) -> float:
        """Word recognition rate."""
        return _native.rate(self, METRICS["wrr"])

    @property
    def ser(self) -> float:
        """Sentence error rate."""
        return _native.rate(self, METRICS["ser"])

    @property
    def mer(self) -> float:
        """Match error rate."""
        return _native.rate(self, METRICS["mer"])

    @property
    def wil(self) -> float:
        """Word information lost."""
        return _native.rate(self, METRICS["wil"])

    @property
    def wip(self) -> float:
        """Word information preserved."""
        return _native.rate(self, METRICS["wip"])


class Scores(Sequence[Counts]):
    """The counts of each pair of a batch, in one buffer. A Counts is made only when asked for."""

    def __init__(self, rows: bytes, total: Counts | None = None) -> None:
        self._rows = rows
        if total is not None:
            self.total = total

    @cached_property
    def total(self) -> Counts:
        """The sum over all pairs."""
        return Counts._make(map(sum, self._count_columns()))

    def rates(self, metric: Metric = "error_rate") -> array[float]:
        """One rate of every pair."""
        if metric not in METRICS:
            raise InvalidArgumentError(f"{metric!r} is not one of {', '.join(METRICS)}")
        return array("d", _native.rates(self._rows, METRICS[metric]))

    def columns(self) -> dict[str, array[Any]]:
        """The counts, `errors`, `reference_length` and `error_rate`, for `pandas.DataFrame`."""
        columns = dict(zip(Counts._fields, self._count_columns(), strict=True))
        for name in "errors", "reference_length":
            columns[name] = array("q", map(operator.attrgetter(name), self))
        return {**columns, "error_rate": self.rates()}

    def _count_columns(self) -> list[array[int]]:
        # Signed, so that the difference of two columns does not wrap around in numpy.
        cells, width = array("q", self._rows), len(Counts._fields)
        return [cells[field::width] for field in range(width)]

    def __len__(self) -> int:
        return len(self._rows) // _ROW.size

    @overload
    def __getitem__(self, index: int) -> Counts: ...
    @overload
    def __getitem__(self, index: slice) -> Scores: ...
    def __getitem__(self, index: int | slice) -> Counts | Scores:
        starts = range(0, len(self._rows), _ROW.size)
        if isinstance(index, slice):
            return Scores(b"".join(self._rows[at : at + _ROW.size] for at in starts[index]))
        return Counts._make(_ROW.unpack_from(self._rows, starts[index]))

    def __iter__(self) -> Iterator[Counts]:
        return map(Counts._make, _ROW.iter_unpack(self._rows))

    def __eq__(self, other: object) -> bool:
        return self._rows == other._rows if isinstance(other, Scores) else NotImplemented

    def __repr__(self) -> str:
        return f"<Scores of {len(self)} pairs: {self.total}>"


class NBestLists(NamedTuple):
    """The counts of every hypothesis, and the place of the best in each list, or -1 if none."""

    oracles: array[int]
    scores: Scores


class NBest(NamedTuple):
    """The counts of each hypothesis, and the index of the first with the fewest errors."""

    oracle: int
    scores: Scores
