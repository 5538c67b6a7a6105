"""The options that the other groups leave out, each beside the quickest way to its errors."""

from collections.abc import Callable
from functools import cache
from random import Random

import regex
from rapidfuzz.distance import Levenshtein

from .. import oracle, peers
from ..corpus import Corpus
from ..harness import Entrant, Race
from ..library import Context, Scores
from ..setup import Setup
from .shapes import DEVANAGARI, in_alphabet

# No quick peer has these options, so they may take up to 5 times as long as plain scoring.
GRAPHS = 1 / 5


def _errors(run: Callable[[], Scores], substitution: int = 1, gap: int = 1) -> Callable[[], int]:
    def cost() -> int:
        _, substitutions, deletions, insertions, *_ = run().total
        return substitution * substitutions + gap * (deletions + insertions)

    return cost


@cache
def _weighted(corpus: Corpus) -> Entrant[int]:
    """The least cost under sclite's weights, with no split into S, D and I."""
    pairs = corpus.symbols("word")

    def run() -> int:
        return sum(Levenshtein.distance(*pair, weights=(3, 3, 4)) for pair in pairs)

    return Entrant("rapidfuzz weighted `distance` on ids", run, run())


def _sclite(setup: Setup, corpus: Corpus) -> Entrant[int]:
    run = Context(setup.library, preset="raw", convention="sclite").score_packed(corpus.text)
    return Entrant("werscore sclite", _errors(run, 4, 3), _weighted(corpus).expected)


def _alternatives(setup: Setup, corpus: Corpus) -> Entrant[int]:
    """A tenth of the words get a branch that cannot match, so the errors stay the same."""
    random, shapes = Random("branches"), ["{}"] * 9 + ["{{ {} / #1 #2 }}"]
    marked = Corpus(
        (" ".join(random.choice(shapes).format(word) for word in reference.split()), hypothesis)
        for reference, hypothesis in corpus.pairs
    )
    run = Context(setup.library, preset="raw", alternatives=True).score_packed(marked.text)
    return Entrant("werscore alternatives", _errors(run), oracle.errors(corpus))


@cache
def _with_split_words(corpus: Corpus) -> Corpus:
    """Every 50th word that was heard right is heard as two. All others end in `~`, so that they
    form no compound, and the errors with compounds are those of `corpus` without."""
    pairs = []
    for texts, symbols in zip(corpus.pairs, corpus.symbols("word"), strict=True):
        said, heard = ([f"{word}~" for word in text.split()] for text in texts)
        blocks = Levenshtein.editops(*symbols).as_matching_blocks()
        hits = [block.b + at for block in blocks for at in range(block.size)]
        for at in hits[::50]:
            if heard[at][0].isalpha():
                heard[at] = f"{heard[at][0]} {heard[at][1:]}"
        pairs.append((" ".join(said), " ".join(heard)))
    return Corpus(pairs)


def _compounds(setup: Setup, corpus: Corpus) -> Entrant[int]:
    context = Context(setup.library, preset="raw", compounds=True)
    run = context.score_packed(_with_split_words(corpus).text)
    return Entrant("werscore compounds", _errors(run), oracle.errors(corpus))


def _two_references(setup: Setup, corpus: Corpus) -> Entrant[int]:
    """The first has a twentieth of its words spoilt, so the errors are those of the second."""
    random, shapes = Random("references"), ["{}"] * 19 + ["#1"]

    def spoilt(text: str) -> str:
        return " ".join(random.choice(shapes).format(word) for word in text.split())

    both = Corpus((f"{spoilt(said)} ## {said}", heard) for said, heard in corpus.pairs)
    run = Context(setup.library, preset="raw", reference_separator=" ## ").score_packed(both.text)
    return Entrant("werscore two references", _errors(run), oracle.errors(corpus))


def rows(setup: Setup) -> list[Race]:
    data = setup.data
    graphemes = regex.compile(r"\X").findall

    @cache
    def hindi() -> Corpus:
        """No word starts with a mark, which Unicode would join to the space before it."""
        pairs = in_alphabet(DEVANAGARI).pairs
        leading = regex.compile(r"(?<!\S)\p{M}")
        return Corpus((leading.sub("क", a), leading.sub("क", b)) for a, b in pairs)

    @cache
    def by_regex() -> Entrant[int]:
        def run() -> int:
            return sum(len(Levenshtein.editops(*map(graphemes, pair))) for pair in hindi().pairs)

        return Entrant("rapidfuzz `editops` on `regex` graphemes", run, run())

    def by_graphemes() -> Entrant[int]:
        run = Context(setup.library, preset="raw", unit="grapheme").score_packed(hindi().text)
        return Entrant("werscore raw", _errors(run), by_regex().expected)

    return [
        Race(
            "10-best, text, `sclite` convention",
            lambda: _sclite(setup, data.nbest),
            lambda: peers.on_text(data.nbest),
        ),
        Race(
            "Calls, words, `sclite` convention",
            lambda: _sclite(setup, data.calls),
            lambda: _weighted(data.calls),
        ),
        Race(
            "10-best, text, as n-best lists",
            lambda: setup.werscore(data.nbest, "nbest"),
            lambda: peers.on_text(data.nbest),
        ),
        Race(
            "10-best, text, alternatives",
            lambda: _alternatives(setup, data.nbest),
            lambda: setup.werscore(data.nbest),
            target=GRAPHS,
        ),
        Race(
            "Calls, words, alternatives",
            lambda: _alternatives(setup, data.calls),
            lambda: setup.werscore(data.calls),
            target=GRAPHS,
        ),
        Race(
            "Calls, words, compounds",
            lambda: _compounds(setup, data.calls),
            lambda: setup.werscore(_with_split_words(data.calls)),
            target=GRAPHS,
        ),
        Race(
            "Calls, words, `sclite` costs against unit costs",
            lambda: _sclite(setup, data.calls),
            lambda: setup.werscore(data.calls),
            target=GRAPHS,
        ),
        Race(
            "Calls, words, two references",
            lambda: _two_references(setup, data.calls),
            lambda: setup.werscore(data.calls),
            target=GRAPHS,
        ),
        Race("Devanagari, 20 words, graphemes", by_graphemes, by_regex),
    ]
