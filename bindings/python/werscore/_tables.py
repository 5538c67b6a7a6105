"""Tables of pandas, polars, Arrow and Hugging Face, as the cells that the extension takes.

None of those packages is imported: each table is known by what it can do.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from ._errors import InputTypeError, InvalidArgumentError
from ._inputs import json_bytes, ordered
from ._options import ReadOptions

# One of those, a mapping of columns, or a list of mappings.
Table: TypeAlias = Any

_NESTED_TYPES = (
    "struct",
    "list",
    "large_list",
    "fixed_size_list",
    "array",
    "map",
    "binary",
    "large_binary",
)


def _columns(table: Table) -> Iterator[tuple[object, Any]]:
    """Each column with its name."""
    if isinstance(table, Mapping):
        yield from table.items()
    elif hasattr(table, "with_format") and hasattr(table, "column_names"):
        # As Arrow, a data set does not decode its audio.
        yield from _columns(table.with_format("arrow")[:])
    elif hasattr(table, "column_names"):
        yield from zip(table.column_names, table.columns, strict=True)
    elif hasattr(table, "get_columns"):
        yield from ((column.name, column) for column in table.get_columns())
    elif hasattr(table, "index") and hasattr(table, "columns"):
        named = [
            name for name in table.index.names if name is not None and name not in table.columns
        ]
        yield from ((name, table.index.get_level_values(name)) for name in named)
        yield from table.items()
    elif isinstance(table, Sequence) and all(isinstance(row, Mapping) for row in table):
        for name in dict.fromkeys(name for row in table for name in row):
            yield name, [row.get(name) for row in table]
    else:
        raise InputTypeError(
            f"expected a table, two lists or two paths, not one {type(table).__name__}"
        )


def _is_nested(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _text(value: Any) -> str | None:
    """A cell as a file would have it, or None if it has no value."""
    if isinstance(value, str):
        return value
    if _is_nested(value):
        return json_bytes(value, "a cell").decode()
    if value is None or type(value).__name__ == "NAType" or value != value:
        return None
    # One missing value makes pandas turn a column of integers into floats.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def table_cells(table: Table, options: ReadOptions) -> tuple[list[str], bytes, int]:
    """The cells column by column, a byte for each that says if it is null, and the columns' number.

    Columns of lists, records or bytes, such as audio, are left out unless `options` name them.
    """
    named = {
        options.get("ref_column"),
        options.get("hyp_column"),
        *options.get("keyword_columns", ()),
    }
    cells: list[str] = []
    is_null = bytearray()
    lengths = []
    for name, column in _columns(table):
        kind = str(getattr(column, "dtype", getattr(column, "type", ""))).lower()
        if name not in named and kind.startswith(_NESTED_TYPES):
            continue
        values = (
            column.to_list()
            if hasattr(column, "to_list")
            else ordered(column, f"the column {name}")
        )
        if name not in named and _is_nested(next((it for it in values if it is not None), None)):
            continue
        lengths.append(len(values))
        cells.append(str(name))
        if set(map(type, values)) <= {str}:
            cells += values
            is_null += bytes(1 + len(values))
        else:
            texts = list(map(_text, values))
            cells += [text or "" for text in texts]
            is_null += bytes([False, *(text is None for text in texts)])
    if len(set(lengths)) > 1:
        raise InvalidArgumentError(
            f"the columns differ in length: {min(lengths)} and {max(lengths)}"
        )
    return cells, bytes(is_null), len(lengths)
