"""Ranking many systems beside scoring each, and `evaluate` on a DataFrame beside the command."""

import json
import re
import subprocess
from functools import cache
from random import Random
from typing import Any

from .. import SCRATCH, build, files, generate, oracle
from ..corpus import Corpus
from ..harness import Entrant, Race
from ..setup import Setup
from .python import package

SYSTEMS = 50
UTTERANCES = 10_000


def _printed(*arguments: str) -> str:
    return subprocess.check_output([str(build.command()), *arguments], encoding="utf-8")


@cache
def _systems() -> tuple[str, dict[str, int]]:
    """The references' file, and each system's file with its errors. Neighbours are close."""
    random, folder = Random("ranking"), SCRATCH / "ranking"
    folder.mkdir(parents=True, exist_ok=True)
    said = [generate.speech(random, random.randint(5, 35)) for _ in range(UTTERANCES)]
    references = [" ".join(words) for words in said]
    errors = {}
    for system in range(SYSTEMS):
        rate = 0.05 + 0.002 * system
        heard = [" ".join(generate.recognise(random, words, rate)) for words in said]
        path = files.write(folder / f"system{system}.txt", enumerate(heard))
        errors[path] = oracle.errors(Corpus(zip(references, heard, strict=True)))
    return files.write(folder / "references.txt", enumerate(references)), errors


def _rates(errors: dict[str, int]) -> list[str]:
    """The systems' rates as the command prints them, lowest first."""
    with open(_systems()[0], encoding="utf-8") as lines:
        words = sum(len(line.split()) - 1 for line in lines)
    return [f"{100 * count / words:.2f}" for count in sorted(errors.values())]


def _ranking() -> Entrant[list[str]]:
    references, errors = _systems()

    def run() -> list[str]:
        table = _printed("compare", references, *errors)
        return re.findall(r"^\d+ .*?system\d+ +([\d.]+)%", table, re.MULTILINE)

    return Entrant("werscore compare", run, _rates(errors))


def _each() -> Entrant[list[str]]:
    references, errors = _systems()

    def run() -> list[str]:
        summaries = (_printed("score", references, path) for path in errors)
        return sorted((text.split()[1].rstrip("%") for text in summaries), key=float)

    return Entrant("`score` of each", run, _rates(errors))


def _frame(corpus: Corpus) -> Any:
    import pandas  # type: ignore[import-untyped]

    frame = pandas.DataFrame(corpus.pairs, columns=["reference", "hypothesis"])
    ids = [f"u{row}" for row in frame.index]
    return frame.assign(id=ids, speaker=[f"s{row % 40}" for row in frame.index])


def _evaluate(corpus: Corpus) -> Entrant[int]:
    frame, evaluate = _frame(corpus), package().evaluate

    def run() -> int:
        return int(evaluate(frame, slices=["speaker"], preset="raw")["totals"]["errors"])

    return Entrant("werscore.evaluate", run, oracle.errors(corpus))


def _command(corpus: Corpus) -> Entrant[int]:
    path = SCRATCH / "frame.tsv"
    _frame(corpus).to_csv(path, sep="\t", index=False)
    arguments = ["score", str(path), "--slice", "speaker", "--preset", "raw", "--json"]

    def run() -> int:
        return int(json.loads(_printed(*arguments))["totals"]["errors"])

    return Entrant("`score --json` on TSV", run, oracle.errors(corpus))


def rows(setup: Setup) -> list[Race]:
    return [
        Race(f"Ranking {SYSTEMS} systems on {UTTERANCES:,} utterances", _ranking, _each, 1 / 2),
        Race(
            "Python, `evaluate` on a DataFrame, 10-best",
            lambda: _evaluate(setup.data.nbest),
            lambda: _command(setup.data.nbest),
            target=1 / 1.5,
        ),
    ]
