"""Alignments, with the library's byte spans turned into slices of what the caller passed."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from math import isnan
from operator import index
from struct import iter_unpack
from typing import Literal, NamedTuple, get_args

from . import _native, reports
from ._counts import Counts
from ._errors import InvalidArgumentError
from ._inputs import json_bytes

# In the order of werscore_op.
Op = Literal["hit", "substitution", "deletion", "insertion"]
OPS = get_args(Op)

_OPS_BY_NAME = {op: op for op in OPS}
_UNCHANGED = range(2**31 - 1)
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


class _AlignmentFields(NamedTuple):
    counts: Counts
    edits: list[Edit]
    normalized_reference: str
    normalized_hypothesis: str


class Alignment(_AlignmentFields):
    """The edits that turn a reference into a hypothesis, hits included.

    It is the tuple of `counts`, `edits`, `normalized_reference` and `normalized_hypothesis`.
    Beside that it has the texts that were aligned, which are empty for tokens and ids.
    """

    reference_text = ""
    hypothesis_text = ""
    # The caller's own tokens, for showing.
    _tokens: tuple[Sequence[str | bytes], Sequence[str | bytes]] | None = None

    def __str__(self) -> str:
        """The reference above the hypothesis, with a letter under each error."""
        return _native.render(self._shown_json(), b"").removesuffix("\n\n")

    def _repr_html_(self) -> str:
        return _native.render(self._shown_json(), json_bytes({"style": "html"}, "options"))

    def _shown_json(self) -> bytes:
        if self._tokens is None:
            return self.to_json().encode()
        left, right = self._tokens
        edits = [
            edit._replace(
                reference_token=_spelled(left[edit.reference]),
                hypothesis_token=_spelled(right[edit.hypothesis]),
            )
            for edit in self.edits
        ]
        return Alignment(self.counts, edits, "", "").to_json().encode()

    def to_json(self) -> str:
        """The JSON that an alignment has in every language, whose spans count UTF-8 bytes."""
        if (self.normalized_reference and not self.reference_text) or (
            self.normalized_hypothesis and not self.hypothesis_text
        ):
            raise InvalidArgumentError("set the alignment's reference_text and hypothesis_text")
        left, right = _byte_offsets(self.reference_text), _byte_offsets(self.hypothesis_text)
        counts = {key: getattr(self.counts, key) for key in reports.Counts.__annotations__}
        edits = [
            {
                **edit._asdict(),
                "reference": _to_span(edit.reference, left),
                "hypothesis": _to_span(edit.hypothesis, right),
            }
            for edit in self.edits
        ]
        value = {
            "counts": {key: None if isnan(count) else count for key, count in counts.items()},
            "edits": edits,
            "reference": self.normalized_reference,
            "hypothesis": self.normalized_hypothesis,
            "reference_text": self.reference_text,
            "hypothesis_text": self.hypothesis_text,
        }
        return json_bytes(value, "the alignment").decode()

    @classmethod
    def from_json(cls, text: str | bytes) -> Alignment:
        """Reads what `to_json` or another language wrote."""
        try:
            value = json.loads(text)
            texts = value["reference_text"], value["hypothesis_text"]
            left, right = map(_byte_offsets, texts)
            counts = Counts._make(index(value["counts"][key]) for key in Counts._fields)
            edits = [
                Edit(
                    _OPS_BY_NAME[edit["op"]],
                    _from_span(edit["reference"], left),
                    _from_span(edit["hypothesis"], right),
                    edit["reference_token"],
                    edit["hypothesis_token"],
                )
                for edit in value["edits"]
            ]
            alignment = cls(counts, edits, value["reference"], value["hypothesis"])
        except (AttributeError, KeyError, TypeError, ValueError) as cause:
            raise InvalidArgumentError(f"not the JSON of an alignment: {cause!r}") from None
        alignment.reference_text, alignment.hypothesis_text = texts
        return alignment


def _spelled(tokens: Sequence[str | bytes]) -> str:
    return "".join(it if isinstance(it, str) else it.decode(errors="replace") for it in tokens)


def _byte_offsets(text: str) -> Sequence[int]:
    """The offset in a text's UTF-8 at each str index. Those of tokens and ids are unchanged."""
    if text == "":
        return _UNCHANGED
    return list(accumulate((len(character.encode()) for character in text), initial=0))


def _to_span(piece: slice, offsets: Sequence[int]) -> dict[str, int]:
    return {"start": offsets[piece.start], "end": offsets[piece.stop]}


def _from_span(span: dict[str, int], offsets: Sequence[int]) -> slice:
    start, stop = (bisect_left(offsets, span[key], hi=len(offsets) - 1) for key in ("start", "end"))
    if start > stop or (offsets[start], offsets[stop]) != (span["start"], span["end"]):
        raise ValueError(f"{span} is no piece of its text")
    return slice(start, stop)


def str_indices(text: str | None) -> Sequence[int]:
    """The str index at each offset of a text's UTF-8. Those of tokens and ids are unchanged."""
    if text is None or text.isascii():
        return _UNCHANGED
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
    alignment = Alignment(Counts._make(counts), edits, left.decode(), right.decode())
    alignment.reference_text, alignment.hypothesis_text = reference or "", hypothesis or ""
    return alignment
