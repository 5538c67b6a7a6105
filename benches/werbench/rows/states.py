"""Saving and loading a million utterances, beside scoring them into an evaluation."""

import ctypes
import json
from array import array
from ctypes import POINTER, byref, c_size_t, c_void_p
from functools import cache
from itertools import accumulate, cycle, islice

from .. import oracle
from ..corpus import Corpus
from ..harness import CORES, Entrant, Race
from ..library import FIELDS, Context, Library, Str, address, succeed, view
from ..setup import Setup

UTTERANCES = 1_000_000


class Million:
    """The corpus over and over, with an id and two fields for each row."""

    def __init__(self, library: Library, corpus: Corpus) -> None:
        self.c, self.context = library.c, Context(library, CORES, preset="raw")
        self.c.werscore_evaluation_save.argtypes = [c_void_p, POINTER(c_void_p), c_void_p]
        self.c.werscore_evaluation_load.argtypes = [Str, c_size_t, POINTER(c_void_p), c_void_p]
        self.c.werscore_evaluation_totals.argtypes = [c_void_p] * 3
        self.c.werscore_state_bytes.restype = Str
        for name in ("state_bytes", "state_free", "evaluation_free"):
            getattr(self.c, f"werscore_{name}").argtypes = [c_void_p]

        parts: list[bytes] = []
        for at, pair in enumerate(islice(cycle(corpus.pairs), UTTERANCES)):
            fields = {"tenant": f"t{at % 50}", "model": f"v{at % 3}"}
            parts += map(str.encode, (*pair, json.dumps({"id": f"call-{at}", "fields": fields})))
        self.text = array("B", b"".join(parts))
        self.offsets = array("Q", accumulate(map(len, parts), initial=0))
        self.hits = sum(islice(cycle(oracle.scores(corpus).each[::FIELDS]), UTTERANCES))

    def _filled(self) -> c_void_p:
        handle, analysis = c_void_p(), array("B", b'{"slices": ["tenant+model"]}')
        new = self.c.werscore_evaluation_new
        succeed(new(self.context.handle, view(analysis), byref(handle), None))
        rows = view(self.text), address(self.offsets), UTTERANCES
        succeed(self.c.werscore_evaluation_add_packed(handle, *rows, None, None, None))
        return handle

    def _hits_then_free(self, evaluation: c_void_p) -> int:
        totals = array("Q", [0] * FIELDS)
        succeed(self.c.werscore_evaluation_totals(evaluation, address(totals), None))
        self.c.werscore_evaluation_free(evaluation)
        return totals[0]

    def _saved(self, evaluation: c_void_p) -> c_void_p:
        state = c_void_p()
        succeed(self.c.werscore_evaluation_save(evaluation, byref(state), None))
        return state

    def scoring(self) -> Entrant[int]:
        return Entrant("adding them", lambda: self._hits_then_free(self._filled()), self.hits)

    def saving(self) -> Entrant[bytes]:
        evaluation = self._filled()

        def checksum() -> bytes:
            state = self._saved(evaluation)
            saved = self.c.werscore_state_bytes(state)
            last = ctypes.string_at(saved.data + saved.length - 8, 8)
            self.c.werscore_state_free(state)
            return last

        # Only that it repeats is checked here. The row that loads it checks what it holds.
        return Entrant("werscore save", checksum, checksum())

    def loading(self) -> Entrant[int]:
        evaluation = self._filled()
        saved = self.c.werscore_state_bytes(self._saved(evaluation))
        self.c.werscore_evaluation_free(evaluation)

        def run() -> int:
            loaded = c_void_p()
            succeed(self.c.werscore_evaluation_load(saved, 1, byref(loaded), None))
            return self._hits_then_free(loaded)

        return Entrant("werscore load", run, self.hits)


def rows(setup: Setup) -> list[Race]:
    million = cache(lambda: Million(setup.library, setup.data.nbest))
    return [
        Race(
            "A million utterances, saved",
            lambda: million().saving(),
            lambda: million().scoring(),
            1,
        ),
        Race(
            "A million utterances, loaded",
            lambda: million().loading(),
            lambda: million().scoring(),
            1,
        ),
    ]
