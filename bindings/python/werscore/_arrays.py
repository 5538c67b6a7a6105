"""Arrays of integers, such as NumPy's and PyTorch's, as the bytes that the extension takes."""

import importlib
import math
import sys
from array import array
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._errors import InputTypeError, InvalidArgumentError

# Anything with the buffer or the array protocol, or a flat list.
Integers: TypeAlias = Any
Shape = tuple[int, ...]

_NATIVE_ORDERS = "@=" + ("<" if sys.byteorder == "little" else ">!")


class _Cells(NamedTuple):
    """An array's items in row order, whatever its strides were."""

    data: bytes
    item_size: int
    is_signed: bool


class Lists(NamedTuple):
    """The arguments of werscore_score_nbest_lists."""

    references: bytes
    reference_splits: bytes
    hypotheses: bytes
    hypothesis_splits: bytes
    list_splits: bytes


def _has_array_protocol(values: object) -> bool:
    return hasattr(values, "__array__") or hasattr(values, "__array_interface__")


def _read(values: Integers, name: str, dimensions: int) -> tuple[_Cells, Shape]:
    try:
        if _has_array_protocol(values):
            # That protocol is NumPy's, so whoever speaks it has NumPy.
            values = importlib.import_module("numpy").asarray(values, order="C")
        elif isinstance(values, (list, tuple, range)) and dimensions == 1:
            values = array("q", values)
        view = memoryview(values)
    except (TypeError, ValueError, OverflowError) as cause:
        raise InputTypeError(f"{name} must be an array of integers: {cause}") from None
    code = view.format.lstrip(_NATIVE_ORDERS)
    if len(code) != 1 or code not in "bhilqnBHILQN":
        raise InputTypeError(
            f"{name} must hold integers in this machine's byte order, not {view.format!r}"
        )
    shape = view.shape or ()
    if len(shape) != dimensions:
        raise InvalidArgumentError(f"{name} must have {dimensions} dimensions, not {list(shape)}")
    return _Cells(view.tobytes(), view.itemsize, code.islower()), shape


def _flat_ids(ids: Integers, name: str) -> bytes:
    return _native.unpad(name, _read(ids, name, 1)[0], 1, None, None)[0]


def _splits(splits: Integers, name: str) -> bytes:
    widened = _native.widen(_read(splits, name, 1)[0])
    if not widened:
        raise InvalidArgumentError(f"{name} must start with 0")
    return widened


def flat_lists(
    references: Integers,
    reference_splits: Integers,
    hypotheses: Integers,
    hypothesis_splits: Integers,
    list_splits: Integers,
) -> Lists:
    lists = Lists(
        _flat_ids(references, "references"),
        _splits(reference_splits, "reference_splits"),
        _flat_ids(hypotheses, "hypotheses"),
        _splits(hypothesis_splits, "hypothesis_splits"),
        _splits(list_splits, "list_splits"),
    )
    if len(lists.reference_splits) != len(lists.list_splits):
        raise InvalidArgumentError("reference_splits and list_splits differ in length")
    return lists


def _unpad(
    name: str, cells: _Cells, rows: Shape, lengths: Integers | None, padding: int | None
) -> tuple[bytes, bytes]:
    widened = None
    if lengths is not None:
        counts, shape = _read(lengths, f"the lengths of {name}", len(rows))
        if shape != rows:
            raise InvalidArgumentError(
                f"the lengths of {name} must have the shape {list(rows)}, not {list(shape)}"
            )
        widened = _native.widen(counts)
    return _native.unpad(name, cells, math.prod(rows), widened, padding)


def padded_lists(
    references: Integers,
    reference_lengths: Integers | None,
    hypotheses: Integers,
    hypothesis_lengths: Integers | None,
    padding: int | None,
) -> tuple[Lists, Shape]:
    """The lists without their padding, and the shape `[B, N]`."""
    said, (batch, _) = _read(references, "references", 2)
    heard, (lists, size, _) = _read(hypotheses, "hypotheses", 3)
    if batch != lists:
        raise InvalidArgumentError(f"{batch} references but {lists} lists of hypotheses")
    splits = array("Q", range(0, batch * size + 1, size) if size else [0] * (batch + 1))
    unpadded = Lists(
        *_unpad("references", said, (batch,), reference_lengths, padding),
        *_unpad("hypotheses", heard, (batch, size), hypothesis_lengths, padding),
        splits.tobytes(),
    )
    return unpadded, (batch, size)


def table(cells: bytearray, code: Literal["i", "q"], shape: Shape) -> memoryview:
    """A memoryview's shape cannot hold 0, so one with no cells is flat."""
    return memoryview(cells).cast(code, shape) if cells else memoryview(array(code))


def like(model: Integers, cells: bytearray, shape: Shape) -> Any:
    """64-bit `cells` as the kind of array that the caller works with."""
    if _has_array_protocol(model):
        return importlib.import_module("numpy").frombuffer(cells, "int64").reshape(shape)
    return table(cells, "q", shape)
