"""A 95% interval by utterance, from the texts on: scoring, resampling and reading the answer."""

import ctypes
import json
import math
from array import array
from collections.abc import Callable
from ctypes import POINTER, byref, c_size_t, c_void_p
from functools import cache
from itertools import accumulate

import kaldialign

from .. import oracle
from ..corpus import Corpus
from ..harness import Entrant, Race
from ..library import FIELDS, Context, Library, Str, address, succeed, view
from ..setup import Setup

DRAWS = 10_000
Interval = tuple[float, float]


def _checked(name: str, corpus: Corpus, run: Callable[[], Interval]) -> Entrant[str]:
    """Draws are random, so each end need only be near that of the normal approximation."""
    each = oracle.scores(corpus).each
    rows = [each[at : at + 4] for at in range(0, len(each), FIELDS)]
    blocks = [(sum(row[1:]), sum(row[:3])) for row in rows]
    words = sum(length for _, length in blocks)
    rate = sum(errors for errors, _ in blocks) / words
    half = 1.96 * math.hypot(*(errors - rate * length for errors, length in blocks)) / words
    expected = f"about {rate - half:.5f} to {rate + half:.5f}"

    def answer() -> str:
        low, high = run()
        near = max(abs(low - rate + half), abs(high - rate - half)) < half / 10
        return expected if near else f"{low:.5f} to {high:.5f}"

    return Entrant(name, answer, expected)


def _werscore(library: Library, corpus: Corpus) -> Entrant[str]:
    c, context, out = library.c, Context(library, preset="raw"), POINTER(c_void_p)
    c.werscore_evaluation_new.argtypes = [c_void_p, Str, out, c_void_p]
    c.werscore_evaluation_add_packed.argtypes = [c_void_p, Str, c_void_p, c_size_t, *[c_void_p] * 3]
    c.werscore_evaluation_report.argtypes = [c_void_p, c_void_p, out, c_void_p]
    c.werscore_evaluation_free.argtypes = [c_void_p]
    analysis = array("B", json.dumps({"draws": DRAWS, "top": 0}).encode())
    # The third part of a row is its metadata.
    parts = [part.encode() for pair in corpus.pairs for part in (*pair, "")]
    text, offsets = array("B", b"".join(parts)), array("Q", accumulate(map(len, parts), initial=0))

    def run() -> Interval:
        evaluation, report = c_void_p(), c_void_p()
        succeed(c.werscore_evaluation_new(context.handle, view(analysis), byref(evaluation), None))
        rows = view(text), address(offsets), len(corpus.pairs)
        succeed(c.werscore_evaluation_add_packed(evaluation, *rows, None, None, None))
        succeed(c.werscore_evaluation_report(evaluation, None, byref(report), None))
        result = c.werscore_text_view(report)
        found = json.loads(ctypes.string_at(result.data, result.length))["uncertainty"]["interval"]
        c.werscore_text_free(report)
        c.werscore_evaluation_free(evaluation)
        return found["low"], found["high"]

    return _checked("werscore raw", corpus, run)


def _kaldialign(corpus: Corpus) -> Entrant[str]:
    references, hypotheses = ([pair[side].split() for pair in corpus.pairs] for side in (0, 1))

    def run() -> Interval:
        found = kaldialign.bootstrap_wer_ci(references, hypotheses, replications=DRAWS)
        return found["ci95min"], found["ci95max"]

    return _checked("kaldialign `bootstrap_wer_ci`", corpus, run)


def rows(setup: Setup) -> list[Race]:
    best = cache(lambda: Corpus(setup.data.nbest.pairs[::10]))
    return [
        Race(
            f"1-best, bootstrap of {DRAWS:,} draws",
            lambda: _werscore(setup.library, best()),
            lambda: _kaldialign(best()),
            target=10,
        )
    ]
