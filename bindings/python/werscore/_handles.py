"""What owns a handle of the library."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._errors import ClosedError

if TYPE_CHECKING:
    from typing_extensions import Self


class Resource:
    """Owns a handle, which is freed when neither this nor a call in flight refers to it."""

    def __init__(self, handle: _native._Handle) -> None:
        self._open: _native._Handle | None = handle

    @property
    def _handle(self) -> _native._Handle:
        handle = self._open
        if handle is None:
            raise ClosedError(f"the {type(self).__name__} is closed")
        return handle

    def close(self) -> None:
        """Frees it, at once or when the calls in flight end. Later calls raise ClosedError."""
        self._open = None

    def __getstate__(self) -> object:
        name = type(self).__name__
        raise TypeError(f"cannot pickle or copy the {name}: send its input")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Job:
    """Lets another thread cancel a call or watch its progress. Pass it to one call at a time."""

    def __init__(self) -> None:
        self._handle = _native.job_new()

    def cancel(self) -> None:
        """Makes the call raise CancelledError soon. A job stays cancelled."""
        _native.job_cancel(self._handle)

    @property
    def progress(self) -> float:
        """How far the latest call has come, from 0 to 1."""
        return _native.job_progress(self._handle)


def watch(job: Job | None) -> _native._Handle | None:
    return None if job is None else job._handle
