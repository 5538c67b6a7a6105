"""The two shapes of work, from real transcripts or generated."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from pathlib import Path
from random import Random
from typing import Protocol

from .corpus import Corpus, Pair
from .generate import ENGLISH, mishear, prose, recognise, speech


class Data(Protocol):
    name: str

    @cached_property
    def nbest(self) -> Corpus:
        """Read sentences in upper case, each paired with its ten best hypotheses."""

    @cached_property
    def calls(self) -> Corpus:
        """Calls of about an hour in lower case, each as one pair."""

    @cached_property
    def cased_calls(self) -> Corpus:
        """Calls with their capitals, punctuation and numbers."""

    @cached_property
    def sentences(self) -> list[str]:
        """English with capitals, punctuation and numbers."""

    @cached_property
    def meetings(self) -> tuple[str, str]:
        """Consultations between two speakers: the SegLST of each side."""


class Folder:
    name = "LibriSpeech 10-best, Earnings-21 and PriMock57"

    def __init__(self, root: Path) -> None:
        self._root = root
        self._lists = sorted(root.glob("librispeech/*/nbest.tsv"))
        if not self._lists:
            raise ValueError(f"{root} holds no librispeech/*/nbest.tsv")

    @cached_property
    def nbest(self) -> Corpus:
        return Corpus(pair for path in self._lists for pair in _read_nbest(path))

    @cached_property
    def calls(self) -> Corpus:
        return Corpus((said.lower(), heard.lower()) for said, heard in self.cased_calls.pairs)

    @cached_property
    def cased_calls(self) -> Corpus:
        references = _read_kaldi_text(self._root / "earnings21/ref.txt")
        hypotheses = _read_kaldi_text(self._root / "earnings21/hyp.google.txt")
        if unpaired := references.keys() ^ hypotheses.keys():
            raise ValueError(f"earnings21: {min(unpaired)} is on one side only")
        return Corpus((text, hypotheses[key]) for key, text in references.items())

    @cached_property
    def sentences(self) -> list[str]:
        calls = _read_kaldi_text(self._root / "earnings21/ref.txt").values()
        return [sentence for call in calls for sentence in re.split(r"(?<=[.?!]) ", call)]

    @cached_property
    def meetings(self) -> tuple[str, str]:
        folder = self._root / "primock57"
        reference, hypothesis = (folder / f"{side}.seglst.json" for side in ("ref", "hyp"))
        return reference.read_text("utf-8"), hypothesis.read_text("utf-8")


def _read_kaldi_text(path: Path) -> dict[str, str]:
    rows = map(str.split, path.read_text("utf-8-sig").splitlines())
    return {row[0]: " ".join(row[1:]) for row in rows if row}


def _read_nbest(path: Path) -> Iterator[Pair]:
    references = _read_kaldi_text(path.with_name("ref.txt"))
    for line in filter(str.strip, path.read_text("utf-8-sig").splitlines()):
        key, _rank, _score, *words = line.split()
        if key not in references:
            raise ValueError(f"{path}: {key} has no reference")
        yield references[key], " ".join(words)


class Generated:
    """Sizes and error rates follow the real sets that `Folder` reads."""

    name = "generated"

    @cached_property
    def nbest(self) -> Corpus:
        random = Random("nbest")
        pairs = []
        for _ in range(8_187):
            reference = speech(random, 1 + int(random.gammavariate(2.2, 8.5)))
            best = recognise(random, reference, 0.085) or reference
            hypotheses = [best]
            # The runners-up differ from the best hypothesis in one place.
            for at in random.choices(range(len(best)), k=9):
                hypotheses.append([*best[:at], mishear(random, best[at]), *best[at + 1 :]])
            text = " ".join(reference).upper()
            pairs += [(text, " ".join(words).upper()) for words in hypotheses]
        return Corpus(pairs)

    @cached_property
    def calls(self) -> Corpus:
        random = Random("calls")
        references = [speech(random, length) for length in range(3_800, 14_000, 1_000)]
        return Corpus(
            (" ".join(words), " ".join(recognise(random, words, 0.3))) for words in references
        )

    @cached_property
    def cased_calls(self) -> Corpus:
        random, words = Random("cased calls"), " ".join(self.sentences).split()
        calls = (words[start : start + 9_000] for start in range(0, len(words), 9_000))
        return Corpus((" ".join(call), " ".join(recognise(random, call, 0.15))) for call in calls)

    @cached_property
    def sentences(self) -> list[str]:
        return prose(ENGLISH)

    @cached_property
    def meetings(self) -> tuple[str, str]:
        random = Random("meetings")
        reference, hypothesis = [], []
        for session, turn in product(range(24), range(120)):
            words = speech(random, random.randint(1, 26))
            start = round(5 * turn + random.random(), 3)
            segment = {"session_id": f"s{session}", "start_time": start, "end_time": 5 * turn + 5}
            heard = " ".join(recognise(random, words, 0.3))
            reference.append({**segment, "speaker": f"r{turn % 2}", "words": " ".join(words)})
            hypothesis.append({**segment, "speaker": f"h{1 - turn % 2}", "words": heard})
        return json.dumps(reference), json.dumps(hypothesis)
