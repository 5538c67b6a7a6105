"""Results as people read them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._alignment import Alignment
from ._inputs import json_bytes
from ._options import RenderOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def render(result: Mapping[str, Any] | Alignment, **options: Unpack[RenderOptions]) -> str:
    """A report, a comparison, a leaderboard or an alignment, as text or in another `style`."""
    text = result._shown_json() if isinstance(result, Alignment) else json_bytes(result, "result")
    return _native.render(text, json_bytes(options, "options"))
