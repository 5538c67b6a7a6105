"""Rows of the table, and the timing of two entrants in turn."""

import gc
import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, Literal, Protocol, TypeVar

CORES = len(os.sched_getaffinity(0))

# A race lasts for at least this many rounds and this long.
MIN_ROUNDS = 3
MIN_SECONDS = 1.5
# Quick work repeats within its turn, so that it is also timed with warm caches.
TURN_SECONDS = 0.05

Answer = TypeVar("Answer")


class SkippedError(Exception):
    """A row needs something that this machine lacks."""


class WrongAnswerError(Exception):
    """An entrant disagreed with the oracle, so its time means nothing."""


@dataclass(frozen=True)
class Outcome:
    """A measured row. `ratio` is peer / ours, so above 1 werscore is the faster."""

    work: str
    unit: Literal["ms", "MB"] = "ms"
    ours: float | None = None
    peer_name: str | None = None
    peer: float | None = None
    ratio: float | None = None
    target: str | None = None
    met: bool | None = None
    skipped: str | None = None
    wrong: str | None = None


class Row(Protocol):
    """One line of the table. Making it is free: all the work happens in `measure`."""

    @property
    def work(self) -> str: ...

    def measure(self) -> Outcome: ...


@dataclass(frozen=True)
class Entrant(Generic[Answer]):
    """One side of a race. Only `run` is timed; it must return `expected`."""

    name: str
    run: Callable[[], Answer]
    expected: Answer

    def take_turn(self) -> float:
        """The best time of one turn, in seconds."""
        best = math.inf
        end = perf_counter() + TURN_SECONDS
        while (start := perf_counter()) < end:
            answer = self.run()
            best = min(best, perf_counter() - start)
            check(self.name, answer, self.expected)
        return best


def check(name: str, answer: Any, expected: Any) -> None:
    if answer != expected:
        raise WrongAnswerError(f"{name} gave {answer}, the oracle {expected}")


@dataclass(frozen=True)
class Race:
    """werscore against one peer. Turns alternate, so that both meet the same noise."""

    work: str
    ours: Callable[[], Entrant[Any]]
    peer: Callable[[], Entrant[Any]]
    # The least ratio that meets the target; the project's goal against any peer is 2.
    target: float = 2

    def measure(self) -> Outcome:
        peer, ours = self.peer(), self.ours()
        rounds: list[tuple[float, float]] = []
        gc.disable()
        try:
            end = perf_counter() + MIN_SECONDS
            while len(rounds) < MIN_ROUNDS or perf_counter() < end:
                rounds.append((ours.take_turn(), peer.take_turn()))
        finally:
            gc.enable()
        our_time, peer_time = (min(times) for times in zip(*rounds, strict=True))
        ratio = peer_time / our_time
        return Outcome(
            self.work,
            ours=our_time * 1000,
            peer_name=peer.name,
            peer=peer_time * 1000,
            ratio=ratio,
            target=f"at least {self.target:.3g}x",
            met=ratio >= self.target,
        )
