"""Callers' ids, signed or unsigned, as the bytes that the extension takes."""

import json
from array import array
from collections.abc import Iterable, Sequence

from . import _native
from ._errors import InputTypeError, InvalidArgumentError
from ._inputs import ordered, paired_rows, place


class _IdPacker:
    """Gathers the ids of one call, which the library takes as int32_t.

    An id from 2**31 up becomes the negative one with the same bits. That is exact unless the call
    also has that negative id, which is then refused.
    """

    def __init__(self) -> None:
        self._ids = array("i")
        self.offsets = array("Q", [0])

    def add(self, ids: Iterable[int], name: str, item: int | None = None) -> None:
        try:
            self._extend(ordered(ids, "it"))
        except (TypeError, OverflowError) as cause:
            where = place(name, item)
            kind = InputTypeError if isinstance(cause, TypeError) else InvalidArgumentError
            raise kind(f"{where} is not a sequence of 32-bit integers: {cause}", item) from None
        self.offsets.append(len(self._ids))

    def _extend(self, ids: Sequence[int]) -> None:
        start = len(self._ids)
        if self._ids.typecode == "i":
            try:
                self._ids.extend(ids)
                return
            except OverflowError:
                self._ids = array("q", self._ids[:start])
        self._ids.extend(ids)
        if not all(-(2**31) <= each < 2**32 for each in self._ids[start:]):
            raise OverflowError("an id is below -2**31, or is 2**32 or more")

    def tobytes(self) -> bytes:
        if self._ids.typecode == "i":
            return self._ids.tobytes()
        distinct = set(self._ids)
        for each in distinct:
            if each < 0 and each + 2**32 in distinct:
                raise InvalidArgumentError(
                    f"the ids {each} and {each + 2**32} have the same 32 bits, so one call cannot "
                    "tell them apart"
                )
        return array("i", map(_signed, self._ids)).tobytes()


def _signed(value: int) -> int:
    return value - 2**32 if 2**31 <= value < 2**32 else value


def with_signed_ids(config: str) -> str:
    """A config's JSON with its `ignore_ids` as the library knows them. The library judges them."""
    keys = json.loads(config)
    ids = keys.get("ignore_ids")
    if not isinstance(ids, list):
        return config
    keys["ignore_ids"] = [_signed(each) if isinstance(each, int) else each for each in ids]
    return json.dumps(keys, ensure_ascii=False)


def _cut(packer: _IdPacker) -> tuple[bytes, bytes]:
    """The first sequence of ids, and all the rest."""
    ids, cut = packer.tobytes(), 4 * packer.offsets[1]
    return ids[:cut], ids[cut:]


def id_pair(reference: Iterable[int], hypothesis: Iterable[int]) -> tuple[bytes, bytes]:
    packer = _IdPacker()
    packer.add(reference, "reference")
    packer.add(hypothesis, "hypothesis")
    return _cut(packer)


def id_batch(
    references: Iterable[Iterable[int]], hypotheses: Iterable[Iterable[int]]
) -> tuple[bytes, bytes]:
    """The ids of row 0 of each side, then of row 1 and so on, and the offsets that part them."""
    packer = _IdPacker()
    for item, (reference, hypothesis) in enumerate(paired_rows(references, hypotheses)):
        packer.add(reference, "references", item)
        packer.add(hypothesis, "hypotheses", item)
    return packer.tobytes(), packer.offsets.tobytes()


def id_list(hypotheses: Iterable[Iterable[int]]) -> tuple[bytes, bytes]:
    """The ids of all the hypotheses, and the offsets that part them."""
    rows = ordered(hypotheses, "hypotheses")
    if packed := _native.pack_lists(rows):
        return packed
    packer = _IdPacker()
    for item, hypothesis in enumerate(rows):
        packer.add(hypothesis, "hypotheses", item)
    return packer.tobytes(), packer.offsets.tobytes()


def id_nbest(
    reference: Iterable[int], hypotheses: Iterable[Iterable[int]]
) -> tuple[bytes, bytes, bytes]:
    """The reference's ids, those of all the hypotheses, and the offsets that part the latter."""
    packer = _IdPacker()
    packer.add(reference, "reference")
    for item, hypothesis in enumerate(ordered(hypotheses, "hypotheses")):
        packer.add(hypothesis, "hypotheses", item)
    ends = packer.offsets[1:]
    return *_cut(packer), array("Q", (end - ends[0] for end in ends)).tobytes()
