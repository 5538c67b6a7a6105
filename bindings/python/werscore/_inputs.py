"""Callers' containers, in the forms that the extension takes."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from typing import Any, TypeVar

from ._errors import InputTypeError, InvalidArgumentError, InvalidTextError

Item = TypeVar("Item")


def ordered(items: Iterable[Item], name: str) -> Sequence[Item]:
    """The items as a list or tuple.

    A str, a mapping, a set or a table can be iterated too, but would give characters, keys, any
    order or column names, and so a wrong score.
    """
    if isinstance(items, (list, tuple)):
        return items
    dimensions = getattr(items, "ndim", 1)
    if isinstance(items, (str, bytes, Mapping, Set)) or not isinstance(items, Iterable):
        raise InputTypeError(f"{name} must be a sequence, not {type(items).__name__}")
    if hasattr(items, "to_pylist") and not hasattr(items, "column_names"):
        # Iterating over Arrow's arrays gives its own scalars.
        values: list[Item] = items.to_pylist()
        return values
    if hasattr(items, "tolist") and dimensions > 0:
        # numpy, pandas and torch convert a whole array much faster than they iterate.
        converted: list[Item] = items.tolist()
        return converted
    if dimensions != 1:
        raise InputTypeError(f"{name} must have one dimension, not {dimensions}")
    return list(items)


def paired(
    references: Iterable[Item], hypotheses: Iterable[Item]
) -> tuple[Sequence[Item], Sequence[Item]]:
    """Both sides of a batch, which pair by position."""
    same_order(references, hypotheses, "hypotheses")
    return ordered(references, "references"), ordered(hypotheses, "hypotheses")


def one_of(names: str, *values: Item | None) -> Item:
    """The value of an argument that has several `names`, as other packages call it."""
    given = [value for value in values if value is not None]
    if len(given) != 1:
        raise InputTypeError(f"{names} must be given, once, and not as None")
    return given[0]


def paired_rows(
    references: Iterable[Item], hypotheses: Iterable[Item]
) -> Iterable[tuple[Item, Item]]:
    """Each reference with its hypothesis."""
    references, hypotheses = paired(references, hypotheses)
    if len(references) != len(hypotheses):
        lengths = f"{len(references)} and {len(hypotheses)}"
        raise InvalidArgumentError(f"references and hypotheses differ in number: {lengths}")
    return zip(references, hypotheses, strict=True)


def same_order(references: object, others: object, name: str) -> None:
    """Refuses two pandas Series that would pair one way by position and another way by label."""
    left: Any = getattr(references, "index", None)
    right: Any = getattr(others, "index", None)
    labelled = hasattr(left, "equals") and hasattr(right, "equals")
    if labelled and len(left) == len(right) and not left.equals(right) and set(left) == set(right):
        raise InvalidArgumentError(
            f"references and {name} have the same labels in another order: pass "
            f"{name}.reindex(references.index) to pair by label, or .tolist() to pair by position"
        )


def place(name: str, item: int | None) -> str:
    return name if item is None else f"the item at position {item} of {name}"


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Decimal):
        # meeteval reads times as these.
        return float(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        # Sorted, so that a signature does not depend on the process's hash seed.
        return sorted(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes) and not hasattr(value, "ndim"):
        return list(value)
    raise TypeError(f"{type(value).__name__} has no form in JSON")


_encode = json.JSONEncoder(default=_plain, allow_nan=False, ensure_ascii=False).encode


def json_bytes(value: object, name: str, item: int | None = None) -> bytes:
    """Refuses here what the library could only place by its column in the JSON."""
    try:
        return _encode(value).encode()
    except UnicodeEncodeError:
        message = f"{place(name, item)} has a lone surrogate, which is not text"
        raise InvalidTextError(message, item) from None
    except TypeError as cause:
        raise InputTypeError(f"{place(name, item)}: {cause}", item) from None
    except ValueError as cause:
        message = f"{place(name, item)} holds NaN, an infinity or itself"
        raise InvalidArgumentError(message, item) from cause


def json_rows(rows: Iterable[object], name: str) -> list[bytes]:
    return [json_bytes(row, name, item) for item, row in enumerate(ordered(rows, name))]


def json_list(rows: Iterable[object], name: str) -> bytes:
    """One row a line, so that the line in the library's error is the row's number."""
    return b"[" + b",\n".join(json_rows(rows, name)) + b"]"


def path_bytes(path: str | os.PathLike[str], name: str) -> bytes:
    try:
        return os.fsencode(path)
    except UnicodeEncodeError:
        raise InvalidTextError(f"{name} is no name that a file can have") from None
    except TypeError:
        raise InputTypeError(f"{name} must be a path, not {type(path).__name__}") from None
