"""The right answers, from rapidfuzz and kaldialign.

Full tables of the long pairs take minutes, so answers are kept on disk by a hash of the input.
"""

import hashlib
import json
import os
from array import array
from collections.abc import Callable
from functools import cache

import kaldialign
from rapidfuzz.distance import Levenshtein

from . import SCRATCH
from .corpus import Corpus, Unit
from .library import Scores

# Substitutions, deletions, insertions.
Split = tuple[int, int, int]


def _standard(reference: str, hypothesis: str) -> Split:
    # With k above any S, the cheapest path has the fewest errors and then the fewest S.
    k = len(reference) + 1
    cost = Levenshtein.distance(reference, hypothesis, weights=(k, k, k + 1))
    errors, substitutions = divmod(cost, k)
    deletions = (errors - substitutions + len(reference) - len(hypothesis)) // 2
    return substitutions, deletions, errors - substitutions - deletions


def _kaldi(reference: str, hypothesis: str) -> Split:
    counts = kaldialign.edit_distance(reference, hypothesis)
    return counts["sub"], counts["del"], counts["ins"]


SPLITS = {"standard": _standard, "kaldi": _kaldi}


@cache
def scores(corpus: Corpus, unit: Unit = "word", convention: str = "standard") -> Scores:
    def work_out() -> list[int]:
        fields = []
        for reference, hypothesis in corpus.symbols(unit):
            s, d, i = SPLITS[convention](reference, hypothesis)
            fields += [len(reference) - s - d, s, d, i, 1, int(s + d + i > 0)]
        return fields

    return Scores.adding(array("Q", _remembered(corpus, f"{unit} {convention}", work_out)))


@cache
def errors(corpus: Corpus, unit: Unit = "word") -> int:
    """Errors alone, which a band finds in pairs too long for a full table."""

    def work_out() -> list[int]:
        return [Levenshtein.distance(*pair, score_hint=1) for pair in corpus.symbols(unit)]

    return sum(_remembered(corpus, f"{unit} errors", work_out))


def _remembered(corpus: Corpus, question: str, work_out: Callable[[], list[int]]) -> list[int]:
    key = hashlib.sha256(json.dumps([question, corpus.pairs]).encode()).hexdigest()
    path = SCRATCH / "oracle" / f"{key}.json"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(work_out()))
        draft.replace(path)
    answer: list[int] = json.loads(path.read_text())
    return answer
