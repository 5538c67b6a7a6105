"""One-call rates, with jiwer's names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from . import _native
from ._counts import METRICS
from ._errors import InputTypeError
from ._inputs import json_bytes, one_of, paired
from ._options import Config

if TYPE_CHECKING:
    from typing_extensions import Unpack

Texts = str | Iterable[str]

_ERROR_RATE = METRICS["error_rate"]
_KEPT_CONTEXTS = 8


@lru_cache(_KEPT_CONTEXTS)
def _context_of_json(config: bytes, threads: int) -> _native._Handle:
    return _native.context_new(config.decode(), threads)


@lru_cache(_KEPT_CONTEXTS, typed=True)
def _context_of_words(threads: int, /, **config: object) -> _native._Handle:
    return _context_of_json(json_bytes(config, "config"), threads)


def _context(config: Mapping[str, Any], threads: int) -> _native._Handle:
    # Writing JSON takes longer than scoring a short pair, but only immutable values can be keys.
    for value in config.values():
        if not isinstance(value, (str, bool)):
            return _context_of_json(json_bytes(config, "config"), threads)
    return _context_of_words(threads, **config)


def _error_rate(context: _native._Handle, reference: Texts, hypothesis: Texts) -> float:
    if isinstance(reference, str) and isinstance(hypothesis, str):
        counts = _native.score(context, reference, hypothesis, None)
    else:
        pairs = paired(batch(reference, "reference"), batch(hypothesis, "hypothesis"))
        counts = _native.score_total(context, *pairs, None)
    return _native.rate(counts, _ERROR_RATE)


def sides(
    reference: Texts | None,
    hypothesis: Texts | None,
    references: Texts | None,
    predictions: Texts | None,
) -> tuple[Texts, Texts]:
    return (
        one_of("reference or references", reference, references),
        one_of("hypothesis or predictions", hypothesis, predictions),
    )


def batch(texts: Texts, name: str) -> Iterable[str]:
    if isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise InputTypeError(f"{name} is {texts!r:.60}, not a str or a sequence of str")
    return [texts] if isinstance(texts, str) else texts


def wer(
    reference: Texts | None = None,
    hypothesis: Texts | None = None,
    *,
    references: Texts | None = None,
    predictions: Texts | None = None,
    threads: int = 0,
    **config: Unpack[Config],
) -> float:
    """The word error rate of one pair, or of two sequences taken as one corpus.

    Case and punctuation are removed unless `preset="raw"`. With no reference word at all, the rate
    is NaN. `references` and `predictions` are other names for the two sides. The other keywords
    are those of `Scorer`.
    """
    if reference is None or hypothesis is None or references is not None or predictions is not None:
        reference, hypothesis = sides(reference, hypothesis, references, predictions)
    return _error_rate(_context(config, threads), reference, hypothesis)


def cer(
    reference: Texts | None = None,
    hypothesis: Texts | None = None,
    *,
    references: Texts | None = None,
    predictions: Texts | None = None,
    threads: int = 0,
    **config: Unpack[Config],
) -> float:
    """The character error rate, spaces included. Otherwise as `wer`."""
    config.setdefault("unit", "char")
    return wer(
        reference,
        hypothesis,
        references=references,
        predictions=predictions,
        threads=threads,
        **config,
    )
