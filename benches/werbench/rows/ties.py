"""Pairs with a great many cheapest paths, among which `standard` must find the most hits.

No peer breaks ties that way, so the yardstick is rapidfuzz on unrelated texts of the same lengths.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from .. import peers
from ..corpus import Corpus
from ..generate import recognise, speech
from ..harness import Entrant, Race
from ..setup import Setup

LENGTH = 100_000
# Unequal lengths leave the gaps free to fall almost anywhere, which widens the ties.
SHORTER = 60_000
LOOP_WORDS = 7

# Makes a hypothesis of the given length for a reference.
Failure = Callable[[Random, list[str], int], list[str]]


def _unrelated(random: Random, _reference: list[str], length: int) -> list[str]:
    return speech(random, length)


def _nothing_in_common(random: Random, _reference: list[str], length: int) -> list[str]:
    return [word.upper() for word in speech(random, length)]


def _one_word(_random: Random, reference: list[str], length: int) -> list[str]:
    return [max(reference[:100], key=reference.count)] * length


def _looping(random: Random, reference: list[str], length: int) -> list[str]:
    """Follows the speech for a tenth of the way, then repeats its last phrase."""
    start = recognise(random, reference[: length // 10], 0.15)
    return [*start, *islice(cycle(start[-LOOP_WORDS:]), length - len(start))]


FAILURES: dict[str, Failure] = {
    "no word in common": _nothing_in_common,
    "one word repeated": _one_word,
    "looping hypothesis": _looping,
    "unrelated texts": _unrelated,
}


def _pair(failure: Failure, lengths: tuple[int, int]) -> Corpus:
    random = Random("ties")
    reference = speech(random, lengths[0])
    return Corpus([(" ".join(reference), " ".join(failure(random, reference, lengths[1])))])


def _yardstick(lengths: tuple[int, int]) -> Entrant[int]:
    entrant = peers.editops(_pair(_unrelated, lengths))
    return replace(entrant, name=f"{entrant.name}, unrelated texts")


def rows(setup: Setup) -> list[Race]:
    def race(name: str, lengths: tuple[int, int]) -> Race:
        return Race(
            f"Ties, {name}, {lengths[0]:,} by {lengths[1]:,} ids",
            lambda: setup.werscore(_pair(FAILURES[name], lengths), "ids"),
            lambda: _yardstick(lengths),
            target=1 / 3,
        )

    shapes = [(LENGTH, LENGTH), (LENGTH, SHORTER), (SHORTER, LENGTH)]
    return [race(name, lengths) for name in FAILURES for lengths in shapes]
