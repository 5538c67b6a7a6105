"""A batch of callers' own tokens, as the flat list that the extension takes."""

from array import array
from collections.abc import Iterable

from ._errors import InputTypeError, InvalidTextError
from ._inputs import ordered, paired_rows, place

Tokens = Iterable[str | bytes]


def _encoded(tokens: Tokens, name: str, item: int) -> list[bytes]:
    """Refuses here what the extension could only place by its position in the flat list."""
    try:
        listed = ordered(tokens, "it")
        return [token if isinstance(token, bytes) else str.encode(token) for token in listed]
    except UnicodeEncodeError:
        message = f"{place(name, item)} has a lone surrogate, which is not text"
        raise InvalidTextError(message, item) from None
    except TypeError:
        message = f"{place(name, item)} is not a sequence of tokens, each a str or bytes"
        raise InputTypeError(message, item) from None


def token_batch(
    references: Iterable[Tokens], hypotheses: Iterable[Tokens]
) -> tuple[list[bytes], bytes]:
    """The tokens of row 0 of each side, then of row 1 and so on, and the offsets that part them."""
    tokens: list[bytes] = []
    offsets = array("Q", [0])
    for item, (reference, hypothesis) in enumerate(paired_rows(references, hypotheses)):
        for side, name in (reference, "references"), (hypothesis, "hypotheses"):
            tokens += _encoded(side, name, item)
            offsets.append(len(tokens))
    return tokens, offsets.tobytes()
