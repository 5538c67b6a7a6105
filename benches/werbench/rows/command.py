"""The command, from its start to its exit: each format, a tiny pair of files, and a gigabyte."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import SCRATCH, build, files, oracle, peers, process, recordings
from ..corpus import Corpus
from ..harness import Entrant, Outcome, Race, Row, check
from ..setup import Setup

# The extensions of the reference and the hypothesis.
Formats = tuple[str, str]
KALDI: Formats = ("txt", "txt")
GIGABYTE = 1e9
# Primes above any number of lines: stepping by one visits each line once, far from the last.
STRIDES = (2_654_435_761, 2_246_822_519)


def _output(command: list[str]) -> str:
    return subprocess.check_output(command, encoding="utf-8", stderr=subprocess.DEVNULL)


def _errors_in_report(output: str) -> int:
    report = json.loads(output)
    # A report without its error lists has not done the work that is timed.
    return int(report["totals"]["errors"]) if report["errors"]["substitutions"] else 0


def _errors_in_summary(output: str) -> int:
    counts = re.findall(r"^(?:Substitutions|Deletions|Insertions) +(\d+)$", output, re.MULTILINE)
    return sum(map(int, counts))


def _errors(output: str) -> int:
    return _errors_in_report(output) if output.startswith("{") else _errors_in_summary(output)


def _write(corpus: Corpus, formats: Formats) -> list[str]:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    return [
        files.write(
            SCRATCH / f"command.{side}.{extension}", enumerate(pair[side] for pair in corpus.pairs)
        )
        for side, extension in enumerate(formats)
    ]


def _score(corpus: Callable[[], Corpus], formats: Formats, *options: str) -> Entrant[int]:
    paths = _write(corpus(), formats)
    command = [str(build.command()), "score", *paths, "--preset", "raw", *options]
    name = " ".join(["werscore score", *options, "on Kaldi text" * (formats == KALDI)]).strip()
    return Entrant(name, lambda: _errors(_output(command)), oracle.errors(corpus()))


def _words(corpus: Corpus) -> int:
    return sum(len(reference.split()) for reference, _ in corpus.pairs)


def _kaldi(corpus: Callable[[], Corpus]) -> Entrant[int]:
    archives = [f"ark:{path}" for path in _write(corpus(), KALDI)]
    command = [f"{peers.kaldi_root()}/bin/compute-wer", *archives]
    errors = oracle.errors(corpus())
    return Entrant("Kaldi `compute-wer`", lambda: int(_output(command).split()[3]), errors)


def _jiwer(corpus: Callable[[], Corpus]) -> Entrant[int]:
    reference, hypothesis = _write(corpus(), ("lines", "lines"))
    command = [str(Path(sys.executable).with_name("jiwer")), "-r", reference, "-h", hypothesis]
    words = _words(corpus())
    return Entrant("jiwer", lambda: round(float(_output(command)) * words), oracle.errors(corpus()))


def _sclite(corpus: Callable[[], Corpus], formats: Formats) -> Entrant[int]:
    """Its costs may give more than the fewest errors, so the words that it read are checked."""
    reference, hypothesis = _write(corpus(), formats)
    command = [*process.sclite(), "-r", reference, formats[0], "-h", hypothesis, formats[1]]
    command += ["-i", "rm"] * (formats[0] == "trn") + ["-o", "rsum", "stdout"]

    def run() -> int:
        return int(re.findall(r"\| *Sum *\| *\d+ +(\d+)", _output(command))[0])

    return Entrant("sclite", run, _words(corpus()))


def _recordings(corpus: Corpus) -> Corpus:
    """A pair for each recording that the timed formats make of `corpus`."""
    pairs, step = corpus.pairs, files.SEGMENTS_A_RECORDING
    joined = (Corpus(pairs[at : at + step]).joined() for at in range(0, len(pairs), step))
    return Corpus(recording.pairs[0] for recording in joined)


def _meeting(corpus: Callable[[], Corpus], formats: Formats, is_peer: bool) -> Entrant[int]:
    reference, hypothesis = _write(corpus(), formats)
    errors = oracle.errors(_recordings(corpus()))
    if is_peer:
        command = [str(Path(sys.executable).with_name("meeteval-wer")), "cpwer"]
        command += ["-r", reference, "-h", hypothesis, "--average-out", "-"]
        return Entrant("meeteval-wer", lambda: json.loads(_output(command))["errors"], errors)
    command = [str(build.command()), "meeting", reference, hypothesis, "--preset", "raw"]
    return Entrant("werscore meeting", lambda: _errors(_output(command)), errors)


@contextmanager
def _large_pair(
    corpus: Corpus, formats: Formats, size: float, shuffled: bool
) -> Iterator[tuple[list[str], float, int]]:
    """Files that repeat `corpus` to about `size` bytes, their megabytes, and their errors."""
    once = sum(Path(path).stat().st_size for path in _write(corpus, formats))
    times, pairs = max(1, round(size / once)), corpus.pairs
    with TemporaryDirectory(dir=SCRATCH) as folder:
        paths = []
        for side, extension in enumerate(formats):
            count, step = times * len(pairs), STRIDES[side] if shuffled else 1
            order = (at * step % count for at in range(count))
            texts = ((at, pairs[at % len(pairs)][side]) for at in order)
            paths.append(files.write(Path(folder, f"{side}.{extension}"), texts))
        megabytes = sum(Path(path).stat().st_size for path in paths) / 1e6
        yield paths, megabytes, times * oracle.errors(corpus)


@dataclass(frozen=True)
class Gigabyte:
    """The peak memory of a full report on a gigabyte, against the size of the files."""

    work: str
    corpus: Callable[[], Corpus]
    formats: Formats = KALDI
    shuffled: bool = False

    def run(self, size: float, rounds: int) -> tuple[process.Run, float]:
        with _large_pair(self.corpus(), self.formats, size, self.shuffled) as large:
            paths, megabytes, errors = large
            command = [str(build.command()), "score", *paths, "--preset", "raw", "--json"]
            best = min((process.run(command) for _ in range(rounds)), key=lambda run: run.seconds)
        check("werscore score", _errors(best.output.decode()), errors)
        return best, megabytes

    def measure(self) -> Outcome:
        run, size = self.run(GIGABYTE, rounds=1)
        peak = run.megabytes
        return Outcome(
            self.work, "MB", peak, "the files", size, size / peak, "over 0.5x", peak < 2 * size
        )


class Growth(Gigabyte):
    """Its time, against ten times that of a tenth."""

    def measure(self) -> Outcome:
        (large, size), (small, tenth) = (self.run(GIGABYTE / part, rounds=3) for part in (1, 10))
        ours, linear = large.seconds * 1000, small.seconds * 1000 * size / tenth
        name, ratio = "a tenth, ten times", linear / ours
        return Outcome(
            self.work, "ms", ours, name, linear, ratio, "at least 0.83x", ratio >= 1 / 1.2
        )


def _write_both(layout: str, corpus: Corpus, folder: Path) -> list[str]:
    """`corpus` in any format, as the paths to score."""
    if layout in files.PAIRED_LAYOUTS:
        return [files.write_pairs(folder / layout, layout, corpus.pairs)]
    sides = enumerate(zip(*corpus.pairs, strict=True))
    if own := recordings.LAYOUTS.get(layout):
        return [recordings.write(folder / str(side), own, texts) for side, texts in sides]
    return [files.write(folder / f"{side}.{layout}", enumerate(texts)) for side, texts in sides]


def _size(paths: list[str]) -> int:
    found = (file for path in map(Path, paths) for file in (path, *path.glob("*")))
    return sum(file.stat().st_size for file in found if file.is_file())


@dataclass(frozen=True)
class PerByte:
    """A format against as many bytes of Kaldi text. Both hold the same utterances."""

    work: str
    corpus: Callable[[], Corpus]
    layout: str

    def measure(self) -> Outcome:
        corpus = self.corpus()
        is_joined = self.layout in recordings.LAYOUTS or self.layout in ("ctm", "rttm")
        utterances = _recordings(corpus) if is_joined else corpus
        errors = oracle.errors(utterances)

        def entrant(name: str, paths: list[str]) -> Entrant[int]:
            command = [str(build.command()), "score", *paths, "--preset", "raw", "--draws", "0"]
            return Entrant(name, lambda: _errors(_output(command)), errors)

        kaldi = _write(utterances, KALDI)
        with TemporaryDirectory(dir=SCRATCH) as folder:
            paths = _write_both(self.layout, corpus, Path(folder))
            scale = _size(paths) / _size(kaldi)
            ours = partial(entrant, "werscore score", paths)
            peer = partial(entrant, "werscore score on as many bytes of Kaldi text", kaldi)
            raced = Race(self.work, ours, peer, target=1 / 2).measure()
        ratio = (raced.ratio or 0) * scale
        return replace(raced, peer=(raced.peer or 0) * scale, ratio=ratio, met=ratio >= 1 / 2)


def rows(setup: Setup) -> list[Row]:
    @cache
    def nbest() -> Corpus:
        # jiwer's command drops lines of under two characters, and so loses its place.
        return Corpus(pair for pair in setup.data.nbest.pairs if min(map(len, pair)) > 1)

    @cache
    def short() -> Corpus:
        cut = ([" ".join(side.split()[:3]) for side in pair] for pair in nbest().pairs)
        return Corpus((reference, hypothesis) for reference, hypothesis in cut)

    def best() -> Corpus:
        return Corpus(nbest().pairs[::10])

    def tiny() -> Corpus:
        return Corpus(nbest().pairs[:50:10])

    def score(corpus: Callable[[], Corpus], *formats: str) -> Callable[[], Entrant[int]]:
        return partial(_score, corpus, (formats[0], formats[-1]), "--draws", "0")

    trn, timed = ("trn", "trn"), ("stm", "ctm")
    tables = {"CSV": "csv", "TSV": "tsv", "JSON Lines": "jsonl"}
    layouts = {
        **tables,
        **{name: name for name in ["lines", "trn", "stm", "ctm", *recordings.LAYOUTS]},
        "RTTM": "rttm",
        "SegLST": "json",
        "a JSON list": "list.json",
        "JSON texts by id": "keyed.json",
        "lhotse's supervisions": "supervisions.jsonl",
        "lhotse's cuts": "cuts.jsonl",
        "icefall's recogs": "recogs.txt",
        "a leaderboard manifest": "leaderboard.jsonl",
    }
    return [
        Race(
            "10-best, files, full JSON report",
            partial(_score, nbest, KALDI, "--json", "--draws", "0"),
            score(nbest, "txt"),
            target=1 / 5,
        ),
        Race("Command, five utterances", partial(_score, tiny, KALDI), partial(_kaldi, tiny)),
        Race("Command, Kaldi text, 10-best", score(nbest, "txt"), partial(_kaldi, nbest)),
        Race("Command, lines, 10-best", score(nbest, "lines"), partial(_jiwer, nbest)),
        Race("Command, trn, 1-best", score(best, "trn"), partial(_sclite, best, trn)),
        Race("Command, stm and ctm, 1-best", score(best, *timed), partial(_sclite, best, timed)),
        *(
            Race(f"Command, {name}, 10-best", score(nbest, extension), score(nbest, "txt"), 1 / 3)
            for name, extension in tables.items()
        ),
        *(PerByte(f"Per byte, {name}", nbest, layout) for name, layout in layouts.items()),
        *(
            Race(
                f"Command, meeting, {name}, 1-best",
                partial(_meeting, best, (extension, extension), is_peer=False),
                partial(_meeting, best, (extension, extension), is_peer=True),
            )
            for name, extension in [("stm", "stm"), ("SegLST", "json")]
        ),
        Gigabyte("Peak memory, command, 1 GB of Kaldi text", nbest),
        Gigabyte("Peak memory, command, 1 GB of three-word lines, shuffled", short, shuffled=True),
        Gigabyte("Peak memory, command, 1 GB of CSV", nbest, ("csv", "csv")),
        Gigabyte("Peak memory, command, 1 GB of stm and ctm", nbest, timed),
        Growth("Command, 1 GB of Kaldi text", nbest),
    ]
