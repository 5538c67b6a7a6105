"""The WebAssembly module, in Go and in Node, against the C call on the same pairs.

Their drivers are as `bindings` describes. Go's, run as `driver PAIRS_FILE start`, also prints the
time to a process's first score, and to that of a second scorer:

    first_seconds second_seconds
"""

import os
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from .. import ROOT, SCRATCH
from ..harness import MIN_ROUNDS, Outcome, Row, SkippedError
from ..setup import Setup
from .bindings import Binding, Command, Overhead, build_go, printed, race

# The most time allowed, as a multiple of the C call's.
LIMIT = 4
# The most seconds from a process's start to its first score, which waits for a compilation.
START_LIMIT = 1


@cache
def _module() -> Path:
    if subprocess.run(["scripts/wasm/build"], cwd=ROOT, check=False).returncode != 0:
        raise SkippedError("the WebAssembly module could not be built")
    return ROOT / "target/wasm/werscore.wasm"


@cache
def _go(_library: Path) -> Command:
    shutil.copy(_module(), ROOT / "bindings/go/wasm")
    return [build_go("driver_go_wasm", {"CGO_ENABLED": "0"})]


@cache
def _node(_library: Path) -> Command:
    if not shutil.which("npm"):
        raise SkippedError("npm is not installed")
    _module()
    # This leaves the compiled package in bindings/js, where the driver imports it by name.
    subprocess.check_output(["scripts/packages/npm", SCRATCH], cwd=ROOT)
    return ["node", str(ROOT / "bindings/js/bench/driver.js")]


GO = Binding("Go without cgo", _go, LIMIT, LIMIT)
NODE = Binding("Node", _node, LIMIT, LIMIT)


@dataclass(frozen=True)
class Starting:
    work: str
    setup: Setup

    def measure(self) -> Outcome:
        SCRATCH.mkdir(parents=True, exist_ok=True)
        command = [*GO.build(self.setup.library.path), os.devnull, "start"]
        rounds = [printed(GO.name, command) for _ in range(MIN_ROUNDS)]
        first, second = (min(float(turn[column]) for turn in rounds) for column in (0, 1))
        return Outcome(
            self.work,
            ours=first * 1000,
            target=f"at most {START_LIMIT} s, and a second scorer a tenth of the first's time",
            met=first <= START_LIMIT and second <= first / 10,
        )


def rows(setup: Setup) -> list[Row]:
    found: list[Row] = []
    for host in GO, NODE:
        short = cache(partial(race, setup, host))
        found += [
            Overhead(f"{host.name}, batch", short, "batch", LIMIT),
            Overhead(f"{host.name}, single pairs", short, "single", LIMIT),
            Overhead(f"{host.name}, calls", partial(race, setup, host, "calls"), "single", LIMIT),
        ]
    return [*found, Starting(f"{GO.name}, first score", setup)]
