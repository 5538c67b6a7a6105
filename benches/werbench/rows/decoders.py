"""The calls for decoders: all pairs of a list, many n-best lists, and partial hypotheses."""

from array import array
from ctypes import c_size_t, c_void_p
from functools import cache
from itertools import accumulate, chain, groupby, pairwise
from operator import itemgetter
from random import Random
from typing import Any

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from .. import oracle, peers
from ..corpus import Corpus
from ..harness import Entrant, Race
from ..library import FIELDS, Context, Scores, address, succeed
from ..setup import Setup

Words = list[str]
# Hypotheses as ids, list by list.
Lists = list[list[list[int]]]


def _ten_best(corpus: Corpus) -> list[list[Words]]:
    groups = groupby(corpus.pairs, itemgetter(0))
    return [[hypothesis.split() for _, hypothesis in pairs] for _, pairs in groups]


def _hundred_best(lists: list[list[Words]]) -> list[list[Words]]:
    """Each further hypothesis starts as one of the ten and ends as another."""
    random = Random("100-best")

    def crossed(hypotheses: list[Words]) -> Words:
        first, second = random.choices(hypotheses, k=2)
        cut = random.randint(0, len(first))
        return first[:cut] + second[cut:]

    return [ten + [crossed(ten) for _ in range(100 - len(ten))] for ten in lists]


def _numbered(lists: list[list[Words]]) -> Lists:
    table: dict[str, int] = {}
    return [[[table.setdefault(w, len(table)) for w in words] for words in one] for one in lists]


def _matrices(lists: Lists) -> list[bytes]:
    pairs = (((a, b) for a in one for b in one) for one in lists)
    return [array("I", (Levenshtein.distance(a, b) for a, b in one)).tobytes() for one in pairs]


def _all_pairs(setup: Setup, lists: Lists) -> Entrant[list["array[int]"]]:
    context, function = Context(setup.library), setup.library.c.werscore_all_pairs_ids
    function.argtypes = [c_void_p, c_void_p, c_size_t, c_void_p, c_size_t, *[c_void_p] * 3]
    ids = array("i", chain.from_iterable(chain.from_iterable(lists)))
    offsets = array("Q", accumulate(map(len, chain.from_iterable(lists)), initial=0))
    matrices = [array("I", [0]) * len(one) ** 2 for one in lists]
    starts = accumulate(map(len, lists), initial=0)
    calls = [
        (address(offsets) + start * offsets.itemsize, len(one), None, address(matrix), None)
        for one, matrix, start in zip(lists, matrices, starts, strict=False)
    ]

    def run() -> list["array[int]"]:
        # Naming `offsets` here keeps it alive.
        shared = context.handle, address(ids), offsets[-1]
        succeed(sum([function(*shared, *call) for call in calls]))
        return matrices

    return Entrant("werscore", run, [array("I", matrix) for matrix in _matrices(lists)])


def _cdist(lists: Lists) -> Entrant[list[bytes]]:
    def symbols(one: list[list[int]]) -> list[str]:
        # Small code points: rapidfuzz reads a str without converting, and has a table below 256.
        table: dict[int, str] = {}
        return ["".join(table.setdefault(each, chr(len(table))) for each in ids) for ids in one]

    texts = list(map(symbols, lists))
    return Entrant(
        "rapidfuzz `cdist` on ids",
        lambda: [cdist(one, one, scorer=Levenshtein.distance).tobytes() for one in texts],
        _matrices(lists),
    )


def _sides(corpus: Corpus) -> list["array[int]"]:
    return [corpus.ids.values[start:end] for start, end in pairwise(corpus.ids.offsets)]


def _nbest_lists(setup: Setup, corpus: Corpus) -> Entrant["array[int]"]:
    context, function = Context(setup.library), setup.library.c.werscore_score_nbest_lists
    ragged: list[Any] = [c_void_p, c_size_t, c_void_p]
    function.argtypes = [c_void_p, *ragged * 2, c_size_t, c_void_p, c_size_t, *[c_void_p] * 4]
    sides = _sides(corpus)
    groups = [(reference, len(list(same))) for reference, same in groupby(sides[::2])]
    references, sizes = zip(*groups, strict=True)
    rows = references, sides[1::2]
    ids = [array("i", chain.from_iterable(side)) for side in rows]
    splits = [array("Q", accumulate(map(len, side), initial=0)) for side in rows]
    lists, oracles = array("Q", accumulate(sizes, initial=0)), array("q", sizes)
    each = Scores.blank(len(corpus.pairs)).each

    def run() -> "array[int]":
        said, heard = ((address(a), len(a), address(b)) for a, b in zip(ids, splits, strict=True))
        cut = lists[-1], address(lists), len(oracles)
        out = address(each), address(oracles)
        succeed(function(context.handle, *said, *heard, *cut, None, *out, None))
        return each

    return Entrant("werscore", run, oracle.scores(corpus).each)


def _partial(setup: Setup, corpus: Corpus) -> Entrant[list[int]]:
    """The first half of each hypothesis, against the whole reference."""
    context, function = Context(setup.library), setup.library.c.werscore_score_partial_ids
    side: list[Any] = [c_void_p, c_size_t]
    function.argtypes = [c_void_p, *side * 2, *[c_void_p] * 3]
    sides, counts = _sides(corpus), array("Q", [0]) * FIELDS
    pairs = [(a, b[: len(b) // 2]) for a, b in zip(sides[::2], sides[1::2], strict=True)]

    def score(reference: "array[int]", hypothesis: "array[int]") -> int:
        ids = address(reference), len(reference), address(hypothesis), len(hypothesis)
        succeed(function(context.handle, *ids, None, address(counts), None))
        return sum(counts[1:4])

    def fewest(reference: "array[int]", hypothesis: "array[int]") -> int:
        best, length = len(hypothesis), 0
        while length <= len(reference):
            errors = Levenshtein.distance(reference[:length], hypothesis)
            best = min(best, errors)
            # One more token changes the errors by one at most.
            length += max(1, errors - best)
        return best

    return Entrant(
        "werscore", lambda: [score(*pair) for pair in pairs], [fewest(*pair) for pair in pairs]
    )


def rows(setup: Setup) -> list[Race]:
    data = setup.data
    ten = cache(lambda: _numbered(_ten_best(data.nbest)))
    hundred = cache(lambda: _numbered(_hundred_best(_ten_best(data.nbest)[::27])))
    some_calls = cache(lambda: Corpus(data.calls.pairs[:4]))
    return [
        Race("All pairs, 10-best, ids", lambda: _all_pairs(setup, ten()), lambda: _cdist(ten())),
        Race(
            "All pairs, 100-best, ids",
            lambda: _all_pairs(setup, hundred()),
            lambda: _cdist(hundred()),
        ),
        Race(
            "10-best, ids, with row splits",
            lambda: _nbest_lists(setup, data.nbest),
            lambda: peers.editops(data.nbest),
        ),
        Race(
            "Partial hypotheses, half of each call, ids",
            lambda: _partial(setup, some_calls()),
            lambda: setup.werscore(some_calls(), "ids"),
            target=1 / 2,
        ),
    ]
