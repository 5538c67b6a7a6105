"""What evaluations and streams have in common: a state that can be saved and taken."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from . import _native
from ._counts import Counts
from ._errors import InputTypeError
from ._handles import Resource

if TYPE_CHECKING:
    from typing_extensions import Self


class Stateful(Resource, ABC):
    """A pickle or a copy holds the saved state, and so goes its own way from then on."""

    def __init__(self, handle: _native._Handle, threads: int) -> None:
        super().__init__(handle)
        self._threads = threads

    @staticmethod
    @abstractmethod
    def _load(state: bytes, threads: int, /) -> _native._Handle: ...

    def save(self) -> bytes:
        """All that it holds, with its config, as bytes that every language can load."""
        return _native.save(self._handle)

    @classmethod
    def load(cls, state: bytes | bytearray | memoryview, *, threads: int = 0) -> Self:
        """Restores what `save` gave. A cut, altered or foreign state raises InvalidStateError."""
        if not isinstance(state, (bytes, bytearray, memoryview)):
            raise InputTypeError(f"state must be bytes, not {type(state).__name__}")
        return cls(cls._load(bytes(state), threads), threads)

    def __getstate__(self) -> tuple[bytes, int]:
        return self.save(), self._threads

    def __setstate__(self, pickled: tuple[bytes, int]) -> None:
        state, self._threads = pickled
        super().__init__(self._load(state, self._threads))

    def take(self) -> Self:
        """Moves all that it holds into a new one and starts afresh, in one step."""
        return type(self)(_native.take(self._handle), self._threads)

    def totals(self) -> Counts:
        """The counts so far, without the work of a report."""
        return Counts._make(_native.totals(self._handle))
