"""A pytest plugin that adds skipped tests to the list that scripts/needs.sh describes."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def pytest_terminal_summary(terminalreporter, config):
    if not os.environ.get("WERSCORE_SKIPS"):
        return
    with open(os.environ["WERSCORE_SKIPS"], "a", encoding="utf-8") as skips:
        for report in terminalreporter.stats.get("skipped", []):
            file, _, test = report.nodeid.partition("[")[0].partition("::")
            file = os.path.relpath(config.rootpath / file, ROOT)
            reason = report.longrepr[2].removeprefix("Skipped: ")
            skips.write(f"{reason}\t{file}: {test or 'all'}\n")
