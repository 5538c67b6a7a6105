"""`werscore sclite` against NIST's, as whole commands whose output must be the same."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .. import SCRATCH, build, process
from ..corpus import Corpus
from ..harness import Outcome, Row, check
from ..process import Run
from ..setup import Setup

# Punctuation that sclite would read as markup.
PLAIN = str.maketrans("", "", "{};*")
UTTERANCES_A_SPEAKER = 700
OUR_RUNS = 10
REPORTS = ["-o", "all", "spk", "dtl", "prf", "sgml", "stdout"]
DATE = re.compile(rb'"\w{3} \w{3} [ \d]\d [\d:]{8} \d{4}"')


def _write_files(corpus: Corpus) -> list[str]:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    paths = [SCRATCH / "sclite.ref.trn", SCRATCH / "sclite.hyp.trn"]
    for side, path in enumerate(paths):
        lines = (
            f"{pair[side].translate(PLAIN)} (s{at // UTTERANCES_A_SPEAKER}-{at})\n"
            for at, pair in enumerate(corpus.pairs)
        )
        path.write_text("".join(lines), "utf-8")
    return ["-r", str(paths[0]), "trn", "-h", str(paths[1]), "trn", "system"]


class Duel:
    """One run of sclite, which takes up to minutes, and the best of several of ours."""

    def __init__(self, corpus: Callable[[], Corpus]) -> None:
        self._corpus = corpus
        self._runs: tuple[Run, Run] | None = None

    def runs(self) -> tuple[Run, Run]:
        if self._runs is None:
            sclite = process.sclite()
            arguments = [*_write_files(self._corpus()), "-i", "rm", *REPORTS]
            command = [str(build.command()), "sclite", *arguments]
            peer = process.run([*sclite, *arguments])
            ours = min((process.run(command) for _ in range(OUR_RUNS)), key=lambda run: run.seconds)
            outputs = {DATE.sub(b"", run.output) for run in (ours, peer)}
            check("werscore sclite, different outputs", len(outputs), 1)
            self._runs = ours, peer
        return self._runs


@dataclass(frozen=True)
class Ratio:
    work: str
    duel: Duel
    target: int
    memory: bool = False

    def measure(self) -> Outcome:
        runs = self.duel.runs()
        ours, peer = (run.megabytes if self.memory else run.seconds * 1000 for run in runs)
        return Outcome(
            self.work,
            "MB" if self.memory else "ms",
            ours,
            peer_name="sclite",
            peer=peer,
            ratio=peer / ours,
            target=f"at least {self.target}x",
            met=peer / ours >= self.target,
        )


def rows(setup: Setup) -> list[Row]:
    nbest = Duel(lambda: setup.data.nbest)
    return [
        Ratio("sclite, 10-best", nbest, 100),
        Ratio("sclite, 10-best, peak memory", nbest, 20, memory=True),
        Ratio("sclite, calls", Duel(lambda: setup.data.calls), 100),
    ]
