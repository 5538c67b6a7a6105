"""Long pairs: whole calls, and all of them joined into one pair."""

from functools import cache, partial

from .. import peers
from ..harness import Race
from ..setup import Setup


def rows(setup: Setup) -> list[Race]:
    data, werscore = setup.data, setup.werscore
    joined = cache(lambda: data.calls.joined())
    editops = partial(peers.editops, hint=True)
    return [
        Race("Calls, words", lambda: werscore(data.calls), lambda: editops(data.calls), target=8),
        Race(
            "Calls, characters",
            lambda: werscore(data.calls, unit="char"),
            lambda: editops(data.calls, "char"),
            target=10,
        ),
        Race(
            "Joined calls, words", lambda: werscore(joined()), lambda: editops(joined()), target=8
        ),
        Race(
            "Calls, words, `kaldi` convention",
            lambda: werscore(data.calls, convention="kaldi"),
            lambda: editops(data.calls),
        ),
        Race(
            "Calls, words, alignment",
            lambda: werscore(data.calls, "align"),
            lambda: editops(data.calls),
        ),
        Race(
            "Calls, characters, alignment",
            lambda: werscore(data.calls, "align", unit="char"),
            lambda: editops(data.calls, "char"),
        ),
        Race(
            "Joined calls, words, alignment",
            lambda: werscore(joined(), "align"),
            lambda: editops(joined()),
        ),
    ]
