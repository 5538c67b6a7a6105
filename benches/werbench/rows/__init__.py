"""The table, one module for each group of rows. A new group is added to GROUPS."""

from collections.abc import Callable, Sequence

from ..harness import Row
from ..setup import Setup
from . import (
    batch_alignment,
    bindings,
    bootstrap,
    command,
    compounds,
    compute_wer,
    decoders,
    features,
    lattices,
    long,
    meetings,
    memory,
    normalisers,
    python,
    ranking,
    scaling,
    sclite,
    shapes,
    short,
    spoken,
    states,
    ties,
    webassembly,
)

GROUPS: list[Callable[[Setup], Sequence[Row]]] = [
    short.rows,
    batch_alignment.rows,
    long.rows,
    shapes.rows,
    features.rows,
    ties.rows,
    decoders.rows,
    scaling.rows,
    compounds.rows,
    meetings.rows,
    memory.rows,
    normalisers.rows,
    spoken.rows,
    bootstrap.rows,
    states.rows,
    bindings.rows,
    webassembly.rows,
    command.rows,
    compute_wer.rows,
    lattices.rows,
    sclite.rows,
    python.rows,
    ranking.rows,
]
