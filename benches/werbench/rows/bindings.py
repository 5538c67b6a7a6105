"""Each binding, from its language's own strings, against the C call on the same pairs.

A driver is a program run as `driver PAIRS_FILE`. The file has a reference line, then a hypothesis
line, and so on. With preset `raw` and one thread, the driver scores all pairs as one batch and
then with one call each, many times over, and prints the best time of each way and the totals:

    batch_seconds single_seconds substitutions deletions insertions

It fails if the two ways disagree. A language joins by adding itself to BINDINGS.

Run as `driver PAIRS_FILE add`, it scores each pair, and adds each with fields to an evaluation,
many times over. It prints the best times:

    single_seconds add_seconds ratio
"""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Literal

from .. import ROOT, SCRATCH, oracle
from ..corpus import Corpus
from ..harness import MIN_ROUNDS, Outcome, Row, SkippedError, WrongAnswerError, check
from ..setup import Setup
from . import java_driver

NATIVE = Path(__file__).parents[1] / "native"
# The most time that adding an utterance with fields may take, as a multiple of scoring it.
ADD_LIMIT = 3

Way = Literal["batch", "single"]
Shape = Literal["nbest", "calls"]
Command = list[str]


@dataclass(frozen=True)
class Binding:
    name: str
    # Builds the driver against a shared library. Raises SkippedError if a compiler is missing.
    build: Callable[[Path], Command]
    # The most time allowed, as a multiple of the C call's.
    batch_limit: float
    single_limit: float


def _compile(compiler: Command, source: str, library: Path) -> Command:
    program = SCRATCH / source.replace(".", "_")
    options = ["-O3", "-DNDEBUG", f"-I{ROOT / 'include'}", "-o", str(program)]
    subprocess.run([*compiler, *options, NATIVE / source, library], check=True)
    # Cargo's output has no file named after its SONAME, so the loader could not find it.
    return ["env", f"LD_PRELOAD={library}", str(program)]


def _c(library: Path) -> Command:
    return _compile([os.environ.get("CC", "cc")], "driver.c", library)


def build_go(name: str, flags: dict[str, str]) -> str:
    if not shutil.which("go"):
        raise SkippedError("Go is not installed")
    program = SCRATCH / name
    # Go would keep a program that was linked against an earlier library at the same path.
    program.unlink(missing_ok=True)
    command = ["go", "build", "-buildvcs=false", "-o", str(program), "./internal/benchdriver"]
    subprocess.run(command, cwd=ROOT / "bindings" / "go", env=os.environ | flags, check=True)
    return str(program)


def _go(library: Path) -> Command:
    # The library is not installed, so these flags stand in for pkg-config's.
    flags = {
        "PKG_CONFIG": "true",
        "CGO_CPPFLAGS": f"-I{ROOT / 'include'}",
        "CGO_LDFLAGS": str(library),
    }
    return ["env", f"LD_PRELOAD={library}", build_go("driver_go", flags)]


def _cpp(library: Path) -> Command:
    include = f"-I{ROOT / 'bindings/cpp/include'}"
    return _compile([os.environ.get("CXX", "c++"), "-std=c++17", include], "driver.cc", library)


BINDINGS: list[Binding] = [
    Binding("C++", _cpp, 1.1, 1.1),
    Binding("Go", _go, batch_limit=1.5, single_limit=2),
    Binding("Java", java_driver.build, batch_limit=2, single_limit=3),
]


@contextmanager
def pairs_file(corpus: Corpus) -> Iterator[str]:
    with NamedTemporaryFile("w", encoding="utf-8", dir=SCRATCH) as pairs:
        pairs.writelines(f"{text}\n" for text in chain.from_iterable(corpus.pairs))
        pairs.flush()
        yield pairs.name


def printed(name: str, command: Command) -> list[str]:
    child = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if child.returncode != 0:
        raise WrongAnswerError(f"the {name} driver ended with {child.returncode}")
    return child.stdout.split()


def _run(corpus: Corpus, name: str, command: Command, pairs: str) -> dict[Way, float]:
    batch, single, *split = printed(name, [*command, pairs])
    check(name, list(map(int, split)), list(oracle.scores(corpus).total[1:4]))
    return {"batch": float(batch), "single": float(single)}


Times = dict[Way, tuple[float, float]]


def race(setup: Setup, binding: Binding, shape: Shape = "nbest") -> Times:
    """The best times of the binding and of C, which take turns so that both meet the same noise."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    ours, c = binding.build(setup.library.path), _c(setup.library.path)
    corpus = setup.data.nbest if shape == "nbest" else setup.data.calls
    with pairs_file(corpus) as pairs:
        rounds = [
            (_run(corpus, binding.name, ours, pairs), _run(corpus, "C", c, pairs))
            for _ in range(MIN_ROUNDS)
        ]
    return {
        way: (min(turn[way] for turn, _ in rounds), min(turn[way] for _, turn in rounds))
        for way in rounds[0][0]
    }


@dataclass(frozen=True)
class Overhead:
    work: str
    race: Callable[[], Times]
    way: Way
    limit: float

    def measure(self) -> Outcome:
        ours, c = self.race()[self.way]
        return Outcome(
            self.work,
            ours=ours * 1000,
            peer_name="the C call",
            peer=c * 1000,
            ratio=c / ours,
            target=f"at most {self.limit:g} times the C call's time",
            met=ours <= self.limit * c,
        )


@dataclass(frozen=True)
class Adding:
    work: str
    setup: Setup
    binding: Binding

    def measure(self) -> Outcome:
        SCRATCH.mkdir(parents=True, exist_ok=True)
        driver = self.binding.build(self.setup.library.path)
        with pairs_file(self.setup.data.nbest) as pairs:
            command = [*driver, pairs, "add"]
            rounds = [printed(self.binding.name, command) for _ in range(MIN_ROUNDS)]
        score, add = (min(float(turn[column]) for turn in rounds) for column in (0, 1))
        return Outcome(
            self.work,
            ours=add * 1000,
            peer_name="a plain score",
            peer=score * 1000,
            ratio=score / add,
            target=f"at most {ADD_LIMIT} times a plain score's time",
            met=add <= ADD_LIMIT * score,
        )


def rows(setup: Setup) -> list[Row]:
    found: list[Row] = []
    for binding in BINDINGS:
        times = cache(partial(race, setup, binding))
        found += [
            Overhead(f"{binding.name} binding, batch", times, "batch", binding.batch_limit),
            Overhead(
                f"{binding.name} binding, single pairs", times, "single", binding.single_limit
            ),
            Adding(f"{binding.name} binding, adding with fields", setup, binding),
        ]
    return found
