"""`werscore compute-wer` against Kaldi's, as whole commands whose output must be the same."""

import subprocess
from collections.abc import Callable
from functools import cache
from random import Random

from .. import SCRATCH, build, peers
from ..corpus import Corpus
from ..harness import Entrant, Race
from ..setup import Setup


def _output(command: list[str]) -> bytes:
    return subprocess.check_output(command, stderr=subprocess.DEVNULL)


def _write_archives(corpus: Corpus, shuffled: bool) -> list[str]:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    paths = [SCRATCH / "compute-wer.ref.txt", SCRATCH / "compute-wer.hyp.txt"]
    for side, path in enumerate(paths):
        lines = [f"utterance-{at:06} {pair[side]}\n" for at, pair in enumerate(corpus.pairs)]
        if shuffled:
            Random(side).shuffle(lines)
        path.write_text("".join(lines), "utf-8")
    return [f"ark:{path}" for path in paths]


def _race(work: str, corpus: Callable[[], Corpus], target: float, shuffled: bool = False) -> Race:
    @cache
    def prepare() -> tuple[list[str], bytes]:
        kaldi = [f"{peers.kaldi_root()}/bin/compute-wer", *_write_archives(corpus(), shuffled)]
        return kaldi, _output(kaldi)

    def ours() -> Entrant[bytes]:
        kaldi, expected = prepare()
        command = [str(build.command()), "compute-wer", *kaldi[1:]]
        return Entrant("werscore compute-wer", lambda: _output(command), expected)

    def peer() -> Entrant[bytes]:
        kaldi, expected = prepare()
        return Entrant("Kaldi `compute-wer`", lambda: _output(kaldi), expected)

    return Race(work, ours, peer, target)


def rows(setup: Setup) -> list[Race]:
    return [
        _race("compute-wer, 10-best, sorted", lambda: setup.data.nbest, 25),
        _race("compute-wer, 10-best, shuffled", lambda: setup.data.nbest, 25, shuffled=True),
        _race("compute-wer, calls", lambda: setup.data.calls, 200),
    ]
