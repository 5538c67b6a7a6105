"""The exceptions, one for each status of the C ABI."""

from typing import Literal

Side = Literal["reference", "hypothesis"]
# In the order of werscore_side.
_SIDES: tuple[Side | None, ...] = (None, "reference", "hypothesis")


class Error(Exception):
    """A call failed.

    `item` is the index of the pair, hypothesis or token at fault, `side` is "reference" or
    "hypothesis", and `offset` is the byte at fault in its text's UTF-8. Each may be None.
    """

    def __init__(
        self,
        message: str,
        item: int | None = None,
        side: Side | None = None,
        offset: int | None = None,
    ) -> None:
        super().__init__(message)
        self.item = item
        self.side = side
        self.offset = offset


class InputTypeError(Error, TypeError):
    """An input has the wrong type, such as None or NaN where a text belongs."""


class InvalidArgumentError(Error, ValueError):
    """Lists of different lengths, bad metadata, an empty n-best list, or the like."""


class InvalidTextError(Error, ValueError):
    """A str has a lone surrogate, so it has no UTF-8."""


class InvalidConfigError(Error, ValueError):
    """A config or an analysis has an unknown key or value."""


class InvalidMarkupError(Error, ValueError):
    """Alternatives or optional words are not closed, or not opened."""


class InvalidFileError(Error, ValueError):
    """A file cannot be read, or its rows cannot be paired."""


class InvalidStateError(Error, ValueError):
    """A saved state was cut short or altered, or is not one of this kind."""


class RepeatedIdError(Error, ValueError):
    """An utterance with this id was already added."""


class LimitExceededError(Error, ValueError):
    """The input is past a stated limit."""


class OutOfMemoryError(Error, MemoryError):
    """A buffer could not be allocated."""


class CancelledError(Error):
    """The call's job was cancelled."""


class ClosedError(Error, ValueError):
    """The scorer, evaluation, corpus or stream is closed."""


_BY_STATUS: dict[int, type[Error]] = {
    -1: InputTypeError,
    1: InvalidArgumentError,
    2: InvalidTextError,
    3: InvalidConfigError,
    4: LimitExceededError,
    5: OutOfMemoryError,
    6: CancelledError,
    8: InvalidMarkupError,
    9: InvalidFileError,
    10: InvalidStateError,
    11: RepeatedIdError,
}


def from_status(status: int, message: str, item: int, side: int, offset: int) -> Error:
    """The extension calls this to make what it raises."""
    kind = _BY_STATUS.get(status, Error)
    return kind(message, None if item < 0 else item, _SIDES[side], None if offset < 0 else offset)
