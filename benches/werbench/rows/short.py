"""Many short pairs: 10-best lists, scored as independent pairs."""

import re
from functools import cache

from .. import oracle, peers
from ..corpus import Corpus
from ..harness import CORES, Entrant, Race
from ..library import Context, Scores
from ..setup import Setup

# What `basic` keeps of unpunctuated English: an apostrophe survives only inside a word.
BASIC_TOKEN = re.compile(r"<unk>|\w+(?:'\w+)*")
# It also closes up a contraction that is written apart.
PARTED_CONTRACTION = re.compile(r"(?<=\w)(?: '|' )(?=(?:ll|m|re)\b)")


def _basic(setup: Setup, corpus: Corpus) -> Entrant[Scores]:
    def normalise(text: str) -> str:
        return " ".join(BASIC_TOKEN.findall(PARTED_CONTRACTION.sub("'", text.lower())))

    normalised = Corpus((normalise(left), normalise(right)) for left, right in corpus.pairs)
    run = Context(setup.library, preset="basic").score_packed(corpus.text)
    return Entrant("werscore basic", run, oracle.scores(normalised))


def rows(setup: Setup) -> list[Race]:
    data, werscore = setup.data, setup.werscore
    best = cache(lambda: Corpus(data.nbest.pairs[::10]))
    return [
        Race(
            f"10-best, text, {CORES} threads",
            lambda: werscore(data.nbest, threads=CORES),
            lambda: peers.werx_rate(data.nbest),
            target=25,
        ),
        Race("10-best, text", lambda: werscore(data.nbest), lambda: peers.editops(data.nbest)),
        Race(
            "10-best, text as views",
            lambda: werscore(data.nbest, "views"),
            lambda: peers.editops(data.nbest),
        ),
        Race(
            "10-best, ids",
            lambda: werscore(data.nbest, "ids"),
            lambda: peers.kaldi(data.nbest),
            target=20,
        ),
        Race(
            "10-best, characters",
            lambda: werscore(data.nbest, unit="char"),
            lambda: peers.editops(data.nbest, "char"),
        ),
        Race(
            "1-best, characters",
            lambda: werscore(best(), unit="char"),
            lambda: peers.editops(best(), "char"),
        ),
        Race(
            "10-best, text, `basic` preset",
            lambda: _basic(setup, data.nbest),
            lambda: werscore(data.nbest),
            target=1 / 2,
        ),
        Race(
            "10-best, text, `kaldi` convention",
            lambda: werscore(data.nbest, convention="kaldi"),
            lambda: peers.on_text(data.nbest),
        ),
        Race(
            "10-best, ids, `kaldi` convention",
            lambda: werscore(data.nbest, "ids", convention="kaldi"),
            lambda: peers.kaldi(data.nbest),
        ),
        Race(
            "10-best, text, alignment",
            lambda: werscore(data.nbest, "align"),
            lambda: peers.editops_on_text(data.nbest),
        ),
        Race(
            "10-best, ids, alignment",
            lambda: werscore(data.nbest, "align_ids"),
            lambda: peers.editops(data.nbest),
        ),
        Race(
            "10-best, characters, alignment",
            lambda: werscore(data.nbest, "align", unit="char"),
            lambda: peers.editops(data.nbest, "char"),
        ),
    ]
