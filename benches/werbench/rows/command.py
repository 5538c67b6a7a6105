"""The command, from its start to its exit: a full report against plain scoring."""

import json
import re
import subprocess
from collections.abc import Callable

from .. import SCRATCH, build, oracle
from ..corpus import Corpus
from ..harness import Entrant, Race
from ..setup import Setup


def _errors_in_report(output: str) -> int:
    report = json.loads(output)
    # A report without its error lists has not done the work that is timed.
    return int(report["totals"]["errors"]) if report["errors"]["substitutions"] else 0


def _errors_in_summary(output: str) -> int:
    counts = re.findall(r"^(?:Substitutions|Deletions|Insertions) +(\d+)$", output, re.MULTILINE)
    return sum(map(int, counts))


def _score(corpus: Corpus, errors: Callable[[str], int], *options: str) -> Entrant[int]:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    paths = [SCRATCH / "command.ref.txt", SCRATCH / "command.hyp.txt"]
    for side, path in enumerate(paths):
        lines = (f"u{index} {pair[side]}\n" for index, pair in enumerate(corpus.pairs))
        path.write_text("".join(lines), "utf-8")
    command = [str(build.command()), "score", *map(str, paths), "--preset", "raw", *options]

    def run() -> int:
        return errors(subprocess.check_output(command, encoding="utf-8"))

    return Entrant(" ".join(["werscore score", *options]), run, oracle.errors(corpus))


def rows(setup: Setup) -> list[Race]:
    return [
        Race(
            "10-best, files, full JSON report",
            lambda: _score(setup.data.nbest, _errors_in_report, "--json", "--draws", "0"),
            lambda: _score(setup.data.nbest, _errors_in_summary, "--draws", "0"),
            target=1 / 5,
        )
    ]
