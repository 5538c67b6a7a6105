"""The Markdown table."""

import platform
import re
from pathlib import Path

from .harness import CORES, Outcome

COLUMNS = """| Work | werscore | Peer | Peer's time | Ratio | Target |
|---|--:|---|--:|--:|---|"""


def conditions(data: str) -> dict[str, str | int]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {"data": data, "cpu": model[1] if model else platform.machine(), "cores": CORES}


def header(conditions: dict[str, str | int]) -> str:
    sentence = "Data: {data}. CPU: {cpu}, {cores} cores.".format_map(conditions)
    return f"{sentence} One thread unless stated. Ratio: the peer's time over ours.\n\n{COLUMNS}"


def line(outcome: Outcome) -> str:
    if outcome.skipped:
        verdict = f"skipped: {outcome.skipped}"
    elif outcome.wrong:
        verdict = f"**wrong answer**: {outcome.wrong}"
    else:
        verdict = f"{outcome.target}: {'met' if outcome.met else '**missed**'}"
    cells = [
        outcome.work,
        _figure(outcome.ours, f" {outcome.unit}"),
        outcome.peer_name or "",
        _figure(outcome.peer, f" {outcome.unit}"),
        _figure(outcome.ratio, "x"),
        verdict,
    ]
    return f"| {' | '.join(cells)} |"


def _figure(value: float | None, suffix: str) -> str:
    if value is None:
        return ""
    decimals = 2 if value < 10 else 1 if value < 100 else 0
    return f"{value:,.{decimals}f}{suffix}"
