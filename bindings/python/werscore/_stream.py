"""Streams: the timed results of a streaming recogniser."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, cast

from . import _native
from ._errors import InputTypeError
from ._handles import Job, watch
from ._inputs import json_bytes
from ._options import StreamTimes
from ._state import Stateful
from .reports import StreamReport

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Stream(Stateful):
    """Gathers the timed results of a streaming recogniser. `Scorer.stream` makes one."""

    _load = staticmethod(_native.stream_load)

    def push(self, id: str, text: str, seconds: float, *, final: bool = False) -> None:
        """Adds the whole text so far, which came `seconds` after the utterance's audio began."""
        _native.stream_push(self._handle, id, text, seconds, final)

    def set_reference(self, id: str, text: str, **times: Unpack[StreamTimes]) -> None:
        """Gives an utterance its reference."""
        _native.stream_set_reference(self._handle, id, text, json_bytes(times, "times"))

    def finish(self, id: str, *, job: Job | None = None) -> None:
        """Adds an utterance, as it stands, to the sums and frees its texts.

        No report changes, and a later call with that id raises RepeatedIdError.
        """
        _native.stream_finish(self._handle, id, watch(job))

    def merge(self, other: Stream) -> None:
        """Adds all that `other` holds. It must have the same signature."""
        if not isinstance(other, Stream):
            raise InputTypeError(f"expected a Stream, not {type(other).__name__}")
        _native.merge(self._handle, other._handle)

    def report(self, *, job: Job | None = None) -> StreamReport:
        """The final error rate, the stability and the delays."""
        return cast(StreamReport, json.loads(_native.stream_report(self._handle, watch(job))))
