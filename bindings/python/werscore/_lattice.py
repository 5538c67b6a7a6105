"""A decoder's lattice, and its best path."""

from array import array
from collections.abc import Iterable, Sized
from itertools import chain
from typing import NamedTuple

from . import _native
from ._counts import Counts
from ._errors import InputTypeError, InvalidArgumentError
from ._handles import Resource
from ._inputs import ordered, place


class OraclePath(NamedTuple):
    """The path through a lattice that is nearest to a reference."""

    counts: Counts
    #: The indices of its arcs from the start to a final state, epsilons too.
    arcs: tuple[int, ...]


class Lattice(Resource):
    """An acyclic graph of word ids, for `Scorer.score_lattice` and `Scorer.oracle_path`.

    Each arc is (source, target, word), so `arcs` may be an array of shape [N, 3]. States may have
    any numbers. An arc whose word is `epsilon` has no word. All are signed 32-bit integers.
    """

    def __init__(
        self,
        arcs: Iterable[Iterable[int]],
        *,
        start: int = 0,
        finals: Iterable[int],
        epsilon: int = 0,
    ) -> None:
        ends = _int32_bytes(ordered(finals, "finals"), "finals")
        first, blank = memoryview(_int32_bytes([start, epsilon], "start and epsilon")).cast("i")
        super().__init__(_native.lattice_new(_arc_bytes(arcs), ends, first, blank))


def _int32_bytes(values: Iterable[int], name: str) -> bytes:
    try:
        return array("i", values).tobytes()
    except (TypeError, OverflowError) as cause:
        kind = InputTypeError if isinstance(cause, TypeError) else InvalidArgumentError
        raise kind(f"{name} must have only signed 32-bit integers: {cause}") from None


def _arc_bytes(arcs: Iterable[Iterable[int]]) -> bytes:
    if getattr(arcs, "shape", ())[1:] == (3,) and hasattr(arcs, "reshape"):
        # One flat list takes a fraction of the time and memory of a list for each arc.
        return _int32_bytes(ordered(arcs.reshape(-1), "arcs"), "arcs")
    rows = ordered(arcs, "arcs")
    for item, row in enumerate(rows):
        if not isinstance(row, Sized) or len(row) != 3:
            raise InputTypeError(f"{place('arcs', item)} is not (source, target, word)", item)
    return _int32_bytes(chain.from_iterable(rows), "arcs")


def oracle_arguments(reference: Iterable[int], lattice: Lattice) -> "tuple[bytes, _native._Handle]":
    if not isinstance(lattice, Lattice):
        raise InputTypeError(f"lattice must be a Lattice, not {type(lattice).__name__}")
    return _int32_bytes(ordered(reference, "reference"), "reference"), lattice._handle
