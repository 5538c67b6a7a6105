"""Meetings. werscore starts from the JSON text, and meeteval from loaded segments."""

import ctypes
import json
import logging
from array import array
from collections.abc import Callable
from ctypes import POINTER, byref, c_void_p
from decimal import Decimal
from functools import cache, partial
from random import Random
from typing import Any

import meeteval

from ..generate import recognise, speech
from ..harness import Entrant, Race
from ..library import Context, Str, succeed, view
from ..setup import Setup

COLLAR = 5
NAMES = {"cp": "cpWER", "tcp": "tcpWER", "orc": "ORC-WER", "tcorc": "tcORC-WER"}
# The SegLST of each side.
Texts = tuple[str, str]


@cache
def _two_streams(sessions: int, seconds: int) -> Texts:
    """Four speakers at 150 words a minute, whose turns may overlap, heard on two streams."""
    random = Random(seconds)
    reference, hypothesis = [], []
    for session in range(sessions):
        start, speaker, free = 0.0, 0, [0.0, 0.0]
        while start < seconds:
            words = speech(random, random.randint(1, 26))
            end = round(start + len(words) / 2.5, 2)
            speaker = (speaker + random.randint(1, 3)) % 4
            stream = free.index(min(free))
            free[stream] = end
            segment = {"session_id": f"s{session}", "start_time": start, "end_time": end}
            heard = " ".join(recognise(random, words, 0.2))
            reference.append({**segment, "speaker": f"r{speaker}", "words": " ".join(words)})
            hypothesis.append({**segment, "speaker": f"h{stream}", "words": heard})
            start = round(max(min(free), start + 0.1, end + random.uniform(-1, 1)), 2)
    return json.dumps(reference), json.dumps(hypothesis)


def _collar(metric: str) -> dict[str, int]:
    return {"collar": COLLAR} if metric.startswith("tc") else {}


def _meeteval_errors(metric: str, sides: list[Any]) -> int:
    logging.disable(logging.WARNING)
    sessions = getattr(meeteval.wer, f"{metric}wer")(*sides, **_collar(metric))
    return sum(session.errors for session in sessions.values())


def _load(texts: Texts, number: type) -> list[Any]:
    return [meeteval.io.SegLST(json.loads(text, parse_float=number)) for text in texts]


@cache
def _expected(texts: Texts, metric: str) -> int:
    return _meeteval_errors(metric, _load(texts, Decimal))


def _meeteval(make: Callable[[], Texts], metric: str) -> Entrant[int]:
    """It is quicker on floats than on the decimals that its own loader makes."""
    texts = make()
    run = partial(_meeteval_errors, metric, _load(texts, float))
    return Entrant("meeteval", run, _expected(texts, metric))


def _werscore(setup: Setup, make: Callable[[], Texts], metric: str) -> Entrant[int]:
    c, context, texts = setup.library.c, Context(setup.library, preset="raw"), make()
    c.werscore_score_meetings.argtypes = [
        c_void_p,
        Str,
        Str,
        Str,
        c_void_p,
        POINTER(c_void_p),
        c_void_p,
    ]
    options = json.dumps({"metric": metric, **_collar(metric)})
    inputs = [array("B", text.encode()) for text in (*texts, options)]

    def run() -> int:
        report = c_void_p()
        succeed(
            c.werscore_score_meetings(context.handle, *map(view, inputs), None, byref(report), None)
        )
        result = c.werscore_text_view(report)
        errors: int = json.loads(ctypes.string_at(result.data, result.length))["totals"]["errors"]
        c.werscore_text_free(report)
        return errors

    return Entrant("werscore raw", run, _expected(texts, metric))


def rows(setup: Setup) -> list[Race]:
    def race(work: str, make: Callable[[], Texts], metric: str, target: int) -> Race:
        ours, peer = partial(_werscore, setup, make, metric), partial(_meeteval, make, metric)
        return Race(f"{work}, {NAMES[metric]}", ours, peer, target)

    minutes = partial(_two_streams, 100, 60)
    return [
        *(race("Meetings", lambda: setup.data.meetings, it, 30) for it in ("cp", "tcp")),
        *(race("100 meetings of a minute", minutes, it, 10) for it in ("orc", "tcorc")),
        # On an hour, meeteval's ORC-WER takes over 24 GB.
        race("A meeting of ten minutes", partial(_two_streams, 1, 600), "orc", 10),
        race("A meeting of an hour", partial(_two_streams, 1, 3600), "tcorc", 10),
    ]
