"""Peak memory of one very long alignment."""

import json
import subprocess
import sys
from dataclasses import dataclass
from random import Random

from .. import oracle
from ..corpus import Corpus
from ..generate import recognise, speech
from ..harness import Outcome, WrongAnswerError, check
from ..setup import Setup

WORDS = 1_000_000
LIMIT_MB = 250


@dataclass(frozen=True)
class PeakMemory:
    setup: Setup
    work: str = "Peak memory, alignment of a million words at 15% errors, whole process"

    def measure(self) -> Outcome:
        random = Random("memory")
        reference = speech(random, WORDS)
        # A few of the generated errors cancel out or repeat the word.
        hypothesis = recognise(random, reference, 0.155)
        corpus = Corpus([(" ".join(reference), " ".join(hypothesis))])
        child = subprocess.run(
            [sys.executable, "-m", "werbench.peak", self.setup.library.path],
            input="\n".join(corpus.pairs[0]).encode(),
            stdout=subprocess.PIPE,
            check=False,
        )
        if child.returncode != 0:
            raise WrongAnswerError(f"the aligning process ended with {child.returncode}")
        peak_bytes, hits, s, d, i = json.loads(child.stdout)
        # The split is not checked: the oracle's full table would have 10^12 cells.
        expected = (oracle.errors(corpus), len(reference), len(hypothesis))
        check("werscore", (s + d + i, hits + s + d, hits + s + i), expected)
        peak = peak_bytes / 1e6
        return Outcome(self.work, "MB", peak, target=f"under {LIMIT_MB} MB", met=peak < LIMIT_MB)


def rows(setup: Setup) -> list[PeakMemory]:
    return [PeakMemory(setup)]
