"""The command line."""

import argparse
import json
import os
import re
import sys
from dataclasses import asdict
from pathlib import Path
from subprocess import CalledProcessError

from . import build, report
from .data import Folder, Generated
from .harness import CORES, Outcome, SkippedError, WrongAnswerError
from .library import Library
from .rows import GROUPS
from .setup import Setup

DESCRIPTION = """Time werscore beside its peers and print a Markdown table.
Exit 1 on a wrong answer; a missed target is only reported."""
ENVIRONMENT = """environment:
  WERSCORE_PEERS_PYTHON  a Python with benches/requirements.txt installed, in place of a new venv
  KALDI_ROOT             a Kaldi install prefix; without it the rows beside Kaldi are skipped

layout of --data (Kaldi text, except nbest.tsv: id, rank, score, text; ten each, best first):
  librispeech/*/ref.txt  librispeech/*/nbest.tsv  earnings21/ref.txt  earnings21/hyp.google.txt"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benches/run",
        description=DESCRIPTION,
        epilog=ENVIRONMENT,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--data", type=Path, metavar="DIR", help="real transcripts (default: generated ones)")
    add("--only", default="", metavar="PATTERN", help="rows whose work matches this regex")
    add("--library", type=Path, metavar="PATH", help="a shared library (default: build one)")
    add("--json", type=Path, metavar="FILE", help="also write the results here")
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> int:
    # werx sizes its pool from this variable, and must get the same threads as werscore.
    os.environ["RAYON_NUM_THREADS"] = str(CORES)
    only = re.compile(arguments.only, re.IGNORECASE)
    setup = Setup(
        Library(arguments.library or build.shared_library()),
        Folder(arguments.data) if arguments.data else Generated(),
    )
    rows = [row for group in GROUPS for row in group(setup) if only.search(row.work)]
    if not rows:
        raise ValueError(f"no row matches {arguments.only!r}")

    conditions = report.conditions(setup.data.name)
    print(report.header(conditions), flush=True)
    outcomes = []
    for row in rows:
        try:
            outcome = row.measure()
        except SkippedError as reason:
            outcome = Outcome(row.work, skipped=str(reason))
        except WrongAnswerError as reason:
            outcome = Outcome(row.work, wrong=str(reason))
        print(report.line(outcome), flush=True)
        outcomes.append(outcome)

    if arguments.json:
        results = {**conditions, "rows": [asdict(outcome) for outcome in outcomes]}
        arguments.json.write_text(json.dumps(results, indent=2) + "\n")
    return int(any(outcome.wrong for outcome in outcomes))


if __name__ == "__main__":
    try:
        sys.exit(run(parse_arguments()))
    except (OSError, ValueError, re.error, CalledProcessError) as error:
        print(f"benches/run: {error}", file=sys.stderr)
        sys.exit(2)
