"""Aligning many short pairs in one call, which gives runs in flat arrays."""

import ctypes
from collections.abc import Callable
from ctypes import POINTER, byref, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any, Literal

import jiwer

from .. import oracle, peers
from ..corpus import Corpus, Unit
from ..harness import Entrant, Race
from ..library import FIELDS, Context, Str, address, succeed, view
from ..setup import Setup
from .python import package

# `editops` lists only the errors too. jiwer gives every run, so the Python row asks for them all.
_ERRORS_ONLY = 1
# The arguments that end both calls: offsets, pairs, flags, job, out, error.
_LAST: list[Any] = [c_void_p, c_size_t, c_uint32, c_void_p, POINTER(c_void_p), c_void_p]


class _Arrays(ctypes.Structure):
    _fields_ = (
        ("pairs", c_size_t),
        ("runs", c_void_p),
        ("run_count", c_size_t),
        ("row_splits", c_void_p),
        ("each", c_void_p),
        ("total", c_uint64 * FIELDS),
    )


def _native(setup: Setup, form: Literal["text", "ids"], unit: Unit = "word") -> Entrant[list[int]]:
    c, corpus = setup.library.c, setup.data.nbest
    c.werscore_align_packed.argtypes = [c_void_p, Str, *_LAST]
    c.werscore_align_packed_ids.argtypes = [c_void_p, c_void_p, c_size_t, *_LAST]
    c.werscore_batch_alignment_arrays.restype = _Arrays
    context = Context(setup.library, preset="raw", unit=unit)
    packed = corpus.ids if form == "ids" else corpus.text
    align = c.werscore_align_packed_ids if form == "ids" else c.werscore_align_packed
    items = [address(packed.values), len(packed.values)] if form == "ids" else [view(packed.values)]

    arguments = [*items, address(packed.offsets), packed.pairs, _ERRORS_ONLY]

    def run() -> list[int]:
        batch = c_void_p()
        succeed(align(context.handle, *arguments, None, byref(batch), None))
        total = list(c.werscore_batch_alignment_arrays(batch).total)
        c.werscore_batch_alignment_free(batch)
        return total

    return Entrant("werscore raw, errors only", run, list(oracle.scores(corpus, unit).total))


def _from_strings(
    name: str, errors: Callable[[list[str], list[str]], int], corpus: Corpus
) -> Entrant[int]:
    references, hypotheses = map(list, zip(*corpus.pairs, strict=True))
    return Entrant(name, lambda: errors(references, hypotheses), oracle.errors(corpus))


def _python(corpus: Corpus) -> Entrant[int]:
    scorer = package().Scorer(preset="raw", threads=1)

    def errors(references: list[str], hypotheses: list[str]) -> int:
        return int(scorer.align_batch(references, hypotheses).scores.total.errors)

    return _from_strings("werscore raw", errors, corpus)


def _jiwer(references: list[str], hypotheses: list[str]) -> int:
    output = jiwer.process_words(references, hypotheses)
    return int(output.substitutions + output.deletions + output.insertions)


def rows(setup: Setup) -> list[Race]:
    data = setup.data
    return [
        Race(
            "10-best, text, batch alignment",
            lambda: _native(setup, "text"),
            lambda: peers.editops_on_text(data.nbest),
        ),
        Race(
            "10-best, ids, batch alignment",
            lambda: _native(setup, "ids"),
            lambda: peers.editops(data.nbest),
        ),
        Race(
            "10-best, characters, batch alignment",
            lambda: _native(setup, "text", "char"),
            lambda: peers.editops(data.nbest, "char"),
        ),
        Race(
            "Python, 10-best, batch alignment",
            lambda: _python(data.nbest),
            lambda: _from_strings("jiwer `process_words`", _jiwer, data.nbest),
            target=20,
        ),
    ]
