"""Pairs of texts, in each form that an entrant takes."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sized
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain
from typing import Literal

Pair = tuple[str, str]
Unit = Literal["word", "char"]


@dataclass(frozen=True)
class Packed:
    """Bytes or ids back to back: reference 0, hypothesis 0, reference 1, and so on."""

    values: "array[int]"
    offsets: "array[int]"

    @property
    def pairs(self) -> int:
        return len(self.offsets) // 2


class Corpus:
    """Reference and hypothesis pairs, with single spaces between words."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.pairs = list(pairs)

    def joined(self) -> "Corpus":
        references, hypotheses = zip(*self.pairs, strict=True)
        return Corpus([(" ".join(references), " ".join(hypotheses))])

    @cached_property
    def text(self) -> Packed:
        sides = [side.encode() for side in chain.from_iterable(self.pairs)]
        return Packed(array("B", b"".join(sides)), _offsets(sides))

    @cached_property
    def ids(self) -> Packed:
        """Words numbered from 1 over the whole corpus, as in a decoder's symbol table."""
        table: dict[str, int] = {}
        sides = [
            [table.setdefault(word, len(table) + 1) for word in side.split()]
            for side in chain.from_iterable(self.pairs)
        ]
        return Packed(array("i", chain.from_iterable(sides)), _offsets(sides))

    def symbols(self, unit: Unit) -> list[Pair]:
        """Each token as one code point, which rapidfuzz reads without converting."""
        return self.pairs if unit == "char" else self._word_symbols

    @cached_property
    def _word_symbols(self) -> list[Pair]:
        return [_as_code_points(*pair) for pair in self.pairs]


def _offsets(sides: Iterable[Sized]) -> "array[int]":
    return array("Q", accumulate(map(len, sides), initial=0))


def _as_code_points(reference: str, hypothesis: str) -> Pair:
    # Commonest first: rapidfuzz has a direct table below 256 and hashes the rest.
    left, right = reference.split(), hypothesis.split()
    ranked = Counter(left + right).most_common()
    symbol = {word: chr(rank) for rank, (word, _) in enumerate(ranked)}
    return "".join(map(symbol.__getitem__, left)), "".join(map(symbol.__getitem__, right))
