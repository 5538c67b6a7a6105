"""Scoring under `spoken`, beside Whisper's English normaliser followed by jiwer.

The two have different rules, so each is checked against its own counts: ours against those of one
pair at a time, and the peer's against our preset `whisper-en`.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import cache, partial

import jiwer
from rapidfuzz.distance import Levenshtein

from .. import whisper
from ..corpus import Corpus, Pair
from ..harness import Entrant, Race
from ..library import Context, Scores
from ..setup import Setup


def _sentences(calls: Corpus) -> Iterator[Pair]:
    """Cuts each call where a sentence ends on a word that both sides have."""
    for pair in calls.pairs:
        said, heard = (text.split() for text in pair)
        keys = ([word.lower().strip(".,?!") for word in words] for words in (said, heard))
        start = [0, 0]
        for block in Levenshtein.opcodes(*keys).as_matching_blocks():
            for step in range(1, block.size + 1):
                end = [block.a + step, block.b + step]
                if said[end[0] - 1][-1] in ".?!":
                    yield " ".join(said[start[0] : end[0]]), " ".join(heard[start[1] : end[1]])
                    start = end


def _werscore(setup: Setup, corpus: Callable[[], Corpus]) -> Entrant[Scores]:
    context = Context(setup.library, 1, preset="spoken", lang="en")
    counts = array("Q")
    for pair in corpus().pairs:
        counts.extend(context.score_packed(Corpus([pair]).text)().total)
    return Entrant("werscore", context.score_packed(corpus().text), Scores.adding(counts))


def _whisper_and_jiwer(setup: Setup, corpus: Callable[[], Corpus]) -> Entrant[int]:
    normalise = whisper.normaliser("whisper-en")
    total = Context(setup.library, preset="whisper-en").score_packed(corpus().text)().total

    def run() -> int:
        sides = (list(map(normalise, side)) for side in zip(*corpus().pairs, strict=True))
        found = jiwer.process_words(next(sides), next(sides))
        return found.substitutions + found.deletions + found.insertions

    return Entrant("openai-whisper en, then jiwer", run, sum(total[1:4]))


def rows(setup: Setup) -> list[Race]:
    corpora: dict[str, Callable[[], Corpus]] = {
        "Cased calls": lambda: setup.data.cased_calls,
        "Their sentences": cache(lambda: Corpus(_sentences(setup.data.cased_calls))),
    }
    return [
        Race(
            f"{name}, scored under `spoken`",
            partial(_werscore, setup, corpus),
            partial(_whisper_and_jiwer, setup, corpus),
            target=40,
        )
        for name, corpus in corpora.items()
    ]
