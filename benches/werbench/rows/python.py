"""The Python package beside jiwer and werx, each from lists of `str` to a rate.

Two rows set adding to an evaluation against the package's own plain score.
"""

import importlib
import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from types import ModuleType
from typing import Any

import jiwer

from .. import ROOT, SCRATCH, oracle, peers
from ..corpus import Corpus, Pair, Unit
from ..generate import japanese, meeting_turns, punctuated
from ..harness import CORES, Entrant, Race
from ..setup import Setup
from .shapes import CYRILLIC, DEVANAGARI, in_alphabet

Rate = Callable[[Any, Any], float]

# One call on a short pair is too quick for the clock.
SINGLE_CALLS = 1000


@cache
def package() -> ModuleType:
    folder = SCRATCH / "python"
    target = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run(
        [*pip, "install", "--upgrade", "--target", str(folder), str(ROOT)],
        env=os.environ | {"CARGO_TARGET_DIR": str(target)},
        stdout=sys.stderr,
        check=True,
    )
    sys.path.insert(0, str(folder))
    return importlib.import_module("werscore")


def _werscore(threads: int) -> Rate:
    return partial(package().wer, preset="raw", threads=threads)


def _batch(name: str, rate: Rate, corpus: Corpus) -> Entrant[int]:
    references, hypotheses = map(list, zip(*corpus.pairs, strict=True))
    words = sum(len(reference.split()) for reference in references)
    return Entrant(name, lambda: round(rate(references, hypotheses) * words), oracle.errors(corpus))


def _singles(name: str, rate: Rate, corpus: Corpus) -> Entrant[list[float]]:
    references, hypotheses = zip(*corpus.pairs, strict=True)
    rates = [oracle.errors(Corpus([pair])) / len(pair[0].split()) for pair in corpus.pairs]
    references, hypotheses = references * SINGLE_CALLS, hypotheses * SINGLE_CALLS
    return Entrant(name, lambda: list(map(rate, references, hypotheses)), rates * SINGLE_CALLS)


def _prose(
    plain: list[Pair], marks: str, unit: Unit = "word", **config: str
) -> list[Callable[[], Entrant[int]]]:
    """werscore on `plain` as sentences, and the fastest peer, which normalises nothing."""
    space = " " if unit == "word" else ""
    written = Corpus(punctuated(plain, marks, space))
    bare = Corpus((left.replace(" ", space), right.replace(" ", space)) for left, right in plain)
    scored = written if config.get("preset") == "raw" else bare

    def ours() -> Entrant[int]:
        references, hypotheses = map(list, zip(*written.pairs, strict=True))
        rate = partial(package().wer if unit == "word" else package().cer, **config)
        length = sum(len(left.split() if unit == "word" else left) for left, _ in scored.pairs)
        return Entrant(
            "werscore",
            lambda: round(rate(references, hypotheses) * length),
            oracle.errors(scored, unit),
        )

    return [
        ours,
        partial(peers.werx_rate, written)
        if unit == "word"
        else partial(peers.editops, written, unit),
    ]


def _prose_rows() -> list[Race]:
    def race(
        work: str, target: float, make: Callable[[], list[Callable[[], Entrant[int]]]]
    ) -> Race:
        made = cache(make)
        return Race(f"Python, {work}", lambda: made()[0](), lambda: made()[1](), target)

    return [
        race("short cased turns", 5, lambda: _prose(meeting_turns(), ",..?")),
        race("Cyrillic sentences", 6, lambda: _prose(in_alphabet(CYRILLIC).pairs, ",.?")),
        race("Devanagari sentences", 6, lambda: _prose(in_alphabet(DEVANAGARI).pairs, ",।?")),
        race("Japanese sentences", 1.5, lambda: _prose(japanese(), "、。", "char")),
        race(
            "Japanese sentences, `raw`", 2, lambda: _prose(japanese(), "、。", "char", preset="raw")
        ),
    ]


def _basic_errors(pairs: list[Pair]) -> int:
    """The oracle's errors on the texts as the default config normalises them."""
    normalize = package().Scorer().normalize
    return oracle.errors(Corpus((normalize(left), normalize(right)) for left, right in pairs))


def _scores(corpus: Corpus) -> Entrant[int]:
    """Only the last pair is checked: a sum in Python would slow the yardstick."""
    scorer = package().Scorer(threads=1)

    def run() -> int:
        for reference, hypothesis in corpus.pairs:
            counts = scorer.score(reference, hypothesis)
        return int(counts.errors)

    return Entrant("Scorer.score", run, _basic_errors(corpus.pairs[-1:]))


def _adds(corpus: Corpus, **analysis: int) -> Entrant[int]:
    scorer = package().Scorer(threads=1)
    utterances = [
        (*pair, f"u{row}", {"tenant": f"tenant {row % 10}", "model": "v1"})
        for row, pair in enumerate(corpus.pairs)
    ]

    def run() -> int:
        evaluation = scorer.evaluation(slices=["tenant", "model"], **analysis)
        for reference, hypothesis, name, fields in utterances:
            evaluation.add(reference, hypothesis, id=name, fields=fields)
        return int(evaluation.totals().errors)

    return Entrant("Evaluation.add", run, _basic_errors(corpus.pairs))


def rows(setup: Setup) -> list[Race]:
    data, name = setup.data, "werscore.wer raw"
    short = Corpus([("please turn the kitchen lights on", "please turn a kitchen light on now")])
    return [
        Race(
            f"Python, 10-best, {CORES} threads",
            lambda: _batch(name, _werscore(CORES), data.nbest),
            lambda: peers.werx_rate(data.nbest),
            target=18,
        ),
        Race(
            f"Python, 10-best, the default of {CORES} threads",
            lambda: _batch(name, _werscore(0), data.nbest),
            lambda: _batch("jiwer", jiwer.wer, data.nbest),
            target=100,
        ),
        Race(
            "Python, 10-best",
            lambda: _batch(name, _werscore(1), data.nbest),
            lambda: _batch("jiwer", jiwer.wer, data.nbest),
            target=100,
        ),
        Race(
            "Python, calls",
            lambda: _batch(name, _werscore(1), data.calls),
            lambda: _batch("jiwer", jiwer.wer, data.calls),
            target=10,
        ),
        Race(
            f"Python, one short pair, {SINGLE_CALLS} times",
            lambda: _singles(name, _werscore(1), short),
            lambda: _singles("jiwer", jiwer.wer, short),
            target=5,
        ),
        *_prose_rows(),
        Race(
            "Python, adding with fields",
            lambda: _adds(data.nbest, draws=0, top=0),
            lambda: _scores(data.nbest),
            target=1 / 3,
        ),
        Race(
            "Python, adding with fields, for intervals and error lists",
            lambda: _adds(data.nbest),
            lambda: _scores(data.nbest),
            target=1 / 3,
        ),
    ]
