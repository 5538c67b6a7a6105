"""Alignments, with the library's byte spans turned into slices of what the caller passed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from struct import iter_unpack
from typing import Literal, NamedTuple, get_args

from . import _native
from ._counts import Counts

# In the order of werscore_op.
Op = Literal["hit", "substitution", "deletion", "insertion"]
OPS = get_args(Op)

_STARTS_CHARACTER = bytes(byte & 0xC0 != 0x80 for byte in range(256))


class Edit(NamedTuple):
    """One step of an alignment.

    `reference` and `hypothesis` slice the texts, tokens or ids that were aligned. The tokens are
    the normalised ones, and empty for the caller's own tokens or ids.
    """

    op: Op
    reference: slice
    hypothesis: slice
    reference_token: str
    hypothesis_token: str


class Alignment(NamedTuple):
    """The edits that turn a reference into a hypothesis, hits included."""

    counts: Counts
    edits: list[Edit]
    normalized_reference: str
    normalized_hypothesis: str


def str_indices(text: str | None) -> Sequence[int]:
    """The str index at each offset of a text's UTF-8. Those of tokens and ids are unchanged."""
    if text is None or text.isascii():
        return range(2**31 - 1)
    return list(accumulate(text.encode().translate(_STARTS_CHARACTER), initial=0))


def read_alignment(
    native: _native._Alignment, reference: str | None = None, hypothesis: str | None = None
) -> Alignment:
    counts, rows, left, right = native
    in_reference, in_hypothesis = str_indices(reference), str_indices(hypothesis)
    edits = [
        Edit(
            OPS[op],
            slice(in_reference[spans[0]], in_reference[spans[1]]),
            slice(in_hypothesis[spans[2]], in_hypothesis[spans[3]]),
            left[spans[4] : spans[5]].decode(),
            right[spans[6] : spans[7]].decode(),
        )
        for op, *spans in iter_unpack("9I", rows)
    ]
    return Alignment(Counts._make(counts), edits, left.decode(), right.decode())
