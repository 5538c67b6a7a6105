"""An error rate that is added to batch by batch, as in a training loop."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._counts import Counts
from ._options import Config
from ._rates import Texts, batch, sides
from ._scorer import Scorer

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ErrorRate:
    """Pools the counts of every batch, which the mean of the batches' rates does not.

    The keywords are those of `Scorer`. To join several processes, add up their `counts`.
    """

    def __init__(self, *, threads: int = 0, **config: Unpack[Config]) -> None:
        self._scorer = Scorer(threads=threads, **config)
        self.counts = Counts()

    def update(
        self,
        reference: Texts | None = None,
        hypothesis: Texts | None = None,
        *,
        references: Texts | None = None,
        predictions: Texts | None = None,
    ) -> None:
        """Adds one pair or a batch. As in `wer`, the reference comes first."""
        said, written = sides(reference, hypothesis, references, predictions)
        self.counts += self._scorer.score_batch(
            batch(said, "reference"), batch(written, "hypothesis")
        ).total

    def compute(self) -> float:
        """The rate since the last reset; NaN if there was no reference token."""
        return self.counts.error_rate

    def reset(self) -> None:
        """Starts afresh."""
        self.counts = Counts()
